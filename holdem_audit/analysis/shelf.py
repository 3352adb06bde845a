"""Sums by group, in a temporary database once there are too many for memory."""

import pickle
import sqlite3
from collections.abc import Iterator
from typing import TypeAlias

from holdem_audit.analysis.sums import Label, Sums

# A group's labels, and last its unit.
Key: TypeAlias = tuple[Label, ...]
_MOST_IN_MEMORY = 5_000


class Shelf:
    """Some rooms make up new names in every hand, so the groups may grow with the hands."""

    def __init__(self) -> None:
        self._recent: dict[Key, tuple[str, Sums]] = {}
        # SQLite deletes a database without a name when it is closed.
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE sums (name PRIMARY KEY, place, hands, content)")

    def close(self) -> None:
        self._database.close()

    def clear(self) -> None:
        self._recent.clear()
        self._database.execute("DELETE FROM sums")

    def find(self, key: Key) -> Sums | None:
        if key not in self._recent:
            query = "SELECT place, content FROM sums WHERE name = ?"
            if (stored := self._database.execute(query, (ascii(key),)).fetchone()) is None:
                return None
            self._keep(key, stored[0].decode(), pickle.loads(stored[1])[1])
        return self._recent[key][1]

    def add(self, key: Key, place: str) -> Sums:
        """New sums. Groups are listed in the order of their places."""
        self._keep(key, place, Sums())
        return self._recent[key][1]

    def in_order(self, min_hands: int, *, busiest_first: bool) -> Iterator[tuple[Key, Sums]]:
        self._store()
        order = "hands DESC, place" if busiest_first else "place"
        query = f"SELECT content FROM sums WHERE hands >= ? ORDER BY {order}"
        return (pickle.loads(content) for (content,) in self._database.execute(query, (min_hands,)))

    def count_smaller(self, min_hands: int) -> int:
        self._store()
        query = "SELECT count(*) FROM sums WHERE hands < ?"
        return int(self._database.execute(query, (min_hands,)).fetchone()[0])

    def _keep(self, key: Key, place: str, sums: Sums) -> None:
        if len(self._recent) >= _MOST_IN_MEMORY:
            self._store()
        self._recent[key] = place, sums

    def _store(self) -> None:
        rows = (
            (ascii(key), place.encode(), sums.hands, pickle.dumps((key, sums)))
            for key, (place, sums) in self._recent.items()
        )
        self._database.executemany("REPLACE INTO sums VALUES (?, ?, ?, ?)", rows)
        self._recent.clear()
