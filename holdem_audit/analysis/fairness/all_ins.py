"""Test what all-ins won against their equity."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt

from holdem_audit.analysis.facts import HandFacts, PlayerFacts
from holdem_audit.analysis.fairness.result import FairnessResult, too_few
from holdem_audit.analysis.fairness.significance import chi_square_tail

# Folded cards are unknown but not random, which may move the mean equity by up to this much.
EQUITY_ALLOWANCE = 0.01
# Losers hide their cards more than winners do. Past this share, a room's all-ins are not tested.
MOST_HIDDEN = 0.02
_FEWEST_ALL_INS = 50
# The normal approximation needs enough upsets to be expected, as well as enough all-ins.
_LEAST_VARIANCE = 5


def _only_best(
    players: list[PlayerFacts], measure: Callable[[PlayerFacts], float]
) -> PlayerFacts | None:
    *_, second, best = sorted(players, key=measure)
    return best if measure(best) > measure(second) else None


_SIDES: dict[str, Callable[[list[PlayerFacts]], PlayerFacts | None]] = {
    "the hero": lambda players: next((each for each in players if each.is_hero), None),
    "the favourite": lambda players: _only_best(players, lambda each: each.all_in_equity or 0),
    "the bigger stack": lambda players: _only_best(players, lambda each: int(each.stack)),
}


@dataclass(slots=True)
class _Side:
    """Sums over the all-ins of one side, in shares of the main pot."""

    shown: int = 0
    hidden: int = 0
    won: float = 0
    expected: float = 0
    variance: float = 0


@dataclass(slots=True)
class _Room:
    shown: int = 0
    hidden: int = 0
    sides: dict[str, _Side] = field(default_factory=lambda: {name: _Side() for name in _SIDES})

    def shows_enough(self) -> bool:
        return self.hidden <= MOST_HIDDEN * (self.shown + self.hidden)


class AllInCounts:
    """Kept by room, cash games apart from tournaments, since they differ in who must show."""

    def __init__(self) -> None:
        self._rooms: dict[tuple[str | None, bool], _Room] = {}
        self.without_equity = 0

    def add(self, facts: HandFacts) -> None:
        players = [each for each in facts.players if each.all_in_street]
        if len(players) < 2:
            return
        if players[0].all_in_expected_net is None:
            self.without_equity += 1
            return
        room = self._rooms.setdefault((facts.site, facts.is_tournament), _Room())
        hidden = players[0].all_in_equity is None
        room.hidden += hidden
        room.shown += not hidden
        for name, choose in _SIDES.items():
            side, player = room.sides[name], choose(players)
            if hidden:
                side.hidden += player is not None or name == "the favourite"
            elif player:
                side.shown += 1
                side.won += player.all_in_share or 0
                side.expected += player.all_in_equity or 0
                side.variance += player.all_in_variance or 0

    def left_out(self) -> int:
        """The all-ins that are not tested, because they or too many like them hide cards."""
        rooms = self._rooms.values()
        return sum(room.hidden + (0 if room.shows_enough() else room.shown) for room in rooms)

    def results(self) -> list[FairnessResult]:
        rooms = [room for room in self._rooms.values() if room.shows_enough()]
        return [_test(name, [room.sides[name] for room in rooms]) for name in _SIDES]


def _test(side: str, sums: list[_Side]) -> FairnessResult:
    name, sample = f"All-ins: {side}", sum(each.shown for each in sums)
    won, expected = sum(each.won for each in sums), sum(each.expected for each in sums)
    variance = sum(each.variance for each in sums)
    if sample < _FEWEST_ALL_INS or variance < _LEAST_VARIANCE:
        needed = _FEWEST_ALL_INS if sample < _FEWEST_ALL_INS else 2 * sample
        return too_few(name, sample, "all-ins", needed)
    # At worst, each hidden all-in went a whole pot the other way.
    allowance = EQUITY_ALLOWANCE * sample + sum(each.hidden for each in sums)
    p_value = chi_square_tail((won - expected) ** 2 / variance, 1, allowance**2 / variance)
    sentence = (
        f"{side.capitalize()} won {won:,.1f} pots ({won / sample:.1%}) for {expected:,.1f} "
        f"expected ({expected / sample:.1%}); chance alone gives up to "
        f"±{1.96 * sqrt(variance):,.1f} in 19 samples of 20."
    )
    observed = [round(won, 2), round(sample - won, 2)]
    due = [round(expected, 2), round(sample - expected, 2)]
    return FairnessResult(
        name, sample, "all-ins", p_value, sentence, ["won", "lost"], observed, due
    )
