"""What the readers of PokerStars and of the rooms that copy it have in common."""

from typing import Any, TypeAlias

from holdem_audit.formats.draft import Draft
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.events import Post
from holdem_audit.model.money import Money

Price: TypeAlias = tuple[Money, str | None]

SEAT = r"Seat \d+: (.+) \(\D{0,2}[\d.,]+ in chips"
AFTER_SEATS = "\n*** HOLE CARDS"


def table_line(table: str, max_seats: int | None = None, button: int | None = None) -> Details:
    return Details(0, {"table": table[1:-1], "max_seats": max_seats, "button": button})


def read_limit_stakes(draft: Draft) -> None:
    """A fixed-limit header names the two bets, unless the posts show that it names the blinds."""
    fields: dict[str, Any] = draft.fields
    low, high = fields.get("small_blind"), fields.get("big_blind")
    if fields.get("structure") != "fixed-limit" or not (low and high):
        return
    posts = [(event.kind, event.amount) for event in draft.events if type(event) is Post]
    names_blinds = ("big-blind", high) in posts or ("small-blind", low) in posts
    if ("big-blind", low) in posts or not names_blinds:
        fields.update(small_blind=None, big_blind=low, big_bet=high)
