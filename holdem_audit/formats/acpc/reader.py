"""Recognise a match log, and read a line of it as a hand."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Final

from holdem_audit.formats.acpc import LISTING
from holdem_audit.formats.acpc.hand import read_state
from holdem_audit.formats.acpc.match import Match, unpack
from holdem_audit.formats.base import Record
from holdem_audit.formats.containers.limits import bounded_hand
from holdem_audit.formats.containers.lines import runs_of_lines
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft

_SIGNS = re.compile(r"^[ \t]*(?:STATE:\d+:[^:\n]*:[^:\n]*\||GAMEDEF\s*$)", re.MULTILINE)
_HAND_ID: Final = re.compile(r"STATE:(\d{1,20}):")


class Acpc:
    name = family = LISTING.name
    hand_sign = re.compile(r"STATE:\d+:[a-z\d/]*:(?:[2-9TJQKA][cdhs])*\|[^:\n]*:-?[\d.]+\|")

    def recognises(self, head: str) -> bool:
        return bool(_SIGNS.search(head))

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        head = next(chunks, "")
        return Match(self.name, file, head).records(runs_of_lines(chain([head], chunks)))

    def read(self, record: Record) -> list[Hand]:
        draft = Draft(record, {"site": self.family, "states_payments": False})
        definition, draft.problems = unpack(record)
        if found := _HAND_ID.match(record.text):
            draft.fields["hand_id"] = found[1]
        if all(problem.harmless for problem in draft.problems):
            try:
                read_state(draft, definition)
            except ValueError as error:
                draft.problems.insert(0, Problem(record.line, "syntax", str(error)))
        return [bounded_hand(draft)]


FORMATS = (Acpc(),)
