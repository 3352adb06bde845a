"""The strength of hold'em hands: the share of all other holdings that one beats as the cards lie.

Cards are places in DECK. The engine's own ranking fills the look-up tables.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import high_rank
from holdem_audit.engine.scores import Numbers
from holdem_audit.model.cards import DECK
from holdem_audit.model.games import GAMES

_RANKS, _SUITS = 13, 4
_HOLDEM, _BOOK = GAMES["holdem"], HouseRules()
# Lower scores are better. This one is for a holding that makes no flush, or cannot be dealt.
_NONE = np.int16(10_000)
_BOARDS_AT_ONCE = 256
_HOLES = np.array(list(combinations(range(len(DECK)), 2)))
_HOLE_OF = np.zeros((len(DECK), len(DECK)), np.intp)
_HOLE_OF[tuple(_HOLES.T)] = _HOLE_OF[tuple(_HOLES.T[::-1])] = np.arange(len(_HOLES))
_HOLES_WITH = np.array([np.delete(row, card) for card, row in enumerate(_HOLE_OF)])
# A set of ranks is a count for each, as the digits of a number in base 8.
_DIGITS = 8 ** (np.arange(len(DECK), dtype=np.int64) // _SUITS)
_RANK_PAIRS, _RANK_PAIR_OF = np.unique(_DIGITS[_HOLES].sum(axis=1), return_inverse=True)
# By suit and card, a bit for the card's rank if it is of that suit.
_BITS = np.kron(1 << np.arange(_RANKS), np.eye(_SUITS, dtype=np.intp))
_HOLE_BITS = _BITS[:, _HOLES].sum(axis=2)


def starting_strength(holes: Numbers) -> Numbers:
    strengths: Numbers = _starting_strengths()[_HOLE_OF[holes[:, 0], holes[:, 1]]]
    return strengths


def strength_on(boards: Numbers, holes: Numbers, board_of: Numbers) -> Numbers:
    """The boards are of one length, and `board_of` gives the row of each holding's board."""
    strengths = np.empty(len(holes))
    for first in range(0, len(boards), _BOARDS_AT_ONCE):
        rows = np.flatnonzero((board_of >= first) & (board_of < first + _BOARDS_AT_ONCE))
        scores = _scores(boards[first : first + _BOARDS_AT_ONCE])[board_of[rows] - first]
        own = scores[np.arange(len(rows)), _HOLE_OF[holes[rows, 0], holes[rows, 1]], None]
        better, as_good = (scores < own).sum(1, np.int16), (scores <= own).sum(1, np.int16)
        unseen = len(DECK) - boards.shape[1]
        strengths[rows] = 1 - (better + as_good) / (unseen * (unseen - 1))
    return strengths


def _scores(boards: Numbers) -> Numbers:
    """By board and holding."""
    rank_sets, set_of = np.unique(_DIGITS[boards].sum(axis=1), return_inverse=True)
    known_sets, known_scores = _unsuited_scores(boards.shape[1] + 2)
    # Five of a rank are in no table, and whatever is found for them is struck out below.
    places = np.searchsorted(known_sets, rank_sets[:, None] + _RANK_PAIRS)
    scores: Numbers = known_scores.take(places, mode="clip")[set_of].take(_RANK_PAIR_OF, axis=1)
    suits, rows = np.nonzero((_BITS[:, boards] > 0).sum(axis=2) >= 3)
    bits = _BITS[suits[:, None], boards[rows]].sum(axis=1)
    scores[rows] = np.minimum(scores[rows], _flush_scores()[bits[:, None] | _HOLE_BITS[suits]])
    scores[np.arange(len(boards))[:, None, None], _HOLES_WITH[boards]] = _NONE
    return scores


@cache
def _unsuited_scores(size: int) -> tuple[Numbers, Numbers]:
    """Every set of so many ranks, in order, and its score."""
    ranks = np.array(list(combinations_with_replacement(range(_RANKS), size)))
    ranks = ranks[(ranks[:, :-_SUITS] != ranks[:, _SUITS:]).all(axis=1)]
    cards = ranks * _SUITS + np.arange(size) % _SUITS
    sets = _DIGITS[cards].sum(axis=1)
    order = sets.argsort()
    return sets[order], np.array([_score(each) for each in cards[order].tolist()], np.int16)


@cache
def _flush_scores() -> Numbers:
    """By the bits of the ranks in one suit."""
    scores = np.full(1 << _RANKS, _NONE)
    for size in (5, 6, 7):
        for ranks in combinations(range(_RANKS), size):
            scores[sum(1 << rank for rank in ranks)] = _score([rank * _SUITS for rank in ranks])
    return scores


def _score(cards: list[int]) -> int:
    return high_rank(_HOLDEM, _BOOK, tuple([DECK[card] for card in cards]), ())


@cache
def _starting_strengths() -> Numbers:
    """Ordered by a rule of thumb for each holding's equity against a random one, in thousandths."""
    (low, high), suits = (_HOLES // _SUITS).T, _HOLES % _SUITS
    unpaired = 290 + 19 * high + 11 * low + 25 * (suits[:, 0] == suits[:, 1])
    equity = np.where(low == high, 505 + 29 * high, unpaired)
    ordered = np.sort(equity)
    places: Numbers = ordered.searchsorted(equity) + ordered.searchsorted(equity, "right")
    return places / (2 * len(equity))
