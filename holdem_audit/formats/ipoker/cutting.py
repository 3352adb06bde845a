"""Cut iPoker's XML into games before it is parsed, so that damage costs one hand."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Final

from holdem_audit.formats.base import MAX_HAND_CHARS, Record

# Since 2022 a session may be called a root.
_SESSIONS: Final = ("<session", "<root")
_BOUNDARY: Final = re.compile(r"<(?:(?:game|session|root)[\s>]|/(?:game|session|root)\s*>)")
_LONGEST_TAG: Final = 32


def split_games(name: str, file: str, chunks: Iterator[str]) -> Iterator[Record]:
    """Each game, with the header of its session as context."""
    session = ""
    for line, text in _pieces(chunks):
        if text.startswith(_SESSIONS):
            session, found, rest = text.partition("</general>")
            session += found
            line, text = line + session.count("\n"), rest
        elif text.startswith("<game"):
            yield Record(name, file, line, text, session)
            continue
        if "<player " in text or "<action " in text:
            # A game whose opening tag is damaged or lost.
            body = text.lstrip()
            yield Record(name, file, line + text.count("\n") - body.count("\n"), body, session)


def _pieces(chunks: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The text cut before each opening tag of a session or game, and after each closing one."""
    line, dropped_lines, held, pending = 1, 0, "", ""
    for chunk in chain(filter(None, chunks), [""]):
        text, start = pending + chunk, 0
        end = max(0, len(text) - _LONGEST_TAG) if chunk else len(text)
        for match in _BOUNDARY.finditer(text):
            if match.start() >= end:
                break
            cut = match.end() if match[0][1] == "/" else match.start()
            piece = held + text[start:cut]
            yield line, piece
            line += piece.count("\n") + dropped_lines
            held, start, dropped_lines = "", cut, 0
        end = max(start, end)
        held, pending = held + text[start:end], text[end:]
        # Keep just enough for the reader to see that the game is past the limit.
        dropped_lines += held.count("\n", MAX_HAND_CHARS + 1)
        held = held[: MAX_HAND_CHARS + 1]
    yield line, held
