"""Rank a player's hand on thousands of boards at once. A lower score is a stronger hand.

The lookup tables are filled by the engine's own ranking, so the two cannot disagree.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import high_rank, low_rank
from holdem_audit.model.cards import DECK, Cards
from holdem_audit.model.games import GAMES, Game

Numbers: TypeAlias = NDArray[Any]

NO_HAND = 1 << 20
_RANKS, _SUITS = 13, 4
# The well-known weights under which any seven ranks, at most four alike, have a sum of their own.
_RANK_WEIGHTS = np.array(
    [0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181], dtype=np.int64
)
_NUMBERS = np.arange(len(DECK), dtype=np.int64)
_SUIT_BITS = 3 * _SUITS
# Added up over some cards, these give the rank sum with a count for each suit, and a bit a card.
_KEYS = _RANK_WEIGHTS[_NUMBERS // _SUITS] << _SUIT_BITS | 1 << 3 * (_NUMBERS % _SUITS)
_BITS = 1 << (_NUMBERS % _SUITS * _RANKS + _NUMBERS // _SUITS)
_LONGEST_SUIT = (np.arange(1 << _SUIT_BITS)[:, None] >> 3 * np.arange(_SUITS) & 7).argmax(axis=1)
_TRIPLES = np.array(list(combinations(range(5), 3))).T


def score_boards(
    game: Game, house: HouseRules, holes: Sequence[Sequence[int]], boards: Numbers
) -> tuple[Numbers, Numbers | None]:
    """High and low scores by player and board. `boards` has five rows of places in DECK."""
    if game.plays_exactly_two:
        return _score_omaha(game, holes, boards)
    unsuited, flushes = _seven_card_tables(
        game, game.short_deck and house.short_deck_trips_beat_straight
    )
    keys = _KEYS.take(boards).sum(axis=0)
    shift = _LONGEST_SUIT.take(keys & (1 << _SUIT_BITS) - 1) * _RANKS
    bits = _BITS.take(boards).sum(axis=0)
    scores = [
        np.minimum(
            unsuited.take((keys + _KEYS.take(hole).sum()) >> _SUIT_BITS),
            flushes.take((bits | _BITS.take(hole).sum()) >> shift & (1 << _RANKS) - 1),
        )
        for hole in holes
    ]
    return np.array(scores), None


def _score_omaha(
    game: Game, holes: Sequence[Sequence[int]], boards: Numbers
) -> tuple[Numbers, Numbers | None]:
    """Score every three ranks once for each player, then look up each board's ten triples."""
    unsuited, flushes, lows = _five_card_tables()
    ranks, suits = np.divmod(boards.astype(np.int16), _SUITS)
    first, second, third = _TRIPLES
    triples = (ranks[first] * _RANKS + ranks[second]) * _RANKS + ranks[third]
    suit = suits[first]
    one_suit = (suit == suits[second]) & (suit == suits[third])
    suited_triples = (triples + one_suit * (suit + 1) * _RANKS**3).astype(np.intp)
    highs, low_scores = [], []
    for hole in holes:
        high = np.full((1 + _SUITS, _RANKS**3), NO_HAND, dtype=np.int32)
        low = high[0].copy()
        for one, other in combinations(hole, 2):
            pair = one // _SUITS, other // _SUITS
            np.minimum(high, unsuited[pair], out=high)
            np.minimum(low, lows[pair], out=low)
            if one % _SUITS == other % _SUITS:
                row = high[1 + one % _SUITS]
                np.minimum(row, flushes[pair], out=row)
        highs.append(high.take(suited_triples).min(axis=0))
        if game.splits_with_low:
            low_scores.append(low.take(triples).min(axis=0))
    return np.array(highs), np.array(low_scores) if low_scores else None


def _unsuited_hands(ranks: range, size: int) -> Iterator[tuple[tuple[int, ...], Cards]]:
    """Every choice of ranks, with cards that make no flush of them."""
    for chosen in combinations_with_replacement(ranks, size):
        if all(one != other for one, other in zip(chosen, chosen[_SUITS:], strict=False)):
            yield chosen, tuple(DECK[r * _SUITS + i % _SUITS] for i, r in enumerate(chosen))


def _suited_hands(ranks: range, size: int) -> Iterator[tuple[tuple[int, ...], Cards]]:
    for chosen in combinations(ranks, size):
        yield chosen, tuple(DECK[rank * _SUITS] for rank in chosen)


@cache
def _seven_card_tables(game: Game, trips_beat_straight: bool) -> tuple[Numbers, Numbers]:
    """Scores by the sum of seven ranks' weights, and by the bits of the ranks in one suit."""
    house = HouseRules(short_deck_trips_beat_straight=trips_beat_straight)
    ranks = range(4 if game.short_deck else 0, _RANKS)
    weights = _RANK_WEIGHTS.tolist()
    unsuited = np.zeros(4 * weights[-1] + 3 * weights[-2] + 1, dtype=np.int32)
    for chosen, cards in _unsuited_hands(ranks, 7):
        unsuited[sum(weights[rank] for rank in chosen)] = high_rank(game, house, cards, ())
    flushes = np.full(1 << _RANKS, NO_HAND, dtype=np.int32)
    for size in (5, 6, 7):
        for chosen, cards in _suited_hands(ranks, size):
            flushes[sum(1 << rank for rank in chosen)] = high_rank(game, house, cards, ())
    return unsuited, flushes


@cache
def _five_card_tables() -> tuple[Numbers, Numbers, Numbers]:
    """Unsuited, suited and low scores by two ranks from the hand and three from the board."""
    game, house, shape = GAMES["omaha-hi-lo"], HouseRules(), (_RANKS,) * 5
    in_order = tuple(np.sort(np.indices(shape, dtype=np.int8).reshape(5, -1), axis=0))

    def table(
        hands: Iterator[tuple[tuple[int, ...], Cards]], score: Callable[[Cards], int]
    ) -> Numbers:
        scores: Numbers = np.full(shape, NO_HAND, dtype=np.int32)
        for chosen, cards in hands:
            scores[chosen] = score(cards)
        return np.reshape(scores[in_order], (_RANKS, _RANKS, -1))

    def high(cards: Cards) -> int:
        return high_rank(game, house, cards[:2], cards[2:])

    def low(cards: Cards) -> int:
        values = low_rank(game, cards[:2], cards[2:])
        return NO_HAND if values is None else sum(1 << value for value in values)

    ranks = range(_RANKS)
    return (
        table(_unsuited_hands(ranks, 5), high),
        table(_suited_hands(ranks, 5), high),
        table(_unsuited_hands(ranks, 5), low),
    )
