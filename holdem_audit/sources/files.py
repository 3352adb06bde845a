"""Find the files behind paths, and read them as text."""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO, NamedTuple

from holdem_audit.sources.archives import Failure, Member, unpack
from holdem_audit.sources.decoding import Text, failing
from holdem_audit.sources.expansion import CHUNK_BYTES
from holdem_audit.sources.listing import list_url
from holdem_audit.sources.urls import is_url, local_path, open_url, without_cache, without_password

STDIN = "-"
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


def find_sources(
    paths: Iterable[str | os.PathLike[str]], on_part: Callable[[str], None] = lambda path: None
) -> list[Source]:
    """Each file once, in the order given. A folder gives its files by name, but no hidden ones.

    The files of an export are no logs, and go to `on_part`.
    """
    found: dict[str, Source] = {}
    for path in paths:
        for source in _sources_at(os.fspath(path), on_part):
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
        chunks = failing(member.error) if isinstance(member, Failure) else _chunks(member)
        yield Text(member.name, chunks, encoding)


def _sources_at(path: str, on_part: Callable[[str], None]) -> Iterator[Source]:
    local = local_path(path)
    if path == STDIN:
        yield Source("<stdin>", STDIN, STDIN)
    elif local is None or (is_url(path) and not os.path.exists(local)):
        for url, size, stamp in list_url(path):
            if PART_FILE.search(url):
                on_part(url)
            elif (match := local_path(url)) is None:
                yield Source(without_password(url), url, locate(url)[1], size, stamp)
            else:
                yield _local_source(match, os.path.realpath(match))
    elif _is_folder(local, path):
        yield from _walk(local, set(), on_part)
    else:
        yield _local_source(local, os.path.realpath(local))


def _is_folder(local: str, name: str) -> bool:
    """Raises FileNotFoundError only if nothing is there, and not if it may not be looked at."""
    try:
        return stat.S_ISDIR(os.stat(local).st_mode)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        cause = "the link leads nowhere" if os.path.islink(local) else "no such file or folder"
        raise FileNotFoundError(errno.ENOENT, cause, name) from None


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


def _walk(folder: str, visited: set[str], on_part: Callable[[str], None]) -> Iterator[Source]:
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
        if entry.name.startswith("."):
            continue
        if PART_FILE.match(entry.name):
            on_part(entry.path)
        elif os.path.isdir(entry):
            yield from _walk(entry.path, visited, on_part)
        elif entry.is_symlink() or entry.is_dir():
            # Such a folder is in one that may be listed but not entered.
            yield _local_source(entry.path, os.path.realpath(entry.path))
        elif entry.is_file():
            yield _local_source(entry.path, os.path.join(real, entry.name))


def _open(source: Source) -> AbstractContextManager[BinaryIO]:
    if source.path == STDIN:
        return nullcontext(sys.stdin.buffer)
    if local_path(source.path) is None:
        return open_url(source.path)
    if source.stamp is None and os.path.isdir(source.path):
        # A folder stands among the files only if it could not be listed. This raises the cause.
        os.listdir(source.path)
    return open(source.path, "rb")


def _chunks(member: Member) -> Iterator[bytes]:
    chunk = member.head
    while chunk:
        yield chunk
        chunk = member.rest.read(CHUNK_BYTES)
