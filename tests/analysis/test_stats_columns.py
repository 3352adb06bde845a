"""Each column that analysis adds to `players`, on hands worked out here."""

import pytest
from written_hands import columns_of, phh

import holdem_audit as ha
from holdem_audit.analysis.card_words import flop_texture
from holdem_audit.analysis.habits import HABITS
from holdem_audit.model.games import GAMES
from holdem_audit.tables.schemas import COLUMNS

SIX = [200] * 6  # p1 SB, p2 BB, p3 UTG, p4 HJ, p5 CO, p6 BTN
CHECKED_DOWN = "p1 cc, p2 cc, 3c, p1 cc, p2 cc, Jd, p1 cc, p2 cc"

# Each habit is given as the players who did it, then those who only had the chance.
CASES = {
    "a walk gives the big blind no chance": (
        phh(SIX, "", "p3 f, p4 f, p5 f, p6 f, p1 f"),
        {"vpip": "/13456", "pfr": "/13456", "steal": "/156", "saw_flop": "/123456"},
    ),
    "completing is voluntary and checking is not": (
        phh(SIX, "", "p3 f, p4 f, p5 f, p6 f, p1 cc, p2 cc, 2h7sTd, p1 cbr 2, p2 f"),
        {
            "vpip": "1/23456",
            "pfr": "/123456",
            "steal": "/156",
            "saw_flop": "12/3456",
            "went_to_showdown": "/12",
        },
    ),
    "a steal folds to a three-bet": (
        phh(SIX, "", "p3 f, p4 f, p5 cbr 6, p6 f, p1 cbr 20, p2 f, p5 f"),
        {
            "vpip": "15/2346",
            "pfr": "15/2346",
            "three_bet": "1/6",
            "fold_to_three_bet": "5/",
            "steal": "5/",
            "saw_flop": "/123456",
        },
    ),
    "a raise after a limp is no steal, and the limper may three-bet": (
        phh(
            SIX,
            "",
            "p3 cc, p4 f, p5 f, p6 cbr 8, p1 f, p2 f, p3 cbr 24, p6 cc, 2h7sTd, p3 cbr 30, p6 f",
        ),
        {
            "vpip": "36/1245",
            "pfr": "36/1245",
            "three_bet": "3/12",
            "fold_to_three_bet": "/6",
            "cbet": "3/",
            "saw_flop": "36/1245",
            "went_to_showdown": "/36",
        },
    ),
    "a cold four-bet takes away the fold to a three-bet": (
        phh(SIX, "", "p3 cbr 6, p4 cbr 18, p5 cbr 50, p6 f, p1 f, p2 f, p3 f, p4 f"),
        {"vpip": "345/126", "pfr": "345/126", "three_bet": "4/", "saw_flop": "/123456"},
    ),
    "a bet into the raiser takes away the continuation bet": (
        phh([200] * 3, "", "p3 cbr 6, p1 f, p2 cc, 2h7sTd, p2 cbr 6, p3 cbr 20, p2 f"),
        {
            "vpip": "23/1",
            "pfr": "3/12",
            "three_bet": "/12",
            "steal": "3/",
            "saw_flop": "23/1",
            "went_to_showdown": "/23",
        },
    ),
    "heads-up, the raiser checks the flop and loses the showdown": (
        phh(
            [200] * 2,
            "TcTh AcKd",
            f"p2 cbr 6, p1 cc, 2h7sTd, {CHECKED_DOWN}, p1 sm TcTh, p2 sm AcKd",
        ),
        {
            "vpip": "12/",
            "pfr": "2/1",
            "three_bet": "/1",
            "steal": "2/",
            "cbet": "/2",
            "saw_flop": "12/",
            "went_to_showdown": "12/",
            "won_at_showdown": "1/2",
        },
    ),
    "an all-in cannot be three-bet by the last player with chips, and a tie is a win": (
        phh(
            [200, 200, 30],
            "???? AcKd AhKs",
            "p3 cbr 30, p1 f, p2 cc, p3 sm AhKs, p2 sm AcKd, 2h7sTd, 3c, Jd",
        ),
        {
            "vpip": "23/1",
            "pfr": "3/12",
            "three_bet": "/1",
            "steal": "3/",
            "saw_flop": "23/1",
            "went_to_showdown": "23/",
            "won_at_showdown": "23/",
        },
    ),
}

