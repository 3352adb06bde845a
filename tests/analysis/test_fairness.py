"""The fairness tests keep quiet on fair deals and notice unfair ones."""

import random
from itertools import islice

import pytest
from hand_facts import facts_in
from written_hands import phh

from holdem_audit.analysis.facts import HandFacts, PlayerFacts
from holdem_audit.analysis.fairness.report import Fairness
from holdem_audit.analysis.fairness.significance import chi_square_tail, holm
from holdem_audit.analysis.habits import FLAGS
from holdem_audit.analysis.winnings import MAX_CURVES, MAX_POINTS, Winnings
from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import high_rank
from holdem_audit.generator.hands import deal_hands
from holdem_audit.model.cards import DECK
from holdem_audit.model.games import GAMES
from holdem_audit.model.money import WHOLE
from holdem_audit.writers.pokerstars import write_pokerstars

NO_FLAGS = (False,) * len(FLAGS)
NOBODY = PlayerFacts("Bo", "BB", False, 100, (), 0, NO_FLAGS, 0, None, 0, None, None, None)
HERO = NOBODY._replace(player="Ada", is_hero=True)
HAND = HandFacts(True, "room", "holdem", "no-limit", False, "USD", WHOLE, 2 * WHOLE, 0, (), ())


def deal(cards, board_size=5):
    players = (HERO._replace(hole_cards=tuple(cards[:2])), NOBODY)
    return HAND._replace(board=tuple(cards[2 : 2 + board_size]), players=players)


def all_in(dice, *, tilt=0.0, hides=False):
    """The hero's chance is cut by `tilt`. If the opponent `hides`, a losing hand is not shown."""
    equity = dice.uniform(0.1, 0.9)
    share = float(dice.random() < equity - tilt)
    players = []
    for player, chance, won in ((HERO, equity, share), (NOBODY, 1 - equity, 1 - share)):
        player = player._replace(all_in_street="flop", stack=dice.randrange(1000))
        if not (hides and share and dice.random() < 0.5):
            spread = chance * (1 - chance)
            player = player._replace(all_in_equity=chance, all_in_variance=spread, all_in_share=won)
        players.append(player)
    return HAND._replace(players=tuple(players))


def report_on(hands):
    fairness = Fairness()
    for hand in hands:
        fairness.add(hand)
    return fairness.report()


def suspicious(hands):
    return {test.name for test in report_on(hands).tests if test.suspicious}


@pytest.mark.parametrize(
    ("statistic", "freedom", "shift", "tail"),
    [
        # The familiar critical values, then two from the normal tails of (Z + 2) squared.
        (3.841459, 1, 0, 0.05),
        (11.344867, 3, 0, 0.01),
        (21.026070, 12, 0, 0.05),
        (68.669294, 51, 0, 0.05),
        (4, 1, 4, 0.5 + 0.0000317),
        (25, 1, 4, 0.0013499),
        (0, 5, 0, 1),
    ],
)
def test_chi_square_tails(statistic, freedom, shift, tail):
    assert chi_square_tail(statistic, freedom, shift) == pytest.approx(tail, rel=1e-4)


def test_holm_steps_down_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_false_alarms_come_at_about_the_nominal_rate():
    dice, samples, alarms, p_values = random.Random(1), 120, 0, []
    for _ in range(samples):
        hands = [deal(dice.sample(DECK, 7), dice.choice((3, 4, 5))) for _ in range(270)]
        tests = report_on(hands + [all_in(dice) for _ in range(70)]).tests
        alarms += any(test.suspicious for test in tests)
        p_values += [test.p_value for test in tests]
    assert len(p_values) == 11 * samples
    assert 1 <= alarms <= 0.1 * samples
    assert 0.025 < sum(p < 0.05 for p in p_values) / len(p_values) < 0.07
    assert 0.43 < sum(p < 0.5 for p in p_values) / len(p_values) < 0.55


def test_generated_hands_pass():
    report = report_on(facts_in("".join(map(write_pokerstars, islice(deal_hands(2), 300)))))
    assert sum(test.p_value is not None for test in report.tests) >= 8
    assert min(test.adjusted_p_value or 1 for test in report.tests) > 0.001


def redealt(dice, is_wanted, chance, count):
    """Hands that are dealt again, with some chance, until they are as wanted."""
    for _ in range(count):
        cards, rigged = dice.sample(DECK, 7), dice.random() < chance
        while rigged and not is_wanted(cards):
            cards = dice.sample(DECK, 7)
        yield deal(cards)


@pytest.mark.parametrize(
    ("is_wanted", "chance", "test"),
    [
        (lambda cards: cards[0][0] == "A", 0.08, "Hero's cards: ranks"),
        (lambda cards: cards[1][1] == "s", 0.15, "Hero's cards: suits"),
        (lambda cards: cards[0] == "7d", 0.04, "Hero's cards: single cards"),
        (lambda cards: cards[0][0] == cards[1][0], 0.06, "Hero's cards: starting hands"),
        (lambda cards: cards[6][0] == "A", 0.2, "Boards: ranks"),
        (lambda cards: cards[6][1] == "h", 0.2, "Boards: suits"),
        (lambda cards: "Qs" not in cards, 1, "Boards: single cards"),
        (lambda cards: len({card[1] for card in cards[2:5]}) == 1, 0.04, "Boards: flops"),
    ],
)
def test_a_biased_deck_is_noticed(is_wanted, chance, test):
    assert test in suspicious(redealt(random.Random(2), is_wanted, chance, 2000))


