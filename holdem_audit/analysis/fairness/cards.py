"""Test hole cards and boards against the uniform deal."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from math import ceil

from holdem_audit.analysis.fairness.result import FairnessResult, too_few
from holdem_audit.analysis.fairness.significance import chi_square_tail
from holdem_audit.model.cards import RANKS, Card, Cards

# A board is seen only if players liked their cards, and those cards cannot be on it. These are
# the departures that this may cause, as the root mean square of the counts' relative errors.
RANK_ALLOWANCE = 0.05
TEXTURE_ALLOWANCE = 0.01
_FEWEST_EXPECTED = 5
_SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


class CardCounts:
    """How often each card came, beside how often it should have, given the cards known before."""

    def __init__(self, deck: Cards) -> None:
        self.cards = 0
        self._observed = dict.fromkeys(deck, 0)
        # Every card's expectation is `_each`, less what it missed while it was out of the deck.
        self._each = 0.0
        self._missed = dict.fromkeys(deck, 0.0)
        self._variance = 0.0

    def add(self, cards: Cards, known: Cards = ()) -> None:
        chance = len(cards) / (len(self._observed) - len(known))
        self.cards += len(cards)
        self._each += chance
        self._variance += len(cards) * (1 - chance)
        for card in cards:
            self._observed[card] += 1
        for card in known:
            self._missed[card] += chance

    def results(self, subject: str, allowance: float) -> list[FairnessResult]:
        """Rooms treat the suits alike and so do players, so the suits need no allowance."""
        return [
            self._test(f"{subject}: ranks", lambda card: card[0], allowance),
            self._test(f"{subject}: suits", lambda card: _SUIT_NAMES[card[1]], 0),
            self._test(f"{subject}: single cards", lambda card: card, allowance),
        ]

    def _test(self, name: str, group_of: Callable[[Card], str], allowance: float) -> FairnessResult:
        observed: dict[str, float] = {}
        expected: dict[str, float] = {}
        for card, count in self._observed.items():
            group = group_of(card)
            observed[group] = observed.get(group, 0) + count
            expected[group] = expected.get(group, 0) + self._each - self._missed[card]
        if self.cards < (needed := 2 * _FEWEST_EXPECTED * len(observed)):
            return too_few(name, self.cards, "cards", needed)
        # Cards are drawn without replacement, so their counts vary less than a multinomial's.
        deck = len(self._observed)
        variance = self._variance / (deck - 1) * deck / len(observed)
        statistic = sum((observed[each] - expected[each]) ** 2 for each in observed) / variance
        shift = allowance**2 * sum(each**2 for each in expected.values()) / variance
        p_value = chi_square_tail(statistic, len(observed) - 1, shift)
        return _result(name, self.cards, "cards", p_value, observed, expected)


def starting_hand(cards: Cards) -> str:
    high, low = sorted((card[0] for card in cards), key=RANKS.index, reverse=True)
    return high + low + ("" if high == low else "s" if cards[0][1] == cards[1][1] else "o")


def flop_texture(cards: Cards) -> str:
    if len({card[0] for card in cards}) < 3:
        return "paired"
    return ("one suit", "two suits", "three suits")[len({card[1] for card in cards}) - 1]


def starting_hand_result(name: str, deck: Cards, counts: Counter[str]) -> FairnessResult:
    """Each starting hand by itself if the sample allows, or else three kinds of them."""
    ways = _ways(deck, 2, starting_hand)
    if counts.total() < _needed(ways):
        counts, ways = _by_kind(counts), _by_kind(ways)
    return _test_classes(name, "hands", counts, ways, 0)


def texture_result(name: str, deck: Cards, counts: Counter[str]) -> FairnessResult:
    return _test_classes(name, "flops", counts, _ways(deck, 3, flop_texture), TEXTURE_ALLOWANCE)


@cache
def _ways(deck: Cards, size: int, classify: Callable[[Cards], str]) -> Counter[str]:
    return Counter(map(classify, combinations(reversed(deck), size)))


def _by_kind(counts: Counter[str]) -> Counter[str]:
    kinds: Counter[str] = Counter()
    for hand, count in counts.items():
        kinds[{"": "pairs", "s": "suited", "o": "offsuit"}[hand[2:]]] += count
    return kinds


def _needed(ways: Counter[str]) -> int:
    return ceil(_FEWEST_EXPECTED * ways.total() / min(ways.values()))


def _test_classes(
    name: str, unit: str, counts: Counter[str], ways: Counter[str], allowance: float
) -> FairnessResult:
    sample, total = counts.total(), ways.total()
    if sample < _needed(ways):
        return too_few(name, sample, unit, _needed(ways))
    observed = {label: float(counts[label]) for label in ways}
    expected = {label: sample * count / total for label, count in ways.items()}
    statistic = sum((observed[each] - expected[each]) ** 2 / expected[each] for each in ways)
    p_value = chi_square_tail(statistic, len(ways) - 1, sample * allowance**2)
    return _result(name, sample, unit, p_value, observed, expected)


def _result(
    name: str,
    sample: int,
    unit: str,
    p_value: float,
    observed: dict[str, float],
    expected: dict[str, float],
) -> FairnessResult:
    worst = max(observed, key=lambda each: _surprise(observed[each], expected[each]))
    sentence = (
        f"Of {len(observed)} kinds, '{worst}' is furthest off: {observed[worst]:,.0f} seen, "
        f"{expected[worst]:,.1f} expected."
    )
    counts = _rounded(observed.values()), _rounded(expected.values())
    return FairnessResult(name, sample, unit, p_value, sentence, list(observed), *counts)


def _surprise(observed: float, expected: float) -> float:
    # A card that the hero holds in every hand is never expected on the board.
    return (observed - expected) ** 2 / max(expected, 1)


def _rounded(counts: Iterable[float]) -> Sequence[float]:
    return [round(count, 2) for count in counts]
