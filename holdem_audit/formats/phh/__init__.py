"""PHH, a hand in TOML, and PHHS, a TOML table for each of many hands."""

from holdem_audit.formats.base import Listing

LISTING = Listing(
    "phh", f"{__name__}.reader", ("starting_stacks", "blinds_or_straddles"), is_container=True
)
