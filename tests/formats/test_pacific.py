from datetime import datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

from holdem_audit.formats.pacific.notation import NOTATION
from holdem_audit.model.money import plain

CASH, PLAY_MONEY, TOURNAMENT, RUN_TWICE = sample_hands("888")
LEGAL = ("legal", None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CASH, {"Marlow": "1.27", "quill_9": "-0.05", "Tobiah": "-1.2", "Wren": "-0.15"}),
        (PLAY_MONEY, {"Marlow": "-150.25", "Sigrun": "-150.25"}),
        (TOURNAMENT, {"Marlow": "9750", "Jannik": "20500", "Orla": "-30250"}),
        (RUN_TWICE, {"Marlow": "-0.2", "Pascoe": "-0.2"}),
    ],
    ids=["cash", "play-money", "tournament", "run-twice"],
)
def test_nets(text, expected):
    result = audit_edited(text)
    assert first_finding(result) == LEGAL
    assert nets(result) == expected


def test_headers():
    cash, tournament, snap = (audit_edited(text).hand for text in (CASH, TOURNAMENT, RUN_TWICE))
    assert (cash.site, cash.hand_id, cash.currency, cash.line) == ("888", "1720000101", "USD", 1)
    assert cash.played_at == datetime.fromisoformat("2024-03-09 19:30")
    assert (cash.table, cash.max_seats, cash.fast_fold) == ("Port Alder", 6, False)
    assert (tournament.tournament_id, tournament.table) == ("250000777", "12")
    assert tournament.currency is None
    assert snap.fast_fold


@pytest.mark.parametrize("space", [" ", "\xa0", "\u202f"])
def test_play_money_with_spaced_thousands_and_a_decimal_comma(space):
    hand = audit_edited(PLAY_MONEY, {"1 250 300": f"1{space}250{space}300"}).hand
    assert [plain(seat.stack) for seat in hand.seats] == ["1250300.5", "48000"]
    assert (hand.currency, plain(hand.big_blind), hand.game) == (None, "1000", "omaha-hi-lo")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3.243", "3243"),
        ("3,243", "3243"),
        ("552,72", "552.72"),
        ("1,728.25", "1728.25"),
        ("42.797,60", "42797.6"),
        ("1'500.50", "1500.5"),
    ],
)
def test_amounts(text, value):
    assert plain(NOTATION.read_money(text)) == value


@pytest.mark.parametrize("text", ["0.125", "1.234.56", "1,23,456", "1.234,567"])
def test_an_amount_that_fits_no_language_is_refused(text):
    with pytest.raises(ValueError, match="is not an amount"):
        NOTATION.read_money(text)


RUSSIAN = "\u0412c, \u0414d, \u041ah, \u0422s"


@pytest.mark.parametrize(
    "text",
    [
        "JKreuz, QKaro, KHerz, APik",
        "Bc, Vd, Hh, As",
        "Knc, Dd, Kh, Es",
        "Wc, Dd, Kh, As",
        RUSSIAN,
        RUSSIAN.encode("cp1251").decode("cp1252"),
    ],
)
def test_cards_in_other_languages(text):
    assert NOTATION.read_cards(text) == ("Jc", "Qd", "Kh", "As")


def test_cards_in_an_unknown_language_are_refused_by_name():
    result = audit_edited(CASH, {"2s ]": "Rx ]"})
    assert result.verdict == "unreadable"
    assert result.findings[0].message.startswith("Rx is not a card in a language that is read")


@pytest.mark.parametrize(
    ("own", "flop"), [("Ad, Jd", "Jt, Dc, 2p"), ("Ao, Jo", "Jp, Dc, 2e")], ids=["es", "pt"]
)
def test_spanish_and_portuguese_cards_are_told_by_the_whole_hand(own, flop):
    result = audit_edited(CASH, {"Ad, Jd": own, "Jc, 6d, 2s": flop})
    cards = [card for event in result.hand.events for card in getattr(event, "cards", ())]
    assert (result.findings, cards) == ((), ["Ad", "Jd", "Jc", "Th", "2s"])


LIMIT = """#Game No : 1720000505
***** 888poker Hand History for Game 1720000505 *****
{} Blinds Fix Limit Holdem - *** 09 03 2024 19:30:00
Table Port Alder 6 Max (Real Money)
Seat 1 is the button
Total number of players : 2
Seat 1: Marlow ( $10 )
Seat 2: Wren ( $10 )
Marlow posts small blind [$0.06]
Wren posts big blind [$0.12]
** Dealing down cards **
Marlow calls [$0.06]
Wren checks
** Dealing flop ** [ Jc, 6d, 2s ]
Wren checks
Marlow checks
** Dealing turn ** [ 9h ]
Wren bets [{}]
Marlow folds
** Summary **
Wren collected [ $0.23 ]
"""


@pytest.mark.parametrize(
    ("stakes", "bet", "expected"),
    [
        ("$0.06/$0.12", "$0.25", LEGAL),
        ("$0.06/$0.12", "$0.24", LEGAL),
        ("$0.12/$0.25", "$0.25", LEGAL),
        ("$0.06/$0.12", "$0.26", ("illegal", "limit-size")),
        ("$0.12/$0.25", "$0.24", ("illegal", "limit-size")),
    ],
)
def test_a_big_bet_need_not_be_twice_the_small(stakes, bet, expected):
    assert first_finding(audit_edited(LIMIT.format(stakes, bet))) == expected


def test_the_cards_dealt_tell_five_card_omaha():
    changes = {"Knh, 9s": "Knh, 9s, 5d", "9d, 9c": "9d, 9c, Td"}
    result = audit_edited(PLAY_MONEY, changes)
    assert (result.verdict, result.hand.game) == ("legal", "omaha5-hi-lo")


