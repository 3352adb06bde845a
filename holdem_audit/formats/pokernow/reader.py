"""Recognise a PokerNow log."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from holdem_audit.formats.base import Record, size_problem
from holdem_audit.formats.pokernow import LISTING
from holdem_audit.formats.pokernow.context import unpack
from holdem_audit.formats.pokernow.hand import read_hand
from holdem_audit.formats.pokernow.log import split_log
from holdem_audit.formats.pokernow.rows import HEADER
from holdem_audit.model.hand import Hand
from holdem_audit.parsing.draft import Draft

_HAND_MARK: Final = re.compile(r'^"?-- (?:starting|ending) hand #\d', re.MULTILINE)
_MAX_TITLE_CHARS: Final = 2_000
_GAME_ID: Final = re.compile(r"poker_now_log_([\w-]+)")


class PokerNow:
    name = family = LISTING.name
    hand_sign = re.compile(
        r'-- (?:starting|ending) hand #\d.{0,400}--"?(?:[,;\t|]|$)', re.MULTILINE
    )

    def recognises(self, head: str) -> bool:
        has_header = HEADER.search(head, 0, _MAX_TITLE_CHARS)
        return bool(has_header or _HAND_MARK.search(head))

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        return split_log(self.name, file, chunks)

    def read(self, record: Record) -> list[Hand]:
        draft = Draft(record, {"site": self.name, "table": _game_id(record.file)})
        if too_big := size_problem(record):
            draft.problems.append(too_big)
        else:
            read_hand(draft, unpack(record.context))
        return [draft.to_hand()]


@lru_cache(maxsize=16)
def _game_id(file: str) -> str | None:
    found = _GAME_ID.search(file)
    return found[1] if found else None


FORMATS = (PokerNow(),)
