"""Read the page on which PokerStars lists all of a player's tournaments, a row for each."""

import re
from collections.abc import Iterator

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.pages import SummaryPage, cells_in, rows_in, text_in
from holdem_audit.formats.summaries.values import read_count, read_moment, read_price, read_sum
from holdem_audit.model.tournament import Price, Sum

_HERO = re.compile(r"Tournaments played by '(.+)':?</h2>|TOURNEYS: &lt;(.+)&gt;</title>")


def _cut(page: str) -> Iterator[tuple[int, int, str]]:
    """A row needs the player's name and the headings above it, which vary."""
    found = _HERO.search(page)
    hero, headings = text_in(found[1] or found[2]) if found else "", []
    for row in rows_in(page):
        if "<th" in row[0]:
            headings = cells_in(row[0])
        elif 'id="row_' in row[0]:
            yield row.start(), row.end(), "\t".join([hero, *headings])


def _fill(draft: SummaryDraft) -> None:
    hero, *headings = draft.record.context.split("\t")
    cells = cells_in(draft.record.text)
    if len(cells) != len(headings) or not draft.record.text.endswith("</tr>"):
        raise ValueError("the row does not have a cell for each heading")
    row, bulletin = dict(zip(headings, cells, strict=True)), draft.bulletin
    currency = row.get("Currency") or None

    def sums(heading: str) -> tuple[Sum, ...]:
        written = map(read_sum, row.get(heading, "0").replace("Freeroll", "0").split("+"))
        return tuple(Sum(each.amount, each.unit or currency) for each in written if each.amount)

    def total(heading: str) -> int:
        return sum(each.amount or 0 for each in sums(heading))

    draft.tournament_id, bulletin.name = row.get("Tourney"), row.get("Name") or row.get("Game")
    bulletin.started_at = read_moment(row.get("Date/Time", ""))
    bulletin.entrants = read_count(row.get("Entries", ""))
    units = {each.unit for each in sums("Buy-In") + sums("Rake")} or {currency}
    paid = total("Buy-In") + total("Rake") if len(units) == 1 else None
    bulletin.buy_in = Price(paid, total("Rake"), unit=min(units, key=str))
    rebuys = read_price(row.get("ReBuys AddOns", row.get("ReBuys", "0")))
    draft.hero.player, draft.hero.bounties = hero or None, sums("Bounty Awarded")
    draft.hero.rebuys = (Price(rebuys.total, 0, unit=rebuys.unit or currency),)
    ticket = (draft.ticket,) if row.get("Qualified") else ()
    draft.hero.prizes = sums("Prize") + ticket
    draft.hero_finishes(read_count(row.get("Place", "")))


FORMAT = SummaryPage("pokerstars", _cut, _fill)
