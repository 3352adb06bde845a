"""Statistics and fairness tests as text, JSON and CSV."""

import csv
import io
import json
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from holdem_audit.analysis.fairness.report import FairnessReport
from holdem_audit.analysis.fairness.result import FairnessResult
from holdem_audit.analysis.summary import FEWEST_FOR_INTERVAL, Row
from holdem_audit.model.money import CENT, WHOLE, Money
from holdem_audit.reports.assurance import assurance_json, assurance_lines
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.text import aligned

_HEADINGS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3Bet",
    "fold_to_three_bet": "F3Bet",
    "steal": "Steal",
    "cbet": "CBet",
    "saw_flop": "Flop",
    "went_to_showdown": "WTSD",
    "won_at_showdown": "W$SD",
}
_TEST_FIELDS = ("name", "sample", "unit", "p_value", "adjusted_p_value", "suspicious", "sentence")
_SUMMARY = ("hands", "illegal", "repeated", "without_outcome")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_PROSE_WIDTH = 100


@dataclass(slots=True)
class Counts:
    """`hands` were counted, the `illegal` ones among them; the others were left out."""

    hands: int = 0
    illegal: int = 0
    repeated: int = 0
    without_outcome: int = 0
    # The total underpaid in each unit, and the hands of each kind that were not verified.
    owed: Counter[str] = field(default_factory=Counter)
    unverified: Counter[str] = field(default_factory=Counter)


def as_json(counts: Counts, rows: list[Row], fairness: FairnessReport | None) -> Iterator[str]:
    summary = {name: getattr(counts, name) for name in _SUMMARY}
    head = {"summary": summary, **assurance_json(counts.owed, counts.unverified)}
    yield "{" + "".join(f'\n  "{key}": {json.dumps(value)},' for key, value in head.items())
    yield '\n  "rows": ['
    for index, row in enumerate(rows):
        yield f"{',' if index else ''}\n    {json.dumps(_record(row))}"
    yield "\n  ]"
    if fairness:
        report = fairness._asdict() | {"tests": [test._asdict() for test in fairness.tests]}
        yield f',\n  "fairness": {json.dumps(report)}'
    yield "\n}\n"


def as_csv(rows: list[Row], fairness: FairnessReport | None) -> Iterator[str]:
    """One table: the fairness tests if there are any, and otherwise the rows."""
    if fairness:
        records = ({name: getattr(test, name) for name in _TEST_FIELDS} for test in fairness.tests)
    else:
        records = (_record(row) for row in rows)
    for index, record in enumerate(records):
        line = io.StringIO()
        writer = csv.writer(line, lineterminator="\n")
        if not index:
            writer.writerow(record)
        writer.writerow(map(_inert, record.values()))
        yield line.getvalue()


def as_text(
    counts: Counts, rows: list[Row], fairness: FairnessReport | None, top: int, heroes_only: bool
) -> Iterator[str]:
    """A table for each unit, with at most `top` rows unless that is 0."""
    by_unit: dict[str, list[Row]] = {}
    for row in rows:
        by_unit.setdefault(row.unit, []).append(row)
    for unit, group in by_unit.items():
        yield f"In {visible(unit)}{', for the hero' if heroes_only else ''}\n"
        shown = _busiest(group, top)
        yield from (f"{line}\n" for line in _columns(_cells(shown), left=len(shown[0].group)))
        if len(shown) < len(group):
            yield f"... and {len(group) - len(shown):,} more with fewer hands; --top 0 shows all\n"
        yield "\n"
    yield _prose(_account(counts))
    yield from map(_prose, assurance_lines(counts.owed, counts.unverified))
    if rows:
        yield _prose(
            "Rates are percentages of the opportunities. The interval needs "
            f"{FEWEST_FOR_INTERVAL} hands of one player each."
        )
    if fairness:
        yield from _fairness(fairness)


def _busiest(rows: list[Row], top: int) -> list[Row]:
    ranked = sorted(range(len(rows)), key=lambda index: -rows[index].hands)
    return [rows[index] for index in sorted(ranked[: top or None])]


