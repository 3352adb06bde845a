"""What each of the three screens is, and what it reports before its tests are counted."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

import pandas as pd

from holdem_audit.analysis.screening.leads import Kind
from holdem_audit.analysis.screening.play import Play


class Signal(NamedTuple):
    """`players` are numbers in the roster, and `p` allows for all the tests of its kind.

    `winnings` are the big blinds that the pattern may have brought the last of the players.
    """

    players: tuple[int, ...]
    p: float
    message: str
    observed: int
    expected: float
    chances: int
    winnings: float = 0


class Findings(NamedTuple):
    tested: int
    signals: list[Signal]


class Screen(Protocol):
    @property
    def kind(self) -> Kind: ...

    def count(self, play: Play) -> None: ...

    def conclude(self) -> Findings: ...

    def exhibits(self, play: Play) -> pd.DataFrame:
        """The `weight` with which a `hand` shows the pattern in a `player`, or with an `other`."""


def strongest(signals: Iterable[Signal]) -> list[Signal]:
    """One for each player or pair. Of equals, the first stands."""
    best: dict[tuple[int, ...], Signal] = {}
    for signal in sorted(signals, key=lambda each: each.p):
        best.setdefault(signal.players, signal)
    return list(best.values())
