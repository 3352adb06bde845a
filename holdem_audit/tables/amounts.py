"""Change a table's money from decimals to floats, or back."""

import pyarrow as pa
import pyarrow.compute as pc

from holdem_audit.model.money import WHOLE
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.schemas import COLUMNS, DECIMAL, schema_of

_UNSCALED = pa.decimal128(19, 0)


def with_money(name: str, table: pa.Table, money: MoneyType) -> pa.Table:
    schema = schema_of(name, money)
    columns = [
        _converted(table[column].combine_chunks())
        if kind == "money" and table[column].type != schema.field(column).type
        else table[column]
        for column, kind in COLUMNS[name].items()
    ]
    return pa.Table.from_arrays(columns, schema=schema)


def _converted(amounts: pa.Array) -> pa.Array:
    """A decimal is a scaled integer, and dividing that gives the float nearest to the amount."""
    if amounts.type == DECIMAL:
        units = amounts.view(_UNSCALED).cast(pa.int64())
        return pc.divide(units.cast(pa.float64(), safe=False), float(WHOLE))
    units = pc.round(pc.multiply(amounts, float(WHOLE))).cast(pa.int64())
    return units.cast(_UNSCALED).view(DECIMAL)
