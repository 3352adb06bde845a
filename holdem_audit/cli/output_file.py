"""Where a command writes a single file, and in which format it writes hands."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import BinaryIO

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
        path = Path(os.path.realpath(local))
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
        try:
            with partial.open("wb") as stream:
                yield stream
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
