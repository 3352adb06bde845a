"""A legal hand's money is right, and a wrong one says who is owed how much."""

import csv
from decimal import Decimal
from itertools import islice
from pathlib import Path

import pytest
from shared_data import CORPUS, SAMPLES, needs_corpus

import holdem_audit as ha
from holdem_audit.model.money import to_decimal

FOLDER = Path(__file__).parent / "hard_cases"
with (FOLDER / "expected.tsv").open(encoding="utf-8") as table:
    ROWS = list(csv.DictReader(table, delimiter="\t"))
CLEAN = (FOLDER / "clean.txt").read_text(encoding="utf-8")

CASH_OUT = """\
PokerStars Hand #9:  Hold'em No Limit ($0.25/$0.50 USD) - 2026/03/04 20:15:07 ET
Table 'Vega' 6-max Seat #1 is the button
Seat 1: Ines ($23 in chips)
Seat 2: Otto ($23 in chips)
Ines: posts small blind $0.25
Otto: posts big blind $0.50
*** HOLE CARDS ***
Ines: calls $0.25
Otto: checks
*** FLOP *** [Kh 7h 2c]
Otto: checks
Ines: checks
*** TURN *** [Kh 7h 2c] [3s]
Otto: bets $22.50 and is all-in
Ines: calls $22.50 and is all-in
*** RIVER *** [Kh 7h 2c 3s] [4d]
*** SHOW DOWN ***
Otto: shows [Ks Qd] (a pair of Kings)
Ines: shows [Ah 9h] (high card Ace)
Otto collected $44 from pot
Ines cashed out the hand for $11.88 | Cash Out Fee $0.12
*** SUMMARY ***
Total pot $46 | Rake $2
"""

LOSER_PAID = ("Ines collected", "Otto collected")
SHORT_BLIND = ("small blind $0.25", "small blind $0.24")
SHORT_CALL = ("calls $5", "calls $4")
LARGE_CALL = ("calls $5", "calls $6")
FOLDER_PAID = ("Ines collected", "Pavel collected")
NO_CALL = ("Ines: calls $5\n", "")
SKIMMED = ("$40.50", "$30.50", "$38.50", "$28.50")
NEVER_SHOWN = ("Ines: shows [Qh Jh] (a pair of Jacks)\n", "", "showed [Qh Jh] and won", "collected")
MUCKED_UNSEEN = ("shows [As Ks] (high card Ace)", "mucks hand", "showed [As Ks] and lost", "lost")
HIGH_RAKE = ("Rake $2", "Rake $20", "$38.50", "$20.50")