RESPONSES = ("four_bet", "squeeze", "fold_to_steal", "fold_to_cbet", "check_raise")
OF_RESPONSES = {
    "both blinds fold to a steal": (
        SIX,
        "p3 f, p4 f, p5 f, p6 cbr 6, p1 f, p2 f",
        {"fold_to_steal": "12/"},
    ),
    "an early raise is no steal": (SIX, "p3 cbr 6, p4 f, p5 f, p6 f, p1 f, p2 f", {}),
    "after a call the blinds face a squeeze, not a steal": (
        SIX,
        "p3 f, p4 f, p5 cbr 6, p6 cc, p1 f, p2 cbr 30, p5 cbr 70, p6 f, p2 f",
        {"squeeze": "2/1", "four_bet": "5/"},
    ),
    "a cold four-bet counts, and a five-bet does not": (
        SIX,
        "p3 cbr 6, p4 cbr 18, p5 f, p6 cbr 40, p1 f, p2 f, p3 cbr 99, p4 f, p6 f",
        {"four_bet": "6/5"},
    ),
    "nobody can four-bet a lone all-in": (
        [200, 50, 200],
        "p3 cbr 6, p1 f, p2 cbr 50, p3 f",
        {"fold_to_steal": "1/2"},
    ),
    "a check-raise spares the next player the continuation bet": (
        [200] * 4,
        "p3 cbr 6, p4 cc, p1 cc, p2 cc, 2h7sTd, p1 cc, p2 cc, "
        "p3 cbr 9, p4 f, p1 cbr 30, p2 f, p3 f",
        {"squeeze": "/12", "fold_to_cbet": "4/1", "check_raise": "1/2"},
    ),
    "a lead is no continuation bet, and a check does not outlast its street": (
        [200] * 2,
        "p2 cbr 6, p1 cc, 2h7sTd, p1 cc, p2 cc, 3c, p1 cbr 5, p2 cbr 15, p1 f",
        {"fold_to_steal": "/1"},
    ),
}

CASHED_OUT = """\
PokerStars Hand #900000777:  Hold'em No Limit ($1/$2 USD) - 2025/03/01 20:00:00 ET
Table 'Lyra' 6-max Seat #1 is the button
Seat 1: Ada ($100 in chips)
Seat 2: Bo ($50 in chips)
Seat 3: Cy ($80 in chips)
Bo: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Dealt to Ada [Ac Ad]
Ada: raises $2 to $4
Bo: calls $3
Cy: folds
*** FLOP *** [2h 7s Td]
Bo: checks
Ada: checks
*** TURN *** [2h 7s Td] [3c]
Bo: bets $46 and is all-in
Ada: calls $46
*** RIVER *** [2h 7s Td 3c] [Jd]
*** SHOW DOWN ***
Bo: shows [Kc Kd] (a pair of Kings)
Ada: shows [Ac Ad] (a pair of Aces)
Ada cashed out the hand for $94.46 | Cash Out Fee $0.95
*** SUMMARY ***
Total pot $102 | Rake $2.04
Board [2h 7s Td 3c Jd]
Seat 1: Ada (button) showed [Ac Ad] and won ($99.96) with a pair of Aces (pot not awarded as player cashed out)
Seat 2: Bo (small blind) showed [Kc Kd] and lost with a pair of Kings
Seat 3: Cy (big blind) folded before Flop
"""  # noqa: E501

KNOCKOUT = """\
PokerStars Hand #900000888: Tournament #3100200, $1+$1+$0.20 USD Hold'em No Limit - \
Level I (10/20) - 2025/03/01 20:00:00 ET
Table '3100200 1' 6-max Seat #1 is the button
Seat 1: Ada (100 in chips)
Seat 2: Bo (900 in chips)
Ada: posts small blind 10
Bo: posts big blind 20
*** HOLE CARDS ***
Ada: raises 80 to 100 and is all-in
Bo: calls 80
*** FLOP *** [2h 7s Td]
*** TURN *** [2h 7s Td] [3c]
*** RIVER *** [2h 7s Td 3c] [Jd]
*** SHOW DOWN ***
Bo: shows [Ac Ad] (a pair of Aces)
Ada: shows [Kc Kd] (a pair of Kings)
Bo collected 200 from pot
Bo wins the $1.25 bounty for eliminating Ada
*** SUMMARY ***
Total pot 200 | Rake 0
Board [2h 7s Td 3c Jd]
Seat 1: Ada (button) (small blind) showed [Kc Kd] and lost with a pair of Kings
Seat 2: Bo (big blind) showed [Ac Ad] and won (200) with a pair of Aces
"""


def column(text, name, **options):
    return [row[name] for row in columns_of(text, **options).values()]


def habits(text, names):
    found, rows = {}, columns_of(text).values()
    for habit in names:
        done, chances = ([row[name] for row in rows] for name in (habit, f"{habit}_opportunity"))
        assert all(chance for did, chance in zip(done, chances, strict=True) if did)
        did = "".join(str(n) for n, each in enumerate(done, 1) if each)
        could = "".join(str(n) for n, each in enumerate(chances, 1) if each and str(n) not in did)
        if did or could:
            found[habit] = f"{did}/{could}"
    return found


@pytest.mark.parametrize(("text", "expected"), CASES.values(), ids=CASES)
def test_habits_and_their_opportunities(text, expected):
    assert habits(text, [each for each in HABITS if each not in RESPONSES]) == expected


@pytest.mark.parametrize(("stacks", "play", "expected"), OF_RESPONSES.values(), ids=OF_RESPONSES)
def test_responses_and_their_opportunities(stacks, play, expected):
    assert habits(phh(stacks, "", play), RESPONSES) == expected


