"""The rules across hands on real sittings."""

import re

import pytest
from shared_data import CORPUS, needs_corpus

import holdem_audit as ha
from holdem_audit.rules.across.rules import RULES

pytestmark = needs_corpus
ACROSS = {rule.name for rule in RULES}


def notices(results):
    return [finding for result in results for finding in result.findings if finding.rule in ACROSS]


@pytest.mark.parametrize(
    ("folder", "after_missing_hands"),
    [
        ("pokerstars/GuiRodriguero", set()),
        ("ggpoker/wuj2307-dot", set()),
        ("winamax/Renaud-ia", set()),
        ("winamax/etiennecrb", set()),
        # Newest first. At each of these, several stacks change as unlogged hands would move them.
        ("ggpoker/LukasMartini", {"HD50898723", "HD50915778"}),
    ],
)
def test_real_sittings_give_notices_only_where_hands_are_missing(folder, after_missing_hands):
    assert {f.hand_id for f in notices(ha.audit(CORPUS / folder))} == after_missing_hands


def more_chips(text):
    stack = re.search(r"([\d,]+) in chips", text)
    return text.replace(stack[0], f"{int(stack[1].replace(',', '')) + 500} in chips", 1)


def another_button(text):
    button = re.search(r"#(\d+) is the button", text)[1]
    other = next(seat for seat in re.findall(r"Seat (\d+):", text) if seat != button)
    return text.replace(f"#{button} is the button", f"#{other} is the button")


@pytest.mark.parametrize("folder", ["pokerstars/GuiRodriguero", "ggpoker/wuj2307-dot"])
@pytest.mark.parametrize(
    ("edit", "rule"), [(more_chips, "stack-continuity"), (another_button, "button-move")]
)
def test_an_edit_in_the_middle_of_a_tournament_is_noticed(folder, edit, rule):
    log = max((CORPUS / folder).glob("*.txt"), key=lambda path: path.stat().st_size)
    hands = [result.hand for result in ha.audit(log)][:21]
    texts = [hand.text for hand in hands]
    texts[10] = edit(texts[10])
    found = notices(ha.audit_text("\n\n\n".join(texts)))
    assert (rule, hands[10].hand_id) in {(f.rule, f.hand_id) for f in found}
    assert {f.hand_id for f in found} <= {hands[10].hand_id, hands[11].hand_id}
