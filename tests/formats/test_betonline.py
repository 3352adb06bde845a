from datetime import UTC, datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

from holdem_audit.model.events import Action, Post
from holdem_audit.model.money import CENT, WHOLE

(PRESENT,) = sample_hands("betonline")
CASH, TOURNAMENT, ACTION_POKER = sample_hands("betonline-old")
LEGAL = ("legal", None)
CASH_NETS = {"Lorna": "2.75", "dusty boots": "-0.25", "Cyrus": "-2", "Wade": "-0.75"}
TOURNAMENT_NETS = {"Lorna": "2000", "Wade": "-500", "Tamsin": "-1500"}
ACTION_NETS = {"Lorna": "0", "Cyrus": "-8", "Tamsin": "7.2"}

# The client of 2012 calls Omaha hold'em, returns no bet, and states the main pot's rake alone.
OMAHA = """BetOnline Poker Game #12004800: Hold'em Pot Limit ($0.50/1.00) - 2012/10/02 21:25:46 EDT
Table 'Tumbleweed (Hi)' 10-Max, Seat #1 is the button
Seat 1: Lorna (50.00 in chips) - The button
Seat 3: Wade (0.00 in chips) - Small Blind
Seat 7: Tamsin (40.00 in chips) - Big Blind
Wade: posts small blind 0.50
Tamsin: posts big blind 1.00
*** HOLE CARDS ***
Dealt to Lorna [As Ad 9c 3h]
Lorna: raises 3.00 to 3.00
Wade: calls 1.50
Tamsin: calls 2.00
*** FLOP *** [8d 5c Ks]
*** TURN *** [8d 5c Ks][Jd]
Tamsin: bets 4.00
Lorna: calls 4.00
*** RIVER *** [8d 5c Ks Jd][2h]
Tamsin: checks
Lorna: checks
*** SHOW DOWN ***
Lorna shows As Ad 9c 3h
Wade shows Ah Ac 9d 3s
Tamsin shows 10s 10c 7h 7c
*** SUMMARY ***
Total pot 9.50 | Rake 0.30
Total pot 5.70 | Rake 0.30
Board [8d 5c Ks Jd 2h]
Seat 1: Lorna showed [As Ad 9c 3h] and won (2.85)
Seat 3: Wade showed [Ah Ac 9d 3s] and won (2.85)
Seat 7: Tamsin showed [10s 10c 7h 7c] but did not win
"""
NO_RAKE_STATED = {"Uncalled bet (3.00) returned to Lorna\n": "", "Rake 0.25": "Rake 0.00"}
SIDE_POT_TWICE = {"Total pot 2000.00\n": "Total pot 2000.00\n" * 2}
EQUAL_POTS = {"(1500.00 in": "(1250.00 in", "1400.00": "1150.00", "(1500.00) r": "(1750.00) r"}
NO_BOARD = {
    "Calls 1.00.\nTamsin: Checks.": "Raises 79.00 and is All In.\nTamsin: Calls 78.00.",
    ACTION_POKER[ACTION_POKER.index("*** FLOP") : ACTION_POKER.index("*** SUMMARY")]: "",
    "15.20": "157.00",
    "0.80": "3.00",
}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (PRESENT, {}, {"Lorna": "350", "dusty boots": "-125", "Cyrus": "-225"}),
        (CASH, {}, CASH_NETS),
        (CASH, NO_RAKE_STATED, CASH_NETS),
        (TOURNAMENT, {}, TOURNAMENT_NETS),
        (TOURNAMENT, SIDE_POT_TWICE, TOURNAMENT_NETS),
        (
            TOURNAMENT,
            EQUAL_POTS | {"2000.00": "1500.00"},
            {"Lorna": "1750", "Wade": "-500", "Tamsin": "-1250"},
        ),
        (TOURNAMENT, {"Seat #1 is": "Seat #2684000 is"}, TOURNAMENT_NETS),
        (TOURNAMENT, {"Wade": ""}, {"Lorna": "2000", "(unnamed)": "-500", "Tamsin": "-1500"}),
        (
            TOURNAMENT,
            {"Seat 7: Tamsin (": "Seat 7: Gone (9 in chips)\nSeat 7: Tamsin ("},
            TOURNAMENT_NETS,
        ),
        (ACTION_POKER, {}, ACTION_NETS),
        (ACTION_POKER, NO_BOARD, {"Lorna": "0", "Cyrus": "-80", "Tamsin": "77"}),
    ],
    ids=lambda value: next(iter(value), "")[:20] if isinstance(value, dict) else "",
)
def test_nets(text, changes, expected):
    result = audit_edited(text, changes)
    assert first_finding(result) == LEGAL
    assert nets(result) == expected


