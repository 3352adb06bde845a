"""Match logs of the Annual Computer Poker Competition: a line for each hand."""

from holdem_audit.formats.base import Listing

LISTING = Listing("acpc", f"{__name__}.reader", ("STATE:", "GAMEDEF"), is_container=True)
