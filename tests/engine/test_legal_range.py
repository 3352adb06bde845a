"""The range that the engine states is the one that the rules enforce."""

from dataclasses import replace
from itertools import islice

import pytest

from holdem_audit.engine.house import HouseRules
from holdem_audit.generator.hands import deal_hands
from holdem_audit.generator.options import STRUCTURES, DealOptions
from holdem_audit.model.events import Action, Post
from holdem_audit.model.hand import Problem
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge

ALL, BOOK = chosen_rules(), HouseRules(limit_cap=4, limit_cap_heads_up=True)
CUT_SHORT = (Problem(0, "incomplete-hand", "cut short"),)


def is_allowed(hand, place, total):
    """Whether the player of this action could have bet or raised to a total instead."""
    action = Action(1, hand.events[place].player, "raise", to=total)
    played = replace(hand, events=(*hand.events[:place], action), problems=CUT_SHORT)
    return judge(played, "", BOOK, ALL, with_ledger=False).verdict == "incomplete"


@pytest.mark.parametrize("structure", STRUCTURES)
def test_the_ends_of_the_range_are_legal_and_just_past_them_is_not(structure):
    ranges = closed = 0
    for hand in islice(deal_hands(2, DealOptions(structures=(structure,))), 40):
        steps = judge(hand, "", BOOK, ALL, with_ledger=True).ledger.steps
        places = [at for at, event in enumerate(hand.events) if type(event) in (Post, Action)]
        for place, step in zip(places, steps, strict=True):
            if step.to_call is None:
                continue
            if step.min_to is None:
                closed += 1
                called = step.to - step.amount + step.to_call
                assert not any(is_allowed(hand, place, called + n * hand.big_blind) for n in (1, 2))
                continue
            ranges += 1
            totals = (step.min_to - 1, step.min_to, step.max_to, step.max_to + 1)
            assert [is_allowed(hand, place, each) for each in totals] == [False, True, True, False]
    assert ranges > 150
    assert closed > 0
