"""What an export gives back. Imports nothing heavy."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Exported:
    """The hands and the tournaments' summaries in a dataset, and what became of the input files.

    `notes` announce a change of rules or options, and what could not be done as asked.
    """

    hands: int
    verdicts: dict[str, int]
    files_read: int
    files_unchanged: int
    files_dropped: int
    hands_removed: int = 0
    notes: tuple[str, ...] = ()
    summaries: int = 0
