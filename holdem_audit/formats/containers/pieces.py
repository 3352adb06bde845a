"""Cut a stream of text into pieces in flat memory, for formats that are parsed a hand at a time."""

import re
from collections.abc import Iterable, Iterator

from holdem_audit.formats.base import MAX_HAND_CHARS

# No opening is longer than this, so one that straddles two chunks is still found.
_OVERLAP = 200


def cut_before(opening: re.Pattern[str], chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each piece with its first line. One past the size limit loses its middle, but stays past."""
    text, line, dropped_lines, searched = "", 1, 0, 1
    for chunk in chunks:
        text += chunk.replace("\ufeff", "")
        start = 0
        for match in opening.finditer(text, searched):
            yield line, text[start : match.start()]
            line += text.count("\n", start, match.start()) + dropped_lines
            start, dropped_lines = match.start(), 0
        text = text[start:]
        if len(text) > 2 * MAX_HAND_CHARS:
            dropped_lines += text.count("\n", MAX_HAND_CHARS, -_OVERLAP)
            text = f"{text[:MAX_HAND_CHARS]}\0{text[-_OVERLAP:]}"
        searched = max(1, len(text) - _OVERLAP)
    yield line, text


def runs_of_lines(chunks: Iterable[str]) -> Iterator[list[str]]:
    """The lines, without their endings. One past the size limit is cut to just past it."""
    rest = ""
    for chunk in chunks:
        lines = (rest + chunk.replace("\ufeff", "")).split("\n")
        rest = lines.pop()[: MAX_HAND_CHARS + 1]
        yield lines
    if rest:
        yield [rest]