def _record(row: Row) -> dict[str, Any]:
    low, high = row.interval or (None, None)
    record: dict[str, Any] = row.group | {
        "unit": row.unit,
        "hands": row.hands,
        "net": _number(row.net),
        "bb_per_100": _rounded(row.bb_per_100),
        "bb_per_100_low": _rounded(low),
        "bb_per_100_high": _rounded(high),
        "rake": _number(row.rake),
        "all_in_expected_net": _number(row.expected_net),
        "all_in_expected_bb_per_100": _rounded(row.expected_bb_per_100),
    }
    for habit, (times, chances) in row.habits.items():
        record[habit] = _rounded(100 * times / chances) if chances else None
        record[f"{habit}_opportunities"] = chances
    return record


def _number(amount: Money | None) -> float | None:
    return None if amount is None else int(amount) / int(WHOLE)


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _inert(value: Any) -> Any:
    """Keep a spreadsheet from running a screen name as a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.startswith(_STARTS_A_FORMULA) + visible(value)


def _cells(rows: list[Row]) -> list[list[str]]:
    digits = 2 * any(row.net % WHOLE or (row.rake or 0) >= CENT for row in rows)

    def money(amount: Money | None) -> str:
        return "-" if amount is None else f"{int(amount) / int(WHOLE):z,.{digits}f}"

    def rate(value: float | None) -> str:
        return "-" if value is None else f"{value:z,.1f}"

    expects = any(row.expected_net is not None for row in rows)
    headings = [*map(str.capitalize, rows[0].group), "Hands", "Net", "bb/100", "95% interval"]
    headings += ["Expected", "Exp/100"] if expects else []
    table = [[*headings, "Rake", *_HEADINGS.values()]]
    for row in rows:
        cells = [label or "-" for label in row.group.values()]
        cells += [f"{row.hands:,}", money(row.net), rate(row.bb_per_100)]
        cells.append(" to ".join(map(rate, row.interval)) if row.interval else "-")
        cells += [money(row.expected_net), rate(row.expected_bb_per_100)] if expects else []
        cells.append(money(row.rake))
        habits = map(row.habits.__getitem__, _HEADINGS)
        table.append(cells + [rate(100 * done / of if of else None) for done, of in habits])
    return table


def _columns(table: Sequence[Sequence[str]], left: int) -> list[str]:
    """The first `left` columns are text, and the rest are numbers."""
    return aligned(table, right=set(range(left, len(table[0]))))


def _account(counts: Counts) -> str:
    text = f"Hands counted: {counts.hands:,}."
    if counts.illegal:
        text += f" Illegal, and counted as the log paid them: {counts.illegal:,}."
    if counts.repeated:
        text += f" Repeats left out: {counts.repeated:,}."
    if counts.without_outcome:
        text += f" Left out as incomplete, unreadable or unsupported: {counts.without_outcome:,}."
    return text


def _fairness(report: FairnessReport) -> Iterator[str]:
    yield f"\nIs the deal fair?\n{_prose(report.conclusion)}\n"
    table = [["Test", "Sample", "p", "Adjusted p"], *map(_test_cells, report.tests)]
    notes = ["", *(f"  {'! ' * test.suspicious}{test.sentence}" for test in report.tests)]
    for line, note in zip(_columns(table, left=1), notes, strict=True):
        yield f"{line}{note}\n"
    yield "\n"
    for caveat in report.caveats:
        yield _prose(f"- {caveat}", indent="  ")


def _test_cells(test: FairnessResult) -> list[str]:
    values = (test.p_value, test.adjusted_p_value)
    shown = ["-" if p is None else f"{p:.3f}" if p >= 0.001 else f"{p:.0e}" for p in values]
    unit = test.unit.removesuffix("s") if test.sample == 1 else test.unit
    return [test.name, f"{test.sample:,} {unit}", *shown]


def _prose(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _PROSE_WIDTH, subsequent_indent=indent) + "\n"
