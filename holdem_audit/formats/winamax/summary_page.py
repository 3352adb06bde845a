"""Read a tournament's page of results, saved from Winamax's web site."""

import re
from collections.abc import Iterator

from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.pages import SummaryPage, cells_in, rows_in, text_in
from holdem_audit.formats.summaries.values import read_count, read_price, read_prize, read_prizes
from holdem_audit.model.tournament import Price, Standing
from holdem_audit.parsing.values import read_time

_START = re.compile(r"but du tournoi : (\d\d)-(\d\d)-(\d{4}) (\d\d):(\d\d)")


def _cut(page: str) -> Iterator[tuple[int, int, str]]:
    yield 0, len(page), ""


def _fill(draft: SummaryDraft) -> None:
    page, bulletin = draft.record.text, draft.bulletin

    def after(label: str) -> str:
        found = re.search(f"{label}([^<]*)", page)
        return text_in(found[1]) if found else ""

    draft.tournament_id = re.findall(r"tournament\.php\?ID=(\d+)", page)[0]
    bulletin.name, bulletin.buy_in = after("<h1>") or None, read_price(after(">Buy-in :"))
    if "Inscription avec ticket" in page and not bulletin.buy_in.total:
        bulletin.buy_in = Price(None, unit=bulletin.buy_in.unit)
    bulletin.entrants = read_count(after("joueurs inscrits :"))
    bulletin.prize_pool = read_prize(after("Prizepool :"))
    if start := _START.search(page):
        day, month, year, hour, minute = map(int, start.groups())
        bulletin.started_at = read_time([year, month, day, hour, minute], "CET")
    draft.is_in_progress = not after("class='status'>").startswith("Termin")
    line, counted = draft.record.line, 0
    for row in rows_in(page):
        line, counted = line + page.count("\n", counted, row.start()), row.start()
        cells = cells_in(row[0])
        if len(cells) == 3 and cells[0].isdecimal() and row[0].endswith("</tr>"):
            prizes = read_prizes(cells[2])
            draft.standings.append(Standing(line, cells[1], read_count(cells[0]), prizes))


FORMAT = SummaryPage("winamax", _cut, _fill)
