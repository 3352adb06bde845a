"""The XML sessions of the iPoker network."""

from holdem_audit.formats.base import Listing

LISTING = Listing("ipoker", f"{__name__}.reader", ("<game", "<session"), is_container=True)
