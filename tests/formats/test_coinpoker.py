from datetime import UTC, datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

SPLASH, TOURNAMENT, BOMB_POT, BEFORE_2026 = sample_hands("coinpoker")
SPLASH_NETS = {"old quill": "-0.4", "Tobiah": "-0.05", "Marlow": "4.52", "Wren": "-4"}
OLDER_NETS = {"old quill": "-0.6", "Tobiah": "-0.05", "Marlow": "-0.1", "Wren": "0.75"}
NO_SPLASH = {"SPLASH dropped ₮0.50\n": "", "₮8.95": "₮8.45"}
LATE_BIG_BLIND = {
    "Wren: posts auto big blind ₮0.10\n": "",
    "Wren: checks\nold quill: raises ₮0.30 to ₮0.40\n": "Wren: AUTOBB ₮0.10\n"
    "Wren: raises ₮0.20 to ₮0.30\nold quill: calls ₮0.40\n",
    "Wren: calls ₮0.30\n": "",
}
CASHED_OUT = "Wren cashed out the hand for ₮1 | Cash Out Fee ₮0.03\n"
NAMED_CASH_OUT = {
    "Wren: shows": f"{CASHED_OUT * 2}Wren: shows",
    "and lost with One Pair": "and cashed out for ₮1 | Cash Out Fee ₮0.03",
}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (SPLASH, {}, SPLASH_NETS),
        (SPLASH, NO_SPLASH, SPLASH_NETS | {"Marlow": "4.02"}),
        (SPLASH, LATE_BIG_BLIND, SPLASH_NETS),
        (SPLASH, NAMED_CASH_OUT, SPLASH_NETS | {"Wren": "-3"}),
        (TOURNAMENT, {}, {"Orla": "-1025.5", "Pascoe": "-5200", "Marlow": "6225.5"}),
        (BOMB_POT, {}, {"Marlow": "0.11", "Sigrun": "0.11", "Tobiah": "-0.4"}),
        (BEFORE_2026, {}, OLDER_NETS),
        (BEFORE_2026, {"raises 4.00": "raises 3.80"}, OLDER_NETS),
        (
            BEFORE_2026,
            {"Wren: posts straddle 0.20\n": "", "5d 9c]\n": "5d 9c]\nWren: STRADDLE 0.20\n"},
            OLDER_NETS,
        ),
    ],
)
def test_nets(text, changes, expected):
    result = audit_edited(text, changes)
    assert result.findings == ()
    assert nets(result) == expected


# On this flop Wren wins 165 of the 990 ways that the board can end, and ties 12.
# Of the 8.02 that is left to win, that is worth 1.39 to Wren and 6.63 to Marlow.
@pytest.mark.parametrize(
    ("paid", "net"), [("6.43", "2.43"), ("6.63", "2.63"), ("6.30", None), ("6.70", None)]
)
def test_a_short_payment_is_a_cash_out_only_at_a_fair_price(paid, net):
    result = audit_edited(SPLASH, NO_SPLASH | {"8.02": paid})
    if net is None:
        assert first_finding(result) == ("illegal", "payout-amount")
    else:
        assert (result.findings, nets(result)["Marlow"]) == ((), net)


@pytest.mark.parametrize(("paid", "verdict"), [("1.34", "legal"), ("2", "illegal")])
def test_a_loser_may_collect_a_fair_cash_out(paid, verdict):
    result = audit_edited(SPLASH, {"Wren: shows": f"Wren collected ₮{paid} from pot\nWren: shows"})
    assert result.verdict == verdict


def test_headers():
    cash, tournament, bomb, older = (audit_edited(text).hand for text in sample_hands("coinpoker"))
    assert (cash.currency, tournament.currency, older.currency) == ("USDT", None, "USDT")
    assert (tournament.tournament_id, tournament.max_seats) == ("70007", 7)
    assert cash.played_at == datetime(2026, 6, 7, 17, 20, 28, tzinfo=UTC)
    assert tournament.played_at == datetime(2026, 7, 3, 9, 30, 11, tzinfo=UTC)
    # CST is the time of both Chicago and China.
    assert bomb.played_at == datetime(2026, 6, 7, 20, 14, 2)


