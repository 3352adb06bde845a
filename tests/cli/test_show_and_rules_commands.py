import json
import re

import pytest
from command_line import run
from small_hands import LINES_PER_HAND, RAISE_LINE, cut_short, hand, illegal, unreadable

from holdem_audit.rules.catalogue import RULES


def rows(text):
    return [re.split(r" {2,}", line.strip()) for line in text.splitlines()]


def test_show_gives_the_pot_the_amount_owed_and_the_range(log):
    result = run("show", log(illegal()))
    assert result.exit_code == 0
    table = rows(result.stdout)
    assert table[0] == ["Hand 9000000002 at log.txt:1 is illegal"]
    assert ["2", "Mia", "SB", "[As Kd]", "$100", "$9", "$20", "+$11"] in table
    assert ["10", "Odo raises to $6", "$3", "$2", "raise to $4 - $100"] in table
    fault = ["Mia raises to $9", "$9", "$5", "raise to $10 - $100", "<-- min-raise"]
    assert [str(RAISE_LINE), *fault] in table
    assert ["15", "Mia bets $12", "$20", "$0", "bet $2 - $91"] in table
    assert "the minimum is $10" in result.stdout


@pytest.mark.parametrize(
    "choice", [["--hand", "9000000002"], ["--hand", "#9000000002"], ["--line", LINES_PER_HAND + 5]]
)
def test_show_finds_a_hand(log, choice):
    assert run("show", log(hand(), illegal(), hand(3)), *choice).stdout.startswith(
        "Hand 9000000002"
    )


@pytest.mark.parametrize(
    ("text", "choice", "message"),
    [
        (hand(1) + hand(2), [], "choose a hand with --hand"),
        (hand(1) + hand(2), ["--hand", "7"], "no hand has the id 7; 2 hands searched"),
        (hand(), ["--line", 500], "no hand has line 500"),
        ("", [], "the file is empty"),
    ],
    ids=["ambiguous", "id", "line", "empty"],
)
def test_show_says_why_it_cannot(log, text, choice, message):
    result = run("show", log(text), *choice)
    assert result.exit_code == 2 and message in result.stderr


def test_show_goes_as_far_as_a_damaged_hand_allows(log):
    assert "Mia raises to $10" in run("show", log(cut_short())).stdout
    assert "12 | Pia: juggles $3" in run("show", log(unreadable())).stdout


def test_a_finding_on_a_line_that_moves_no_chips_gets_a_row(log):
    text = hand().replace("Total pot $22", "Total pot $23")
    assert ["21", "The log states a pot of $23", "<-- pot-total"] in rows(
        run("show", log(text)).stdout
    )


def test_the_right_action_is_marked_among_many_on_one_line(log):
    phh = """\
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [inf, inf, inf]
actions = ["p3 cbr 6", "p1 cbr 8", "p2 cbr 30", "p3 f", "p1 f"]
"""
    marked = [row for row in rows(run("show", log(phh)).stdout) if "<-- min-raise" in row]
    assert marked == [["6", "p1 raises to 8", "9", "5", "raise to 10 or more", "<-- min-raise"]]


def test_rules_lists_every_rule_in_each_format():
    text, markdown = run("rules").stdout, run("rules", "--format", "markdown").stdout
    for name in RULES:
        assert f"  {name} " in text and f"### {name}\n" in markdown
    listed = json.loads(run("rules", "--format", "json").stdout)
    assert [rule["name"] for rule in listed] == list(RULES)


def test_rules_explains_one():
    assert " ".join(RULES["reopen"].explanation.split()) in " ".join(
        run("rules", "reopen").stdout.split()
    )
    result = run("rules", "repoen")
    assert result.exit_code == 2 and "did you mean reopen" in result.stderr
