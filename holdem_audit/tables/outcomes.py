"""What loading, reading and exporting give back. Imports nothing heavy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from holdem_audit.tables.names import TABLES

if TYPE_CHECKING:
    import pandas as pd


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


@dataclass(frozen=True, slots=True)
class Exported:
    """The hands in a dataset after an export, and what became of the input files."""

    hands: int
    verdicts: dict[str, int]
    files_read: int
    files_unchanged: int
    files_dropped: int
