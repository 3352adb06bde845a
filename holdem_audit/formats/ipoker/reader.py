"""Recognise iPoker's XML, and read a game of it as a hand."""

import re
from collections.abc import Iterator

from holdem_audit.formats.base import Record
from holdem_audit.formats.containers.limits import bounded_hand, check_length
from holdem_audit.formats.ipoker import LISTING
from holdem_audit.formats.ipoker.cutting import split_games
from holdem_audit.formats.ipoker.elements import Fragment
from holdem_audit.formats.ipoker.game import GameReader
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft

_OPENING = re.compile(r"(?:^|>)[ \t]*<(?:session\s+sessioncode|game\s+gamecode)\s*=", re.MULTILINE)


class IPoker:
    name = family = LISTING.name
    hand_sign = re.compile(r"""<game\s+gamecode\s*=\s*["']\w*["']\s*>\s*<general>""")

    def recognises(self, head: str) -> bool:
        return bool(_OPENING.search(head))

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        return split_games(self.name, file, chunks)

    def read(self, record: Record) -> list[Hand]:
        draft = Draft(record, {"site": self.name})
        try:
            check_length(record.text)
            if not record.text.startswith("<game"):
                raise ValueError("the hand's <game> tag is lost")
            GameReader(draft, Fragment(record.text, record.line)).read()
        except ValueError as error:
            draft.problems.append(Problem(record.line, "syntax", str(error)))
        return [bounded_hand(draft)]


FORMATS = (IPoker(),)
