"""Ignition, Bovada and Bodog: cash, Zone Poker and tournaments."""

from holdem_audit.formats.base import Listing

LISTING = Listing("ignition", f"{__name__}.reader", ("Ignition", "Bovada", "Bodog"))
