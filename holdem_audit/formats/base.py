"""What every format provides, and the limits on its input."""

import importlib
import re
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from holdem_audit.model.hand import Hand, Problem

MAX_LINE_CHARS = 5_000
MAX_HAND_LINES = 2_000
MAX_HAND_CHARS = 200_000


class Record(NamedTuple):
    """One hand's text, cut from a file. Another process can read it with nothing else.

    `context` is whatever its reader needs from elsewhere in the file, such as a session header.
    """

    format: str
    file: str
    line: int
    text: str
    context: str = ""


class UnreadableFileError(Exception):
    """Nothing more can be read from a file; the message names the cause."""

    def __init__(self, message: str, line: int = 1, *, loses_hands: bool = True) -> None:
        super().__init__(message)
        self.loses_hands = loses_hands
        self.line = line


class BinaryFileError(UnreadableFileError):
    def __init__(self) -> None:
        super().__init__("the file is binary, not text", loses_hands=False)


class Format(Protocol):
    """`name` is unique; layouts and languages of one format share a `family`."""

    @property
    def name(self) -> str: ...

    @property
    def family(self) -> str: ...

    def read(self, record: Record) -> list[Hand]:
        """The record's hand, then any fragment after it. Bad input becomes a hand's problem."""


class Container(Format, Protocol):
    """A format that takes up a whole file, as JSON, TOML, XML and CSV do."""

    @property
    def hand_sign(self) -> re.Pattern[str]:
        """What every hand holds and no other format's log does, not even in its chat."""

    def recognises(self, head: str) -> bool:
        """Whether a file that starts with this text is in this format."""

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        """Cut a file into hands. May raise UnreadableFileError after those that it could cut."""


class Listing(NamedTuple):
    """What is known of a format before its `module`, which defines FORMATS, is imported.

    `signs` only rule a format out. A hand of a line-based format starts with one of them, and the
    start of a container holds one. Every hand of a container holds the first.
    """

    family: str
    module: str
    signs: tuple[str, ...]
    is_container: bool = False
    suffix: str = ""

    @property
    def name(self) -> str:
        return f"{self.family}-{self.suffix}" if self.suffix else self.family

    def variant(self, suffix: str, module: str, signs: tuple[str, ...]) -> "Listing":
        """Another layout or language of the same room."""
        return Listing(self.family, module, signs, self.is_container, suffix)

    def load(self) -> Format:
        formats: tuple[Format, ...] = importlib.import_module(self.module).FORMATS
        return next(each for each in formats if each.name == self.name)


class UnreadRoom(NamedTuple):
    """A hand of this room starts with one of the `signs`, where the pattern `opening` matches."""

    name: str
    signs: tuple[str, ...]
    opening: str


def size_problem(record: Record) -> Problem | None:
    """Why a record is too big to read, if it is."""
    text = record.text
    if len(text) <= MAX_LINE_CHARS and (
        len(text) <= MAX_HAND_LINES or text.count("\n") < MAX_HAND_LINES
    ):
        return None
    lines = text[: MAX_HAND_CHARS + 1].rstrip().split("\n")
    if max(map(len, lines)) > MAX_LINE_CHARS:
        index = next(index for index, line in enumerate(lines) if len(line) > MAX_LINE_CHARS)
        message = f"the line is longer than the limit of {MAX_LINE_CHARS:,} characters"
        return Problem(record.line + index, "syntax", message)
    if len(lines) > MAX_HAND_LINES or len(text.rstrip()) > MAX_HAND_CHARS:
        limits = f"{MAX_HAND_LINES:,} lines or {MAX_HAND_CHARS:,} characters"
        return Problem(record.line, "syntax", f"the hand is longer than the limit of {limits}")
    return None
