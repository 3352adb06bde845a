"""SwC Poker, and Seals With Clubs before it."""

from holdem_audit.formats.base import Listing

LISTING = Listing("swc", f"{__name__}.reader", ("SwCPoker",))
OLD = LISTING.variant("old", f"{__name__}.old", ("Hand #",))
