"""Full Tilt Poker, until it became a skin of PokerStars in 2016."""

from holdem_audit.formats.base import Listing

LISTING = Listing("fulltilt", f"{__name__}.reader", ("Full Tilt", "FullTilt"))
