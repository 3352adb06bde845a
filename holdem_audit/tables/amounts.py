"""Columns of money: from the model's integers to decimals or floats, and between those two."""

import pyarrow as pa
import pyarrow.compute as pc

from holdem_audit.model.money import WHOLE
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.schemas import COLUMNS, DECIMAL, schema_of

_UNSCALED = pa.decimal128(19, 0)


def money_column(units: pa.Array, money: MoneyType) -> pa.Array:
    """Both ways are exact: a decimal is a scaled integer, and division gives the nearest float."""
    if money == "decimal":
        return units.cast(_UNSCALED).view(DECIMAL)
    return pc.divide(units.cast(pa.float64(), safe=False), float(WHOLE))


def with_money(name: str, table: pa.Table, money: MoneyType) -> pa.Table:
    schema = schema_of(name, money)
    columns = [
        _converted(table[column], money)
        if kind == "money" and table[column].type != schema.field(column).type
        else table[column]
        for column, kind in COLUMNS[name].items()
    ]
    return pa.Table.from_arrays(columns, schema=schema)


def _converted(column: pa.ChunkedArray, money: MoneyType) -> pa.Array:
    amounts = column.combine_chunks()
    if amounts.type == DECIMAL:
        units = amounts.view(_UNSCALED)
    else:
        units = pc.round(pc.multiply(amounts, float(WHOLE)))
    return money_column(units.cast(pa.int64()), money)
