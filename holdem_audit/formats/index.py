"""Where each format is, and what gives it away, so that a run imports only those it needs."""

import importlib
from functools import cache
from typing import NamedTuple

from holdem_audit.formats.base import Format


class Listing(NamedTuple):
    """`signs` only rule a format out; whether a text is in it is for the format to say."""

    module: str
    signs: tuple[str, ...]


_BANNER = ("Game #", "#Game No", "*****")

# A hand's opening starts with one of the signs.
TEXT_FORMATS = {
    "coinpoker": Listing("coinpoker", ("CoinPoker",)),
    "fulltilt": Listing("fulltilt", ("Full Tilt", "FullTilt")),
    "ggpoker": Listing("ggpoker", ("Poker Hand",)),
    "ignition": Listing("ignition", ("Ignition", "Bovada", "Bodog")),
    "888": Listing("pacific", ("#Game No", "****")),
    "partypoker": Listing("partypoker", _BANNER),
    "partypoker-export": Listing("partypoker_export", _BANNER),
    "pokerstars": Listing(
        "pokerstars",
        ("PokerStars", "Full Tilt", "Betfair", "Sisal", "PokerBros", "PokerMaster", "Run It Once"),
    ),
    "pokerstars-es": Listing("pokerstars", ("Mano n",)),
    "winamax": Listing("winamax", ("Winamax",)),
    "wpn": Listing("wpn", ("Game Hand #", "Hand #")),
    "wpn-old": Listing("wpn_old", ("Game started",)),
}
# The start of a file holds one of the signs.
CONTAINERS = {
    "acpc": Listing("acpc", ("STATE:", "GAMEDEF")),
    "ipoker": Listing("ipoker", ("code",)),
    "ohh": Listing("ohh", ('"ohh"',)),
    "phh": Listing("phh", ("starting_stacks", "blinds_or_straddles")),
    "pokernow": Listing("pokernow", ("ntry", "ENTRY", "ing hand #")),
}


@cache
def format_named(name: str) -> Format:
    listing = TEXT_FORMATS.get(name) or CONTAINERS[name]
    module = importlib.import_module(f"holdem_audit.formats.{listing.module}")
    found: Format = next(each for each in module.FORMATS if each.name == name)
    return found


def all_formats() -> dict[str, Format]:
    return {name: format_named(name) for name in TEXT_FORMATS | CONTAINERS}


def families() -> list[str]:
    return sorted({each.family for each in all_formats().values()})
