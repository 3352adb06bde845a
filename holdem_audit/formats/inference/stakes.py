"""What the stakes in a header mean."""

from typing import Any

from holdem_audit.model.events import Post
from holdem_audit.parsing.draft import Draft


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
