"""KingsClub, a private room of mixed games."""

from holdem_audit.formats.base import Listing

LISTING = Listing("kingsclub", f"{__name__}.reader", ("#",))
