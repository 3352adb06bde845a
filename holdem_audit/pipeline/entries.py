"""Cut files into hands without reading them, which any process can then do."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from holdem_audit.formats.base import Record, UnreadableFileError
from holdem_audit.formats.registry import split_file
from holdem_audit.model.result import Severity
from holdem_audit.sources.archives import ArchiveError
from holdem_audit.sources.files import Source, read_texts


class FileProblem(NamedTuple):
    """Why a file gives no hands, or no more. A `passing` cause may be gone on the next try."""

    file: str
    line: int
    text: str
    severity: Severity
    passing: bool = False


Entry: TypeAlias = Record | FileProblem


def entries_of(
    source: Source, encoding: str | None = None, input_format: str | None = None
) -> Iterator[Entry]:
    for name, chunks in read_texts(source, encoding):
        yield from entries_in(name, chunks, input_format)


def entries_in(name: str, chunks: Iterable[str], input_format: str | None) -> Iterator[Entry]:
    """A file that fails halfway still gives the hands before that."""
    failures: list[Exception] = []
    line = 1

    def readable() -> Iterator[str]:
        try:
            yield from chunks
        except (OSError, UnicodeError) as error:
            failures.append(error)

    try:
        for record in split_file(name, readable(), input_format):
            line = record.line
            yield record
    except UnreadableFileError as error:
        if not failures:
            severity = Severity.ERROR if error.loses_hands else Severity.WARNING
            yield FileProblem(name, error.line, str(error), severity)
    for failure in failures:
        cause = getattr(failure, "strerror", None) or failure
        passing = not isinstance(failure, ArchiveError)
        yield FileProblem(name, line, f"the file cannot be read: {cause}", Severity.ERROR, passing)
