"""The folder that a dataset is in, on a disk or behind an fsspec URL."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol

from holdem_audit.sources.urls import (
    local_path,
    open_filesystem,
    store_errors,
    without_cache,
    without_password,
)

# How the name of a file ends while it is being written.
DRAFT = ".tmp"


class Folder(Protocol):
    """Paths are relative, with forward slashes. What is absent lists as empty."""

    @property
    def name(self) -> str: ...

    @property
    def is_private(self) -> bool:
        """Whether only this process can see it."""

    @property
    def is_scratch(self) -> bool:
        """Whether only this machine can see it."""

    def names(self, path: str) -> list[str]: ...

    def sizes(self, path: str) -> dict[str, int]: ...

    def read(self, path: str) -> bytes: ...

    def write(self, path: str, content: bytes, *, only_new: bool = False) -> None:
        """The file appears whole or not at all. With `only_new`, may raise FileExistsError."""

    def move(self, path: str, target: str) -> None: ...

    def remove(self, path: str) -> None:
        """Remove a file or a whole folder, if it is there."""

    def locked(self, path: str) -> AbstractContextManager[None]:
        """Raises BlockingIOError if another export holds the lock."""


def open_folder(place: str | os.PathLike[str]) -> Folder:
    name = os.fspath(place)
    path = local_path(name)
    return _Remote(name) if path is None else _Local(name, path)


def busy(folder: Folder) -> BlockingIOError:
    cause = "another export is writing to this folder; run this one again when it has finished"
    return BlockingIOError(errno.EAGAIN, cause, folder.name)


@contextmanager
def scratch_folder() -> Iterator[Folder]:
    """For a dataset that lasts only as long as a command. Other machines cannot see it."""
    with TemporaryDirectory(prefix="holdem-audit-", ignore_cleanup_errors=True) as path:
        yield _Local(path, path, is_scratch=True)


class _Local:
    is_private = False

    def __init__(self, name: str, path: str, is_scratch: bool = False) -> None:
        self.name = name
        self.is_scratch = is_scratch
        # Workers may have another working directory.
        self._root = Path(path).absolute()

    def names(self, path: str) -> list[str]:
        try:
            return os.listdir(self._root / path)
        except (FileNotFoundError, NotADirectoryError):
            return []

    def sizes(self, path: str) -> dict[str, int]:
        files = (self._root / path / name for name in self.names(path))
        return {file.name: file.stat().st_size for file in files if file.is_file()}

    def read(self, path: str) -> bytes:
        return (self._root / path).read_bytes()

    def write(self, path: str, content: bytes, *, only_new: bool = False) -> None:
        # The lock has made sure of `only_new`.
        target = self._made_room_for(path)
        draft = target.with_name(f"{target.name}.{os.urandom(6).hex()}{DRAFT}")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                if not self.is_scratch:
                    os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.name) from None
        finally:
            draft.unlink(missing_ok=True)

    def move(self, path: str, target: str) -> None:
        (self._root / path).replace(self._made_room_for(target))

    def remove(self, path: str) -> None:
        if (self._root / path).is_dir():
            # The workers of a killed export may still be writing there.
            shutil.rmtree(self._root / path, ignore_errors=True)
        else:
            (self._root / path).unlink(missing_ok=True)

    @contextmanager
    def locked(self, path: str) -> Iterator[None]:
        """The system drops this lock when its holder dies, so it is never stale."""
        if self._root.is_file():
            raise NotADirectoryError(errno.ENOTDIR, "this is a file, not a folder", self.name)
        with self._made_room_for(path).open("ab") as file:
            try:
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise busy(self) from None
            yield

    def _made_room_for(self, path: str) -> Path:
        target = self._root / path
        target.parent.mkdir(parents=True, exist_ok=True)
        return target


class _Remote:
    """An object store has no locks; of two exports, the one that writes its manifest first wins."""

    is_scratch = False

    def __init__(self, url: str) -> None:
        self.name = without_password(url)
        self.is_private = "memory://" in url
        self._url = url
        # A cache would hide what other exports have written.
        self._store, self._root = open_filesystem(without_cache(url))

    def names(self, path: str) -> list[str]:
        return list(self.sizes(path))

    def sizes(self, path: str) -> dict[str, int]:
        try:
            with store_errors(self._url):
                self._store.invalidate_cache()
                listing = self._store.ls(self._at(path), detail=True)
        except FileNotFoundError:
            return {}
        return {each["name"].rstrip("/").rpartition("/")[2]: each["size"] for each in listing}

    def read(self, path: str) -> bytes:
        with store_errors(self._url):
            return bytes(self._store.cat_file(self._at(path)))

    def write(self, path: str, content: bytes, *, only_new: bool = False) -> None:
        mode = "create" if only_new else "overwrite"
        with store_errors(self._url):
            self._store.pipe_file(self._made_room_for(path), content, mode=mode)

    def move(self, path: str, target: str) -> None:
        with store_errors(self._url):
            if self._store.async_impl:
                self._store.cp_file(self._at(path), self._at(target))
                self._store.rm_file(self._at(path))
            else:
                self._store.mv(self._at(path), self._made_room_for(target))

    def remove(self, path: str) -> None:
        with suppress(FileNotFoundError), store_errors(self._url):
            if self._store.async_impl:
                # A request to delete many objects succeeds even if the store refuses each one.
                for file in self._store.find(self._at(path)):
                    self._store.rm_file(file)
            else:
                self._store.rm(self._at(path), recursive=True)

    def locked(self, path: str) -> AbstractContextManager[None]:
        return nullcontext()

    def _at(self, path: str) -> str:
        return f"{self._root.rstrip('/')}/{path}"

    def _made_room_for(self, path: str) -> str:
        # The asynchronous stores are the object stores. They have no folders, and making one there
        # would create the bucket.
        if not self._store.async_impl:
            self._store.makedirs(self._at(path).rpartition("/")[0], exist_ok=True)
        return self._at(path)