@pytest.mark.parametrize(
    ("title", "game", "structure"),
    [
        ("PLO 4 (0.05/0.10)", "omaha", "pot-limit"),
        ("PLO 5 BombPot (0.05/0.10/0.40)", "omaha5", "pot-limit"),
        ("PLO 6 (0.05/0.10)", "omaha6", "pot-limit"),
        ("Omaha Hi/Lo Pot Limit (0.05/0.10 )", "omaha-hi-lo", "pot-limit"),
        ("Hold'em No Limit (₮0.05/₮0.10 - Ante ₮0.02 CPCC) -", "holdem", "no-limit"),
        ("Tournament #7, ₮1 Omaha, (2) Hold'em No Limit (5/10 ante 1 play)", "holdem", "no-limit"),
    ],
)
def test_titles(title, game, structure):
    hand = audit_edited(BEFORE_2026, {"Hold'em No Limit (0.05/0.10 )": title}).hand
    assert (hand.game, hand.structure) == (game, structure)


@pytest.mark.parametrize(
    ("text", "changes", "rule"),
    [
        (SPLASH, {"ALLIN ₮3.60": "ALLIN ₮3.50"}, "over-stack"),
        (SPLASH, {"RETURN ₮6": "RETURN ₮5"}, "uncalled-bet"),
        (SPLASH, {"dropped ₮0.50": "dropped ₮0.60"}, "pot-total"),
        (TOURNAMENT, {"won (3,076.50)": "won (3,000)"}, "summary-mismatch"),
        (TOURNAMENT, {"[As Qd]": "[As Ad]"}, "wrong-winner"),
        (BOMB_POT, {"bets ₮1.20": "bets ₮1.21"}, "pot-limit"),
        (BEFORE_2026, {"raises 4.00": "raises 3.90"}, "over-stack"),
    ],
)
def test_faults(text, changes, rule):
    assert first_finding(audit_edited(text, changes)) == ("illegal", rule)


def test_a_cancelled_hand_costs_nobody_anything():
    cancelled = "*** HAND CANCELLED ***\nAll bets returned (4.75)\n"
    result = audit_edited(BEFORE_2026, {"Wren collected 4.75 from pot\n": cancelled})
    assert result.verdict == "incomplete"
    assert set(nets(result).values()) == {"0"}


SHORT_ANTE = """CoinPoker Hand #9900000505: NLH (150/300/{}) 2026/07/03 04:30:11 CEST
Tournament '₮1.10 Lantern' '70007' 7-max Seat #7 is the button
Seat 2: Orla (10 in chips)
Seat 4: Pascoe (5,200 in chips)
Seat 7: Marlow (8,000 in chips)
Orla: posts ante 10 ALLIN
Pascoe: posts ante 25
Marlow: posts ante 25
Orla: posts small blind 150
Pascoe: posts big blind 300
*** HOLE CARDS ***
Marlow: folds
Pascoe: RETURN 300
*** FLOP *** [4d 8c Js]
*** TURN *** [4d 8c Js] [6d]
*** RIVER *** [4d 8c Js 6d] [2h]
*** SHOWDOWN ***
Orla: shows [As Ad] (One Pair)
Orla collected 30 from pot
Pascoe: shows [Qs Qh] (One Pair)
Pascoe collected 30 from pot
*** SUMMARY ***
Total pot 60
Board [ 4d 8c Js 6d 2h ]
"""


@pytest.mark.parametrize("ante", [25, 10])
def test_a_player_whom_the_ante_puts_all_in_pays_no_blind(ante):
    result = audit_edited(SHORT_ANTE.format(ante))
    assert (result.findings, nets(result)) == ((), {"Orla": "20", "Pascoe": "5", "Marlow": "-25"})


def test_a_header_may_give_no_other_ante():
    assert first_finding(audit_edited(SHORT_ANTE.format(20))) == ("illegal", "ante-amount")
