"""The CSV log of a PokerNow game."""

from holdem_audit.formats.base import Listing

LISTING = Listing(
    "pokernow", f"{__name__}.reader", ("ing hand #", "ntry", "ENTRY"), is_container=True
)
