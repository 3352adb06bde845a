"""BetOnline and the other skins of its network."""

from holdem_audit.formats.base import Listing

LISTING = Listing("betonline", f"{__name__}.reader", ("BetOnline",))
OLD = LISTING.variant(
    "old",
    f"{__name__}.old",
    ("BetOnline", "PayNoRake", "ActionPoker", "Gear Poker", "SportsBetting", "Tiger Gaming"),
)
