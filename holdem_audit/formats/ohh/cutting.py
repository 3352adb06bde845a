"""Cut a stream of JSON before each hand, in flat memory, so that a damaged one costs no other."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from holdem_audit.formats.base import MAX_HAND_CHARS

OPENING: Final = re.compile(r'\{\s{0,100}"ohh"\s{0,20}:')
# No opening is longer than this, so one that straddles two chunks is still found.
_OVERLAP: Final = 200


def cut_hands(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each piece with its first line. One past the size limit loses its middle, but stays past."""
    text, line, dropped_lines, searched = "", 1, 0, 1
    for chunk in chunks:
        text += chunk.replace("\ufeff", "") if "\ufeff" in chunk else chunk
        start = 0
        for opening in _openings(text, searched):
            yield line, text[start:opening]
            line += text.count("\n", start, opening) + dropped_lines
            start, dropped_lines = opening, 0
        text = text[start:]
        if len(text) > 2 * MAX_HAND_CHARS:
            dropped_lines += text.count("\n", MAX_HAND_CHARS, -_OVERLAP)
            text = f"{text[:MAX_HAND_CHARS]}\0{text[-_OVERLAP:]}"
        searched = max(1, len(text) - _OVERLAP)
    yield line, text


def _openings(text: str, start: int) -> list[int]:
    """The word is much quicker to find than the right one of all the braces."""
    found: list[int] = []
    while (word := text.find('"ohh', start)) >= 0:
        brace = text.rfind("{", max(start, word - _OVERLAP), word)
        if brace >= 0 and OPENING.match(text, brace):
            found.append(brace)
        start = word + 1
    return found
