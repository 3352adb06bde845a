"""Rooms' ceilings for rake and fees, and schedules in house-rules files."""

import re
from decimal import Decimal
from pathlib import Path

import pytest
from command_line import run
from shared_data import ROOT

import holdem_audit as ha
from holdem_audit.model.money import to_decimal
from holdem_audit.profiles import rake
from holdem_audit.profiles.rake.rows import ANY_ROOM, CONDITIONS, LIMITS, ceiling_of
from holdem_audit.profiles.rulebook import profile_names

HAND = """\
{header}
Table 'Sorrel' 6-max Seat #1 is the button
{seats}
Bo: posts small blind {sign}{small}
Cy: posts big blind {sign}{big}
*** HOLE CARDS ***
{folds}
Bo: raises {sign}{by} to {sign}{each}
Cy: calls {sign}{by}
*** FLOP *** [2c 7d Jh]
Bo: bets {sign}{big}
Cy: folds
Uncalled bet ({sign}{big}) returned to Bo
Bo collected {sign}{won} from pot
*** SUMMARY ***
Total pot {sign}{pot} | Rake {sign}{rake}{fees}
"""
STARS = "PokerStars Hand #7001: Hold'em No Limit ({stakes}) - {day} 18:00:05 ET"
GG = "Poker Hand #HD7001: Hold'em No Limit ({stakes}) - {day} 18:00:05"
TOURNAMENT = STARS.replace(
    "Hold'em No Limit", "Tournament #88, $1+$0.10 USD Hold'em No Limit - Level I"
)
PACIFIC = """\
#Game No : 7002
***** 888poker Hand History for Game 7002 *****
{sign}0.50/{sign}1 Blinds No Limit Holdem - *** 04 07 2021 02:30:27
Table Sorrel 6 Max ({money})
Seat 1 is the button
Total number of players : 2
Seat 1: Bo ( {sign}100 )
Seat 2: Cy ( {sign}100 )
Bo posts small blind [{sign}0.50]
Cy posts big blind [{sign}1]
** Dealing down cards **
Bo raises [{sign}9.50]
Cy calls [{sign}9]
** Dealing flop ** [ 4c, Tc, 6c ]
Cy bets [{sign}3]
Bo folds
** Summary **
Cy collected [ {sign}{won} ]
"""


def hand(pot, rake, fee=0, *, header=STARS, sign="$", big=1, players=6, day="2024/07/01"):
    pot, rake, fee, big = (Decimal(str(amount)) for amount in (pot, rake, fee, big))
    names = ["Al", "Bo", "Cy", "Di", "Ed", "Flo"][:players]
    seats = [f"Seat {n}: {name} ({sign}{pot * 2} in chips)" for n, name in enumerate(names, 1)]
    return HAND.format(
        header=header.format(stakes=f"{sign}{big / 2}/{sign}{big}", day=day),
        seats="\n".join(seats),
        folds="\n".join(f"{name}: folds" for name in [*names[3:], "Al"]),
        fees=f" | Jackpot {sign}{fee}" if fee else "",
        sign=sign,
        small=big / 2,
        big=big,
        by=pot / 2 - big,
        each=pot / 2,
        won=pot - rake - fee,
        pot=pot,
        rake=rake,
    )


def pacific(won, sign="$"):
    return PACIFIC.format(sign=sign, money="Real Money" if sign else "Practice Play", won=won)


def judged(text, rules="site"):
    """Each finding's severity and limit, and what the players are owed."""
    [result] = ha.audit_text(text, rules=rules)
    owed = {each.player: str(to_decimal(each.owed)) for each in result.ledger.accounts if each.owed}
    return [(each.rule, each.severity, each.expected) for each in result.findings], owed


def error(most, owed, player="Bo", rule="rake"):
    return [(rule, "error", most)], {player: owed}


LEGAL = ([], {})


