"""Lists that are quick to send to another process, where their entries travel as plain tuples."""

from itertools import starmap
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from holdem_audit.formats.base import Record
from holdem_audit.pipeline.logs import Item

T = TypeVar("T", bound=Struct)


class Packed(list[T]):
    """All of one type."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (type(self[0]) if self else Struct, list(map(astuple, self)))


def _unpacked(kind: type[T], rows: list[tuple[Any, ...]]) -> Packed[T]:
    return Packed(starmap(kind, rows))


class PackedItems(list[Item]):
    def __reduce__(self) -> tuple[Any, ...]:
        rows = [(key, *each) if isinstance(each, Record) else (key, each) for key, each in self]
        return _unpacked_items, (rows,)


def _unpacked_items(rows: list[tuple[Any, ...]]) -> list[Item]:
    return [row if len(row) == 2 else (row[0], Record._make(row[1:])) for row in rows]
