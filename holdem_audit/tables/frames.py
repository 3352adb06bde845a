"""The tables as DataFrames. Imports nothing heavy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from holdem_audit.tables.names import TABLES

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@dataclass(frozen=True, eq=False, repr=False)
class Tables:
    """The five tables, which `hand_key` joins. A hand that was read twice is in them once."""

    hands: "pd.DataFrame"
    players: "pd.DataFrame"
    actions: "pd.DataFrame"
    pots: "pd.DataFrame"
    findings: "pd.DataFrame"

    def __repr__(self) -> str:
        sizes = (f"{name}: {len(getattr(self, name)):,} rows" for name in TABLES)
        return f"<Tables {', '.join(sizes)}>"


def to_frame(table: "pa.Table") -> "pd.DataFrame":
    frame: pd.DataFrame = table.combine_chunks().to_pandas()
    # Left to Arrow, these would be floats in the datasets where one is missing.
    for name in {"max_seats", "player_count"} & set(frame):
        frame[name] = frame[name].astype("Int64")
    return frame
