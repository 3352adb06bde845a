"""Find which format a file is in, and cut it into hands."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from typing import cast

from holdem_audit.formats.base import MAX_LINE_CHARS, Container, Record, UnreadableFileError
from holdem_audit.formats.index import CONTAINERS, TEXT_FORMATS, families, format_named
from holdem_audit.formats.text.splitter import Splitter

_TOURNAMENT_SUMMARY = re.compile(
    r"^\W*(?:\w+ )*Tournament (?:#\d+,|Summary|History)|^Winamax Poker - Tournament summary",
    re.MULTILINE,
)


def split_file(file: str, chunks: Iterable[str], family: str | None = None) -> Iterator[Record]:
    """Cut a file into hands, or raise UnreadableFileError to say why it has none."""
    rest = iter(chunks)
    head = next(rest, "").lstrip("\ufeff")
    container, splitter = _container(head, family), _splitter(family)
    reader = container or splitter
    assert reader is not None
    texts: Iterator[str] = chain([head], rest)
    strays: list[UnreadableFileError] = []
    if container and splitter:
        texts = _watch_for_text_hands(texts, splitter, container, strays)
    found = False
    for record in reader.split(file, texts):
        found = True
        yield record
    if strays:
        raise strays[0]
    if not found:
        cause = _why_no_hands(head, container.family if container else family)
        raise UnreadableFileError(cause, loses_hands=False)


def _watch_for_text_hands(
    chunks: Iterator[str],
    splitter: Splitter,
    container: Container,
    strays: list[UnreadableFileError],
) -> Iterator[str]:
    """Pass the text on. A container's reader would skip the hands of a log joined to its own."""
    line, carried = 1, ""
    for chunk in chunks:
        if not strays:
            text = carried + chunk.replace("\ufeff", "")
            if opening := splitter.first_opening(text):
                family, lines_before = opening
                message = (
                    f"this {container.family} file also holds {family} hands, which are not read; "
                    "put each format in a file of its own"
                )
                strays.append(UnreadableFileError(message, line + lines_before))
            cut = text.find("\n", max(0, len(text) - MAX_LINE_CHARS)) + 1 or len(text)
            line, carried = line + text.count("\n", 0, cut), text[cut:]
        yield chunk


def _container(head: str, family: str | None) -> Container | None:
    if family:
        return cast(Container, format_named(family)) if family in CONTAINERS else None
    for name, listing in CONTAINERS.items():
        if any(sign in head for sign in listing.signs):
            container = cast(Container, format_named(name))
            if container.recognises(head):
                return container
    return None


@cache
def _splitter(family: str | None) -> Splitter | None:
    names = [name for name in TEXT_FORMATS if not family or format_named(name).family == family]
    return Splitter(names) if names else None


def _why_no_hands(head: str, family: str | None) -> str:
    if not head.strip():
        return "the file is empty"
    if "\0" in head or head.count("\ufffd") > len(head) // 10:
        return "the file is binary, not text"
    if _TOURNAMENT_SUMMARY.search(head[:500]):
        return "the file is a tournament summary, which holds no hands"
    if family:
        return f"the file holds no hand in the {family} format"
    return f"the file holds no hand history in a known format ({', '.join(families())})"
