import pytest
from room_samples import audit_edited, first_finding, nets

import holdem_audit as ha

HAND = """Run It Once Poker Hand #41000001:  Hold'em No Limit (€0.10/€0.20) - 2020/05/13 11:30 UTC
Table ID '41000000' 6-Max Seat #1 is the button
Seat 1: Orla P (€20 in chips) [hero]
Seat 2: Wren T (€2 in chips)
Seat 3: Marlow K (€30 in chips)
Seat 4: Sigrun B (€25 in chips) - Sitting Out
Wren T: posts small blind €0.10
Marlow K: posts big blind €0.20
*** HOLE CARDS ***
STP added: €1.00
Dealt to Orla P [Kd Kc]
Orla P: raises €0.40 to €0.60
Wren T: raises €1.40 to €2.00
Marlow K: calls €1.80
Orla P: calls €1.40
*** FLOP *** [4d 8c Js]
Marlow K: checks
Orla P: checks
*** TURN *** [4d 8c Js] [6d]
Marlow K: checks
Orla P: checks
*** RIVER *** [4d 8c Js 6d] [2h]
Marlow K: checks
Orla P: bets €3
Marlow K: folds
*** SHOWDOWN ***
Orla P shows [Kd Kc] for Pair [Kd Kc Js 8c 6d]
Uncalled bet (€3) returned to Orla P
Orla P collected €6.70 from pot
*** SUMMARY ***
Total pot €7.00 | Main pot €6.00 | Side pot €0.00 | STP €1.00 | Rake €0.30
Board [4d 8c Js 6d 2h]
Seat 3: Marlow K (big blind) folded during River (timeout)
Seat 1: Orla P (button) showed [Kd Kc] and won €6.70 with Pair of K and J 8 6
Seat 2: Wren T (small blind) mucked [Qs Qh] and lost
"""
NETS = {"Orla P": "4.7", "Wren T": "-2", "Marlow K": "-2"}
SIDE_POT = {
    "Marlow K: folds": "Marlow K: calls €3",
    "Uncalled bet (€3) returned to Orla P": "Orla P collected €7.00 from side pot 1",
    "Total pot €7.00": "Total pot €13.00",
    "Side pot €0.00": "Side pot €6.00",
    "folded during River (timeout)": "mucked [9s 9h] and lost",
    "won €6.70": "won €12.70",
}
CUB3D = {
    "  Hold'em No Limit (€0.10/€0.20)": " Tournament #7, 4.69+0.31 Cub3d, Hold'em No Limit (4/8)",
    "Rake €0.30": "Rake 0",
    "6.70": "7.00",
    "€": "",
}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {}),
        ({"[6d]\n": "[6d]\nWren T: checks and is all-in\n"}, {}),
        ({"2020/05/13": "2019/03/13", "to €2.00": "to €1.90"}, {}),
        (SIDE_POT, {"Orla P": "7.7", "Marlow K": "-5"}),
        (CUB3D, {"Orla P": "5"}),
    ],
    ids=["empty side pot", "all-in checks", "raises of 2019", "splash paid twice", "Cub3d"],
)
def test_legal_hands(changes, expected):
    result = audit_edited(HAND, changes)
    assert (result.hand.site, result.findings, nets(result)) == ("runitonce", (), NETS | expected)


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"(€0.10/€0.20)": "(€0.05/€0.10)"}, "blind-amount"),
        ({"Total pot €7.00": "Total pot €7.10"}, "pot-total"),
        (SIDE_POT | {"€7.00 from side": "€7.10 from side"}, "payout-amount"),
        (
            SIDE_POT | {"€6.00 | Side pot €6.00": "€5.00 | Side pot €7.00"},
            "side-pot",
        ),
        ({"Marlow K: folds": "Marlow K: checks"}, "check-facing-bet"),
    ],
)
def test_faults(changes, rule):
    assert first_finding(audit_edited(HAND, changes)) == ("illegal", rule)


def test_it_counts_as_pokerstars_format():
    assert [each.verdict for each in ha.audit_text(HAND, input_format="pokerstars")] == ["legal"]


def test_a_cut_in_the_winnings_of_the_summary_accuses_nobody():
    assert audit_edited(HAND[: HAND.index("won €6.") + 7]).verdict == "legal"
