"""Summaries that a room gives as a web page."""

import html
import re
from collections.abc import Callable, Iterator

from holdem_audit.formats.base import Record
from holdem_audit.formats.summaries.draft import SummaryDraft
from holdem_audit.formats.summaries.listings import ReadSummary

# The rooms leave tags unclosed, so a row or a cell lasts until the next one at most.
_ROW = re.compile(r"<tr\b(?:(?!</?tr\b|</table).)*(?:</tr>)?", re.IGNORECASE | re.DOTALL)
_CELL = re.compile(r"<t[dh]\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"<[^<>]*>")


class SummaryPage:
    """`cut` gives each tournament's start, end and context. `fill` may raise ValueError."""

    def __init__(
        self,
        site: str,
        cut: Callable[[str], Iterator[tuple[int, int, str]]],
        fill: Callable[[SummaryDraft], None],
    ) -> None:
        self._site, self._cut, self._fill = site, cut, fill

    def split(self, name: str, file: str, text: str) -> Iterator[Record]:
        line, counted = 1, 0
        for start, end, context in self._cut(text):
            line, counted = line + text.count("\n", counted, start), start
            yield Record(name, file, line, text[start:end], context)

    def read(self, record: Record) -> ReadSummary:
        draft = SummaryDraft(record, self._site)
        draft.bulletin.buy_in_line = draft.bulletin.pool_line = record.line
        try:
            self._fill(draft)
        except ValueError as error:
            draft.complain(str(error))
        return draft.to_summary()


def rows_in(page: str) -> Iterator[re.Match[str]]:
    return _ROW.finditer(page)


def cells_in(row: str) -> list[str]:
    return [text_in(cell) for cell in _CELL.split(row)[1:]]


def text_in(markup: str) -> str:
    return " ".join(html.unescape(_TAG.sub("", markup.replace("<br>", " "))).split())
