"""For rooms that list everyone at the table, and do not say who is dealt in."""

from dataclasses import replace

from holdem_audit.formats.draft import Draft
from holdem_audit.model.events import Action, Dealt, Post, Show

_TAKES_PART = (Action, Post, Dealt, Show)


def leave_out_the_silent(draft: Draft) -> None:
    """Whoever holds cards has to post or act, so a player who does neither had none."""
    playing = {event.player for event in draft.events if type(event) in _TAKES_PART}
    draft.seats = [
        seat if seat.player in playing else replace(seat, status="out") for seat in draft.seats
    ]
