"""CoinPoker: cash games and tournaments, in the export of 2026 and the layout before it."""

from holdem_audit.formats.base import Listing

LISTING = Listing("coinpoker", f"{__name__}.reader", ("CoinPoker",))
