"""The rows of a PokerNow CSV, oldest first, however a spreadsheet has saved them."""

import csv
import re
from collections.abc import Iterator
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from holdem_audit.formats.base import MAX_LINE_CHARS, UnreadableFileError
from holdem_audit.formats.pokernow.context import Layout

STARTS: Final = "-- starting hand #"
ENDS: Final = "-- ending hand #"
STACKS: Final = ("Player stacks:", "Players stacks:")
NO_ORDER: Final = -1
HEADER: Final = re.compile(
    r'^\ufeff?(?=[\w" ,;\t|]{8,200}$)(?=(?:.*[,;\t|])?[ "]*at[ "]*(?:[,;\t|]|$))'
    r'(?:.*[,;\t|])?[ "]*entry[ "]*(?:[,;\t|]|$)',
    re.MULTILINE | re.IGNORECASE,
)
_DASH: Final = 45
_MAX_ORDER_DIGITS: Final = 18
# #NAME?, #¿NOMBRE?, #VALUE!, Err:501, Fehler:509 and their like in every language.
_ERROR_VALUE: Final = re.compile(r'#[^\s\d"]+(?: [?!])?|#[^\s"]+/0!|[^\s\d":]+: ?5\d\d')
_MAX_ERROR_CHARS: Final = 20
_LINES_AT_ONCE: Final = 500
_SETTINGS: Final = "Game Config Changes"
_BETWEEN_SEATS: Final = re.compile(r' \| (?<=\d\) \| )(?=#\d+ "|")')
_AS_EXPORTED: Final = "; use the file as PokerNow exported it"


@final
@mypyc_attr(acyclic=True)
class Row:
    """There is no `order` where a spreadsheet has rounded it."""

    def __init__(self, line: i64, entry: str, at: str, order: i64) -> None:
        self.line, self.entry, self.at, self.order = line, entry, at, order
        self.starts_hand, self.ends_hand = entry.startswith(STARTS), entry.startswith(ENDS)
        self.lists_stacks = entry.startswith(STACKS)


def logs_in(lines: dict[int, str]) -> Iterator[tuple[Layout, list[Row]]]:
    """The rows under each header, since logs may have been joined into one file."""
    numbers, texts = list(lines), list(lines.values())
    headers = [i for i, line in enumerate(texts) if _is_header(line)]
    start = -1
    for end in [*headers, len(texts)]:
        layout = _layout(texts[start]) if start >= 0 else Layout()
        yield layout, _oldest_first(_rows(numbers[start + 1 : end], texts[start + 1 : end], layout))
        start = end


def _is_header(line: str) -> bool:
    """Any other row has a time, with its colons."""
    return ":" not in line and HEADER.match(line) is not None


def _layout(header: str) -> Layout:
    delimiter = max(",;\t|", key=header.count)
    names = [name.strip(' "\ufeff').lower() for name in header.split(delimiter)]
    places = (names.index(name) if name in names else len(names) for name in Layout._fields[1:])
    return Layout(delimiter, *places)


def cells_of(lines: list[str], delimiter: str) -> list[list[str]]:
    """Each line's cells. A stray quote must not swallow the rows below it."""
    indent = " \t\ufeff".replace(delimiter, "")
    lines = [line[:MAX_LINE_CHARS].lstrip(indent) for line in lines]
    try:
        rows = list(csv.reader(lines, delimiter=delimiter))
    except csv.Error:
        rows = []
    if len(rows) == len(lines):
        return rows
    return [next(csv.reader((line,), delimiter=delimiter)) for line in lines]


def _rows(numbers: list[int], lines: list[str], layout: Layout) -> list[Row]:
    rows: list[Row] = []
    delimiter, entry_cell, at_cell, order_cell = layout
    in_settings = False
    for first in range(0, len(lines), _LINES_AT_ONCE):
        for index, cells in enumerate(cells_of(lines[first : first + _LINES_AT_ONCE], delimiter)):
            # The one entry that spans lines lists a setting on each.
            if in_settings and lines[first + index].startswith(("* ", f'"{delimiter}')):
                continue
            if entry := entry_in(cells, entry_cell):
                order = _order(_cell(cells, order_cell))
                rows.append(Row(numbers[first + index], entry, _cell(cells, at_cell), order))
                in_settings = entry == _SETTINGS
    return rows


def _cell(cells: list[str], column: i64) -> str:
    return cells[column] if column < len(cells) else ""


def entry_in(cells: list[str], column: i64) -> str:
    """A spreadsheet may keep a row that starts with dashes as a formula, or mark it as text."""
    entry = _cell(cells, column).strip()
    is_marked = len(entry) > 2 and ord(entry[1]) == _DASH and entry.startswith(("=--", "'--"))
    return entry[1:] if is_marked else entry


def _order(cell: str) -> i64:
    digits = cell.strip()
    return int(digits) if len(digits) <= _MAX_ORDER_DIGITS and digits.isdecimal() else NO_ORDER


def _oldest_first(rows: list[Row]) -> list[Row]:
    for row in rows:
        if len(row.entry) < _MAX_ERROR_CHARS and row.at and _ERROR_VALUE.fullmatch(row.entry):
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
        if row.at != last and _is_time(row.at):
            if last and row.at > last:
                later += 1
            elif last:
                earlier += 1
            last = row.at
    return later, earlier


def _is_time(text: str) -> bool:
    """Whether it starts like 2025-05-17T18:30:09, and so sorts as it should."""
    return len(text) > 18 and text[4] == "-" and text[16] == ":"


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


def seats_in(stacks: str) -> list[str]:
    """The parts of the row of stacks. Before mid-2020 they were in order, without numbers."""
    seats: list[str] = []
    for number, part in enumerate(_BETWEEN_SEATS.split(stacks.partition(":")[2].strip()), 1):
        seats.append(part if part.startswith("#") else f"#{number} {part}")
    return seats


def name_in(seat: str) -> str:
    return seat[seat.find('"') + 1 : seat.rfind('"')]
