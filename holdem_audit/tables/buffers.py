"""Columns of values, kept as the bytes that Arrow lays them out in.

Arrow could convert Python lists itself, but takes several times as long and imports pandas for it.
"""

from typing import Literal, TypeAlias, final

from librt.strings import BytesWriter, write_f64_le, write_i32_le, write_i64_le
from mypy_extensions import i32, i64, u8

Kind: TypeAlias = Literal["text", "texts", "integer", "float", "bool", "time", "money"]


@final
class Bits:
    def __init__(self) -> None:
        self.count: i64 = 0
        self._bytes = BytesWriter()
        self._last: i64 = 0

    def add(self, bit: bool) -> None:
        self._last |= i64(bit) << (self.count & 7)
        self.count += 1
        if not self.count & 7:
            self._bytes.append(u8(self._last))
            self._last = 0

    def to_bytes(self) -> bytes:
        return self._bytes.getvalue() + bytes([self._last])


@final
class Column:
    """A column takes nulls, and values through the one method that suits its kind."""

    def __init__(self, kind: Kind, meaning: str) -> None:
        self.kind: Kind = kind
        self.meaning = meaning
        self._present = Bits()
        self._bools = Bits()
        self._bytes = BytesWriter()
        # Where each text, or each list of texts, begins and ends.
        self._offsets = BytesWriter()
        write_i32_le(self._offsets, 0)
        self._items = Column("text", "") if kind == "texts" else None

    @property
    def length(self) -> i64:
        return self._present.count

    def add_bool(self, value: bool) -> None:
        self._present.add(True)
        self._bools.add(value)

    def add_integer(self, value: i64, present: bool) -> None:
        self._present.add(present)
        write_i64_le(self._bytes, value)

    def add_float(self, value: float, present: bool) -> None:
        self._present.add(present)
        write_f64_le(self._bytes, value)

    def add_decimal(self, digits: i64, present: bool) -> None:
        self._present.add(present)
        write_i64_le(self._bytes, digits)
        write_i64_le(self._bytes, -1 if digits < 0 else 0)

    def add_text(self, utf8: bytes, present: bool) -> None:
        self._present.add(present)
        self._bytes.write(utf8)
        write_i32_le(self._offsets, i32(len(self._bytes)))

    def add_texts(self, texts: list[bytes]) -> None:
        assert self._items is not None
        for utf8 in texts:
            self._items.add_text(utf8, True)
        self._present.add(True)
        write_i32_le(self._offsets, i32(self._items.length))

    @property
    def items(self) -> "Column | None":
        """The texts of all the lists, end to end."""
        return self._items

    def buffers(self) -> list[bytes]:
        present = self._present.to_bytes()
        if self.kind == "bool":
            return [present, self._bools.to_bytes()]
        if self.kind == "text":
            return [present, self._offsets.getvalue(), self._bytes.getvalue()]
        return [present, (self._offsets if self.kind == "texts" else self._bytes).getvalue()]
