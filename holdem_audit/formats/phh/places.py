"""The lines on which a hand's fields and actions stand, which the parser does not keep."""

import re
from typing import Final

from mypy_extensions import i64

from holdem_audit.formats.base import Record

_EQUALS: Final = re.compile(r"""["']?[ \t]*=""")
# What is between two strings of an array, and the second string.
_NEXT_STRING: Final = re.compile(
    r"""(?:[^"'#\]]++|#[^\n]*+)*+"""
    r'''("""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*+')''',
    re.DOTALL,
)


def line_of(record: Record, field: str) -> i64:
    return record.line + record.text.count("\n", 0, _find(record.text, field))


def lines_of_actions(record: Record, count: int) -> list[int]:
    text = record.text
    place = _find(text, "actions")
    line = record.line + text.count("\n", 0, place)
    lines: list[int] = []
    end = place
    while len(lines) < count and (found := _NEXT_STRING.match(text, end)):
        start, end = found.span(1)
        line += text.count("\n", place, start)
        place = start
        lines.append(line)
    lines += [line] * (count - len(lines))
    return lines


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
