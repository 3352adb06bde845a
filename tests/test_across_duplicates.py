"""One hand id read twice: a copy, another view, or a conflict."""

import pytest
from written_hands import Dealer, phh

import holdem_audit as ha
from holdem_audit.rules.across import index as across_index

HAND = """\
PokerStars Hand #900000555:  Hold'em No Limit ($1/$2 USD) - 2025/03/01 20:00:00 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: Ada ($200 in chips)
Seat 2: Bo ($150 in chips)
Ada: posts small blind $1
Bo: posts big blind $2
*** HOLE CARDS ***
Dealt to Ada [Ac Kd]
Ada: calls $1
Bo: checks
*** FLOP *** [2h 7s Td]
Bo: bets $3
Ada: folds
Uncalled bet ($3) returned to Bo
Bo collected $4 from pot
*** SUMMARY ***
Total pot $4 | Rake $0
Board [2h 7s Td]
Seat 1: Ada (button) (small blind) folded on the Flop
Seat 2: Bo (big blind) collected ($4)


"""
OTHER_VIEW = HAND.replace("Ada [Ac Kd]", "Bo [Tc 9c]")
ANONYMOUS_VIEW = OTHER_VIEW.replace("Ada", "5f3a9c").replace("Bo ", "Me ").replace("Bo:", "Me:")
ANONYMOUS_VIEW = ANONYMOUS_VIEW.replace("to Bo", "to Me")
CUT_SHORT = HAND[: HAND.index("Bo: bets")] + "\n\n"
RAKED = HAND.replace("collected $4", "collected $3").replace("($4)", "($3)")


def duplicates(text):
    found = [finding for result in ha.audit_text(text) for finding in result.findings]
    return [(f.severity, f.message) for f in found if f.rule != "incomplete-hand"]


def load(tmp_path, *texts):
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)
    return ha.load(tmp_path)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (HAND, HAND, "this hand was already read"),
        (HAND, CUT_SHORT, "this hand was already read"),
        (CUT_SHORT, HAND, "this hand was already read"),
        (HAND, OTHER_VIEW, "this is another player's view of the hand"),
        (HAND, ANONYMOUS_VIEW, "this is another player's view of the hand"),
    ],
)
def test_a_repeat_is_a_notice_and_counts_once(first, second, words, tmp_path):
    assert duplicates(first + second) == [("notice", f"{words} at <text>:1")]
    tables = load(tmp_path, first, second)
    assert list(tables.hands.verdict) == ["legal"]
    assert list(tables.players.net) == [-2, 2]


@pytest.mark.parametrize(
    ("other", "difference"),
    [
        (HAND.replace("$150", "$151"), "other seats or stacks"),
        (CUT_SHORT.replace("$150", "$151"), "other seats or stacks"),
        (HAND.replace("Ada", "Abe"), "other players"),
        (HAND.replace("$3", "$5"), "other betting"),
        (HAND.replace("7s", "8s"), "another board"),
        (HAND.replace("Kd", "Qd"), "other hole cards"),
        (RAKED.replace("Rake $0", "Rake $1"), "other payments"),
        (OTHER_VIEW.replace("$3", "$5"), "other betting"),
    ],
)
def test_a_conflict_is_a_warning(other, difference):
    message = f"the hand at <text>:1 has the same id but {difference}"
    assert duplicates(HAND + other) == [("warning", message)]


def test_a_conflict_is_found_after_a_record_that_was_cut_short():
    found = duplicates(CUT_SHORT + HAND + HAND.replace("7s", "8s"))
    assert [severity for severity, _ in found] == ["notice", "warning"]


def test_different_hands_with_one_id_are_both_kept(tmp_path):
    assert len(load(tmp_path, HAND, HAND.replace("$150", "$90")).hands) == 2


def test_a_short_id_counts_the_hands_of_one_table(tmp_path):
    first = HAND.replace("900000555", "1")
    elsewhere = first.replace("Lyra", "Vela").replace("7s", "8s")
    assert duplicates(first + elsewhere) == []
    assert [severity for severity, _ in duplicates(first + first.replace("7s", "8s"))] == [
        "warning"
    ]
    assert len(load(tmp_path, first, elsewhere, first).hands) == 2


def test_matches_that_all_number_from_one(tmp_path):
    one, other = (phh([50, 50], cards, "p2 f", number=1) for cards in ("AcAd 7h2s", "KcKd 7h2s"))
    tables = load(tmp_path, one, other, one)
    assert list(tables.players.hole_cards.dropna()[::2]) == ["Ac Ad", "Kc Kd"]
    assert set(tables.findings.severity) <= {"notice"}


def test_hands_with_neither_id_nor_time_are_never_repeats(tmp_path):
    hand = phh([50, 50], "AcAd 7h2s", "p2 f")
    tables = load(tmp_path, hand, hand)
    assert (len(tables.hands), len(tables.findings)) == (2, 0)


def test_logs_that_overlap_give_only_repeats():
    hands = Dealer(tournament=True).hands(8)
    found = duplicates("".join(hands[:5] + hands[3:]))
    assert [message[:26] for _, message in found] == ["this hand was already read"] * 2


@pytest.mark.parametrize("name", ["hand 3", "hand 5000"], ids=["in memory", "on disk"])
def test_the_index_outgrows_memory(name, monkeypatch):
    monkeypatch.setattr(across_index, "IN_MEMORY", 10)
    index = across_index.DiskIndex()
    assert all(index.add(f"hand {number}", (number, "x" * 500)) for number in range(6000))
    assert not index.add(name, "other")
    assert index.get(name) == (int(name[5:]), "x" * 500)
    index.replace(name, "other")
    assert index.get(name) == "other"
