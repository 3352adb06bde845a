"""The engine plays whatever a Game describes. These two games are made up for the purpose."""

from dataclasses import replace

import pytest

from holdem_audit.engine.house import HouseRules
from holdem_audit.model.cards import DECK
from holdem_audit.model.events import Action, Board, Collect, Dealt, Post, Seat, Show
from holdem_audit.model.games import GAMES, Game, Street
from holdem_audit.model.hand import Hand
from holdem_audit.model.money import WHOLE
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge

# Five cards each and no board, one round after the antes, and half the pot to a low.
SHOWDOWN = Game((Street("deal", hole_cards=5),), ("high", "eight-or-better"), forced_bets="antes")
# Three cards each and a board of two, with big bets from the blinds' left again, and no deuces.
WINDOW = Game(
    (
        Street("opening", hole_cards=3, opener="after-blinds"),
        Street("window", board_cards=2, opener="after-blinds", big_bets=True),
    ),
    deck=DECK[4:],
)


def cards(text):
    return tuple(text.split())


SHOWDOWN_PLAY = [
    *(Post(0, name, "ante", WHOLE) for name in ("Ana", "Ben", "Cy")),
    Action(0, "Ana", "bet", 2 * WHOLE),
    Action(0, "Ben", "call", 2 * WHOLE),
    Action(0, "Cy", "fold"),
    Show(0, "Ana", cards("Kc Kd Ks 9h 9c")),
    Show(0, "Ben", cards("Ac 2d 3s 4h 7c")),
    Collect(0, "Ana", 4 * WHOLE),
    Collect(0, "Ben", 3 * WHOLE),
]
WINDOW_PLAY = [
    Post(0, "Ana", "small-blind", WHOLE),
    Post(0, "Ben", "big-blind", 2 * WHOLE),
    Dealt(0, "Cy", cards("Qc Qd 3s")),
    Action(0, "Cy", "call", 2 * WHOLE),
    Action(0, "Ana", "fold"),
    Action(0, "Ben", "check"),
    Board(0, 1, cards("Qh 8d")),
    Action(0, "Cy", "bet", 4 * WHOLE),
    Action(0, "Ben", "call", 4 * WHOLE),
    Show(0, "Cy", cards("Qc Qd 3s")),
    Show(0, "Ben", cards("Ac Ad 4s")),
    Collect(0, "Cy", 13 * WHOLE),
]


@pytest.fixture
def judged(monkeypatch):
    def judged(game, events):
        monkeypatch.setitem(GAMES, "made-up", game)
        hand = Hand(
            "log",
            1,
            game="made-up",
            structure="fixed-limit",
            small_blind=WHOLE,
            big_blind=2 * WHOLE,
            button=3,
            seats=tuple(Seat(0, n, at, 50 * WHOLE) for at, n in enumerate(("Ana", "Ben", "Cy"), 1)),
            events=tuple(replace(event, line=line) for line, event in enumerate(events)),
        )
        return judge(hand, "", HouseRules(), chosen_rules(), with_ledger=True)

    return judged


@pytest.mark.parametrize(
    ("game", "events", "nets", "streets"),
    [
        (SHOWDOWN, SHOWDOWN_PLAY, {"Ana": 1, "Ben": 0, "Cy": -1}, {"deal"}),
        (WINDOW, WINDOW_PLAY, {"Ana": -1, "Ben": -6, "Cy": 7}, {"opening", "window"}),
    ],
)
def test_a_legal_hand(judged, game, events, nets, streets):
    result = judged(game, events)
    assert (result.verdict, result.findings, result.nets) == ("legal", (), nets)
    assert {step.street for step in result.ledger.steps} == streets


@pytest.mark.parametrize(
    ("game", "place", "change", "rule", "words"),
    [
        (SHOWDOWN, 3, {"player": "Cy"}, "turn-order", "it is Ana's turn"),
        (SHOWDOWN, 3, {"amount": 4 * WHOLE}, "limit-size", "on the deal each bet is 2"),
        (SHOWDOWN, 7, {"cards": cards("Ac 2d 3s 4h Tc")}, "wrong-winner", "full house"),
        (WINDOW, 2, {"cards": cards("Qc Qd")}, "card-count", "2 cards where 3 should be"),
        (WINDOW, 6, {"cards": cards("Qh 8d 7d")}, "card-count", "the window has 3 cards"),
        (WINDOW, 6, {"cards": cards("Qh 2d")}, "card-count", "has no 2d"),
        (WINDOW, 6, {"cards": cards("Ah 8d")}, "wrong-winner", "three of a kind"),
        (WINDOW, 6, {"street": 2}, "syntax", "no such street"),
        (WINDOW, 7, {"player": "Ben"}, "turn-order", "it is Cy's turn"),
        (WINDOW, 7, {"amount": 2 * WHOLE}, "limit-size", "on the window each bet is 4"),
    ],
)
def test_a_fault(judged, game, place, change, rule, words):
    events = list(SHOWDOWN_PLAY if game is SHOWDOWN else WINDOW_PLAY)
    events[place] = replace(events[place], **change)
    first = judged(game, events).findings[0]
    assert first.rule == rule
    assert words in first.message
