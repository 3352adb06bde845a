"""The lines on which a hand's fields and actions stand, which the parser does not keep."""

import re
from typing import Final

from mypy_extensions import i64

from holdem_audit.formats.base import Record

_EQUALS: Final = re.compile(r"""["']?[ \t]*=""")
_STRING: Final = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*+\'''', re.DOTALL
)
_LINE_FEED: Final = 10
_QUOTE: Final = 34
_COMMENT: Final = 35
_APOSTROPHE: Final = 39
_BACKSLASH: Final = 92
_END_OF_ARRAY: Final = 93


def line_of(record: Record, field: str) -> i64:
    return record.line + record.text.count("\n", 0, _find(record.text, field))


def lines_of_actions(record: Record, count: int) -> list[int]:
    """The line of each string in the array, or of the last for any that are not found."""
    text = record.text
    at: i64 = _find(text, "actions")
    size: i64 = len(text)
    line: i64 = record.line + text.count("\n", 0, at)
    lines: list[int] = []
    while at < size and len(lines) < count and (code := ord(text[at])) != _END_OF_ARRAY:
        end = at + 1
        if code == _LINE_FEED:
            line += 1
        elif code == _COMMENT:
            end = text.find("\n", at)
            end = size if end < 0 else end
        elif code in (_QUOTE, _APOSTROPHE):
            lines.append(line)
            end = _end_of_string(text, at)
            line += text.count("\n", at, end)
        at = end
    return lines + (lines[-1:] or [line]) * (count - len(lines))


def _end_of_string(text: str, start: i64) -> i64:
    """The next quote ends it, unless that is escaped or one of three."""
    end: i64 = text.find(text[start], start + 1) + 1
    if end > start + 2 and ord(text[end - 2]) != _BACKSLASH:
        return end
    found = _STRING.match(text, start)
    return len(text) if found is None else found.end()


def _find(text: str, field: str) -> int:
    """Where a field's value starts, or 0 if it is not there."""
    start = text.find(field)
    while start >= 0:
        before = text[text.rfind("\n", 0, start) + 1 : start].lstrip()
        equals = _EQUALS.match(text, start + len(field)) if before in ("", '"', "'") else None
        if equals is not None:
            return equals.end()
        end = text.find("\n", start)
        start = text.find(field, end) if end >= 0 else -1
    return 0