def test_boards_seen_only_when_the_hero_holds_an_ace_are_fair():
    assert not suspicious(redealt(random.Random(3), lambda c: c[0][0] == "A", 1, 3000)) - {
        f"Hero's cards: {what}" for what in ("ranks", "single cards", "starting hands")
    }


def test_all_ins_tilted_against_the_hero_are_noticed():
    dice = random.Random(4)
    assert suspicious(all_in(dice, tilt=0.07) for _ in range(2000)) == {"All-ins: the hero"}


def test_rivers_rigged_for_the_underdog_are_noticed_in_a_log():
    dice, hands = random.Random(5), []
    for number in range(1, 151):
        deck = dice.sample(DECK, 52)
        holes, board = (tuple(deck[:2]), tuple(deck[2:4])), tuple(deck[4:8])
        ranks = {
            card: [high_rank(GAMES["holdem"], HouseRules(), each, (*board, card)) for each in holes]
            for card in deck[8:]
        }
        wins = [card for card, (one, other) in ranks.items() if one < other]
        outs = min(wins, [card for card in ranks if card not in wins], key=len)
        river = outs[0] if outs and dice.random() < 0.25 else deck[8]
        one, other = map("".join, holes)
        play = (
            f"p2 cc, p1 cc, {''.join(board[:3])}, p1 cc, p2 cc, {board[3]}, p1 cbr 48, p2 cc, "
            f"p1 sm {one}, p2 sm {other}, {river}"
        )
        hands.append(phh([50, 50], f"{one} {other}", play, number=number))
    report = report_on(facts_in("\n".join(hands)))
    assert [test.name for test in report.tests if test.suspicious] == ["All-ins: the favourite"]
    assert "departs from chance in 1 of" in report.conclusion
    # With no hero and every card logged, all hole cards are tested.
    assert (report.tests[0].name, report.tests[0].sample) == ("Hole cards in phh: ranks", 600)


def test_a_room_where_losers_hide_their_cards_is_left_out():
    dice = random.Random(6)
    hidden = [all_in(dice, hides=True)._replace(site="other") for _ in range(1000)]
    report = report_on(hidden + [all_in(dice) for _ in range(100)])
    assert [(test.sample, test.suspicious) for test in report.tests[-3:-1]] == [(100, False)] * 2
    assert report.caveats[-1].startswith("All-ins left out: 1,000.")


def test_shown_cards_are_never_taken_for_a_sample():
    aces = NOBODY._replace(hole_cards=("Ac", "Ad"))
    kings = NOBODY._replace(hole_cards=("Kc", "Kd"))
    hands = [HAND._replace(players=(aces, kings))] * 500 + [HAND._replace(players=(NOBODY,) * 2)]
    assert report_on(hands).conclusion == "There are too few hands to test the deal."


def test_short_deck_is_tested_against_its_own_deck():
    dice = random.Random(7)
    report = report_on(
        deal(dice.sample(DECK[16:], 7))._replace(game="short-deck") for _ in range(900)
    )
    assert len(report.tests[0].labels) == 9
    assert report.conclusion.startswith("No sign of an unfair deal in 8 tests")


def test_a_small_sample_says_what_it_takes():
    report = report_on([deal(DECK)])
    assert {test.p_value for test in report.tests} == {None}
    assert report.tests[0].sentence == "Not tested: it takes about 130 cards."


def test_a_winnings_curve_is_thinned_and_ends_at_the_totals():
    winnings = Winnings()
    winnings.add(HAND._replace(players=(NOBODY,)))
    hero = HERO._replace(net=3 * WHOLE, all_in_expected_net=-WHOLE, all_in_equity=0.4)
    for _ in range(2501):
        winnings.add(HAND._replace(players=(hero, NOBODY)))
    winnings.add(HAND._replace(is_tournament=True, players=(hero, NOBODY)))
    cash, chips = winnings.curves()
    assert cash[:5] == ("Ada", "room", "USD", 2501, 2501)
    assert MAX_POINTS // 2 <= len(cash.points) <= MAX_POINTS
    assert all(p[1:5] == (3 * p.hand, -p.hand, 1.5 * p.hand, -p.hand / 2) for p in cash.points)
    assert (cash.points[0].hand, cash.points[-1].hand) == (0, 2501)
    assert (chips.unit, chips.hands) == ("tournament chips", 1)


def test_a_long_curve_follows_the_clock_whatever_the_order_of_the_logs():
    minutes = random.Random(1).sample(range(3000), 3000)
    winnings = Winnings()
    for minute in minutes:
        hero = HERO._replace(net=WHOLE if minute < 1500 else -WHOLE)
        winnings.add(HAND._replace(players=(hero,), seconds=1_700_000_000 + 60 * minute))
    (curve,) = winnings.curves()
    assert MAX_POINTS // 2 <= len(curve.points) <= MAX_POINTS
    assert all(point.net == min(point.hand, 3000 - point.hand) for point in curve.points)


def test_the_longest_curves_are_kept():
    winnings = Winnings()
    for name in [*map(str, range(MAX_CURVES + 5)), "last", "last"]:
        winnings.add(HAND._replace(players=(HERO._replace(player=name),)))
    assert (winnings.curves()[0].player, winnings.left_out) == ("last", 6)
