"""Where a command writes a single file, and in which format it writes hands."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

from holdem_audit.sources.files import PART_FILE, STDIN, Source, locate
from holdem_audit.sources.urls import check_upload, local_path, upload

STDOUT = "-"


class Target(StrEnum):
    POKERSTARS = "pokerstars"
    PHH = "phh"
    OHH = "ohh"


@contextmanager
def open_output(output: str) -> Iterator[BinaryIO]:
    """A file takes its name only once it is whole, so a failure spares an earlier one."""
    local = local_path(output)
    if output == STDOUT:
        yield sys.stdout.buffer
    elif local is None:
        from tempfile import TemporaryDirectory

        check_upload(output)
        with TemporaryDirectory() as folder:
            with open(draft := os.path.join(folder, "output"), "wb") as stream:
                yield stream
            upload(draft, output)
    elif os.path.exists(local) and not os.path.isfile(local):
        with open(local, "wb") as stream:
            yield stream
    else:
        with _replacing(Path(os.path.realpath(local)), output) as stream:
            yield stream


def output_exists(output: str) -> bool:
    """Whether writing here would replace a file."""
    local = local_path(output)
    return check_upload(output) if local is None else output != STDOUT and os.path.isfile(local)


def is_input(output: str, sources: Iterable[Source]) -> bool:
    """Whether the output is one of the files to be read, under whatever name, or of an export."""
    if output == STDOUT:
        return False
    place = locate(output)[1]
    if PART_FILE.search(place):
        return True
    for source in sources:
        # The last link of a chain is the archive that the others reach into.
        archive = source.path.rpartition("::")[2]
        if place == source.location or (archive != source.path and place == locate(archive)[1]):
            return True
        if local_path(output) and (local := local_path(source.path)):
            with suppress(OSError, ValueError):
                if os.path.samefile(place, sys.stdin.fileno() if local == STDIN else local):
                    return True
    return False


@contextmanager
def _replacing(path: Path, name: str) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.partial")
    try:
        with draft.open("xb") as stream:
            # A file that only its owner may read stays so. Some file systems have no modes.
            with suppress(OSError):
                shutil.copymode(path, draft)
            yield stream
            stream.flush()
            # A full disk may not be reported any sooner.
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = name
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
