"""In a player's first hand at a table, partypoker seats the others as Player1, Player2 and so on.

They post under those aliases too, but act under their own names.
"""

from itertools import combinations

from holdem_audit.formats.inference.attendance import (
    acting_order,
    doubt_stack,
    stops_in_first_round,
)
from holdem_audit.model.events import Action, Claim, Dealt, Post, Remark, Seat
from holdem_audit.model.games import MAX_PLAYERS
from holdem_audit.parsing.draft import Draft


def resolve_aliases(draft: Draft) -> None:
    """Give each alias the name of the player who acts in its turn."""
    aliases = {seat.player for seat in draft.seats if seat.player == f"Player{seat.number}"}
    if not aliases or len(aliases) < len(draft.seats) - 1:
        return
    if any(isinstance(event, Action) and event.player in aliases for event in draft.events):
        return
    order = acting_order(draft.events)
    if len(order) < len(draft.seats) and stops_in_first_round(draft):
        # Until the turn has gone round, nothing says who sits where.
        draft.events = [event for event in draft.events if isinstance(event, (Post, Dealt))]
        return
    fits = _fits(draft, order, aliases)
    if not fits:
        return
    names = {seat.player: name for seat, name in zip(fits[-1], order, strict=True)}
    for event in draft.events:
        if isinstance(event, (Post, Remark)) and event.player in names:
            _rename(event, names[event.player])
    for place, seat in enumerate(fits[-1]):
        _rename(seat, order[place])
        if any(fit[place] is not seat for fit in fits):
            doubt_stack(draft, seat, "seat or stack")


def _rename(event: Seat | Post | Remark, name: str) -> None:
    if event.player != name:
        event.claims += (Claim("alias", text=event.player),)
        event.player, event.inferred = name, True


def _fits(draft: Draft, order: list[str], aliases: set[str]) -> list[tuple[Seat, ...]]:
    """Each way to seat the players in their order. A player who sits out can leave several."""
    posts = [event for event in draft.events if isinstance(event, Post)]
    big_blind = next((post.player for post in posts if post.kind == "big-blind"), None)
    last = next((seat.number for seat in draft.seats if seat.player == big_blind), None)
    if last is None or len(draft.seats) > MAX_PLAYERS:
        return []
    ring = sorted(draft.seats, key=lambda seat: (seat.number <= last, seat.number))
    listed = {seat.player for seat in ring}
    posters = {post.player for post in posts}
    fits = [
        seats
        for seats in combinations(ring, len(order))
        if posters <= {seat.player for seat in seats}
        and all(
            seat.player == name or (seat.player in aliases and name not in listed and seat.stack)
            for seat, name in zip(seats, order, strict=True)
        )
    ]
    button = draft.fields.get("button")
    return [seats for seats in fits if any(seat.number == button for seat in seats)] or fits