def edited(text, *edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    [result] = ha.audit_text(text)
    return result


def rules_of(result):
    return [finding.rule for finding in result.findings]


def owed(result):
    accounts = result.ledger.accounts
    return {each.player: to_decimal(each.owed) for each in accounts if each.owed is not None}


def amounts(text):
    pairs = [pair.split("=") for pair in text.split(";") if pair]
    return {name: Decimal(amount) for name, amount in pairs}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_hard_case(row):
    [result] = ha.audit(FOLDER / row["file"])
    errors = [each.rule for each in result.findings if each.severity == "error"]
    assert (result.verdict, ";".join(errors)) == (row["verdict"], row["rules"])
    assert amounts(row["nets"]).items() <= result.nets.items()
    assert amounts(row["owed"]).items() <= owed(result).items()


@pytest.mark.parametrize(
    ("edits", "rules", "debts"),
    [
        (SHORT_BLIND, "blind-amount", ""),
        (SHORT_CALL, "call-amount", ""),
        (LARGE_CALL + FOLDER_PAID, "call-amount side-pot", None),
        (("Ines: calls $5\n", "Ines: calls $5\n" * 2), "turn-order", ""),
        (NO_CALL, "street-order", ""),
        (("Ines: calls $5", "Ines: folds"), "street-order", ""),
        (("Ines ($50", "Ines ($7"), "over-stack", ""),
        (SKIMMED, "pot-total", "Ines=10"),
        (("collected $38.50", "collected $38.49"), "payout-amount", "Ines=0.01"),
        (SHORT_CALL + LOSER_PAID, "call-amount wrong-winner", "Ines=38.50;Otto=-38.50"),
        (NO_CALL + LOSER_PAID, "street-order wrong-winner", "Ines=38.50;Otto=-38.50"),
        (SHORT_BLIND + SKIMMED, "blind-amount pot-total", "Ines=10"),
        (SHORT_BLIND + SHORT_CALL, "blind-amount call-amount", ""),
        (SHORT_BLIND + FOLDER_PAID, "blind-amount side-pot", None),
        (("$40.50", "$40.51", *LOSER_PAID), "wrong-winner pot-total", "Ines=38.50;Otto=-38.50"),
        (("$40.50", "$40.51", "$38.50", "$8.50"), "payout-amount pot-total", "Ines=30"),
        (SHORT_BLIND + HIGH_RAKE, "blind-amount rake", None),
        (LOSER_PAID + HIGH_RAKE, "wrong-winner rake", None),
        (("[As Ks]", "[As Js]", *HIGH_RAKE), "duplicate-card rake", None),
        (NEVER_SHOWN, "wrong-winner", "Otto=38.50;Ines=-38.50"),
    ],
)
def test_each_fault_is_reported_once(edits, rules, debts):
    result = edited(CLEAN, *edits)
    assert rules_of(result) == rules.split()
    if debts is not None:
        assert {name: debt for name, debt in owed(result).items() if debt} == amounts(debts)


@pytest.mark.parametrize(
    ("edits", "debts"),
    [
        (("($10) returned", "($4) returned"), "Otto=6"),
        (("returned to Otto", "returned to Pavel"), "Otto=10;Pavel=-10"),
        (("($10) returned", "($4) returned", "$20.50", "$26.50", "$19.50", "$25.50"), ""),
    ],
)
def test_a_bet_that_is_kept_back_is_owed(edits, debts):
    end = (
        "Ines: folds\nUncalled bet ($10) returned to Otto\nOtto collected $19.50 from pot\n"
        "*** SUMMARY ***\nTotal pot $20.50 | Rake $1\n"
    )
    result = edited(CLEAN.split("Ines: calls $10")[0] + end, *edits)
    assert rules_of(result) == ["uncalled-bet"]
    assert {name: debt for name, debt in owed(result).items() if debt} == amounts(debts)


@pytest.mark.parametrize(
    ("payment", "verdict"),
    [
        ("Ines collected $40.50", "incomplete"),
        ("Ines collected $3", "incomplete"),
        ("Ines collected $40.51", "illegal"),
        ("Otto collected $3", "illegal"),
        ("Pavel collected $3", "illegal"),
    ],
)
def test_a_hand_that_is_cut_short_may_only_lack_payments(payment, verdict):
    result = edited(CLEAN.split("Total pot")[0], "Ines collected $38.50", payment)
    assert (result.verdict, result.unverified) == (verdict, ["no-payouts"])


def test_a_cash_out_is_the_equity_less_the_fee():
    """Nine hearts and three aces are 12 of the 44 cards left, and the pot is $44 after rake."""
    result = edited(CASH_OUT)
    assert (result.verdict, result.findings, result.unverified) == ("legal", (), [])
    for wrong, debt in [("$5.94", "5.94"), ("$43", "-31.12"), ("$11.70", "0.18")]:
        result = edited(CASH_OUT, "$11.88", wrong)
        assert (rules_of(result), owed(result)["Ines"]) == (["payout-amount"], Decimal(debt))
    result = edited(CASH_OUT, "$11.88", "$9", "$0.12", "$3")
    assert "the fee is at most 2% of $12" in result.findings[0].message
    assert owed(result)["Ines"] == Decimal("2.76")


def test_the_room_keeps_the_pot_of_a_winner_who_cashed_out():
    wins = ("[4d]", "[4h]", "Otto collected $44 from pot\n", "", "high card Ace", "a flush")
    result = edited(CASH_OUT, *wins)
    assert (result.findings, to_decimal(result.ledger.house_money)) == ((), -44)


@pytest.mark.parametrize(
    ("text", "edits", "unverified"),
    [
        (CLEAN, (), []),
        (CLEAN, MUCKED_UNSEEN, ["hidden-cards"]),
        (CASH_OUT, ("shows [Ah 9h] (high card Ace)", "mucks hand"), ["hidden-cards", "cash-out"]),
    ],
    ids=["nothing", "a muck", "a cash-out"],
)
def test_what_a_log_hides_is_unverified(text, edits, unverified):
    result = edited(text, *edits)
    assert (result.verdict, result.unverified) == ("legal", unverified)


def balanced_count(results):
    legal = [each.ledger for each in results if each.verdict == "legal"]
    for ledger in legal:
        nets = sum(ledger.nets) - sum(ledger.cash_outs)
        assert nets + (ledger.rake or 0) + (ledger.fees or 0) == ledger.house_money
        assert set(ledger.owed) == {0}
    return len(legal)


def test_the_books_of_every_legal_sample_balance():
    assert balanced_count(ha.audit(SAMPLES)) > 40


@needs_corpus
def test_the_books_of_real_hands_balance():
    assert balanced_count(islice(ha.audit(CORPUS / "pokerstars" / "edge"), 400)) > 200
