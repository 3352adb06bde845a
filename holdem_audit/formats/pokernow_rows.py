"""The rows of a PokerNow CSV, oldest first, however a spreadsheet has saved them."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from holdem_audit.formats.base import MAX_LINE_CHARS, UnreadableFileError

STARTS, ENDS, STACKS = (
    "-- starting hand #",
    "-- ending hand #",
    ("Player stacks:", "Players stacks:"),
)
HEADER = re.compile(
    r'^\ufeff?(?=[\w" ,;\t|]{8,200}$)(?=(?:.*[,;\t|])?[ "]*at[ "]*(?:[,;\t|]|$))'
    r'(?:.*[,;\t|])?[ "]*entry[ "]*(?:[,;\t|]|$)',
    re.MULTILINE | re.IGNORECASE,
)
_SETTINGS = "Game Config Changes"
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")
_AS_EXPORTED = "; use the file as PokerNow exported it"


class Row(NamedTuple):
    """`order` is None where a spreadsheet has rounded it."""

    line: int
    entry: str
    at: str
    order: int | None


class Layout(NamedTuple):
    """What separates the cells, and which of them holds what."""

    delimiter: str = ","
    entry: int = 0
    at: int = 1
    order: int = 2


def logs_in(lines: dict[int, str]) -> Iterator[tuple[Layout, list[Row]]]:
    """The rows under each header, since logs may have been joined into one file."""
    numbers, texts = list(lines), list(lines.values())
    headers = [i for i, line in enumerate(texts) if "@" not in line and HEADER.match(line)]
    for start, end in pairwise([-1, *headers, len(texts)]):
        layout = _layout(texts[start]) if start >= 0 else Layout()
        rows = _rows(numbers[start + 1 : end], texts[start + 1 : end], layout)
        yield layout, _oldest_first(rows)


def cells_of(lines: list[str], layout: Layout) -> list[list[str]]:
    """Each line's cells. A stray quote must not swallow the rows below it."""
    lines = [
        line[:MAX_LINE_CHARS].lstrip(" \t\ufeff".replace(layout.delimiter, "")) for line in lines
    ]
    with suppress(csv.Error):
        if len(rows := list(csv.reader(lines, delimiter=layout.delimiter))) == len(lines):
            return rows
    return [next(csv.reader((line,), delimiter=layout.delimiter)) for line in lines]


def _layout(header: str) -> Layout:
    delimiter = max(",;\t|", key=header.count)
    names = [name.strip(' "\ufeff').lower() for name in header.split(delimiter)]
    places = (names.index(name) if name in names else len(names) for name in Layout._fields[1:])
    return Layout(delimiter, *places)


def _rows(numbers: list[int], lines: list[str], layout: Layout) -> list[Row]:
    rows = []
    width, pick = max(layout[1:]) + 1, itemgetter(*layout[1:])
    in_settings = False
    for number, line, cells in zip(numbers, lines, cells_of(lines, layout), strict=True):
        if len(cells) < width:
            cells += [""] * width
        entry, at, order = pick(cells)
        # The one entry that spans lines lists a setting on each.
        if in_settings and line.startswith(("* ", '"' + layout.delimiter)):
            continue
        if entry := entry.strip():
            exact = int(order) if order.strip().isdecimal() and len(order) < 20 else None
            rows.append(tuple.__new__(Row, (number, entry, at, exact)))
            in_settings = entry == _SETTINGS
    return rows


def _oldest_first(rows: list[Row]) -> list[Row]:
    if lost := next((row for row in rows if row.entry in ("#NAME?", "Err:501")), None):
        cause = "a spreadsheet took the lines that start and end each hand for formulas"
        raise UnreadableFileError(cause + _AS_EXPORTED, lost.line)
    marks = [row.entry for row in rows if row.entry.startswith((STARTS, ENDS))]
    times = [row.at for row in rows if _TIME.match(row.at)]
    later = sum(a < b for a, b in pairwise(times))
    earlier = sum(a > b for a, b in pairwise(times))
    if min(later, earlier) > max(2, (later + earlier) // 10) or _is_alphabetical(rows):
        cause = "the rows have been sorted by something other than time"
        raise UnreadableFileError(f"{cause}; sort them by the order column", rows[0].line)
    ascending = later > earlier if later != earlier else _starts_before_end(marks)
    if not ascending:
        rows.reverse()
    if all(row.order is not None for row in rows if row.at):
        # Sorting by time leaves the rows of one instant in any order.
        instants = groupby(rows, attrgetter("at"))
        return [row for _, group in instants for row in sorted(group, key=lambda r: r.order or 0)]
    for stacks, start in pairwise(rows):
        if start.entry.startswith(STARTS) and stacks.entry.startswith(STACKS):
            cause = "the rows were sorted by time, and the order column has lost its digits"
            raise UnreadableFileError(cause + _AS_EXPORTED, start.line)
    return rows


def _is_alphabetical(rows: list[Row]) -> bool:
    starts = [row.entry.startswith(STARTS) for row in rows]
    return sum(a and b for a, b in pairwise(starts)) > max(1, sum(starts) // 2)


def _starts_before_end(marks: list[str]) -> bool:
    numbers = [(mark.startswith(STARTS), mark.partition("#")[2].split()[:1]) for mark in marks]
    return any(a[0] and not b[0] and a[1] == b[1] for a, b in pairwise(numbers))
