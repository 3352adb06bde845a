"""Turn a hand's lines into statements, whatever its players are called."""

import re
from collections.abc import Iterator
from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.events import Remark, Seat
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.placeholders import PLAYER_MASKS
from holdem_audit.parsing.shapes import OUTLINE, ShapeParser, Statement

MAX_UNKNOWN_LINES: Final = 20
_MAX_STRANGER_CHARS: Final = 40
# How many places in one line are tried as the player's name.
_MAX_READINGS: Final = 40
_NAME_END: Final = re.compile(r"(?<=\S)(?=[: ].*\w)")


@final
class LineParser:
    """Masks the names in a whole hand at once, and then reads its lines by their shapes.

    `before_name` matches what may come before the name of someone who has no seat.
    """

    def __init__(self, shapes: ShapeParser, before_name: str = "") -> None:
        self._before_name = re.compile(before_name)
        self._shapes = shapes

    def parse(self, text: str, first_line: i64, seated: list[str]) -> list[Statement]:
        """A statement for each line that is not blank, or a Problem where it cannot be read."""
        # Longest first, since one name may contain another.
        names = sorted(seated, key=len, reverse=True)
        masked = _encoded(text)
        for place in range(min(len(names), len(PLAYER_MASKS))):
            # `replace` would search the text twice.
            masked = PLAYER_MASKS[place].join(masked.split(_encoded(names[place])))
        line = Line(masked, names, self._shapes.notation)
        line.number = first_line
        statements: list[Statement] = []
        originals: list[str] = []
        unknown: i64 = 0
        for outline in masked.translate(OUTLINE).split(b"\n"):
            statement = self._read(line, outline) if outline else None
            if statement is not None:
                statements.append(statement)
            elif outline:
                originals = originals or text.split("\n")
                if original := originals[line.number - first_line].strip():
                    statements.append(self._parse_with_care(original, line, names))
                    unknown += 1 if isinstance(statements[-1], Problem) else 0
                    if unknown == MAX_UNKNOWN_LINES:
                        break
            line.number += 1
            line.start += len(outline) + 1
        return statements

    def _read(self, line: Line, outline: bytes) -> Statement | None:
        try:
            return self._shapes.read(line, outline)
        except ValueError:
            return None

    def _parse_with_care(self, text: str, hand: Line, names: list[str]) -> Statement:
        """Try one name at a time: a name may also be a keyword, a number or part of a message."""
        number = hand.number
        chat: Remark | None = None
        for start, end in self._name_places(text, names):
            name = text[start:end]
            is_stranger = bool(name) and name not in names
            if chat is not None and is_stranger:
                break
            mask = PLAYER_MASKS[0] if name else b""
            masked = _encoded(text[:start]) + mask + _encoded(text[end:])
            line = Line(masked, [name], self._shapes.notation)
            line.number, line.sum_of_amounts = number, hand.sum_of_amounts
            try:
                statement = self._shapes.read(line, masked.translate(OUTLINE))
            except ValueError as error:
                return Problem(number, "syntax", str(error))
            if isinstance(statement, Remark) and statement.kind == "chat":
                # Where chat is only a name and a colon, a seat's line can pass for it.
                chat = statement if chat is None else chat
            elif statement is not None and not (is_stranger and isinstance(statement, Seat)):
                hand.sum_of_amounts = line.sum_of_amounts
                return statement
        if chat is not None:
            return chat
        return Problem(number, "unknown-line", "this line is not part of the format")

    def _name_places(self, text: str, names: list[str]) -> Iterator[tuple[int, int]]:
        """Where a seated player's name is, then no name at all, then where a stranger's may be."""
        yield from _seated_places(text, names)
        yield 0, 0
        lead = self._before_name.match(text)
        if lead is not None and (start := lead.end()):
            ends = _NAME_END.finditer(text, start + 1, start + 2 * _MAX_STRANGER_CHARS)
            for end in [match.start() for match in ends] + [len(text)]:
                if 0 < end - start <= _MAX_STRANGER_CHARS:
                    yield start, end
        # Onlookers come, go and chat. A seated player's damaged line must not pass as theirs.
        if not any(text.startswith(f"{name}:") for name in names):
            for match in _NAME_END.finditer(text[: 2 * _MAX_STRANGER_CHARS]):
                if match.start() <= _MAX_STRANGER_CHARS:
                    yield 0, match.start()


def _seated_places(text: str, names: list[str]) -> list[tuple[int, int]]:
    """Wherever a word starts with a name, leftmost and then longest first."""
    found: list[tuple[int, int]] = []
    for name in names:
        start = text.find(name)
        while start >= 0:
            if start == 0 or not text[start - 1].isalnum():
                found.append((start, -len(name)))
            start = text.find(name, start + 1)
    return [(start, start - minus_length) for start, minus_length in sorted(found)[:_MAX_READINGS]]


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