@pytest.fixture
def rules(tmp_path):
    def write(text):
        (tmp_path / "club.toml").write_text(text)
        return tmp_path / "club.toml"

    return write


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (hand(40, 2.80), LEGAL),
        (hand(40, 2.81), error("2.80", "0.01")),
        (hand(40, 38), error("2.80", "35.2")),
        (hand(200, 4), LEGAL),
        (hand(40, 4.40).replace("#7001", "#RC7001"), LEGAL),
        (hand(40, 38).replace("#7001", "#100000000007001"), error("5.30", "32.7")),
        (hand(200, 9), error("4", "5")),
        (hand(20_000, 950, sign="₹", big=1000), LEGAL),
        (hand(90_000, 8100, sign="", big=200), LEGAL),
        (hand(90_000, 9001, sign="", big=200), error("9000", "1")),
        (hand(40, 3.08, sign="€", day="2010/07/01"), LEGAL),
        (hand(40, 3.08, sign="€"), error("2.80", "0.28")),
        (hand(400, 0, header=TOURNAMENT, sign="", big=20), LEGAL),
        (hand(400, 1, header=TOURNAMENT, sign="", big=20), error("0", "1")),
        (hand(30, 1.50, 1.50, header=GG), LEGAL),
        (hand(30, 1.50, 27, header=GG), error("2.10", "24.9")),
        (hand(200, 5, 10, header=GG), error("3", "7")),
        (hand(30, 10, 10, header=GG), error("4.20", "15.8")),
        (hand(4, 0.40, 0.40, header=GG, players=4), LEGAL),
        (pacific(18.75), LEGAL),
        (pacific(18.10), error("1.40", "0.5", "Cy")),
        (pacific(18.10, sign=""), LEGAL),
        (
            pacific(10),
            error("18.60", "8.6", "Cy", "payout-amount"),
        ),
    ],
)
def test_a_rooms_ceiling(text, expected):
    assert judged(text) == expected


def test_with_no_room_more_than_a_tenth_is_a_warning():
    assert judged(hand(40, 4), "book") == LEGAL
    assert judged(hand(40, 4.01), "book") == ([("rake", "warning", "4")], {})
    assert judged(hand(400, 1, header=TOURNAMENT, sign="", big=20), "book") == error("0", "1")


def test_a_rake_that_is_only_said_is_one_fault():
    text = hand(40, 2).replace("Rake $2", "Rake $30")
    assert [found[0] for found in judged(text)[0]] == ["payout-amount"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (hand(40, 38), "the rake is $38; the most is $2.80 (7% of $40, rounded up)"),
        (hand(200, 9), "the rake is $9; the most is $4 (the cap)"),
        (hand(200, 5, 10, header=GG), "the fees are $10; the most is $3 (the cap)"),
        (
            pacific(18.10),
            "the rake is $1.90 (inferred); the",
        ),
    ],
)
def test_the_message_gives_the_limit_and_its_reason(text, message):
    [finding] = ha.audit_text(text)[0].findings
    assert finding.message.startswith(message)


@pytest.mark.parametrize(
    ("condition", "matches"),
    [
        ('currency = "USD"', True),
        ('currency = ["eur", "play"]', False),
        ("big-blind = 1", True),
        ("big-blind = 0.50", False),
        ("big-blind = { min = 0.50, max = 1 }", True),
        ("big-blind = { min = 1.01 }", False),
        ("players = [5, 6]", True),
        ("players = { max = 5 }", False),
        ('game = "holdem"', True),
        ('game = "omaha"', False),
        ("fast-fold = true", False),
        ('hand-id = "70"', True),
        ('hand-id = "01"', False),
        ("from = 2024-07-01\nuntil = 2024-07-01", True),
        ('from = "2024-07-02"', False),
        ("until = 2024-06-30", False),
        ('currency = "USD"\nplayers = 2', False),
    ],
)
def test_the_first_row_that_matches_applies(rules, condition, matches):
    path = rules(f"[[rake]]\n{condition}\ncap = 1\n[[rake]]\npercent = 4\n")
    assert judged(hand(40, 2), path) == (error("1", "1") if matches else error("1.60", "0.4"))


