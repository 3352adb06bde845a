"""The elements of a piece of XML, each with its line.

iPoker writes only tags, attributes and text, and this reads them several times faster than expat
can report them. Nothing outside a game or a session is seen, so no entity is ever declared.
"""

import re
from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.hand import Problem

_LINE_FEED: Final = 10
_SPACE: Final = 32
_BANG: Final = 33
_DOUBLE_QUOTE: Final = 34
_SINGLE_QUOTE: Final = 39
_SLASH: Final = 47
_OPEN: Final = 60
_EQUALS: Final = 61
_CLOSE: Final = 62
_LETTERS: Final = "abcdefghijklmnopqrstuvwxyz"
_IS_IN_A_NAME: Final = bytes(
    [chr(code) in f"{_LETTERS}{_LETTERS.upper()}0123456789_-.:" for code in range(128)]
)
# Older clients write the ampersand in a name such as "Sit & Go" as it is.
_REFERENCE: Final = re.compile(r"&(#?\w+);")
_CHARACTER: Final = re.compile(r"#(?:([0-9]{1,7})|x([0-9a-fA-F]{1,6}))")
_MALFORMED: Final = "the XML is damaged: a tag is not well-formed"
_ENTITIES: Final = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}


class _CutShortError(Exception):
    """The text ends inside a tag."""


@final
class Element:
    """`text` is what stands between its opening tag and the next tag."""

    def __init__(self, line: i64, tag: str) -> None:
        self.line, self.tag, self.text = line, tag, ""
        # There are too few for a dictionary to be quicker.
        self.names: list[str] = []
        self.values: list[str] = []

    def get(self, name: str) -> str:
        """The value of an attribute, which is empty if the element lacks it."""
        for index, each in enumerate(self.names):
            if each == name:
                return self.values[index]
        return ""

    def need(self, name: str) -> str:
        value = self.get(name)
        if not value and name not in self.names:
            raise ValueError(f"the attribute {name!r} is missing")
        return value


@final
class Fragment:
    """The elements up to any `problem`. Unless `closed`, the text stops inside the first."""

    def __init__(self, text: str, first_line: i64) -> None:
        self.elements: list[Element] = []
        self.closed = False
        self.problem: Problem | None = None
        self._text, self._has_references = text, "&" in text
        self._at: i64 = 0
        self._line = first_line
        self._open_tags: list[str] = []

    def read(self) -> None:
        try:
            while not self.closed:
                self._read_tag()
        except _CutShortError:
            return
        except ValueError as error:
            self.problem = Problem(self._line, "syntax", str(error))

    def _read_tag(self) -> None:
        self._pass_text()
        self._at += 1
        if self._code() == _SLASH:
            self._at += 1
            tag = self._name()
            self._expect(_CLOSE)
            if not self._open_tags or self._open_tags.pop() != tag:
                raise ValueError("the XML is damaged: mismatched tag")
        elif self._code() == _BANG:
            self._pass_comment()
        else:
            self._read_element()
        self.closed = not self._open_tags

    def _read_element(self) -> None:
        element = Element(self._line, self._name())
        while (code := self._after_spaces()) != _CLOSE and code != _SLASH:
            name = self._name()
            if name in element.names:
                raise ValueError("the XML is damaged: duplicate attribute")
            element.names.append(name)
            element.values.append(self._value())
        self._at += 1
        if code == _SLASH:
            self._expect(_CLOSE)
        else:
            self._open_tags.append(element.tag)
            end: i64 = self._text.find("<", self._at)
            element.text = self._unescaped(self._at, len(self._text) if end < 0 else end).strip()
        self.elements.append(element)

    def _name(self) -> str:
        start = self._at
        while (code := self._code()) < len(_IS_IN_A_NAME) and _IS_IN_A_NAME[code]:
            self._at += 1
        if self._at == start:
            raise ValueError(_MALFORMED)
        return self._text[start : self._at]

    def _value(self) -> str:
        self._expect(_EQUALS)
        quote = self._after_spaces()
        if quote != _DOUBLE_QUOTE and quote != _SINGLE_QUOTE:
            raise ValueError(_MALFORMED)
        self._at += 1
        start = self._at
        while (code := self._code()) != quote:
            if code in (_OPEN, _LINE_FEED):
                raise ValueError(_MALFORMED)
            self._at += 1
        self._at += 1
        return self._unescaped(start, self._at - 1)

    def _unescaped(self, start: i64, end: i64) -> str:
        text = self._text[start:end]
        return _REFERENCE.sub(_referred_to, text) if self._has_references else text

    def _code(self) -> i64:
        if self._at >= len(self._text):
            raise _CutShortError
        return ord(self._text[self._at])

    def _after_spaces(self) -> i64:
        while (code := self._code()) <= _SPACE:
            if code == _LINE_FEED:
                self._line += 1
            self._at += 1
        return code

    def _expect(self, code: i64) -> None:
        if self._after_spaces() != code:
            raise ValueError(_MALFORMED)
        self._at += 1

    def _pass_text(self) -> None:
        while self._after_spaces() != _OPEN:
            self._at += 1

    def _pass_comment(self) -> None:
        if not "!--".startswith(self._text[self._at : self._at + 3]):
            raise ValueError(_MALFORMED)
        end: i64 = self._text.find("-->", self._at)
        if end < 0:
            raise _CutShortError
        self._line += self._text.count("\n", self._at, end)
        self._at = end + 3


def read_fragment(text: str, first_line: i64) -> Fragment:
    fragment = Fragment(text, first_line)
    fragment.read()
    return fragment


def _referred_to(reference: re.Match[str]) -> str:
    name = reference[1]
    if number := _CHARACTER.fullmatch(name):
        code = int(number[1]) if number[1] else int(number[2], 16)
        if code > 0x10FFFF or code < 9 or 0xD800 <= code <= 0xDFFF:
            raise ValueError(f"the XML is damaged: &{name}; is no character")
        return chr(code)
    if name not in _ENTITIES:
        raise ValueError("the XML uses an entity of its own, and those are never expanded")
    return _ENTITIES[name]
