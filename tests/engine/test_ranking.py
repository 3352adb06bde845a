"""Hand ranking, against PokerKit's."""

import random

import pokerkit
import pytest

from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import high_rank, low_rank
from holdem_audit.model.games import GAMES


def deals(game, count):
    dice = random.Random(7)
    for _ in range(count):
        # Few cards make for many ties, straights and flushes.
        cards = tuple(dice.sample(dice.choice([game.deck, game.deck[:28] + game.deck[-4:]]), 17))
        yield cards[: game.hole_cards], cards[6 : 6 + game.hole_cards], cards[12:]


def sign(first, second):
    return (first > second) - (first < second)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("holdem", pokerkit.StandardHighHand),
        ("short-deck", pokerkit.ShortDeckHoldemHand),
        ("omaha", pokerkit.OmahaHoldemHand),
        ("omaha6", pokerkit.OmahaHoldemHand),
    ],
)
def test_high_hands_compare_alike(name, theirs):
    game = GAMES[name]
    for *holes, board in deals(game, 300 // game.hole_cards):
        ours = [-high_rank(game, HouseRules(), hole, board) for hole in holes]
        hands = [theirs.from_game("".join(hole), "".join(board)) for hole in holes]
        assert sign(*ours) == sign(*hands), (holes, board)


def test_low_hands_qualify_and_compare_alike():
    game = GAMES["omaha-hi-lo"]
    for *holes, board in deals(game, 100):
        ours = [low_rank(game, hole, board) for hole in holes]
        low = pokerkit.OmahaEightOrBetterLowHand.from_game_or_none
        hands = [low("".join(hole), "".join(board)) for hole in holes]
        assert [rank is None for rank in ours] == [hand is None for hand in hands]
        if None not in ours:
            assert sign(*reversed(ours)) == sign(*hands), (holes, board)
