"""Remember something of every hand without growing in memory."""

import marshal
import weakref
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import sqlite3

# About 25 MB, which spares most runs the cost of a database.
IN_MEMORY = 60_000


class DiskIndex:
    """Plain values by name: the first ones in memory, and the rest in a temporary database."""

    def __init__(self) -> None:
        self._first: dict[str, bytes] = {}

    def add(self, name: str, value: Any = None) -> bool:
        """Store the value if the name is new, and say whether it was."""
        if name in self._first:
            return False
        if len(self._first) < IN_MEMORY:
            self._first[name] = marshal.dumps(value)
            return True
        statement = "INSERT OR IGNORE INTO known VALUES (?, ?)"
        return self._run(statement, name, marshal.dumps(value)).rowcount > 0

    def replace(self, name: str, value: Any) -> None:
        if name in self._first:
            self._first[name] = marshal.dumps(value)
        else:
            self._run("REPLACE INTO known VALUES (?, ?)", name, marshal.dumps(value))

    def get(self, name: str) -> Any:
        statement = "SELECT value FROM known WHERE name = ?"
        return marshal.loads(self._first.get(name) or self._run(statement, name).fetchone()[0])

    @cached_property
    def _cursor(self) -> "sqlite3.Cursor":
        import sqlite3

        # A database without a name is a temporary file, which SQLite itself removes.
        database = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, database.close)
        database.execute("PRAGMA journal_mode = OFF")
        return database.execute("CREATE TABLE known (name PRIMARY KEY, value) WITHOUT ROWID")

    def _run(self, statement: str, name: str, *values: bytes) -> "sqlite3.Cursor":
        cursor = self._cursor
        try:
            return cursor.execute(statement, (name.encode(errors="surrogatepass"), *values))
        except cursor.connection.OperationalError as error:
            raise OSError(f"the temporary list of hands cannot be written: {error}") from None
