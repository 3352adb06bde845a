"""Read the files in an archive as streams, within a limit on what they expand to."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, NamedTuple, cast

from holdem_audit.sources.archive_kinds import Opener, lister_for
from holdem_audit.sources.expansion import CHUNK_BYTES, Allowance, ArchiveError

MAX_NESTING = 3

# `.` and `..` are steps on a path, not hidden names. Old Windows tools wrote backslashes.
_HIDDEN = re.compile(r"(?:^|[/\\])(?:\.(?!\.?[/\\])|__MACOSX)")
_LITTER = re.compile(r"__MACOSX|(?:^|/)\.(?:_|DS_Store)")


class Member(NamedTuple):
    """A file that is no archive: its first bytes, and a stream of the rest.

    It can be read only until the next member is asked for.
    """

    name: str
    head: bytes
    rest: IO[bytes]


class Failure(NamedTuple):
    """A file or a member that could not be opened."""

    name: str
    error: OSError


def unpack(name: str, size: int, opener: Opener) -> Iterator[Member | Failure]:
    """The file itself or, if its content shows it to be an archive, the files inside."""
    allowance = Allowance(size)
    for member in _unpack(name, opener, allowance, 0):
        yield member
        if allowance.is_spent:
            return


class _Metered(io.BufferedIOBase):
    """Gives `head` and then the stream, and tells `count` of each read from the stream.

    What comes before a damaged place is given first, and the error on the next read.
    """

    def __init__(self, stream: Any, count: Callable[[int], None], head: bytes) -> None:
        self._read = getattr(stream, "read1", stream.read)
        self._count, self._held = count, head
        self._error: OSError | None = None

    def read(self, size: int | None = CHUNK_BYTES) -> bytes:
        assert size is not None and size >= 0
        try:
            with _archive_errors():
                while len(self._held) < size and not self._error:
                    if not (data := self._read(CHUNK_BYTES)):
                        break
                    self._count(len(data))
                    self._held += data
        except OSError as error:
            self._error = error
        if self._error and not self._held:
            raise self._error
        data, self._held = self._held[:size], self._held[size:]
        return data

    read1 = read


def _unpack(
    name: str, opener: Opener, allowance: Allowance, depth: int
) -> Iterator[Member | Failure]:
    try:
        with ExitStack() as stack:
            if depth:
                stack.enter_context(_archive_errors())
            opened = stack.enter_context(opener())
            stream = _metered(opened, allowance.spend) if depth else opened
            head = stream.read(CHUNK_BYTES)
            members = lister_for(head)
            if members is None:
                yield Member(name, head, stream)
                return
            if depth >= MAX_NESTING:
                raise ArchiveError(f"archives are nested past the limit of {MAX_NESTING} deep")
            stack.enter_context(_archive_errors())
            empty, hidden = True, ""
            for inner, open_inner in members(_rewound(stream, head, allowance, depth), allowance):
                if not _HIDDEN.search(inner):
                    empty = False
                    full = f"{name}/{inner.removeprefix('./')}" if inner else name
                    yield from _unpack(full, open_inner, allowance, depth + 1)
                elif not _LITTER.search(inner):
                    hidden = hidden or inner
            if empty and hidden:
                cause = f"the archive holds only hidden files, such as {hidden:.200}"
                raise ArchiveError(f"{cause}; unpack it and name them")
            if empty:
                yield Member(name, b"", io.BytesIO())
    except OSError as error:
        yield Failure(name, error)


def _rewound(stream: IO[bytes], head: bytes, allowance: Allowance, depth: int) -> IO[bytes]:
    if depth:
        return _metered(stream, lambda _: None, head)
    if allowance.size and stream.seekable():
        stream.seek(0)
        return stream
    # A pipe's size is known only as it is read.
    allowance.size = len(head)

    def grow(count: int) -> None:
        allowance.size += count

    return _metered(stream, grow, head)


def _metered(stream: IO[bytes], count: Callable[[int], None], head: bytes = b"") -> IO[bytes]:
    return cast(IO[bytes], _Metered(stream, count, head))


@contextmanager
def _archive_errors() -> Iterator[None]:
    """The libraries raise many kinds of error for damage, and their users know only OSError."""
    try:
        yield
    except EOFError:
        raise ArchiveError("the archive is cut short") from None
    except Exception as error:
        if isinstance(error, ArchiveError) or getattr(error, "errno", None):
            raise
        raise ArchiveError(f"the archive is damaged or of an unknown kind ({error})") from error