@pytest.mark.parametrize(
    ("content", "text", "expected"),
    [
        ("[[rake]]\npercent = 20", hand(200, 40), LEGAL),
        ('[[rake]]\ncurrency = "EUR"\npercent = 20', hand(200, 40), error("4", "36")),
        ('rake-cap = 1\n[[rake]]\ncurrency = "play"\npercent = 5', hand(400, 20, sign=""), LEGAL),
        ('rake-cap = 1\n[[rake]]\ncurrency = "play"\npercent = 5', hand(40, 2), error("1", "1")),
        ('[[rake]]\ncap = "1.5 bb"', hand(80, 4, big=2), error("3", "1")),
        ("[[rake]]\npercent = 4\nflat = 0.25", hand(40, 2), error("1.85", "0.15")),
        ("[[rake]]\npercent = 4.15", hand(40.10, 2), error("1.67", "0.33")),
        ("[[rake]]\nfee-cap = 0.50", hand(40, 2, 1, header=GG), error("0.50", "0.5")),
        ("[[rake]]\nfee-cap = 0.50", hand(40, 9, header=GG), error("2.80", "6.2")),
        ("rake-percent = 5", hand(40, 2, 36, header=GG), error("2.80", "33.2")),
        ('extends = "book"\nrake-percent = 5', hand(40, 2, 36, header=GG), error("4", "32")),
    ],
)
def test_a_schedule_leaves_the_rest_to_the_room(rules, content, text, expected):
    assert judged(text, rules(content)) == expected


def test_no_flop_no_drop_can_be_switched_off(rules):
    text = re.sub(r"\*\*\* FLOP.*Uncalled[^\n]*", "Cy: folds", hand(40, 0.10), flags=re.DOTALL)
    text = text.replace("Cy: calls $19\n", "").replace("$39.9", "$1.9").replace("$40 |", "$2 |")
    assert judged(text) == error("0", "0.1")
    assert judged(text, rules("no-flop-no-drop = false")) == LEGAL


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("rake = 5", r"begin each with \[\[rake\]\]"),
        ("[rake]\npercent = 5", r"begin each with \[\[rake\]\]"),
        ("rake_cap = 5", "did you mean 'rake-cap'"),
        ("[[rake]]\ncap = 1\n[[rake]]\npercnt = 5", "row 2: .*did you mean 'percent'"),
        ("[[rake]]\ncap = 1\nlimit-cap = 4", "above the first row"),
        ("[[rake]]\nplayers = 2", "sets no limit"),
        ("[[rake]]\npercent = 101", "from 0 to 100"),
        ('[[rake]]\ncap = "3"', "write a number"),
        ("[[rake]]\nfee-cap = -1", "0 or more"),
        ('[[rake]]\ncap = 1\ncurrency = "$"', "write a code"),
        ('[[rake]]\ncap = 1\ngame = "holdm"', "did you mean 'holdem'"),
        ("[[rake]]\ncap = 1\nplayers = []", "empty list"),
        ("[[rake]]\ncap = 1\nplayers = 2.5", "whole number"),
        ("[[rake]]\ncap = 1\nplayers = { least = 2 }", "min = 2"),
        ("[[rake]]\ncap = 1\nbig-blind = { min = 2, max = 1 }", "ends before"),
        ('[[rake]]\ncap = 1\nhand-id = "("', "regular expression"),
        ("[[rake]]\ncap = 1\nfrom = 2024", "write a date"),
    ],
)
def test_a_wrong_row_is_named(rules, content, message):
    with pytest.raises(ValueError, match=f"club.toml: .*{message}"):
        ha.audit_text(hand(40, 2), rules=rules(content))


def test_a_hand_with_fees_stays_legal_as_pokerstars_text(tmp_path):
    (tmp_path / "gg.txt").write_text(hand(30, 1.50, 1.50, header=GG))
    for flags in ([], ["--numeric-ids"]):
        text = run("convert", tmp_path / "gg.txt", "--to", "pokerstars", "-o", "-", *flags).stdout
        assert "Rake $3" in text and judged(text) == LEGAL


def test_a_schedule_reaches_other_processes(rules, tmp_path):
    (tmp_path / "log.txt").write_text(hand(40, 2))
    path = rules("[[rake]]\nplayers = 6\nfrom = 2020-01-01\ncap = 1")
    assert [each.verdict for each in ha.audit(tmp_path / "log.txt", rules=path, jobs=2)] == [
        "illegal"
    ]


def test_the_manual_has_every_room_and_key(rules):
    page = (ROOT / "docs/reference/rake.md").read_text(encoding="utf-8")
    rooms = {path.stem for path in Path(rake.__file__).parent.glob("*.toml")} - {ANY_ROOM}
    assert all(ceiling_of(room) and room in profile_names() for room in rooms)
    assert [name for name in (*rooms, *LIMITS, *CONDITIONS) if f"`{name}`" not in page] == []
    assert judged(hand(40, 2), rules(page.split("```toml")[1].split("```")[0])) == LEGAL
