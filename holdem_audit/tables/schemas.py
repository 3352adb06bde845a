"""The tables in Arrow's terms."""

from functools import cache

import pyarrow as pa

from holdem_audit.model.money import DECIMALS
from holdem_audit.tables.buffers import Column, Kind
from holdem_audit.tables.columns.every_table import new_tables
from holdem_audit.tables.names import SCHEMA_VERSION, MoneyType
from holdem_audit.tables.table import DIGITS, Table

VERSION_KEY = b"holdem_audit.schema_version"
DECIMAL = pa.decimal128(DIGITS, DECIMALS)

COLUMNS: dict[str, dict[str, Kind]] = {
    table: {name: column.kind for name, column in declared.columns.items()}
    for table, declared in new_tables("decimal").items()
}

_TYPES: dict[Kind, pa.DataType] = {
    "text": pa.string(),
    "texts": pa.list_(pa.field("element", pa.string())),
    "integer": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "time": pa.timestamp("us", tz="UTC"),
}


@cache
def schema_of(table: str, money: MoneyType) -> pa.Schema:
    types = _TYPES | {"money": DECIMAL if money == "decimal" else pa.float64()}
    fields = [pa.field(name, types[kind]) for name, kind in COLUMNS[table].items()]
    return pa.schema(fields, metadata={VERSION_KEY: str(SCHEMA_VERSION)})


def empty_table(table: str, money: MoneyType) -> pa.Table:
    return pa.Table.from_batches([], schema_of(table, money))


def to_arrow(name: str, table: Table, money: MoneyType) -> pa.Table:
    schema = schema_of(name, money)
    arrays = [to_array(table.columns[field.name], field.type) for field in schema]
    return pa.Table.from_arrays(arrays, schema=schema)


def to_array(column: Column, arrow_type: pa.DataType) -> pa.Array:
    buffers = [None if each is None else pa.py_buffer(each) for each in column.buffers()]
    children = None if column.items is None else [to_array(column.items, pa.string())]
    return pa.Array.from_buffers(arrow_type, column.length, buffers, children=children)
