"""The Winning Poker Network: ACR, Black Chip Poker and others."""

from holdem_audit.formats.base import Listing

LISTING = Listing("wpn", f"{__name__}.reader", ("Game Hand #", "Hand #"))
OLD = LISTING.variant("old", f"{__name__}.old", ("Game started",))
