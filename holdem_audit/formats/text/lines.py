"""Turn a hand's lines into statements, whatever its players are called."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from operator import truth
from typing import Any

from holdem_audit.formats.text.placeholders import PLAYER_MASKS
from holdem_audit.formats.text.shapes import ShapeParser
from holdem_audit.model.events import Remark, Seat
from holdem_audit.model.hand import Problem

MAX_UNKNOWN_LINES = 20
_MAX_STRANGER_CHARS = 40
# How many places in one line are tried as the player's name.
_MAX_READINGS = 40
_NAME_END = re.compile(r"(?<=\S)(?=[: ].*\w)")


class LineParser:
    """Masks the names in a whole hand at once, and then reads its lines by their shapes."""

    def __init__(self, shapes: ShapeParser, before_name: str = "") -> None:
        self._before_name = re.compile(before_name)
        self._shapes = shapes

    def parse(self, text: str, first_line: int, seated: Iterable[str]) -> list[Any]:
        """A statement for each line that is not blank, or a Problem where it cannot be read."""
        masked = _encoded(text.rstrip())
        # Longest first, since one name may contain another.
        names = sorted(seated, key=len, reverse=True)
        for name, mask in zip(names, PLAYER_MASKS, strict=False):
            # `replace` would search the text twice.
            masked = mask.join(masked.split(name.encode("utf-8", "surrogatepass")))
        lines = masked.split(b"\n")
        found = self._shapes.parse(masked, lines, first_line, names)
        statements: list[Any] = []
        originals: list[str] = []
        blank = unknown = 0
        while unknown < MAX_UNKNOWN_LINES:
            try:  # noqa: SIM105 (`suppress` is slow)
                statements += takewhile(truth, found)
            except ValueError:
                pass
            index = len(statements) + blank
            if index >= len(lines):
                break
            originals = originals or text.split("\n")
            if line := originals[index].strip():
                statements.append(self._parse_with_care(line, first_line + index, names))
                unknown += type(statements[-1]) is Problem
            else:
                blank += 1
        return statements

    def _parse_with_care(self, line: str, number: int, names: list[str]) -> Any:
        """Try one name at a time: a name may also be a keyword, a number or part of a message."""
        chat = None
        for around, name in _readings(line, names, self._before_name):
            if chat and name is not None and name not in names:
                break
            masked = PLAYER_MASKS[0].join(map(_encoded, around))
            try:
                [statement] = self._shapes.parse(masked, [masked], number, [name or ""])
            except ValueError as error:
                return Problem(number, "syntax", str(error))
            if statement and (name is None or name in names or type(statement) is not Seat):
                if type(statement) is not Remark or statement.kind != "chat":
                    return statement
                # Where chat is only a name and a colon, a seat's line can pass for it.
                chat = chat or statement
        return chat or Problem(number, "unknown-line", "this line is not part of the format")


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def _readings(
    line: str, names: list[str], before_name: re.Pattern[str]
) -> Iterator[tuple[tuple[str, ...], str | None]]:
    """The text around one seated name, then around none, then around a stranger's at its start."""
    places = sorted(
        (match.start(), -len(name), name)
        for name in names
        if name in line
        for match in re.finditer(f"(?<![^\\W_])(?={re.escape(name)})", line)
    )
    for start, _, name in places[:_MAX_READINGS]:
        yield (line[:start], line[start + len(name) :]), name
    yield (line,), None
    if (lead := before_name.match(line)) and (start := lead.end()):
        ends = _NAME_END.finditer(line, start + 1, start + 2 * _MAX_STRANGER_CHARS)
        for end in [match.start() for match in ends] + [len(line)]:
            if 0 < end - start <= _MAX_STRANGER_CHARS:
                yield (line[:start], line[end:]), line[start:end]
    # Onlookers come, go and chat. A seated player's damaged line must not pass as theirs.
    if not any(line.startswith(f"{name}:") for name in names):
        for match in _NAME_END.finditer(line[: 2 * _MAX_STRANGER_CHARS]):
            if match.start() <= _MAX_STRANGER_CHARS:
                yield ("", line[match.start() :]), line[: match.start()]
