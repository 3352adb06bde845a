"""Read GGPoker's summary of the hero's entries in a tournament."""

from msgspec.structs import replace

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.lines import Said, SummaryInLines, hero_finishes
from holdem_audit.formats.summaries.values import read_count, read_price, read_prizes


def _buy_in(draft: SummaryDraft, said: Said) -> None:
    """The fee comes second, before any bounty."""
    parts = said["buy_in"].split("+")
    price = read_price("+".join(parts[:1] + parts[2:] + parts[1:2]))
    # What the hero's bounties paid is part of the prize, so none is left unknown.
    draft.bulletin.buy_in, draft.bulletin.buy_in_line = replace(price, bounty=0), draft.line


def _result(draft: SummaryDraft, said: Said) -> None:
    """A flight pays in chips for the next day, and none to those who are out."""
    hero_finishes(draft, said)
    draft.hero.prizes = () if said["prize"] == "0 chips" else read_prizes(said["prize"])
    draft.hero.bounties = ()


def _re_entries(draft: SummaryDraft, said: Said) -> None:
    draft.hero.entry = 1 + (read_count(said["count"]) or 0)


def _advances(draft: SummaryDraft, _: Said) -> None:
    draft.hero.line, draft.hero.is_out = draft.line, False


FORMAT = SummaryInLines(
    "ggpoker",
    names=(r"\d+[a-z]{2} : ([^,]+),",),
    builders={
        "entry_price": _buy_in,
        "result": _result,
        "re_entries": _re_entries,
        "advances": _advances,
    },
    finish=lambda draft: None,
)
