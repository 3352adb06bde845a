from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hand_texts import hand
from shared_data import SAMPLES

import holdem_audit as ha
from holdem_audit.model.events import Bounty
from holdem_audit.model.money import WHOLE

HEADER = hand().partition("\n")[0]
WHEN = "2024/07/01 18:00:05 ET"
GGPOKER = (SAMPLES / "formats" / "ggpoker.txt").read_text("utf-8")


def only(text):
    [result] = ha.audit_text(text)
    return result


def nets(result):
    return {player: str(net) for player, net in result.nets.items()}


HEADERS = {
    HEADER: {"currency": "USD", "played_at": datetime(2024, 7, 1, 22, 0, 5, tzinfo=UTC)},
    f"PokerStars Zoom Hand #7:  Hold'em No Limit (€1/€2) - 2024/07/02 3:30:05 CUST [{WHEN}]": {
        "currency": "EUR",
        "fast_fold": True,
        "played_at": datetime(2024, 7, 1, 22, 0, 5, tzinfo=UTC),
    },
    "PokerStars Game #7: Hold'em No Limit (1/2) - 2008/01/31 - 9:05:00 (ET)": {
        "currency": None,
        "played_at": datetime(2008, 1, 31, 14, 5, tzinfo=UTC),
    },
    "PokerStars Hand #7: Hold'em Pot Limit (1/2) - 2020/01/31 9:05:00": {
        "structure": "pot-limit",
        "played_at": datetime(2020, 1, 31, 9, 5),
    },
    f"PokerStars Home Game Hand #7: {{Club (5/5)}}  Hold'em No Limit (1/2) - {WHEN}": {
        "big_blind": 2 * WHOLE
    },
    f"PokerStars Home Game #7: {{Club}}  Hold'em No Limit (1/2) - {WHEN}": {"hand_id": "7"},
    f"Betfair Hand #7:  Hold'em No Limit (£1/£2 GBP) - {WHEN}": {"site": "pokerstars"},
    f"Sisal Hand #7:  Hold'em No Limit (€1/€2 EUR) [ADM ID: M12AB34Q] - {WHEN}": {"hand_id": "7"},
    f"PokerStars Game #7:  Hold'em No Limit (€1/€2 EUR) - {WHEN} [AAMS ID: M1A]": {"hand_id": "7"},
    f"PokerStars Hand #7:  Hold'em Limit ($1/$2 USD) - {WHEN}": {
        "structure": "fixed-limit",
        "big_blind": WHOLE,
        "big_bet": 2 * WHOLE,
    },
    f"PokerStars Hand #7:  Hold'em No Limit ($1/$2 - $40 Cap -  USD) - {WHEN}": {"cap": 40 * WHOLE},
    f"PokerStars Hand #7:  Mixed NLH/PLO (Omaha Pot Limit, $1/$2 USD) - {WHEN}": {"game": "omaha"},
    f"PokerStars Hand #7:  6+ Hold'em No Limit (Button Blind $1 - Ante $1  USD) - {WHEN}": {
        "game": "short-deck",
        "ante": WHOLE,
    },
    f"PokerStars Hand #7: Zoom Tournament #8, $1+$1+$0.20 USD 5 Card Omaha Hi/Lo Pot Limit - Level II (1/2) - {WHEN}": {  # noqa: E501
        "game": "omaha5-hi-lo",
        "tournament_id": "8",
        "currency": None,
        "fast_fold": True,
    },
    **{
        f"PokerStars Hand #7: Tournament #8, {buy_in} Hold'em No Limit - Level IX (1/2) - {WHEN}": {
            "game": "holdem"
        }
        for buy_in in ("Freeroll ", "10FPP", "8500+1500", "€4.50+€0.50 EUR", "$5 USD", "", "20 SC")
    },
    "Poker Hand #TM7: Tournament #8, No Limit Hold'em Main (Day 1) $5 Omaha Pot Limit - Level3(1,000/2,000) - 2024/07/01 18:00:05": {  # noqa: E501
        "site": "ggpoker",
        "game": "omaha",
        "big_blind": 2000 * WHOLE,
        "played_at": datetime(2024, 7, 1, 18, 0, 5),
    },
    "Poker Hand #TM7: Tournament #8, Spin&Gold #3 Hold'em No Limit - Level1(10/20(3)) - 2024/07/01 18:00:05": {  # noqa: E501
        "ante": 3 * WHOLE
    },
    "Poker Hand #OM7: PLO-5 ($1/$2) - 2024/07/01 18:00:05": {
        "game": "omaha5",
        "structure": "pot-limit",
    },
}


