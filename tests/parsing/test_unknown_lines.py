"""A line that no grammar knows costs its hand only if it may have moved chips or cards."""

import pytest
from hand_texts import hand

import holdem_audit as ha

FOLD = "Bram: folds\n"


def with_line(line, text=None, **options):
    text = text or hand()
    [result] = ha.audit_text(text.replace("\n" + FOLD, f"\n{FOLD}{line}\n"), **options)
    return result


def outline(result):
    return result.verdict, [(each.rule, each.severity) for each in result.findings]


@pytest.mark.parametrize(
    "line",
    [
        "The dealer wishes everyone a good game",
        "Odile: uses the time bank",
        "Odile has 15 seconds left to act",
        "dean006 is watching from the rail",
        "Zed takes seat #5",
        'Odile whispers, "I had AhKh and $50"',
        "Bram [VIP] is away since 18:00:07",
        "Zed was knocked out in 12th",
    ],
)
def test_a_line_without_a_value_is_a_warning(line):
    result = with_line(line)
    assert outline(result) == ("legal", [("unknown-line", "warning")])
    assert result.nets == ha.audit_text(hand())[0].nets


@pytest.mark.parametrize(
    "line",
    [
        "Odile receives $4 from the insurance pool",
        "Odile receives 4",
        "Odile tips 2k",
        "Odile tips two dollars",
        "The jackpot takes 0.25",
        "Bram flashes [Jh]",
        "Bram flashes JhQh",
        "Bram flashes J♥",
        "Bram flashes the Jack of Hearts",
        "The burn card is [XX]",
        "Seat 4: Zed (",
        "The button moves to seat 2",
    ],
)
def test_a_line_with_a_value_costs_the_hand(line):
    assert outline(with_line(line)) == ("unreadable", [("unknown-line", "error")])


def test_a_number_is_an_amount_even_if_a_player_is_called_so():
    assert with_line("The jackpot takes 10", hand(a="10")).verdict == "unreadable"


@pytest.mark.parametrize("options", [{}, {"select": ["unknown-line"]}])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\nBram: folds", "\nBram: gives up"),
        ("Odile: calls $4", "Odile: calls"),
        ("Odile collected $33.50 from pot", "Odile takes it down"),
    ],
)
def test_a_hand_that_does_not_add_up_without_the_line_accuses_nobody(old, new, options):
    [result] = ha.audit_text(hand().replace(old, new), **options)
    assert outline(result) == ("unreadable", [("unknown-line", "error")])


def test_a_hand_that_is_cut_short_cannot_vouch_for_a_line():
    assert with_line("Good luck all", hand().partition("*** TURN")[0]).verdict == "unreadable"


def test_an_unknown_line_hides_no_fault_that_it_could_not_explain():
    result = with_line("Good luck all", hand().replace("[Qc Qd]", "[Qc Ah]"))
    assert outline(result) == (
        "illegal",
        [("unknown-line", "warning"), ("duplicate-card", "error")],
    )


def test_a_line_about_a_player_may_be_why_the_best_hand_lost():
    beaten = hand().replace("[Qc Qd]", "[Ac Ad]").replace("mucks hand", "shows [Ac Ad]")
    beaten = beaten.replace("mucked [Ac Ad]", "showed [Ac Ad] and lost")
    assert with_line("Good luck all", beaten).verdict == "illegal"
    assert with_line("Ñico has a dead hand", beaten).verdict == "unreadable"


def test_a_hand_is_not_judged_if_the_parser_gave_up_on_it():
    assert with_line("Good luck all\n" * 100).verdict == "legal"
    assert with_line("Good luck all\n" * 300).verdict == "unreadable"
