"""Measure the fairness tests: false alarms, power, and the bias in which cards get seen.

python benchmarks/fairness.py [--samples 200] [--hands 500]
"""

import argparse
import random
from collections import Counter, defaultdict
from itertools import islice
from statistics import fmean, stdev

from holdem_audit.analysis.facts import HandFacts, PlayerFacts
from holdem_audit.analysis.fairness.report import Fairness
from holdem_audit.analysis.stored import facts_in
from holdem_audit.engine.equity import Runouts
from holdem_audit.engine.house import HouseRules
from holdem_audit.generator.hands import deal_hands
from holdem_audit.model.cards import DECK, RANKS
from holdem_audit.model.games import GAMES
from holdem_audit.profiles.rulebook import load_rulebook
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge
from holdem_audit.tables.rows import Rows

BOOK = HouseRules()
HERO = PlayerFacts("Hero", "BTN", True, 0, (), 0, (), 0, None, 0, None, None, None)
HAND = HandFacts(True, None, "holdem", "no-limit", False, None, 1, 2, 0, (), ())


def tests_on(hands):
    fairness = Fairness()
    for hand in hands:
        fairness.add(hand)
    return fairness.report().tests


def alarm_rate(samples):
    return fmean(any(test.suspicious for test in tests_on(hands)) for hands in samples)


def generated(seed, count):
    no_rules = chosen_rules(["syntax"])
    rows = Rows(load_rulebook("book"), "decimal", True)
    for key, hand in enumerate(islice(deal_hands(seed), count)):
        rows.add(judge(hand, str(key), BOOK, no_rules, with_ledger=True), None)
    tables = rows.to_tables()
    return facts_in(tables["hands"], tables["players"])


def false_alarms(samples, count):
    p_values, alarms = defaultdict(list), 0
    for seed in range(samples):
        tests = tests_on(generated(seed, count))
        alarms += any(test.suspicious for test in tests)
        for test in tests:
            if test.p_value is not None:
                p_values[test.name].append(test.p_value)
    print(f"False alarms in {samples} samples of {count:,} generated hands: {alarms / samples:.1%}")
    for name, values in p_values.items():
        print(f"  {name:30} p < 0.05 in {fmean(p < 0.05 for p in values):.1%} of {len(values)}")


def dealt(cards):
    return HAND._replace(board=tuple(cards[2:7]), players=(HERO._replace(hole_cards=cards[:2]),))


def extra_aces(dice, count, excess):
    """The hero's cards are aces `excess` more often than they should be."""
    for _ in range(count):
        cards, rigged = tuple(dice.sample(DECK, 7)), dice.random() < excess / 6
        while rigged and cards[0][0] != "A":
            cards = tuple(dice.sample(DECK, 7))
        yield dealt(cards)


def tilted(dice, count, tilt):
    """All-ins that the hero wins `tilt` less often than they should."""
    for _ in range(count):
        equity = dice.uniform(0.1, 0.9)
        won = dice.random() < equity - tilt
        hero = HERO._replace(all_in_street="flop", all_in_variance=equity * (1 - equity))
        rival = hero._replace(is_hero=False, stack=dice.choice((-1, 1)))
        players = (
            hero._replace(all_in_equity=equity, all_in_share=won),
            rival._replace(all_in_equity=1 - equity, all_in_share=not won),
        )
        yield dealt(tuple(dice.sample(DECK, 7)))._replace(players=players)


def power(samples):
    dice = random.Random(1)
    for count, excess in ((1000, 0.4), (5000, 0.2)):
        rate = alarm_rate(extra_aces(dice, count, excess) for _ in range(samples))
        print(f"Noticed in {rate:.0%}: {excess:.0%} more aces for the hero in {count:,} hands")
    for count, tilt in ((300, 0.1), (2000, 0.05)):
        rate = alarm_rate(tilted(dice, count, tilt) for _ in range(samples))
        print(f"Noticed in {rate:.0%}: {100 * tilt:.0f} points off {count:,} all-ins")


def is_played(hole):
    """About a fifth of hands: pairs, two high cards, and suited aces."""
    low, high = sorted(RANKS.index(card[0]) for card in hole)
    return low == high or low >= RANKS.index("T") or (high == 12 and hole[0][1] == hole[1][1])


def choosy_deals(dice, seats):
    """Fair deals that reach a flop only if two players like their cards."""
    while True:
        cards = tuple(dice.sample(DECK, 5 + 2 * seats))
        holes = [cards[at : at + 2] for at in range(5, len(cards), 2)]
        if len(played := list(filter(is_played, holes))) > 1:
            yield cards[:5], holes, played


def selection_bias(flops):
    dice = random.Random(2)
    for seats in (2, 6, 9):
        deals = list(islice(choosy_deals(dice, seats), flops))
        tests = tests_on(dealt(holes[0] + board) for board, holes, _ in deals)
        (ranks,) = (test for test in tests if test.name == "Boards: ranks")
        pairs = zip(ranks.observed, ranks.expected, strict=True)
        error = fmean((seen / due - 1) ** 2 for seen, due in pairs) ** 0.5
        aces = Counter(card[0] for board, *_ in deals for card in board)["A"] * 13 / 5 / flops - 1
        alarms = [test.name for test in tests if test.suspicious and test.name.startswith("Board")]
        print(
            f"{seats} choosy players, {flops:,} flops: aces {aces:+.1%}, ranks off by {error:.1%}, "
            f"alarms: {', '.join(alarms) or 'none'}"
        )
        shifts = [_shift(holes, played) for _, holes, played in deals[: flops // 25]]
        margin = 2 * stdev(shifts) / len(shifts) ** 0.5
        print(f"  folded cards move the favourite's equity by {fmean(shifts):+.2%} ± {margin:.2%}")


def _shift(holes, played):
    folded = tuple(card for hole in holes if hole not in played for card in hole)
    blind, informed = (
        Runouts(GAMES["holdem"], BOOK, played, (), dead).shares(list(range(len(played)))).mean(1)
        for dead in ((), folded)
    )
    return float(informed[blind.argmax()] - blind.max())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=200)
    parser.add_argument("--hands", type=int, default=500)
    arguments = parser.parse_args()
    false_alarms(arguments.samples, arguments.hands)
    power(arguments.samples // 4)
    selection_bias(50_000)
