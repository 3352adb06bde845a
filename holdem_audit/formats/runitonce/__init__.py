"""Run It Once Poker, 2019 to 2021, whose format is a dialect of PokerStars'."""

from holdem_audit.formats.base import Listing

LISTING = Listing("pokerstars", f"{__name__}.reader", ("Run It Once",), suffix="runitonce")
