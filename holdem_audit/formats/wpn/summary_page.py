"""Read the page of WPN's cashier that lists a player's tournaments. It gives no places."""

import re
from collections.abc import Iterator

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.pages import SummaryPage, cells_in, rows_in, text_in
from holdem_audit.formats.summaries.values import read_moment, read_sum
from holdem_audit.model.tournament import Price

_HERO = re.compile(r"Player Details:([^<]+)", re.IGNORECASE)
# Each amount of money is followed by three in points and bonus money.
_NUMBER, _NAME, _BUY_IN, _FEE, _REBUYS, _ADD_ONS, _PRIZE, _START = 0, 2, 3, 7, 11, 15, 19, 24


def _cut(page: str) -> Iterator[tuple[int, int, str]]:
    hero = text_in(found[1]) if (found := _HERO.search(page)) else ""
    for row in rows_in(page):
        cells = cells_in(row[0])
        if len(cells) > _START and cells[_NUMBER].isdecimal():
            yield row.start(), row.end(), hero


def _fill(draft: SummaryDraft) -> None:
    cells, bulletin = cells_in(draft.record.text), draft.bulletin
    draft.tournament_id, bulletin.name = cells[_NUMBER], cells[_NAME]
    stake, fee, rebuys, add_ons = (
        read_sum(cells[at]).amount or 0 for at in (_BUY_IN, _FEE, _REBUYS, _ADD_ONS)
    )
    prize = read_sum(cells[_PRIZE])
    bulletin.buy_in = Price(stake + fee, fee, unit=prize.unit)
    bulletin.started_at = read_moment(cells[_START])
    draft.hero.player, draft.hero.prizes = draft.record.context or None, (prize,)
    draft.hero.rebuys = (Price(rebuys + add_ons, 0, unit=prize.unit),)
    draft.hero_finishes(None)


FORMAT = SummaryPage("wpn", _cut, _fill)
