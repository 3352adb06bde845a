from datetime import datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

from holdem_audit.model.events import Board, Collect, Post

SIDE_POT, TWICE, SHORT_DECK = sample_hands("kingsclub")
LEGAL = ("legal", None)
SIDE_POT_NETS = {"Anselm K.": "211", "Dara": "50", "Ike": "-250", "Noor": "-15"}
TWICE_NETS = {"Dara": "-2", "Matteo": "-2"}
NEWCOMER = {"(785) -15": "(790) -10", "(311) +211": "(306) +206", "pot (311)": "pot (306)"}
STRADDLE = NEWCOMER | {
    "posts blind 10": "straddles 20",
    "Noor folds\n": "",
    "Ike calls 100\n": "Ike calls 100\nNoor folds\n",
    "(790) -10": "(780) -20",
    "(306) +206": "(316) +216",
    "pot (306)": "pot (316)",
}
DOUBLE_BOARD = {
    "*** FLOP *** [9h 6h 2s]": (
        "*** BOARD 1 - FLOP *** [9h 6h 2s]\n*** BOARD 2 - FLOP *** [8h 7h 2c]"
    ),
    "[- - - 3h]": "[8h 7h 2c 3h]",
}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (SIDE_POT, {}, SIDE_POT_NETS),
        (SIDE_POT, {"Rake 4\n": "Rake 4\nDara wins side pot 1 (300)\n"}, SIDE_POT_NETS),
        (SIDE_POT, NEWCOMER, SIDE_POT_NETS | {"Anselm K.": "206", "Noor": "-10"}),
        (SIDE_POT, STRADDLE, SIDE_POT_NETS | {"Anselm K.": "216", "Noor": "-20"}),
        (TWICE, {}, TWICE_NETS),
        (TWICE, DOUBLE_BOARD, TWICE_NETS),
        (SHORT_DECK, {}, {"Ike": "-10", "Noor": "-10", "Dara": "20"}),
    ],
    ids=["silent", "side-pot", "newcomer", "straddle", "twice", "double-board", "short-deck"],
)
def test_nets(text, changes, expected):
    result = audit_edited(text, changes)
    assert first_finding(result) == LEGAL
    assert nets(result) == expected


def test_headers():
    hand = audit_edited(SIDE_POT).hand
    assert (hand.site, hand.table, hand.currency) == ("kingsclub", "Harbour Mix", "USD")
    assert hand.played_at == datetime(2022, 5, 14, 21, 5, 17)
    event = audit_edited(SHORT_DECK, {"'Nara'": "'T4410 [2]'"}).hand
    assert (event.tournament_id, event.currency, event.game) == ("4410", None, "short-deck")


@pytest.mark.parametrize(
    ("title", "game"),
    [("Big O", "omaha5-hi-lo"), ("Omaha 6 Card", "omaha6"), ("2-7 Drawmaha", "2-7-drawmaha")],
)
def test_games(title, game):
    assert audit_edited(TWICE, {"Omaha": title}).hand.game == game


def test_what_the_log_leaves_out_is_marked():
    inferred = [event for event in audit_edited(SIDE_POT).hand.events if event.inferred]
    assert [(type(each), each.player) for each in inferred] == [(Post, "Noor"), (Collect, "Dara")]
    result = audit_edited(TWICE)
    boards = [event for event in result.hand.events if isinstance(event, Board) and event.inferred]
    assert [(each.run, each.cards) for each in boards] == [(0, ("Jd",)), (1, ("3h",))]
    assert result.ledger.boards[1] == ("9h", "6h", "2s", "3h", "7d")


FLOP_FIRST = {"Lantern": "AOF", "Dara raises to 150\nMatteo calls 150\n": ""}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (TWICE, FLOP_FIRST, ("unsupported", "unsupported-game")),
        (SIDE_POT, {"Ike": "Rake", "Noor": "X"}, LEGAL),
        (SIDE_POT, {"Dara calls 100": "Dara calls 95"}, ("illegal", "call-amount")),
        (SIDE_POT, {"(1,050) +50": "(1,060) +60"}, ("illegal", "payout-amount")),
        (SIDE_POT, {"(1,000.50) -250": "(1,010.50) -240"}, ("illegal", "summary-mismatch")),
        (SIDE_POT, {"(785) -15": "(783) -17"}, ("illegal", "payout-amount")),
        (SIDE_POT, {"[Ac Ah]": "[9c 9h]"}, ("illegal", "wrong-winner")),
        (SHORT_DECK, {"pot (30)": "pot (18)"}, ("illegal", "payout-amount")),
        (SIDE_POT, {"Rake 4": "Rake 5"}, ("illegal", "payout-amount")),
        (TWICE, {"- 3h]": "- Kd]"}, ("illegal", "wrong-winner")),
        (TWICE, {"2s Jd]": "2d Jd]"}, ("illegal", "cards-changed")),
        (TWICE, {"Matteo wins (448) from pot\n": ""}, ("incomplete", "incomplete-hand")),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_edited_hands(text, changes, expected):
    assert first_finding(audit_edited(text, changes)) == expected
