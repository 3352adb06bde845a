"""The tables as DataFrames. Imports nothing heavy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from holdem_audit.model.notebook import in_notebook
from holdem_audit.tables.names import EVERY_TABLE

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_WITH_NULLS = {"int64": "Int64", "bool": "boolean"}
_OFTEN_NULL = ("max_seats", "player_count", "entrants", "place")


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    """`hand_key` joins the first five. A hand that was read twice is in them once."""

    hands: "pd.DataFrame"
    players: "pd.DataFrame"
    actions: "pd.DataFrame"
    pots: "pd.DataFrame"
    findings: "pd.DataFrame"
    tournaments: "pd.DataFrame"

    def __repr__(self) -> str:
        sizes = (f"{name}: {len(getattr(self, name)):,} rows" for name in EVERY_TABLE)
        return f"<Tables {', '.join(sizes)}>"

    def _repr_html_(self) -> str:
        """For notebooks: each table's size, which opens to its first rows."""
        parts = []
        for name in EVERY_TABLE:
            frame = getattr(self, name)
            size = f"{len(frame):,} rows, {len(frame.columns)} columns"
            rows = frame.head().to_html(index=False, border=0)
            parts.append(f"<details><summary><b>{name}</b>: {size}</summary>{rows}</details>")
        return in_notebook("".join(parts))


def to_frame(table: "pa.Table") -> "pd.DataFrame":
    import pandas as pd

    frame: pd.DataFrame = table.combine_chunks().to_pandas()
    # Left to Arrow, integers with nulls would be floats, and flags would be objects.
    for field, column in zip(table.schema, table.columns, strict=True):
        may_be_null = column.null_count or field.name in _OFTEN_NULL
        if may_be_null and (dtype := _WITH_NULLS.get(str(field.type))):
            frame[field.name] = frame[field.name].astype(pd.api.types.pandas_dtype(dtype))
    return frame
