"""Open Hand History: a JSON object for each hand, one after another."""

from holdem_audit.formats.base import Listing

LISTING = Listing("ohh", f"{__name__}.reader", ("game_type", '"ohh"'), is_container=True)