def test_one_blank_name_is_called_after_its_seat():
    result = audit_edited(CASH, {"Marlow": ""})
    assert (result.verdict, nets(result)["(seat 1)"]) == ("legal", "1.27")


def test_a_declined_big_blind_cancels_the_hand():
    start = RUN_TWICE.partition("Pascoe posts")[0]
    result = audit_edited(start + "Pascoe folds\n** Summary **\nMarlow collected [ $0.05 ]\n")
    assert first_finding(result) == ("incomplete", "incomplete-hand")
    assert set(nets(result).values()) == {"0"}


def test_an_unmatched_ante_goes_back_unmentioned():
    seats = RUN_TWICE.partition("Marlow posts")[0].replace("$0.05/$0.10", "$9.99/$0")
    play = (
        "Marlow posts ante [$10]\nPascoe posts ante [$4]\n** Dealing down cards **\n"
        "** Dealing flop ** [ Qs, 8s, 3d ]\n** Dealing turn ** [ 4c ]\n** Dealing river ** [ 7d ]\n"
        "** Summary **\nMarlow shows [ As, Ks ]\nPascoe shows [ Qh, Jh ]\nPascoe collected [ $8 ]\n"
    )
    assert nets(audit_edited(seats + play)) == {"Marlow": "-4", "Pascoe": "4"}


SAME_FLOP_AGAIN = {"Second runout **\n": "Second runout **\n** Dealing flop ** [ Qs, 8s, 3d ]\n"}
RUNOUTS_SWAPPED = {"runout Marlow": "runout X", "runout Pascoe": "runout Marlow", " X ": " Pascoe "}
SHOWS_SWAPPED = {
    "Sigrun shows [ Ks, Kh, 9d, 9c ]\n": "",
    "(Lo": "Sigrun shows [ Ks, Kh, 9d, 9c ]\n(Lo",
}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (CASH, {"#Game No : 1720000101\n": ""}, LEGAL),
        (CASH, {"888poker": "LuckyPoker"}, LEGAL),
        (CASH, {"** Dealing down cards **\nDealt to Marlow [ Ad, Jd ]\n": ""}, LEGAL),
        (CASH, {" 09 03 2024 19:30:00": ""}, LEGAL),
        (CASH, {"Marlow collected": "First runout Marlow collected"}, LEGAL),
        (CASH, {"Seat 1 is": "Seat 9 is"}, LEGAL),
        (TOURNAMENT, {"Marlow shows": "Marlow mucks"}, LEGAL),
        (TOURNAMENT, {"4,50 $ + 0,50 $ - Table #12": "Gratis"}, LEGAL),
        (TOURNAMENT, {"[ 40.000 $ ]": "[ 90.000 $ ]"}, LEGAL),
        (RUN_TWICE, SAME_FLOP_AGAIN, LEGAL),
        # The pot is $2.60. The room takes up to 7% of real money, and a tenth of play money.
        (CASH, {"$2.47": "$2.42"}, LEGAL),
        (CASH, {"$2.47": "$2.34"}, ("illegal", "rake")),
        (CASH, {"$2.47": "$2.33"}, ("illegal", "payout-amount")),
        (CASH, {"$2.47": "$2.61"}, ("illegal", "payout-amount")),
        (TOURNAMENT, {"30.750": "30.749"}, ("illegal", "payout-amount")),
        (CASH, {"Seat 1 is": "Seat 6 is"}, ("illegal", "blind-position")),
        (CASH, {"raises [$1.10]": "raises [$0.59]"}, ("illegal", "min-raise")),
        (CASH, {"$0.05 + ": "$0.04 + "}, ("illegal", "dead-blind")),
        (RUN_TWICE, RUNOUTS_SWAPPED, ("illegal", "wrong-winner")),
        (PLAY_MONEY, SHOWS_SWAPPED, ("illegal", "showdown-order")),
        (CASH, {"Marlow": "", "Wren": ""}, ("incomplete", "incomplete-hand")),
        (CASH, {"Marlow collected [ $2.47 ]\n": ""}, ("incomplete", "incomplete-hand")),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_edited_hands(text, changes, expected):
    assert first_finding(audit_edited(text, changes)) == expected


@pytest.mark.parametrize(
    ("bet", "paid", "verdict"),
    [("9.95", "10.10", "legal"), ("9.95", "0.20", "legal"), ("0.25", "0.40", "illegal")],
)
def test_only_an_all_in_may_stay_in_the_winnings_unmatched(bet, paid, verdict):
    start = RUN_TWICE.partition("Marlow raises")[0]
    play = f"Marlow raises [${bet}]\nPascoe folds\n** Summary **\nMarlow collected [ ${paid} ]\n"
    result = audit_edited(start + play)
    assert result.verdict == verdict
    assert verdict == "illegal" or nets(result) == {"Marlow": "0.1", "Pascoe": "-0.1"}


def test_a_header_that_halves_an_odd_big_blind_leaves_the_small_blind_to_the_post():
    start = RUN_TWICE.partition("Marlow posts")[0].replace("$0.05/$0.10", "$0.12/$0.25")
    play = (
        "Marlow posts small blind [$0.10]\nPascoe posts big blind [$0.25]\n"
        "** Dealing down cards **\nMarlow folds\n** Summary **\nPascoe collected [ $0.35 ]\n"
    )
    result = audit_edited(start + play)
    assert (result.verdict, nets(result)) == ("legal", {"Marlow": "-0.1", "Pascoe": "0.1"})
