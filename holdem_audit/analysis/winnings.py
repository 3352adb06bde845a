"""Running winnings beside all-in expectation, thinned to a size that can be drawn."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import accumulate
from operator import add
from typing import NamedTuple, TypeAlias

from holdem_audit.analysis.facts import HandFacts, PlayerFacts
from holdem_audit.model.money import WHOLE

MAX_POINTS = 400
MAX_CURVES = 12
# Which players have the most hands is known only at the end, so many more are followed.
_MAX_HISTORIES = 2000
# Many histories share this many points between them, to bound the memory.
_POINTS_IN_ALL = 100_000
_BITS_FOR_ORDER = 32
_BITS_IN_MOMENT = _BITS_FOR_ORDER + 40

# The fields of a Point over some hands, with money still exact.
_Sums: TypeAlias = tuple[float, ...]
_NOTHING: _Sums = (0, 0, 0, 0, 0, 0, 0)


class Point(NamedTuple):
    """The totals after so many hands, in the order of play."""

    hand: int
    net: float
    expected: float
    net_bb: float
    expected_bb: float
    # The part of the net that is from hands in which the player went to showdown.
    showdown: float
    showdown_bb: float


class Curve(NamedTuple):
    player: str
    site: str | None
    unit: str
    hands: int
    all_ins: int
    points: list[Point]


@dataclass(slots=True)
class _History:
    """Logs come in any order, so hands are summed by period. Too many periods merge in pairs."""

    hands: int = 0
    all_ins: int = 0
    merges: int = 0
    periods: dict[int, _Sums] = field(default_factory=dict)

    def add(self, player: PlayerFacts, blind: int, seconds: int, most_points: int) -> None:
        net: int = player.net
        expected: int = net if player.all_in_expected_net is None else player.all_in_expected_net
        in_blinds = (net / blind, expected / blind) if blind else (0, 0)
        # Hands of one second, or without a time, keep the order in which they were read.
        moment = (seconds << _BITS_FOR_ORDER) + self.hands
        self.hands += 1
        self.all_ins += player.all_in_equity is not None
        at_showdown = (net, in_blinds[0]) if player.went_to_showdown else (0, 0)
        self._enter(moment >> self.merges, (1, net, expected, *in_blinds, *at_showdown))
        if len(self.periods) >= most_points:
            self._merge(most_points)

    def points(self) -> list[Point]:
        in_order = (sums for _, sums in sorted(self.periods.items()))
        totals = accumulate(in_order, _added, initial=_NOTHING)
        unit = int(WHOLE)
        return [
            Point(int(hands), net / unit, due / unit, net_bb, due_bb, shown / unit, shown_bb)
            for hands, net, due, net_bb, due_bb, shown, shown_bb in totals
        ]

    def _merge(self, most_points: int) -> None:
        """Double the periods' length until a quarter of the room is free."""
        short, self.periods = self.periods, {}
        merges = bisect_left(
            range(_BITS_IN_MOMENT),
            True,
            key=lambda bits: 4 * len({period >> bits for period in short}) <= 3 * most_points,
        )
        self.merges += merges
        for period, sums in short.items():
            self._enter(period >> merges, sums)

    def _enter(self, period: int, sums: _Sums) -> None:
        self.periods[period] = _added(self.periods.get(period, _NOTHING), sums)


def _added(first: _Sums, second: _Sums) -> _Sums:
    return tuple(map(add, first, second))


class Winnings:
    """A curve for each hero, room and unit; where no log has a hero, for each player."""

    def __init__(self) -> None:
        self._histories: dict[tuple[str, str | None, str], _History] = {}
        self._has_heroes = False
        self._overflow: set[tuple[str, str | None, str]] = set()

    @property
    def left_out(self) -> int:
        """How many curves are not given; past a few thousand, the counting stops."""
        return max(0, len(self._histories) - MAX_CURVES) + len(self._overflow)

    def add(self, facts: HandFacts) -> None:
        heroes = [each for each in facts.players if each.is_hero]
        if heroes and not self._has_heroes:
            self._histories, self._overflow, self._has_heroes = {}, set(), True
        people = [each for each in facts.players if not each.is_anonymous]
        for player in heroes if self._has_heroes else people:
            key = (player.player, facts.site, facts.unit)
            if key not in self._histories and len(self._histories) < _MAX_HISTORIES:
                self._histories[key] = _History()
            if key in self._histories:
                most_points = min(MAX_POINTS, _POINTS_IN_ALL // len(self._histories))
                self._histories[key].add(player, facts.blind, facts.seconds or 0, most_points)
            elif len(self._overflow) < _MAX_HISTORIES:
                self._overflow.add(key)

    def curves(self) -> list[Curve]:
        """Those with the most hands, longest first."""
        longest = sorted(self._histories.items(), key=lambda item: -item[1].hands)[:MAX_CURVES]
        return [
            Curve(*key, history.hands, history.all_ins, history.points())
            for key, history in longest
        ]
