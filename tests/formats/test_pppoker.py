from datetime import UTC, datetime

import pytest
from room_samples import audit_edited, first_finding, nets, sample_hands

from holdem_audit.model.events import Collect, Show
from holdem_audit.model.money import WHOLE

PPPOKER, SUPREMA, MPL = sample_hands("pppoker")
LEGAL = ("legal", None)
SUPREMA_NETS = {"410001": "1.5", "410002": "-2", "410003": "-3", "410004": "1.5"}
TOURNAMENT = {
    "Hold'em No Limit ($0.50/$1.00 USD)": (
        "Tournament #77, $10 USD Hold'em No Limit - Level  (0.50/1 - Ante 0)"
    ),
    "6.18": "6.50",
    "Rake $0.32": "Rake $0",
}


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (PPPOKER, {}, {"2000011": "3.18", "2000022": "-0.5", "2000033": "-3"}),
        (PPPOKER, TOURNAMENT, {"2000011": "3.5", "2000022": "-0.5", "2000033": "-3"}),
        (SUPREMA, {}, SUPREMA_NETS),
        (SUPREMA, {"posts straddle": "posts big blind"}, SUPREMA_NETS),
        (MPL, {}, {"Kavya": "270", "Rohan_7": "-300"}),
    ],
    ids=["pppoker", "tournament", "suprema", "straddle-as-blind", "mpl"],
)
def test_nets(text, changes, expected):
    result = audit_edited(text, changes)
    assert first_finding(result) == LEGAL
    assert nets(result) == expected


def test_headers():
    hands = [audit_edited(text).hand for text in (PPPOKER, SUPREMA, MPL)]
    assert {hand.site for hand in hands} == {"pppoker"}
    assert [hand.currency for hand in hands] == ["USD", "CNY", "INR"]
    assert hands[0].played_at == datetime(2025, 4, 12, 17, 47, 21, tzinfo=UTC)
    assert (hands[1].ante, hands[2].table) == (WHOLE, "NLH 50/100 #4")
    event = audit_edited(PPPOKER, TOURNAMENT).hand
    assert (event.tournament_id, event.game, event.currency) == ("77", "holdem", None)


def test_what_the_log_misstates_is_marked_and_kept():
    shows = [event for event in audit_edited(SUPREMA).hand.events if isinstance(event, Show)]
    assert {(each.inferred, each.claims[0].kind) for each in shows} == {(True, "mucked")}
    (paid,) = [event for event in audit_edited(MPL).hand.events if isinstance(event, Collect)]
    assert (paid.inferred, paid.amount, paid.claims[0].amount) == (True, 570 * WHOLE, 600 * WHOLE)


@pytest.mark.parametrize(
    ("text", "changes", "expected"),
    [
        (PPPOKER, {"2000022": "50", "2000033": "3"}, LEGAL),
        (PPPOKER, {"$6.18": "$6.50"}, ("illegal", "payout-amount")),
        (PPPOKER, {"33 folded on the Flop": "33 showed [8c 8h]"}, ("illegal", "wrong-winner")),
        (PPPOKER, {"2000011 collected": "2000022 collected"}, ("illegal", "side-pot")),
        (SUPREMA, {"410004 collected": "410001 collected"}, ("illegal", "wrong-winner")),
        (SUPREMA, {"¥15 to ¥19": "¥16 to ¥20"}, ("illegal", "pot-limit")),
        (MPL, {"Total pot ₹600 | Rake ₹30\n": ""}, ("incomplete", "incomplete-hand")),
        (MPL, {"collected ₹600": "collected ₹590"}, ("illegal", "payout-amount")),
        (MPL, {"collected (₹600)": "collected (₹700)"}, ("illegal", "summary-mismatch")),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_edited_hands(text, changes, expected):
    assert first_finding(audit_edited(text, changes)) == expected
