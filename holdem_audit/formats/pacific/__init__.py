"""888poker, once Pacific Poker, and the skins on its network."""

from holdem_audit.formats.base import Listing

LISTING = Listing("888", f"{__name__}.reader", ("#Game No", "****"))
