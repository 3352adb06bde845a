"""The tails and the strengths of hands, against counting every case."""

import random
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pandas as pd
import pytest
from phevaluator.evaluator import evaluate_cards

from holdem_audit.analysis.screening.significance import CONTRAST, binomial_tail, contrast_tail
from holdem_audit.analysis.screening.strength import starting_strength, strength_on
from holdem_audit.model.cards import DECK


def test_a_binomial_tail_holds_far_out():
    assert binomial_tail(200, [200], [4]) == pytest.approx(0.8**200, rel=1e-9, abs=0)
    assert binomial_tail(2, [1, 2], [1, 3]) == pytest.approx(9 / 16 + 6 / 16 / 2)
    assert binomial_tail(0, [], []) == 1


@pytest.mark.parametrize(("allowance", "discount"), [(1, 0), (2.5, 0), (2.5, 2)])
def test_a_contrast_is_fishers_test_over_its_tables(allowance, discount):
    tables = [(4, 5, 1, 6), (6, 6, 3, 4), (0, 3, 0, 2), (2, 2, 0, 0)]
    weights = [
        {
            k: comb(tries, k) * comb(other_tries, hits + other_hits - k) * allowance**k
            for k in range(hits + other_hits + 1)
        }
        for hits, tries, other_hits, other_tries in tables
    ]
    ways = [
        (sum(k for k, _ in way), prod(weight for _, weight in way))
        for way in product(*(each.items() for each in weights))
    ]
    tail = sum(weight for k, weight in ways if k >= 12 - discount) / sum(w for _, w in ways)
    contrast = pd.DataFrame(tables, columns=CONTRAST)
    assert contrast_tail(contrast, allowance, discount) == pytest.approx(tail)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_strength_is_the_share_of_holdings_beaten(size):
    dice = random.Random(size)
    # Few suits make flushes, and few ranks make full houses.
    deals = [dice.sample(deck, size + 2) for deck in [range(52), range(0, 52, 2), range(12)] * 4]
    truth = []
    for *board, one, other in deals:
        own = evaluate_cards(*board, one, other)
        holes = combinations(set(range(52)) - set(board), 2)
        ranks = np.array([evaluate_cards(*board, *hole) for hole in holes])
        truth.append(np.mean(ranks > own) + np.mean(ranks == own) / 2)
    cards = np.array(deals)
    found = strength_on(cards[:, :size], cards[:, size:], np.arange(len(deals)))
    assert found == pytest.approx(truth)


def test_starting_hands_are_in_their_usual_order():
    holes = ["Ac Ad", "Tc Td", "Ac Kc", "Kd Ac", "Qc 9d", "8c 7c", "7c 2d", "3c 2d"]
    places = np.array([[DECK.index(card) for card in hole.split()] for hole in holes])
    assert (np.diff(starting_strength(places)) < 0).all()
