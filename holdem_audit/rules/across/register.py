"""Remember every hand of a stream without growing in memory."""

import sqlite3
import weakref
from collections.abc import Sequence

import msgspec

from holdem_audit.model.json_bytes import json_bytes
from holdem_audit.rules.across.duplicates import difference, name_of
from holdem_audit.rules.across.repeats import repeat_of
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.base import Violation

# Past this size, SQLite moves what it can to a temporary file.
_CACHE_KILOBYTES = 20_000


class Register:
    def __init__(self) -> None:
        # A database without a name is temporary, and SQLite itself removes it.
        self._database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, self._database.close)
        self._database.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{_CACHE_KILOBYTES};"
            "CREATE TABLE known (name BLOB UNIQUE, trace BLOB)"
        )
        self._count = 0

    def enter(self, traces: Sequence[Trace]) -> dict[int, Violation]:
        """Remember these hands. Of each whose id was read before, by its place, say so."""
        start, self._count = self._count, self._count + len(traces)
        rows = [
            (start + place, name.encode(errors="replace"), json_bytes(trace))
            for place, trace in enumerate(traces)
            if trace.hand_key and (name := name_of(trace))
        ]
        try:
            statement = "INSERT OR IGNORE INTO known (rowid, name, trace) VALUES (?, ?, ?)"
            if self._database.executemany(statement, rows).rowcount == len(rows):
                return {}
            said = {row[0] - start: self._compare(*row, traces[row[0] - start]) for row in rows}
        except sqlite3.OperationalError as error:
            raise OSError(f"the temporary list of hands cannot be written: {error}") from None
        return {place: violation for place, violation in said.items() if violation}

    def _compare(self, number: int, name: bytes, packed: bytes, trace: Trace) -> Violation | None:
        statement = "SELECT rowid, trace FROM known WHERE name = ?"
        first_number, known = self._database.execute(statement, (name,)).fetchone()
        if first_number == number:
            return None
        first = msgspec.json.decode(known, type=Trace)
        if trace.finished and not first.finished:
            self._database.execute("UPDATE known SET trace = ? WHERE name = ?", (packed, name))
        return repeat_of(first, trace, difference(first, trace))