@pytest.mark.parametrize("header", HEADERS)
def test_header(header):
    read = only(hand().replace(HEADER, header)).hand
    assert {field: getattr(read, field) for field in HEADERS[header]} == HEADERS[header]


@pytest.mark.parametrize(
    "line",
    [
        "Bram has timed out while being disconnected",
        "Bram: sits out",
        "Bram: has timed out",
        "Some One joins the table at seat #5",
        "Some One will be allowed to play after the button",
        "Some One was removed from the table for failing to post",
        'Some One [observer] said, "Odile: raises $5 to $9"',
        'Bram said, "Seat 4: Zed ($9 in chips)"',
        "Bram re-buys and receives 1500 chips for $3.00",
        "Bram takes the add-on and receives 2000 chips for $3",
        "Bram finished the tournament in 2nd place and received $12.50.",
        "Bram wins a 'Step 2' ticket",
        "Odile:",
    ],
)
def test_news_and_chat_change_nothing(line):
    result = only(hand().replace("*** SUMMARY", f"{line}\n*** SUMMARY"))
    assert (result.findings, result.nets) == ((), only(hand()).nets)


@pytest.mark.parametrize(
    "line", ["Bram collected a prize of $5", "Some One receives $5", "Bram: posts a bond $1"]
)
def test_an_unknown_line_that_may_move_chips_is_never_passed_over(line):
    result = only(hand().replace("*** SUMMARY", f"{line}\n*** SUMMARY"))
    assert (result.verdict, result.findings[0].rule) == ("unreadable", "unknown-line")


@pytest.mark.parametrize(
    ("line", "shared_with"),
    [
        ("Odile wins the $2.50 bounty for eliminating Bram", ()),
        ("Odile wins $2.50 for eliminating Bram and their own bounty increases by $1 to $9", ()),
        ("Odile, Ñico split the $2.50 bounty for eliminating Bram", ("Ñico",)),
    ],
)
def test_a_bounty_is_recorded_and_leaves_the_stacks_alone(line, shared_with):
    result = only(hand().replace("*** SUMMARY", f"{line}\n*** SUMMARY"))
    [bounty] = [replace(e, claims=()) for e in result.hand.events if type(e) is Bounty]
    assert bounty == Bounty(28, "Odile", 25_000, shared_with, "USD")
    assert result.nets == only(hand()).nets


@pytest.mark.parametrize("mark", ["is sitting out", "out of hand (moved from another table)"])
def test_a_listed_player_need_not_be_dealt_in(mark):
    result = only(hand().replace("Odile: posts", f"Seat 4: Zed ($9 in chips) {mark}\nOdile: posts"))
    assert (result.verdict, list(result.nets)) == ("legal", ["Odile", "Bram", "Ñico"])


@pytest.mark.parametrize(
    "news",
    ["leaves the table", "will be allowed to play after the button", "was removed from the table"],
)
def test_a_listed_player_may_be_gone_before_the_deal(news):
    text = hand().replace("Odile: posts", f"Seat 4: Zed ($9 in chips)\nZed {news}\nOdile: posts")
    assert (only(text).verdict, list(only(text).nets)) == ("legal", ["Odile", "Bram", "Ñico"])


def test_a_tournament_player_who_sits_out_may_come_back_in_a_hand_that_is_cut_short():
    text = hand().replace("Hold'em No Limit", "Tournament #8, $1+$0 USD Hold'em No Limit - Level I")
    text = text.replace("250 in chips)", "250 in chips) is sitting out")
    assert only(text.partition("*** SUMMARY")[0]).verdict == "incomplete"


def test_disconnect_protection_is_being_all_in():
    text = hand().replace("Odile: bets $10\nÑico: calls $10", "Odile is being treated as all-in")
    text = text.replace("$33.50", "$14.25").replace("$35 | Rake $1.50", "$15 | Rake $0.75")
    assert (only(text).verdict, nets(only(text))["Odile"]) == ("legal", "7.25")


def test_only_a_live_hand_can_be_cashed_out():
    text = hand().replace("*** SUMMARY", "Bram cashed out the hand for $5\n*** SUMMARY")
    assert [(each.rule, each.player) for each in only(text).findings] == [("payout-amount", "Bram")]


FLIP = """\
Poker Hand #TM7: Tournament #8, {name} Hold'em No Limit - Level1({stakes}) - 2024/07/01 18:00:05
Table '1' 8-max Seat #1 is the button
Seat 1: Hero (1,000 in chips)
Seat 2: 5e1f0a77 (1,000 in chips)
*** HOLE CARDS ***
Hero: shows [As Ad]
5e1f0a77: shows [Ks Kd]
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [3s]
*** RIVER *** [2c 7d 9h 3s] [Jc]
*** SHOWDOWN ***
Hero collected 2,000 from pot
*** SUMMARY ***
Total pot 2,000 | Rake 0
"""


