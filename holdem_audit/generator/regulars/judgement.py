"""What a regular thinks a hand is worth, from 0 to 1. It is a rule of thumb, as at a real table."""

from itertools import combinations

from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import describe, high_rank
from holdem_audit.model.cards import DECK, RANKS, Cards
from holdem_audit.model.games import GAMES

_HOLDEM, _BOOK = GAMES["holdem"], HouseRules()
_HEIGHT = {card: RANKS.index(card[0]) for card in DECK}
_BIG_HANDS = {
    "a straight": 0.92,
    "a flush": 0.95,
    "a full house": 0.98,
    "four of a kind": 1.0,
    "a straight flush": 1.0,
}
_FLUSH_DRAW = 0.58


def _points(hole: Cards) -> int:
    low, high = sorted(_HEIGHT[card] for card in hole)
    if low == high:
        return 30 + 2 * high
    return 2 * high + low + 4 * (hole[0][1] == hole[1][1]) + max(0, 4 - (high - low))


_STARTING_HANDS = sorted(combinations(DECK, 2), key=_points)
_STARTING_WORTH: dict[Cards, float] = {
    order: place / len(_STARTING_HANDS)
    for place, hole in enumerate(_STARTING_HANDS)
    for order in (hole, hole[::-1])
}


def worth(hole: Cards, board: Cards) -> float:
    if not board:
        return _STARTING_WORTH[hole]
    if big := _BIG_HANDS.get(describe(high_rank(_HOLDEM, _BOOK, hole, board))):
        return big
    own, shared = [_HEIGHT[card] for card in hole], [_HEIGHT[card] for card in board]
    hits = shared.count(own[0]) + shared.count(own[1])
    if hits > 1:
        return 0.9
    if hits or own[0] == own[1]:
        pair = own[0] if own[0] in shared else own[1]
        overcards = sum([height > pair for height in shared])
        return max(0.45, 0.74 - 0.1 * overcards) + sum(own) / 300
    suits = [card[1] for card in hole + board]
    if len(board) < 5 and suits.count(hole[0][1]) == 4:
        return _FLUSH_DRAW
    return 0.05 + max(own) / 40


def standing(hole: Cards, board: Cards) -> float:
    """Of two hands, the one that is ahead has the greater."""
    return -int(high_rank(_HOLDEM, _BOOK, hole, board)) if board else _STARTING_WORTH[hole]
