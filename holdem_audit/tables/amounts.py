"""Change a table's money from decimals to floats, or back."""

import pyarrow as pa
import pyarrow.compute as pc

from holdem_audit.model.money import WHOLE
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.schemas import COLUMNS, DECIMAL, schema_of

_UNSCALED = pa.decimal128(19, 0)


def with_money(name: str, table: pa.Table, money: MoneyType) -> pa.Table:
    """With today's columns too: one that was not yet there when the table was stored is null."""
    schema, stored = schema_of(name, money), set(table.column_names)
    columns = []
    for field in schema:
        if field.name not in stored:
            columns.append(pa.nulls(len(table), field.type))
        elif COLUMNS[name][field.name] == "money" and table[field.name].type != field.type:
            columns.append(_converted(table[field.name].combine_chunks()))
        else:
            columns.append(table[field.name])
    return pa.Table.from_arrays(columns, schema=schema)


def _converted(amounts: pa.Array) -> pa.Array:
    """A decimal is a scaled integer, and dividing that gives the float nearest to the amount."""
    if amounts.type == DECIMAL:
        units = amounts.view(_UNSCALED).cast(pa.int64())
        return pc.divide(units.cast(pa.float64(), safe=False), float(WHOLE))
    units = pc.round(pc.multiply(amounts, float(WHOLE))).cast(pa.int64())
    return units.cast(_UNSCALED).view(DECIMAL)
