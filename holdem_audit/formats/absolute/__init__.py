"""Absolute Poker and, as the Cereus network, UltimateBet. Both have closed."""

from holdem_audit.formats.base import Listing

LISTING = Listing("absolute", f"{__name__}.reader", ("Stage #",))
