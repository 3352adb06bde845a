"""Every kind of summary. A run imports only those that its files hold."""

import importlib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Protocol

from holdem_audit.formats.base import Record
from holdem_audit.model.tournament import Bulletin


class ReadSummary(NamedTuple):
    site: str
    tournament_id: str | None
    bulletin: Bulletin


class SummaryFormat(Protocol):
    def read(self, record: Record) -> ReadSummary:
        """Bad input becomes one of the bulletin's problems."""


class PageFormat(SummaryFormat, Protocol):
    def split(self, name: str, file: str, text: str) -> Iterator[Record]:
        """A record for each tournament, in the format called `name`."""


class SummaryListing(NamedTuple):
    """A summary in lines starts with a match of `sign`. The start of a page, which takes up a whole
    file of HTML or JSON, holds one. `module`, under `formats`, defines FORMAT.
    """

    family: str
    module: str
    sign: str


# The names are stored in datasets.
IN_LINES = {
    "pokerstars-summary": SummaryListing(
        "pokerstars",
        "pokerstars.summary",
        r"(?:PokerStars|Full Tilt|Betfair|Sisal|Run It Once Poker)(?:\.[a-z]{2,3})?"
        r"(?: Zoom| Home Game)? Tournament #\d",
    ),
    "winamax-summary": SummaryListing(
        "winamax", "winamax.summary", r"Winamax Poker - Tournament summary"
    ),
    "888-summary": SummaryListing(
        "888", "pacific.summary", r"\*{5} (?:[\w.]+ ){0,2}Tournament Summary \*{5}"
    ),
    "fulltilt-summary": SummaryListing(
        "fulltilt", "fulltilt.summary", r"Full ?Tilt ?Poker(?:\.[a-z]{2,3})? Tournament Summary"
    ),
    "ggpoker-summary": SummaryListing("ggpoker", "ggpoker.summary", r"Tournament #\d+, .+, "),
}
PAGES = {
    "pokerstars-history": SummaryListing(
        "pokerstars", "pokerstars.summary_page", r"<title>TOURNEYS:|Tournaments played by '"
    ),
    "winamax-page": SummaryListing(
        "winamax", "winamax.summary_page", r"winamax\.\w+/poker/tournament\.php\?ID=\d"
    ),
    "wpn-summary": SummaryListing("wpn", "wpn.summary", r'"tournament_finishes_and_winnings"'),
    "wpn-history": SummaryListing("wpn", "wpn.summary_page", r'<link id="ctl00_CalendarTheme"'),
}
SUMMARIES = IN_LINES | PAGES


@cache
def summary_format(name: str) -> SummaryFormat:
    module = importlib.import_module(f"holdem_audit.formats.{SUMMARIES[name].module}")
    found: SummaryFormat = module.FORMAT
    return found
