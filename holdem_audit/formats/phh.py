"""PHH, a hand in TOML, and PHHS, a TOML table for each of many hands."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from holdem_audit.formats.base import MAX_HAND_CHARS, Record
from holdem_audit.formats.fields import FieldError, read_decimal
from holdem_audit.formats.phh_hand import PhhHand, line_of
from holdem_audit.formats.pieces import check_size, numbered_lines
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft

_FIELDS = ("variant", "antes", "blinds_or_straddles", "starting_stacks", "actions")
_FIELD = re.compile(rf"""^[ \t]*["']?({"|".join(_FIELDS)})["']?[ \t]*=""", re.MULTILINE)
# A dotted name is a table inside a hand.
_HEADER = re.compile(r"""[ \t]*\[[ \t]*(?:[\w-]+|"[^"]*"|'[^']*')[ \t]*\][ \t]*(?:#.*)?""")
# A line that sets a field, or closes an array or a long string.
_END_OF_VALUE = re.compile(r"""[^#]*=|\]|[\s'"].*\]|[^#,]*,.*\]|.*(?:'{3}|"{3})""")
# A TOML parser's time and memory grow with the square of a key's parts.
MAX_KEY_PARTS = 32
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+{_KEY_PART}[ \t]*+\.){{{MAX_KEY_PARTS - 1}}}")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


class Phh:
    name = family = "phh"
    hand_sign = re.compile(r"""^[ \t]*["']?starting_stacks["']?[ \t]*=[ \t]*\[""", re.MULTILINE)

    def recognises(self, head: str) -> bool:
        return len(set(_FIELD.findall(head))) >= 3

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        """Hands are cut apart before they are parsed, so a damaged one costs no other."""
        for line, lines in _cut(numbered_lines(chunks)):
            yield Record(self.name, file, line, "\n".join(lines))

    def read(self, record: Record) -> list[Hand]:
        draft = Draft(record, {"site": self.family})
        try:
            check_size(record)
            PhhHand(draft, _table(draft)).read()
        except tomllib.TOMLDecodeError as error:
            draft.problems.append(_toml_problem(record, str(error)))
        except FieldError as error:
            draft.problems.append(Problem(line_of(record, error.name), "syntax", str(error)))
        except ValueError as error:
            draft.problems.append(Problem(record.line, "syntax", str(error)))
        except RecursionError:
            draft.problems.append(Problem(record.line, "syntax", "the TOML is nested too deeply"))
        return [draft.to_hand()]


def _cut(numbered: Iterator[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """A hand starts at the header before its first field.

    Where that header is damaged or absent, as in joined PHH files, a field that opened the hand
    before opens a new one.
    """
    lines: list[str] = []
    start, size = 1, 0
    first_field = header = None
    for number, line in numbered:
        if found := _FIELD.match(line):
            if (header is not None and (first_field or header > 0)) or found[1] == first_field:
                cut = _end_of_values(lines) if header is None else header
                if first_field:
                    yield start, lines[:cut]
                lines = lines[cut:]
                start, size, first_field = number - len(lines), sum(map(len, lines)), None
            first_field, header = first_field or found[1], None
        elif "[" in line[:20] and _HEADER.fullmatch(line):
            header = len(lines)
        if size <= MAX_HAND_CHARS or (header is not None and size <= 2 * MAX_HAND_CHARS):
            lines.append(line)
            size += len(line) + 1
    if first_field:
        yield start, lines


def _end_of_values(lines: list[str]) -> int:
    ends = (index + 1 for index in reversed(range(len(lines))) if _END_OF_VALUE.match(lines[index]))
    return next(ends, len(lines))


def _table(draft: Draft) -> dict[str, Any]:
    if _LONG_KEY.search(draft.record.text):
        raise ValueError(f"a key has more dotted parts than the limit of {MAX_KEY_PARTS}")
    document = tomllib.loads(draft.record.text, parse_float=read_decimal)
    name, first = next(iter(document.items()), ("", None))
    if type(first) is not dict or not document.keys().isdisjoint(_FIELDS):
        return document
    draft.fields["hand_id"] = name
    return first


def _toml_problem(record: Record, error: str) -> Problem:
    place = _PLACE.search(error)
    last = record.text.rstrip().count("\n")
    offset = min(last, int(place[1]) - 1) if place and place[1] else last
    cause = _PLACE.sub("", error)
    if place and not place[1] and not cause.startswith("Cannot"):
        return Problem(record.line + offset, "incomplete-hand", "the hand is cut short here")
    message = f"this is not valid TOML: {cause[0].lower()}{cause[1:100]}"
    return Problem(record.line + offset, "syntax", message)


FORMATS = (Phh(),)
