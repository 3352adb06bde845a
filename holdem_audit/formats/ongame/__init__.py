"""The Ongame network (bwin, Betfair and others), which has closed."""

from holdem_audit.formats.base import Listing

LISTING = Listing("ongame", f"{__name__}.reader", ("***** History",))
