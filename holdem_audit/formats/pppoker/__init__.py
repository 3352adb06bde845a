"""PPPoker, and the apps whose hands are written like its own: Suprema and MPL."""

from holdem_audit.formats.base import Listing

LISTING = Listing("pppoker", f"{__name__}.reader", ("PPPoker", "SupremaPoker", "MPLPoker"))