@pytest.mark.parametrize(
    ("name", "stakes", "verdict"),
    [
        ("Daily Flipout", "10/20", "unsupported"),
        ("Flip & Go $3", "10/20", "unsupported"),
        ("Step 0", "0/0", "unsupported"),
        ("Daily Flipper", "10/20", "illegal"),
    ],
)
def test_a_ggpoker_flipout_has_no_betting_to_judge(name, stakes, verdict):
    assert only(FLIP.format(name=name, stakes=stakes)).verdict == verdict


def test_reaching_the_cap_is_being_all_in():
    capped = hand().replace("$1.00 USD", "$1.00 - $17 Cap -  USD")
    assert only(capped.replace("bets $10", "bets $10 and has reached the cap")).verdict == "legal"
    assert only(capped.replace("$17 Cap", "$16 Cap")).findings[0].rule == "over-stack"


def test_a_mucked_best_hand_is_a_warning():
    result = only(hand().replace("[Qc Qd]", "[7d 7h]"))
    found = [(each.rule, each.severity) for each in result.findings]
    assert (result.verdict, found) == ("legal", [("wrong-winner", "warning")])


def test_a_finding_gives_the_arithmetic():
    [finding] = only(hand().replace("raises $2 to $3", "raises $0.50 to $1.50")).findings
    assert str(finding) == (
        "<text>:10: min-raise: Ñico raises to $1.50; the minimum is $2 "
        "(bet of $1 plus the big blind of $1) [hand 4101]"
    )
    assert (finding.player, finding.expected, finding.actual) == ("Ñico", "2", "1.50")


def test_the_spanish_client():
    [result] = ha.audit(SAMPLES / "formats" / "pokerstars-es.txt")
    assert nets(result) == {"LaNuria": "0.32", "peón_9": "-0.05", "Ximo": "-0.3"}
    assert result.hand.played_at == datetime(2025, 2, 3, 21, 30, 15, tzinfo=UTC)


def test_ggpoker_cash_drop_cash_out_straddle_and_two_boards():
    cashed_out, run_twice = ha.audit_text(GGPOKER)
    assert nets(cashed_out) == {"5e1f0a77": "-20", "Hero": "11.8", "c09b3d12": "-0.5"}
    assert nets(run_twice) == {"7aa41c02": "-1", "Hero": "-2", "1d77e5b0": "-2", "90fe22c4": "-1"}


def test_ggpoker_insurance_changes_only_the_stack():
    insured = GGPOKER.replace("Pays Cashout Risk ($11.2)", "pay premium of all-in insurance ($3)")
    assert ha.audit_text(insured)[0].nets["Hero"] == Decimal(20)


@pytest.mark.parametrize(
    ("tax", "verdict"), [("0.5", "legal"), ("0.51", "legal"), ("0.52", "illegal")]
)
def test_ggpoker_tax_may_miss_by_one_cent(tax, verdict):
    taxed = GGPOKER.replace("Jackpot $0.5", "Jackpot $0").replace("Tax $0", f"Tax ${tax}", 1)
    assert ha.audit_text(taxed)[0].verdict == verdict


@pytest.mark.parametrize(
    ("sign", "code", "currency"),
    [
        ("Rs. ", " INR", "INR"),
        ("Rs.", "", "INR"),
        ("C$", "", "CAD"),
        ("₽", "", "RUB"),
        ("kr ", " SEK", "SEK"),
    ],
)
def test_other_currency_signs(sign, code, currency):
    result = only(hand().replace("$", sign).replace(" USD", code))
    assert (result.verdict, result.hand.currency) == ("legal", currency)
    assert nets(result) == nets(only(hand()))


@pytest.mark.parametrize(
    ("local", "utc"),
    [
        ("6:30:00 CET", "05:30"),
        ("7:30:00 CET", "06:30"),
        ("0:30:00 CT", "05:30"),
        ("1:30:00 CT", "06:30"),
    ],
)
def test_the_local_time_settles_the_hour_that_eastern_time_repeats(local, utc):
    both = f"2024/11/03 {local} [2024/11/03 1:30:00 ET]"
    played_at = only(hand().replace("2024/07/01 18:00:05 ET", both)).hand.played_at
    assert f"{played_at:%H:%M %Z}" == f"{utc} UTC"
