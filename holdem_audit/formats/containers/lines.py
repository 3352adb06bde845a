"""Cut a stream of text into lines in flat memory."""

from collections.abc import Iterable, Iterator

from holdem_audit.formats.base import MAX_HAND_CHARS


def runs_of_lines(chunks: Iterable[str]) -> Iterator[list[str]]:
    """The lines, without their endings. One past the size limit is cut to just past it."""
    rest = ""
    for chunk in chunks:
        lines = (chunk.replace("\ufeff", "") if "\ufeff" in chunk else chunk).split("\n")
        lines[0] = rest + lines[0]
        rest = lines.pop()[: MAX_HAND_CHARS + 1]
        yield lines
    if rest:
        yield [rest]
