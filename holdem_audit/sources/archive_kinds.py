"""Each kind of archive and compression: how it begins, and how its members are listed."""

import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from typing import IO, Any, TypeAlias

from holdem_audit.sources.expansion import CHUNK_BYTES, Allowance, ArchiveError

Opener: TypeAlias = Callable[[], AbstractContextManager[IO[bytes]]]
# A compressed file has one member, which has no name.
_Members: TypeAlias = Iterator[tuple[str, Opener]]
_Lister: TypeAlias = Callable[[IO[bytes], Allowance], _Members]

_TAR_BLOCK = 512


def lister_for(head: bytes) -> _Lister | None:
    """What lists the members of a file that begins so, if it is an archive."""
    if head[257:262] == b"ustar" and b"\0" in head[:257]:
        return _in_tar
    return next((lister for magic, lister in _KINDS if magic.match(head)), None)


def _in_zip(stream: IO[bytes], allowance: Allowance) -> _Members:
    import shutil
    import tempfile
    import zipfile

    with ExitStack() as stack:
        if not stream.seekable():
            # A zip's directory is at its end.
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            stream = copy
        archive = stack.enter_context(zipfile.ZipFile(stream))
        files = [each for each in archive.infolist() if not each.is_dir()]
        allowance.require(sum(each.file_size for each in files))
        for each in sorted(files, key=lambda each: each.filename.split("/")):
            yield each.filename, _locked if each.flag_bits & 1 else partial(archive.open, each)
        if min((each.header_offset for each in archive.infolist()), default=0):
            raise ArchiveError("several zip archives are joined here, and only the last is read")


def _locked() -> IO[bytes]:
    raise ArchiveError("the archive needs a password; unpack it first")


def _in_tar(stream: IO[bytes], allowance: Allowance) -> _Members:
    import tarfile

    watched: Any = _Watched(stream)
    with tarfile.open(fileobj=watched, mode="r|") as archive:
        for each in archive:
            name = each.name.encode(errors="replace").decode()
            if each.isfile() and (member := archive.extractfile(each)):
                opener: Any = partial(nullcontext, member)
                yield name, opener
            elif each.issym() and _leads_out(name, each.linkname):
                yield name, _link_out
        end = archive.offset
    # tarfile takes a damaged or missing header for the end of the archive.
    while watched.read(CHUNK_BYTES):
        pass
    if watched.size < end + _TAR_BLOCK:
        raise EOFError
    if watched.last_data > end:
        raise ArchiveError(
            "the archive is damaged or has another joined to it; the rest is not read"
        )


def _leads_out(name: str, target: str) -> bool:
    from posixpath import dirname, join, normpath

    return normpath(join(dirname(name), target)).startswith(("/", "../"))


def _link_out() -> IO[bytes]:
    raise ArchiveError("it is a link to something outside the archive")


class _Watched:
    """Notes how much of a stream has been read, and where its last byte other than zero ends."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.size = self.last_data = 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if filled := len(data.rstrip(b"\0")):
            self.last_data = self.size + filled
        self.size += len(data)
        return data


def _in_gzip(stream: IO[bytes], allowance: Allowance) -> _Members:
    import gzip

    opener: Any = partial(gzip.GzipFile, fileobj=stream, mode="rb")
    if stream.seekable():
        # The last four bytes state the size, unless the file is cut short. Inflating is so much
        # quicker than auditing that a doubtful file is measured first.
        stream.seek(-4, io.SEEK_END)
        doubtful = not allowance.covers(int.from_bytes(stream.read(4), "little"))
        stream.seek(0)
        if doubtful:
            _measure(opener(), allowance)
            stream.seek(0)
    yield "", opener


def _measure(stream: IO[bytes], allowance: Allowance) -> None:
    import gzip

    size = 0
    try:
        while chunk := stream.read(CHUNK_BYTES):
            allowance.require(size := size + len(chunk))
    except (EOFError, zlib.error, gzip.BadGzipFile):
        # The hands before the damage are still worth reading.
        return


def _in_bzip2(stream: IO[bytes], allowance: Allowance) -> _Members:
    import bz2

    yield "", partial(bz2.BZ2File, stream)


def _in_xz(stream: IO[bytes], allowance: Allowance) -> _Members:
    import lzma

    yield "", partial(lzma.LZMAFile, stream)


def _in_zstd(stream: IO[bytes], allowance: Allowance) -> _Members:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    opener: Any = partial(zstd.ZstdFile, stream)
    yield "", opener


def _refuse(kind: str, stream: IO[bytes], allowance: Allowance) -> _Members:
    raise ArchiveError(f"{kind} archives are not opened; unpack it first")


_KINDS: list[tuple[re.Pattern[bytes], _Lister]] = [
    (re.compile(rb"PK\x03\x04|PK\x05\x06"), _in_zip),
    (re.compile(rb"\x1f\x8b\x08"), _in_gzip),
    (re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"), _in_bzip2),
    (re.compile(rb"\xfd7zXZ\x00|\]\x00\x00[\x00-\xff]{2}\xff{8}"), _in_xz),
    (re.compile(rb"\x28\xb5\x2f\xfd|\x50\x2a\x4d\x18"), _in_zstd),
    (re.compile(rb"7z\xbc\xaf\x27\x1c"), partial(_refuse, "7z")),
    (re.compile(rb"Rar!\x1a\x07"), partial(_refuse, "RAR")),
    (re.compile(rb"\x04\x22\x4d\x18"), partial(_refuse, "LZ4")),
    (re.compile(rb"LZIP\x01"), partial(_refuse, "lzip")),
    (re.compile(rb"\x1f\x9d"), partial(_refuse, "Unix compress")),
    (re.compile(rb"PK\x07\x08"), partial(_refuse, "split zip")),
]
