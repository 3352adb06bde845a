"""A list of named tuples that is quick to send to another process."""

from itertools import repeat
from typing import Any, TypeVar

T = TypeVar("T", bound=tuple[Any, ...])


class Packed(list[T]):
    """All of one type. They travel as plain tuples, which pickle twice as fast."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (type(self[0]) if self else tuple, list(map(tuple, self)))


def _unpacked(kind: type[T], rows: list[tuple[Any, ...]]) -> Packed[T]:
    return Packed(map(tuple.__new__, repeat(kind), rows))
