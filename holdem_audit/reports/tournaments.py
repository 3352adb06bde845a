"""The results of tournaments as text, JSON and CSV."""

import csv
import io
import json
from itertools import groupby
from typing import Any, NamedTuple

from holdem_audit.analysis.tournament_totals import (
    FEWEST_FOR_INTERVAL,
    Line,
    Totals,
    TournamentTotals,
)
from holdem_audit.model.money import WHOLE, plain
from holdem_audit.reports.escaping import spreadsheet_text, visible
from holdem_audit.reports.outcome import counted
from holdem_audit.reports.text import aligned

_HEADINGS = ("Buy-in", "Entries", "Cost", "Prizes", "Net", "ROI", "95% interval", "ITM")


def tournaments_as_json(totals: TournamentTotals) -> str:
    every = totals.by_currency.values()
    entries = sum(each.entries for each in every)
    summary = {
        "entries": entries,
        "unknown_net": entries - sum(each.settled for each in every),
        "outside_period": totals.outside_period,
        "without_result": totals.without_result,
    }
    by_currency = [{"currency": k} | _figures(v) for k, v in totals.by_currency.items()]
    rows = [_record(totals, line) for line in totals.lines()]
    return json.dumps({"summary": summary, "rows": rows, "totals": by_currency}, indent=2) + "\n"


def tournaments_as_csv(totals: TournamentTotals) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*totals.by, "currency", "buy_in", *_figures(Totals())])
    for line in totals.lines():
        cells = _record(totals, line).values()
        writer.writerow(spreadsheet_text(each) if isinstance(each, str) else each for each in cells)
    return text.getvalue()


def tournaments_as_text(totals: TournamentTotals, top: int) -> str:
    """A table for each currency, with its `top` busiest lines unless that is 0."""
    said, labels = [], len(totals.by)
    for currency, own in groupby(totals.lines(), lambda line: line.currency):
        lines = list(own)
        busiest = sorted(range(len(lines)), key=lambda at: -lines[at].totals.entries)[: top or None]
        rows = [(*(name.title() for name in totals.by), *_HEADINGS)]
        rows += [(*_labels_of(lines[at]), *_cells_of(lines[at])) for at in sorted(busiest)]
        if len(lines) > 1:
            rows.append((*[""] * labels, "All", *_cells(totals.by_currency[currency], currency)))
        said.append(f"In {visible(_unit_name(currency))}{', for the hero' * totals.heroes_only}")
        said += aligned(rows, right=set(range(labels, len(rows[0]))))
        if more := len(lines) - len(busiest):
            said.append(f"... and {more:,} more with fewer entries; --top 0 shows all")
        said.append("")
    return "\n".join([*said, *_remarks_on(totals), ""])


class Section(NamedTuple):
    """For the HTML report. Each line is a currency and the cells under the headings."""

    heroes_only: bool
    headings: tuple[str, ...]
    lines: list[tuple[str, tuple[str, ...]]]
    remarks: list[str]


def section_of(totals: TournamentTotals) -> Section:
    lines = []
    for currency, own in groupby(totals.lines(), lambda line: line.currency):
        rows = [_cells_of(line) for line in own]
        if len(rows) > 1:
            rows.append(("All", *_cells(totals.by_currency[currency], currency)))
        lines += [(_unit_name(currency), cells) for cells in rows]
    return Section(totals.heroes_only, _HEADINGS, lines, _remarks_on(totals))


def _unit_name(currency: str | None) -> str:
    return currency or "play money, or no known currency"


def _labels_of(line: Line) -> list[str]:
    return [label or "unknown" for label in line.group]


def _cells_of(line: Line) -> tuple[str, ...]:
    """Under _HEADINGS."""
    buy_in = "unknown" if line.buy_in is None else plain(line.buy_in, cents=bool(line.currency))
    return buy_in, *_cells(line.totals, line.currency)


def _remarks_on(totals: TournamentTotals) -> list[str]:
    said = [
        "Prizes include bounties, and tickets at their face value. ITM is the share with a prize.",
        f"The interval needs {FEWEST_FOR_INTERVAL} tournaments, one player in each, and is too "
        "narrow in large fields.",
    ]
    if unknown := sum(each.entries - each.settled for each in totals.by_currency.values()):
        results = counted(unknown, "result")
        said.append(f"The money leaves out {results} with an unknown cost, prize or bounty.")
    if totals.without_result:
        played = counted(totals.without_result, "tournament")
        said.append(f"Left out, with hands of the hero but no summary or finish: {played}.")
    if totals.outside_period:
        said.append(f"Outside the period, or without a date: {totals.outside_period:,}.")
    return said


def _cells(totals: Totals, currency: str | None) -> tuple[str, ...]:
    def percent(value: float | None) -> str:
        return "-" if value is None else f"{value:.1f}%"

    amounts = (totals.cost, totals.cost + totals.net, totals.net)
    return (
        f"{totals.entries:,}",
        *(plain(each, cents=bool(currency)) if totals.settled else "-" for each in amounts),
        percent(totals.roi),
        " to ".join(map(percent, totals.interval)) if totals.interval else "-",
        percent(totals.in_the_money),
    )


def _record(totals: TournamentTotals, line: Line) -> dict[str, Any]:
    buy_in = None if line.buy_in is None else line.buy_in / WHOLE
    group = dict(zip(totals.by, line.group, strict=True))
    return group | {"currency": line.currency, "buy_in": buy_in} | _figures(line.totals)


def _figures(totals: Totals) -> dict[str, Any]:
    low, high = totals.interval or (None, None)
    amounts = {"cost": totals.cost, "prizes": totals.cost + totals.net, "net": totals.net}
    rates = {"roi": totals.roi, "roi_low": low, "roi_high": high, "itm": totals.in_the_money}
    return {
        "entries": totals.entries,
        **{name: each / WHOLE if totals.settled else None for name, each in amounts.items()},
        **{name: None if each is None else round(each, 2) for name, each in rates.items()},
        "unknown_net": totals.entries - totals.settled,
    }
