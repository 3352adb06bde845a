"""Remember every hand of a stream without growing in memory."""

import weakref
from typing import TYPE_CHECKING

import msgspec

from holdem_audit.model.json_bytes import json_bytes
from holdem_audit.rules.across.duplicates import difference, name_of, repeat_of
from holdem_audit.rules.across.trace import Trace, without_seating
from holdem_audit.rules.base import Violation

if TYPE_CHECKING:
    import sqlite3

# About 30 MB, which spares most runs the cost of a database.
IN_MEMORY = 60_000


class Register:
    """The first hands are in memory, and the rest in a temporary database."""

    def __init__(self, in_memory: int = IN_MEMORY) -> None:
        self._in_memory = in_memory
        self._first: dict[str, bytes] = {}
        self._cursor: sqlite3.Cursor | None = None

    def enter(self, trace: Trace) -> Violation | None:
        """Remember the hand, and say so if its id has been read before."""
        name = name_of(trace)
        if name is None:
            return None
        packed = json_bytes(without_seating(trace))
        if self._add(name, packed):
            return None
        first = msgspec.json.decode(self._get(name), type=Trace)
        if trace.finished and not first.finished:
            self._replace(name, packed)
        return repeat_of(first, trace, difference(first, trace))

    def _add(self, name: str, packed: bytes) -> bool:
        if name in self._first:
            return False
        if len(self._first) < self._in_memory:
            self._first[name] = packed
            return True
        return self._run("INSERT OR IGNORE INTO known VALUES (?, ?)", name, packed).rowcount > 0

    def _replace(self, name: str, packed: bytes) -> None:
        if name in self._first:
            self._first[name] = packed
        else:
            self._run("REPLACE INTO known VALUES (?, ?)", name, packed)

    def _get(self, name: str) -> bytes:
        statement = "SELECT trace FROM known WHERE name = ?"
        return self._first.get(name) or self._run(statement, name).fetchone()[0]

    def _run(self, statement: str, name: str, *values: bytes) -> "sqlite3.Cursor":
        cursor = self._cursor = self._cursor or self._open()
        try:
            return cursor.execute(statement, (name.encode(errors="surrogatepass"), *values))
        except cursor.connection.OperationalError as error:
            raise OSError(f"the temporary list of hands cannot be written: {error}") from None

    def _open(self) -> "sqlite3.Cursor":
        import sqlite3

        # A database without a name is a temporary file, which SQLite itself removes.
        database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, database.close)
        database.execute("PRAGMA journal_mode = OFF")
        return database.execute("CREATE TABLE known (name BLOB UNIQUE, trace BLOB)")
