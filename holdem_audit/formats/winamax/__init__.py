"""Winamax: cash games, its fast-fold pools and tournaments."""

from holdem_audit.formats.base import Listing

LISTING = Listing("winamax", f"{__name__}.reader", ("Winamax",))
