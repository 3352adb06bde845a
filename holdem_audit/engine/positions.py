"""The names of the players' positions."""

from functools import cache
from typing import Final

from holdem_audit.engine.table import Table

_LATE: Final = ["LJ", "HJ", "CO"]


def positions(table: Table) -> list[str]:
    """A name for each of the table's players, in their order."""
    players, small, big = table.players, table.blinds.small, table.blinds.big
    if len(players) == 2:
        return ["SB" if small is players[0] else "BB", "BTN"]
    if big is players[-1]:
        return _named(0, len(players))
    return _named(1 if big is players[0] and small is None else 2, len(players))


@cache
def _named(blinds: int, count: int) -> list[str]:
    """`blinds` is how many of them sit left of the button."""
    middle = count - blinds - 1
    late = min(len(_LATE), middle - 1 if middle > 2 else middle)
    early = [f"UTG+{index}" if index else "UTG" for index in range(middle - late)]
    return [*["SB", "BB"][2 - blinds :], *early, *_LATE[len(_LATE) - late :], "BTN"]
