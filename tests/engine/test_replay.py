"""Hands that no room writes: merged views, huge amounts and impossible cards."""

from dataclasses import replace

import pytest
from hand_texts import hand

import holdem_audit as ha
from holdem_audit.engine.house import HouseRules
from holdem_audit.model.events import Action, Dealt
from holdem_audit.model.money import MAX_AMOUNT
from holdem_audit.rules.catalogue import chosen_rules
from holdem_audit.rules.judge import judge

LARGEST = "999,999,999,999"


def merged(cards):
    """Odile's log, with what Ñico's says that he was dealt."""
    own = ha.audit_text(hand())[0].hand
    at = next(place for place, event in enumerate(own.events) if type(event) is Dealt)
    events = (*own.events[:at], Dealt(own.events[at].line, "Ñico", cards), *own.events[at:])
    both = replace(own, hero="Ñico", other_heroes=("Odile", "nobody"), events=events)
    return judge(both, "", HouseRules(), chosen_rules(), with_ledger=True)


def test_each_owner_of_a_merged_log_is_a_hero():
    result = merged(("Qc", "Qd"))
    assert (result.verdict, result.ledger.heroes) == ("legal", (2, 0))
    assert [account.is_hero for account in result.ledger.accounts] == [True, False, True]


def test_the_cards_of_every_hero_are_judged():
    assert [each.rule for each in merged(("Qc", "Jd")).findings] == ["cards-changed"]


@pytest.mark.parametrize("line", ["Odile: bets ${}", "Odile collected ${} from pot"])
def test_amounts_that_could_overflow_together_are_refused(line):
    def judged(times):
        lines = f"{line.format(LARGEST)}\n" * times
        [result] = ha.audit_text(hand().replace("Odile: bets $10\n", lines))
        return result

    assert judged(99).verdict == "illegal"
    result = judged(1000)
    [finding] = result.findings
    assert (result.verdict, finding.rule, finding.line) == ("unreadable", "syntax", 121)
    assert "limit of a hundred trillion" in finding.message


def test_the_engine_refuses_such_amounts_whatever_the_reader():
    own = ha.audit_text(hand())[0].hand
    bets = [Action(100 + line, "Odile", "bet", MAX_AMOUNT - 1) for line in range(1000)]
    huge = replace(own, events=(*bets, *own.events))
    result = judge(huge, "", HouseRules(), chosen_rules(), with_ledger=True)
    [finding] = result.findings
    assert (result.verdict, finding.rule, finding.line) == ("unreadable", "syntax", 200)
    assert result.ledger is None


def test_a_hand_that_holds_one_card_twice_is_never_ranked():
    """The evaluator would read past its tables."""
    text = hand().replace("[As Kd]", "[Ah Ah]").replace("7c", "Ah").replace("2d", "Ah")
    [result] = ha.audit_text(text.replace("mucks hand", "shows [Qc Qd]"), ignore="duplicate-card")
    assert (result.verdict, result.findings) == ("legal", ())
