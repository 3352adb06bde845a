"""GGPoker and its skins: cash, Rush & Cash and tournaments."""

from holdem_audit.formats.base import Listing

LISTING = Listing("ggpoker", f"{__name__}.reader", ("Poker Hand",))
