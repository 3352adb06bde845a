"""Sort more bytes into heaps than would fit in memory."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, Self, TypeVar

K = TypeVar("K", bound=Hashable)
_IN_MEMORY = 8 << 20


class Spool(Generic[K]):
    """Pieces by key, in a temporary file once they are many."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._places: dict[K, list[tuple[int, int]]] = defaultdict(list)
        self._size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __contains__(self, key: K) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[K]:
        return iter(self._places)

    def add(self, key: K, piece: bytes) -> None:
        self._file.seek(self._size)
        self._file.write(piece)
        self._places[key].append((self._size, len(piece)))
        self._size += len(piece)

    def pieces(self, key: K) -> Iterator[bytes]:
        for start, size in self._places.get(key, ()):
            self._file.seek(start)
            yield self._file.read(size)