@pytest.mark.parametrize(
    ("hole", "expected"), [("KsAs", "AKs"), ("7d2c", "72o"), ("TcTh", "TT"), ("As??", None)]
)
def test_a_starting_hand_has_its_higher_card_first(hole, expected):
    assert column(phh([200] * 2, f"{hole} ????", "p2 f"), "starting_hand") == [expected, None]


@pytest.mark.parametrize(
    ("game", "flop", "expected"),
    [
        ("holdem", "Ks 7d 2c", "rainbow"),
        ("holdem", "Ks 7s 2s", "monotone"),
        ("holdem", "9s 5s 7c", "two-tone connected"),
        ("holdem", "Ts 5s 7c", "two-tone"),
        ("holdem", "As 5d 2c", "rainbow connected"),
        ("holdem", "As 6d 2c", "rainbow"),
        ("holdem", "As Kd 2c", "rainbow"),
        ("holdem", "As Kd Tc", "rainbow connected"),
        ("holdem", "8s 8d 7d", "two-tone paired"),
        ("holdem", "8s 8d 8h", "rainbow trips"),
        ("holdem", "As 9d 6c", "rainbow"),
        ("short-deck", "As 9d 6c", "rainbow connected"),
        ("holdem", "As As 2c", None),
        ("holdem", "As ?? 2c", None),
    ],
)
def test_the_texture_of_a_flop(game, flop, expected):
    assert flop_texture(GAMES[game], (*flop.split(), "3h")) == expected


def test_a_fold_by_a_player_who_is_all_in_takes_no_chance_from_the_others():
    text = phh([1, 200, 200], "", "p3 cbr 6, p1 f, p2 f")
    (result,) = ha.audit_text(text)
    assert column(text, "three_bet_opportunity", verdict=result.verdict) == [False, True, False]


def test_a_hand_cut_short_gives_nobody_a_chance():
    rows = columns_of(CASHED_OUT[: CASHED_OUT.index("*** TURN")], verdict="incomplete")
    names = list(COLUMNS["players"])
    worked_out = {row[name] for row in rows.values() for name in names[names.index("vpip") :]}
    assert worked_out == {False, None, 50, 80, "AA"}


def test_the_effective_stack_is_the_most_that_one_opponent_can_win():
    assert column(phh([30, 500, 120], "", "p3 f, p1 f"), "effective_stack") == [30, 120, 120]


def test_the_made_hand_is_that_of_the_last_board_the_player_saw():
    play = (
        "p3 cc, p4 f, p1 cc, p2 cc, 2h7h8d, p1 cbr 4, p2 cc, p3 f, "
        "9h, p1 cc, p2 cc, 8c, p1 cc, p2 cc, p1 sm AhKh, p2 sm 9c9d"
    )
    text = phh([200] * 4, "AhKh 9c9d 7c6c QsQd", play)
    assert column(text, "made_hand") == ["flush", "full house", "pair", None]


def test_an_omaha_hand_is_made_of_exactly_two_hole_cards():
    play = f"p2 cc, p1 cc, 2h7h8h, {CHECKED_DOWN}, p1 sm AhKcKdQs, p2 sm Tc9d4s4c"
    text = phh([200] * 2, "AhKcKdQs Tc9d4s4c", play, variant="PO")
    assert column(text, "made_hand") == ["pair", "straight"]


def test_a_cash_out_is_apart_from_the_pot_and_still_a_showdown_won():
    assert column(CASHED_OUT, "cash_out") == [94.46, 0, 0]
    assert column(CASHED_OUT, "won_at_showdown") == [True, False, False]


def test_a_cash_out_fixes_the_expectation_and_rake_comes_off_the_others():
    # Two kings among 44 cards win Bo the 99.96 that is left of the pot.
    expected = [94.46 - 50, 99.96 * 2 / 44 - 50, -2]
    found = column(CASHED_OUT, "all_in_expected_net", equity=True)
    assert found == pytest.approx(expected, abs=1e-4)


def test_rake_is_shared_by_what_each_player_invested():
    assert column(CASHED_OUT, "rake_share") == [1, 1, 0.04]


def test_a_bounty_is_prize_money_not_chips():
    assert column(KNOCKOUT, "bounty_won") == [0, 1.25]
    assert column(KNOCKOUT, "cash_out") == [0, 0]


@pytest.mark.parametrize(("sign", "currency"), [("$", "USD"), ("€", "EUR"), ("", None)])
def test_a_bounty_has_its_own_currency(sign, currency):
    text = KNOCKOUT.replace("the $1.25", f"the {sign}125")
    assert column(text, "bounty_currency") == [None, currency]


def test_without_equity_only_the_street_of_an_all_in_is_given():
    assert column(CASHED_OUT, "all_in_street") == ["turn", "turn", None]
    assert column(CASHED_OUT, "all_in_expected_net") == [None] * 3


def test_a_shared_bounty_is_divided():
    shared = KNOCKOUT.replace("Bo wins the $1.25", "Bo, Ada split the $1.50")
    assert column(shared, "bounty_won") == [0.75, 0.75]
