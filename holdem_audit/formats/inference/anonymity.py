"""Tell the tables at which a room numbers the players in place of naming them."""

from holdem_audit.parsing.draft import Draft


def note_numbered_players(draft: Draft, prefix: str) -> None:
    """The log's owner may keep their name."""
    numbered = 0
    for seat in draft.seats:
        numbered += seat.player.startswith(prefix) and seat.player[len(prefix) :].isdecimal()
    if numbered and numbered >= len(draft.seats) - 1:
        draft.fields["anonymous"] = True
