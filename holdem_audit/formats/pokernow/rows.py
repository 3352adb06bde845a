"""The rows of a PokerNow CSV, oldest first, however a spreadsheet has saved them."""

import csv
import re
from collections.abc import Iterator
from typing import Final, NamedTuple, final

from mypy_extensions import i64

from holdem_audit.formats.base import MAX_LINE_CHARS, UnreadableFileError

STARTS: Final = "-- starting hand #"
ENDS: Final = "-- ending hand #"
STACKS: Final = ("Player stacks:", "Players stacks:")
NO_ORDER: Final = -1
HEADER: Final = re.compile(
    r'^\ufeff?(?=[\w" ,;\t|]{8,200}$)(?=(?:.*[,;\t|])?[ "]*at[ "]*(?:[,;\t|]|$))'
    r'(?:.*[,;\t|])?[ "]*entry[ "]*(?:[,;\t|]|$)',
    re.MULTILINE | re.IGNORECASE,
)
_LINES_AT_ONCE: Final = 500
_SETTINGS: Final = "Game Config Changes"
_TIME: Final = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d")
_AS_EXPORTED: Final = "; use the file as PokerNow exported it"


@final
class Row:
    """There is no `order` where a spreadsheet has rounded it."""

    def __init__(self, line: i64, entry: str, at: str, order: i64) -> None:
        self.line, self.entry, self.at, self.order = line, entry, at, order
        self.starts_hand, self.ends_hand = entry.startswith(STARTS), entry.startswith(ENDS)
        self.lists_stacks = entry.startswith(STACKS)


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
    start = -1
    for end in [*headers, len(texts)]:
        layout = _layout(texts[start]) if start >= 0 else Layout()
        yield layout, _oldest_first(_rows(numbers[start + 1 : end], texts[start + 1 : end], layout))
        start = end


def cells_of(lines: list[str], layout: Layout) -> list[list[str]]:
    """Each line's cells. A stray quote must not swallow the rows below it."""
    delimiter = layout.delimiter
    indent = " \t\ufeff".replace(delimiter, "")
    lines = [line[:MAX_LINE_CHARS].lstrip(indent) for line in lines]
    try:
        rows = list(csv.reader(lines, delimiter=delimiter))
    except csv.Error:
        rows = []
    if len(rows) == len(lines):
        return rows
    return [next(csv.reader((line,), delimiter=delimiter)) for line in lines]


def _layout(header: str) -> Layout:
    delimiter = max(",;\t|", key=header.count)
    names = [name.strip(' "\ufeff').lower() for name in header.split(delimiter)]
    places = (names.index(name) if name in names else len(names) for name in Layout._fields[1:])
    return Layout(delimiter, *places)


def _rows(numbers: list[int], lines: list[str], layout: Layout) -> list[Row]:
    rows: list[Row] = []
    delimiter, entry_cell, at_cell, order_cell = layout
    in_settings = False
    for first in range(0, len(lines), _LINES_AT_ONCE):
        for index, cells in enumerate(cells_of(lines[first : first + _LINES_AT_ONCE], layout)):
            # The one entry that spans lines lists a setting on each.
            if in_settings and lines[first + index].startswith(("* ", f'"{delimiter}')):
                continue
            if entry := cell(cells, entry_cell).strip():
                order = cell(cells, order_cell).strip()
                exact = int(order) if order.isdecimal() and len(order) < 19 else NO_ORDER
                rows.append(Row(numbers[first + index], entry, cell(cells, at_cell), exact))
                in_settings = entry == _SETTINGS
    return rows


def cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _oldest_first(rows: list[Row]) -> list[Row]:
    for row in rows:
        if row.entry in ("#NAME?", "Err:501"):
            cause = "a spreadsheet took the lines that start and end each hand for formulas"
            raise UnreadableFileError(cause + _AS_EXPORTED, row.line)
    later, earlier = _steps_in_time(rows)
    if min(later, earlier) > max(2, (later + earlier) // 10) or _is_alphabetical(rows):
        cause = "the rows have been sorted by something other than time"
        raise UnreadableFileError(f"{cause}; sort them by the order column", rows[0].line)
    ascending = later > earlier if later != earlier else _starts_before_end(rows)
    if not ascending:
        rows.reverse()
    if all(row.order != NO_ORDER or not row.at for row in rows):
        _sort_each_instant(rows)
        return rows
    for index in range(1, len(rows)):
        if rows[index].starts_hand and rows[index - 1].lists_stacks:
            cause = "the rows were sorted by time, and the order column has lost its digits"
            raise UnreadableFileError(cause + _AS_EXPORTED, rows[index].line)
    return rows


def _steps_in_time(rows: list[Row]) -> tuple[int, int]:
    """How often the next row's time is later, and how often earlier."""
    later = earlier = 0
    last = ""
    for row in rows:
        if row.at != last and _TIME.match(row.at):
            if last and row.at > last:
                later += 1
            elif last:
                earlier += 1
            last = row.at
    return later, earlier


def _sort_each_instant(rows: list[Row]) -> None:
    """Sorting by time leaves the rows of one instant in any order."""
    start, is_sorted = 0, True
    for end in range(1, len(rows) + 1):
        if end < len(rows) and rows[end].at == rows[start].at:
            is_sorted = is_sorted and rows[end - 1].order <= rows[end].order
            continue
        if not is_sorted:
            rows[start:end] = sorted(rows[start:end], key=lambda row: row.order)
        start, is_sorted = end, True


def _is_alphabetical(rows: list[Row]) -> bool:
    starts = [index for index in range(len(rows)) if rows[index].starts_hand]
    together = [index for index in starts if index and rows[index - 1].starts_hand]
    return len(together) > max(1, len(starts) // 2)


def _starts_before_end(rows: list[Row]) -> bool:
    marks = [row for row in rows if row.starts_hand or row.ends_hand]
    numbers = [mark.entry.partition("#")[2].split()[:1] for mark in marks]
    return any(
        marks[i - 1].starts_hand and marks[i].ends_hand and numbers[i - 1] == numbers[i]
        for i in range(1, len(marks))
    )
