"""The limits on a hand in these formats, which may put a whole hand on one line."""

from typing import Final

from holdem_audit.formats.base import MAX_HAND_CHARS
from holdem_audit.model.events import Action, CashOut, Collect, Event, HouseMoney, Post
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.money import MAX_AMOUNT, Money
from holdem_audit.parsing.draft import Draft

# No sum of a hand's amounts can then overflow a machine integer.
_MAX_SUM: Final[Money] = 100 * MAX_AMOUNT
_PAST_MAX_SUM: Final = "the hand's amounts add up past the limit of a hundred trillion"


def check_length(text: str) -> None:
    if len(text) > MAX_HAND_CHARS:
        raise ValueError(f"the hand is longer than the limit of {MAX_HAND_CHARS:,} characters")


def bounded_sum(total: Money, amount: Money) -> Money:
    if total + amount > _MAX_SUM:
        raise ValueError(_PAST_MAX_SUM)
    return total + amount


def bounded_hand(draft: Draft) -> Hand:
    """The draft's hand, which is unreadable if the replay could not add up its amounts."""
    total: Money = 0
    for event in draft.events:
        total += _chips(event)
        if total > _MAX_SUM:
            draft.problems.append(Problem(event.line, "syntax", _PAST_MAX_SUM))
            break
    return draft.to_hand()


def _chips(event: Event) -> Money:
    if isinstance(event, Action):
        return event.amount if event.to is None else max(event.to, -event.to)
    if isinstance(event, (Post, Collect, CashOut, HouseMoney)):
        return max(event.amount, -event.amount)
    return 0
