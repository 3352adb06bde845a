"""The stakes that a hand is played for, where its header may name the next level."""

from dataclasses import replace

import pytest

from holdem_audit.engine.house import HouseRules, LogStyle
from holdem_audit.model.events import Action, Post, Seat
from holdem_audit.model.hand import Hand
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge

NAMES = ("Ana", "Ben", "Cy")
HAND = Hand(
    "log",
    1,
    game="holdem",
    structure="no-limit",
    tournament_id="7",
    small_blind=50,
    big_blind=100,
    ante=20,
    button=3,
    states_payments=False,
    seats=tuple(Seat(1, name, number, 5000) for number, name in enumerate(NAMES, 1)),
)


@pytest.mark.parametrize(
    ("antes", "may_lead", "verdict"),
    [
        ((20, 20, 20), True, "legal"),
        ((10, 10, 10), True, "legal"),
        ((10, 10, 10), False, "illegal"),
        ((10, 10, 20), True, "illegal"),
        ((30, 30, 30), True, "illegal"),
    ],
)
def test_a_header_may_be_ahead_in_the_ante_alone(antes, may_lead, verdict):
    events = (
        *(Post(2, name, "ante", ante) for name, ante in zip(NAMES, antes, strict=True)),
        Post(3, "Ana", "small-blind", 50),
        Post(4, "Ben", "big-blind", 100),
        Action(5, "Cy", "fold"),
        Action(6, "Ana", "fold"),
    )
    house = HouseRules(log=LogStyle(header_level_may_lead=may_lead))
    result = judge(replace(HAND, events=events), "", house, chosen_rules(), with_ledger=False)
    assert result.verdict == verdict
