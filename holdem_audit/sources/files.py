"""Find the files behind paths, and read them as text."""

import codecs
import errno
import io
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO, NamedTuple

from holdem_audit.sources.archives import HEAD_BYTES, Failure, Member, unpack
from holdem_audit.sources.listing import list_url
from holdem_audit.sources.urls import is_url, local_path, open_url, without_cache, without_password

STDIN = "-"
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251"]
# An export may be inside the folder that it was made from.
PART_FILE = re.compile(r"part-\d{8}-[0-9a-f]{16}\.[^/]+$")


class Source(NamedTuple):
    """A file or an archive: `name` as the user reached it, and `path` from anywhere.

    `location` is the same however it was reached. `stamp`, if known, changes with its content.
    """

    name: str
    path: str
    location: str
    size: int = 0
    stamp: str | None = None


class Text(NamedTuple):
    """`chunks` has every line ending as a line feed, and may raise OSError."""

    name: str
    chunks: Iterator[str]


def find_sources(paths: Iterable[str | os.PathLike[str]]) -> list[Source]:
    """Each file once, in the order given. A folder gives its files by name, but no hidden ones."""
    found: dict[str, Source] = {}
    for path in paths:
        for source in _sources_at(os.fspath(path)):
            found.setdefault(source.location, source)
    return list(found.values())


def locate(path: str) -> tuple[str, str]:
    """The `path` and `location` that a source at this path would have."""
    local = local_path(path)
    if local is None or path == STDIN:
        return without_password(path), without_password(without_cache(path))
    return os.path.abspath(local), os.path.realpath(local)


def read_texts(source: Source, encoding: str | None = None) -> Iterator[Text]:
    """A file's text, or that of each file in an archive. Finish one before taking the next."""
    for member in unpack(source.name, source.size, lambda: _open(source)):
        yield Text(member.name, _decoded(member, encoding))


def _sources_at(path: str) -> Iterator[Source]:
    local = local_path(path)
    if path == STDIN:
        yield Source("<stdin>", STDIN, STDIN)
    elif local is None or (is_url(path) and not os.path.exists(local)):
        for url, size, stamp in list_url(path):
            if PART_FILE.search(url):
                continue
            if (match := local_path(url)) is None:
                yield Source(without_password(url), url, locate(url)[1], size, stamp)
            else:
                yield _local_source(match, os.path.realpath(match))
    elif not os.path.exists(local):
        raise FileNotFoundError(errno.ENOENT, "no such file or folder", path)
    elif os.path.isdir(local):
        yield from _walk(local, set())
    else:
        yield _local_source(local, os.path.realpath(local))


def _local_source(name: str, location: str) -> Source:
    source = Source(os.fsencode(name).decode(errors="replace"), os.path.abspath(name), location)
    try:
        status = os.stat(name)
    except OSError:
        # Reading it will fail too, and be reported with the cause.
        return source
    if not stat.S_ISREG(status.st_mode):
        return source
    # The change time catches an edit that keeps the size and restores the modification time.
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return source._replace(size=status.st_size, stamp=stamp)


def _walk(folder: str, visited: set[str]) -> Iterator[Source]:
    real = os.path.realpath(folder)
    if real in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield _local_source(folder, real)
        return
    for entry in entries:
        if entry.name.startswith(".") or PART_FILE.match(entry.name):
            continue
        if os.path.isdir(entry):
            yield from _walk(entry.path, visited)
        elif entry.is_symlink():
            yield _local_source(entry.path, os.path.realpath(entry.path))
        elif entry.is_file():
            yield _local_source(entry.path, os.path.join(real, entry.name))


def _open(source: Source) -> AbstractContextManager[BinaryIO]:
    if source.path == STDIN:
        return nullcontext(sys.stdin.buffer)
    return open_url(source.path) if local_path(source.path) is None else open(source.path, "rb")


def _decoded(member: Member | Failure, encoding: str | None) -> Iterator[str]:
    import chardet

    if isinstance(member, Failure):
        raise member.error
    chunk = member.head
    encoding = encoding or chardet.detect(chunk, include_encodings=_ENCODINGS)["encoding"]
    if encoding is None or encoding == "ascii":
        encoding = "utf-8"
    decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    while chunk:
        yield lines.decode(chunk)
        chunk = member.rest.read(HEAD_BYTES)
    yield lines.decode(b"", final=True)
