"""A line-based format: what a room declares, and how one of its hands is read."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from holdem_audit.formats.base import MAX_LINE_CHARS, Record, size_problem
from holdem_audit.formats.text.endings import mark_if_cut_short, split_off_tail
from holdem_audit.formats.text.lines import LineParser
from holdem_audit.formats.text.plans import Builder
from holdem_audit.formats.text.shapes import Notation, ShapeParser
from holdem_audit.formats.text.statements import STATEMENTS, Details
from holdem_audit.model.events import Seat
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft

_NOT_EVENTS = frozenset((Seat, Details, Problem))
_UNDECODED = "some bytes are not text in the file's encoding; name the right one with --encoding"


@dataclass(frozen=True, kw_only=True)
class TextFormat:
    """The three patterns are regular expressions that match from the start of a line.

    `opening` begins a hand. `landmark` is a line that every hand has once, `landmark_offset`
    lines below the opening, and gives away a hand whose opening is damaged. `seat` captures a
    seated player's name, and `before_name` is what may come before the name of someone who has
    no seat. `finish` turns what is peculiar to the room into plain events.
    """

    name: str
    family: str
    grammar: str
    opening: str
    landmark: str
    landmark_offset: int = 1
    # Words in every landmark, if there are any. They are quicker to count than landmarks.
    in_landmark: str = ""
    seat: str
    # Text that first comes below the seats, so that the search for names can stop there.
    after_seats: str = ""
    before_name: str = ""
    site: str | None = None
    builders: Mapping[str, Builder] = field(default_factory=dict)
    notation: Notation = field(default_factory=Notation)
    finish: Callable[[Draft], None] | None = None
    # Without a summary to end it, a hand is whole once somebody has been paid.
    ends_with_summary: bool = True

    def read(self, record: Record) -> list[Hand]:
        if record.text.endswith("\ufffd"):
            # Half a character at the very end is a line feed that was appended in another encoding.
            record = record._replace(text=record.text[:-1])
        too_big = size_problem(record)
        text = record.text[:MAX_LINE_CHARS].partition("\n")[0] if too_big else record.text
        statements = self.parse(text, record.line)
        if too_big:
            draft = self._draft(record, statements)
            draft.problems = [too_big]
            return [draft.to_hand()]
        draft = self._draft(record, statements)
        fragments: list[Hand] = []
        if draft.problems or (statements and statements[-1].line >= record.line + len(statements)):
            record, statements, fragments = split_off_tail(record, statements)
            draft = self._draft(record, statements)
        if not draft.is_unsupported():
            mark_if_cut_short(draft, statements, self.ends_with_summary)
            if self.finish:
                self.finish(draft)
        if "\ufffd" in text:
            _blame_encoding(draft)
        return [draft.to_hand(), *fragments]

    def parse(self, text: str, first_line: int, parser: LineParser | None = None) -> list[Any]:
        """A statement or a Problem for each line that is not blank."""
        end = text.find(self.after_seats) if self.after_seats else -1
        found = self._seat.findall(text, 0, end if end > 0 else len(text))
        names = filter(None, map(str.strip, found))
        return (parser or self._parser).parse(text, first_line, names)

    def landmarks(self, text: str) -> list[int]:
        """Where each landmark line starts."""
        return [match.start() for match in self._landmark.finditer(f"\n{text}")]

    @cached_property
    def opening_pattern(self) -> re.Pattern[str]:
        return re.compile(self.opening, re.MULTILINE)

    @cached_property
    def _landmark(self) -> re.Pattern[str]:
        return re.compile(rf"\n[ \t]*(?:{self.landmark})", re.MULTILINE)

    def shape_parser(self, **options: int) -> ShapeParser:
        return ShapeParser(self.grammar, STATEMENTS | dict(self.builders), self.notation, **options)

    @cached_property
    def _parser(self) -> LineParser:
        return LineParser(self.shape_parser(), before_name=self.before_name)

    @cached_property
    def _seat(self) -> re.Pattern[str]:
        return re.compile(rf"\n[ \t]*{self.seat}", re.MULTILINE)

    def _draft(self, record: Record, statements: list[Any]) -> Draft:
        draft = Draft(record, {"site": self.site})
        for index, statement in enumerate(statements):
            if (kind := type(statement)) is Seat:
                draft.seats.append(statement)
            elif kind is Details:
                draft.fields.update(statement.fields)
            elif kind is Problem:
                draft.problems.append(statement)
            elif not draft.events and _NOT_EVENTS.isdisjoint(map(type, rest := statements[index:])):
                # From the first event on, there is seldom anything else.
                draft.events = rest
                break
            else:
                draft.events.append(statement)
        if draft.problems and type(first := statements[0]) is Problem and first.rule != "syntax":
            draft.problems[0] = Problem(first.line, "syntax", "the hand's header cannot be read")
        return draft


def _blame_encoding(draft: Draft) -> None:
    record = draft.record
    lines = enumerate(record.text.split("\n"), record.line)
    damaged = [number for number, line in lines if "\ufffd" in line]
    problems = [
        replace(problem, message=_UNDECODED) if problem.line in damaged else problem
        for problem in draft.problems
    ]
    draft.problems = problems