def test_a_hand_of_the_client_of_2012():
    result = audit_edited(OMAHA)
    assert (result.verdict, result.hand.game) == ("legal", "omaha")
    assert [each.message for each in result.findings] == ["the log does not give the stack of Wade"]
    assert nets(result) == {"Lorna": "5.35", "Wade": "0.85", "Tamsin": "-7"}
    assert result.ledger.rake == 80 * CENT


def test_a_player_whom_the_client_does_not_know_is_seated_by_the_order_of_play():
    changes = {"Seat 4: Wade (25.00 in chips)\n": "", "Seat 4: Wade folded before Flop\n": ""}
    result = audit_edited(CASH, changes | {"Wade": "Unknown player"})
    assert (result.verdict, nets(result)["Unknown player"]) == ("legal", "-0.75")
    assert first_finding(audit_edited(CASH, changes)) == ("illegal", "inactive-player")


def test_a_street_that_holds_only_a_blind_is_not_checked_round():
    result = audit_edited(OMAHA, {"*** TURN": "Lorna: posts big blind 1.00\n*** TURN"})
    assert result.verdict == "illegal"
    assert not any(each.inferred for each in result.hand.events if isinstance(each, Action))


def test_headers():
    cash, event, skin = (audit_edited(text).hand for text in (CASH, TOURNAMENT, ACTION_POKER))
    assert (cash.site, cash.table, cash.currency) == ("betonline", "High Noon", "USD")
    assert cash.played_at == datetime(2013, 7, 7, 0, 15, 31, tzinfo=UTC)
    assert (event.tournament_id, event.currency) == ("5100742", None)
    assert audit_edited(TOURNAMENT).ledger.big_blind == 100 * WHOLE
    assert (skin.site, skin.table, skin.played_at.tzinfo) == ("betonline", "Red River", None)
    assert audit_edited(PRESENT).hand.tournament_id == "61002233"


def test_what_the_log_leaves_out_is_marked():
    def inferred(text):
        events = audit_edited(text).hand.events
        return [(e.player, e.kind) for e in events if e.inferred and isinstance(e, (Action, Post))]

    assert inferred(CASH) == [("Wade", "both-blinds"), ("dusty boots", "fold")]
    assert inferred(OMAHA) == [("Tamsin", "check"), ("Lorna", "check")]


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (CASH, {"BetOnline Poker": "PayNoRake"}, LEGAL),
        (CASH, {"Cyrus": "shows", "Wade": "Total pot"}, LEGAL),
        (CASH, {"dusty boots has left the table\n": ""}, ("illegal", "turn-order")),
        (CASH, {"Cyrus: checks\n": ""}, ("illegal", "turn-order")),
        (CASH, {"Rake 0.25": "Rake 0.00"}, ("illegal", "pot-total")),
        (CASH, {"collected (4.75)": "collected (4.65)"}, ("illegal", "payout-amount")),
        (CASH, NO_RAKE_STATED | {"4.75": "4.25"}, ("illegal", "payout-amount")),
        (TOURNAMENT, {"pot 2000.00": "pot 1900.00"}, ("illegal", "pot-total")),
        (TOURNAMENT, {"won (1500.00)": "won (1400.00)"}, ("illegal", "payout-amount")),
        (TOURNAMENT, {"Jd 4h]": "Jd 10h]"}, ("illegal", "wrong-winner")),
        (ACTION_POKER, {"Calls 4.00": "Calls 3.00"}, ("illegal", "call-amount")),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_edited_hands(text, changes, expected):
    assert first_finding(audit_edited(text, changes)) == expected
