"""Cut iPoker's XML into games, and list the elements of each with their lines.

Each game is parsed by itself, so damage costs one hand. The parser never sees what stands
outside a session, so no entity is ever declared, expanded or fetched.
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Final, final
from xml.parsers import expat

from mypy_extensions import i64

from holdem_audit.formats.base import MAX_HAND_CHARS, Record
from holdem_audit.model.hand import Problem

_BOUNDARY: Final = re.compile(r"<session[\s>]|<game[\s>]|</game\s*>|</session\s*>")
_LONGEST_TAG: Final = 32
_BARE_AMPERSAND: Final = re.compile(r"&(?!#?\w+;)")
_UNDEFINED_ENTITY: Final = expat.errors.codes[expat.errors.XML_ERROR_UNDEFINED_ENTITY]


@final
class Element:
    """`first_text` is where, among its fragment's texts, those after its opening tag begin."""

    def __init__(self, line: i64, tag: str, attributes: dict[str, str], first_text: i64) -> None:
        self.line, self.tag, self.attributes = line, tag, attributes
        self.first_text = first_text


@final
class Fragment:
    """The elements up to any `problem`. Unless `closed`, the text stops inside the first.

    The text starts with an element, which rules out a document type declaration.
    """

    def __init__(self, text: str, first_line: i64) -> None:
        self.elements: list[Element] = []
        self.closed = False
        self.problem: Problem | None = None
        self._texts: list[str] = []
        self._lines_before = first_line - 1
        self._parser = parser = expat.ParserCreate()
        parser.StartElementHandler = self._open
        parser.CharacterDataHandler = self._texts.append
        parser.buffer_text = True
        if "&" in text:
            # Older clients write the ampersand in a name such as "Sit & Go" as it is.
            text = _BARE_AMPERSAND.sub("&amp;", text)
        try:
            parser.Parse(text.encode(errors="replace"), False)
            self.closed = text.rstrip("> \t\n").endswith("</game")
        except expat.ExpatError as error:
            cause = f"the XML is damaged: {expat.ErrorString(error.code)}"
            if error.code == _UNDEFINED_ENTITY:
                cause = "the XML uses an entity of its own, and those are never expanded"
            self.problem = Problem(error.lineno + self._lines_before, "syntax", cause)
        # Or the two would keep each other alive until the collector runs.
        parser.StartElementHandler = None

    def text_of(self, index: i64) -> str:
        """The text between an element's opening tag and the next element."""
        elements = self.elements
        end = elements[index + 1].first_text if index + 1 < len(elements) else len(self._texts)
        return "".join(self._texts[elements[index].first_text : end]).strip()

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber + self._lines_before
        self.elements.append(Element(line, tag, attributes, len(self._texts)))


def split_games(name: str, file: str, chunks: Iterator[str]) -> Iterator[Record]:
    """Each game, with the header of its session as context."""
    session = ""
    for line, text in _pieces(chunks):
        if text.startswith("<session"):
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
