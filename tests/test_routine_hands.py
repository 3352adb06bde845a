"""The short cut for routine hands must pass only what the rules pass, and give the same ledger."""

import random
from dataclasses import replace
from itertools import islice
from typing import Literal, get_args, get_origin, get_type_hints

import hand_texts
import pytest
from shared_data import CORPUS, SAMPLES, needs_corpus

import holdem_audit as ha
from holdem_audit.engine.house import HouseRules
from holdem_audit.generator.output import write_hands
from holdem_audit.generator.recipe import Recipe
from holdem_audit.model.events import Action, Collect, Marker, Post, Remark
from holdem_audit.pipeline.options import make_options
from holdem_audit.profiles.rulebook import Rulebook, profile_names
from holdem_audit.rules import judge
from holdem_audit.rules.across.trace import trace_of
from holdem_audit.rules.routine import routine_ledger

OPTIONS = make_options()
WORDS = {
    Action: ["fold", "check", "call", "bet", "raise", "match", "wager"],
    Post: ["ante", "small-blind", "big-blind", "both-blinds", "straddle"],
    Remark: ["chat", "away", "news", "protected"],
    Marker: ["deal", "summary", "cancelled"],
}
HEADERS = {
    "button": [None, *range(1, 10)],
    "ante": [None, 0, 100],
    "small_blind": [None, 0, 100],
    "big_blind": [None, 0, 200],
    "game": ["holdem", "omaha", "omaha-hi-lo", "short-deck"],
    "tournament_id": [None, "7"],
    "hero": [None, "nobody"],
}
SETTINGS = {
    name: get_args(kind) or (False, True)
    for name, kind in get_type_hints(HouseRules).items()
    if kind is bool or get_origin(kind) is Literal
}


@pytest.fixture(autouse=True)
def without_the_short_cut(monkeypatch):
    monkeypatch.setattr(judge, "routine_ledger", lambda *_: None)


def passes_and_agrees(hand, house):
    """Whether the short cut takes the hand. If it does, the rules must agree."""
    quick = routine_ledger(hand, house, True)
    if quick is None:
        return False
    full = judge.judge(hand, "key", house, OPTIONS.chosen, with_ledger=True)
    assert (full.verdict, full.findings) == ("legal", ()), (hand.seats, hand.events)
    assert quick == full.ledger._replace(posts=())
    assert trace_of(replace(full, ledger=quick)) == trace_of(full)
    return True


def changed(row, hand, dice):
    """An event or seat with one field taken from elsewhere in the hand, or nudged."""
    field = dice.choice(row._fields[1:])
    value = getattr(row, field)
    others = [getattr(each, field) for each in hand.seats + hand.events if hasattr(each, field)]
    if field == "kind":
        others = WORDS[type(row)]
    elif field == "status":
        others = ["away", "out"]
    elif field == "stack":
        spent = [each.to or each.amount for each in hand.events if type(each) is Action]
        others = [0, value // 2, *spent, sum(spent)]
    elif type(value) is bool:
        others = [not value]
    elif field in ("street", "run", "folded_on"):
        others = [0, 1, 2, 3]
    elif type(value) is int:
        amounts = [each.amount for each in hand.events if type(each) in (Post, Action, Collect)]
        others = [value + 1, max(0, value - 1), value // 2, 0, dice.choice(amounts)]
    elif field in ("cards", "earlier"):
        others += [value[::-1], value[1:], ("As", *value[1:]), ("??", *value[1:])]
    return row._replace(**{field: dice.choice(others)})


def damaged(hand, dice):
    part = dice.choice(["events"] * 6 + ["seats", "header"])
    if part == "header":
        field = dice.choice(list(HEADERS))
        return replace(hand, **{field: dice.choice(HEADERS[field])})
    rows = list(getattr(hand, part))
    at, edit = dice.randrange(len(rows)), dice.randrange(6)
    if edit == 0:
        del rows[at]
    elif edit == 1 and part == "events":
        rows.insert(dice.randrange(len(rows)), rows[at])
    elif edit == 2:
        rows.insert(dice.randrange(len(rows)), rows.pop(at))
    else:
        rows[at] = changed(rows[at], hand, dice)
    if part == "seats" and len({seat.player for seat in rows}) < len(rows):
        return hand  # A reader refuses a player in two seats, or two in one.
    if part == "seats" and len({seat.number for seat in rows}) < len(rows):
        return hand
    return replace(hand, **{part: tuple(rows)})


def varied(house, dice):
    names = dice.sample(list(SETTINGS), 8)
    return replace(house, **{name: dice.choice(SETTINGS[name]) for name in names})


def compare(results, edits):
    """How many hands the short cut took as they were, and how many it took after an edit."""
    dice, whole, edited = random.Random(6), 0, 0
    rulebooks = [Rulebook(name) for name in profile_names()]
    for hand in (result.hand for result in results if result.hand and not result.hand.problems):
        house = OPTIONS.rulebook.for_hand(hand)
        if passes_and_agrees(hand, house):
            whole += 1
            passes_and_agrees(hand, dice.choice(rulebooks).for_hand(hand))
            for _ in range(edits // 2):
                edited += passes_and_agrees(damaged(hand, dice), house)
                edited += passes_and_agrees(damaged(hand, dice), varied(house, dice))
            passes_and_agrees(hand, varied(house, dice))
    return whole, edited


def test_the_short_cut_agrees_with_the_rules_on_the_samples():
    whole, edited = compare([*ha.audit(SAMPLES), *ha.audit_text(hand_texts.hand())], edits=300)
    assert whole > 5
    assert edited > 300


@pytest.mark.parametrize("players", [2, 3, 6])
def test_the_short_cut_agrees_with_the_rules_on_generated_all_ins(players):
    [written] = write_hands(250, 1, Recipe(structures=("no-limit",), players=players))
    all_ins = "\n\n".join(text for text in written.texts if "all-in" in text)
    whole, edited = compare(ha.audit_text(all_ins), edits=40)
    assert whole > 5
    assert edited > whole


@needs_corpus
@pytest.mark.parametrize("room", ["pokerstars", "ggpoker"])
def test_the_short_cut_agrees_with_the_rules_on_real_hands(room):
    whole, edited = compare(islice(ha.audit(CORPUS / room), 0, 3_000, 15), edits=20)
    assert whole > 10
    assert edited > whole


def test_a_rake_schedule_is_left_to_the_rules():
    [result] = ha.audit_text(hand_texts.hand())
    assert routine_ledger(result.hand, HouseRules(), False)
    assert routine_ledger(result.hand, HouseRules(rake_cap=1), False) is None
