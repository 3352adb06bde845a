"""A table in the making, to which each column is given with its name, meaning and values."""

from datetime import UTC, datetime, timedelta
from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.money import ENDLESS_STACK, WHOLE
from holdem_audit.tables.buffers import Column, Kind
from holdem_audit.tables.names import MoneyType

DIGITS: Final = 18
# A damaged hand may hold a larger number, which becomes null.
_TOO_LARGE: Final[int] = 10**DIGITS
# Where a log has no stacks, what is left of the stand-in is still beyond any real stack.
_ENDLESS: Final[int] = ENDLESS_STACK // 2
_EPOCH: Final = datetime(1970, 1, 1)
_EPOCH_IN_UTC: Final = _EPOCH.replace(tzinfo=UTC)
_MICROSECOND: Final = timedelta(microseconds=1)


@final
class Table:
    """Each method adds values to a column, and declares the column when it first meets it."""

    def __init__(self, money: MoneyType) -> None:
        self.columns: dict[str, Column] = {}
        self._exact = money == "decimal"

    def text(self, name: str, meaning: str, values: list[str | None]) -> None:
        column = self._column(name, "text", meaning)
        # Neighbours are often one string, such as a hand's key.
        last: str | None = None
        utf8 = b""
        for value in values:
            if value is not last:
                last, utf8 = value, b"" if value is None else _encoded(value)
            column.add_text(utf8, value is not None)

    def texts(self, name: str, meaning: str, values: list[tuple[str, ...]]) -> None:
        column = self._column(name, "texts", meaning)
        for value in values:
            column.add_texts([_encoded(text) for text in value])

    def flag(self, name: str, meaning: str, values: list[bool]) -> None:
        column = self._column(name, "bool", meaning)
        for value in values:
            column.add_bool(value)

    def habit(self, name: str, meaning: str, opportunity: str, values: list[bool | None]) -> None:
        """Two flags: whether the player did a thing, and whether they could have."""
        done = self._column(name, "bool", meaning)
        possible = self._column(f"{name}_opportunity", "bool", opportunity)
        for value in values:
            done.add_bool(value is True)
            possible.add_bool(value is not None)

    def integer(self, name: str, meaning: str, values: list[int | None]) -> None:
        column = self._column(name, "integer", meaning)
        for value in values:
            if value is not None and -_TOO_LARGE < value < _TOO_LARGE:
                column.add_integer(value, True)
            else:
                column.add_integer(0, False)

    def real(self, name: str, meaning: str, values: list[float | None]) -> None:
        column = self._column(name, "float", meaning)
        for value in values:
            column.add_float(0.0 if value is None else value, value is not None)

    def time(self, name: str, meaning: str, values: list[datetime | None]) -> None:
        column = self._column(name, "time", meaning)
        for value in values:
            if value is None:
                column.add_integer(0, False)
            else:
                elapsed = value - (_EPOCH if value.tzinfo is None else _EPOCH_IN_UTC)
                column.add_integer(elapsed // _MICROSECOND, True)

    def money(self, name: str, meaning: str, values: list[int | None]) -> None:
        self._add_amounts(self._column(name, "money", meaning), values, _TOO_LARGE)

    def stack(self, name: str, meaning: str, values: list[int | None]) -> None:
        """Money that follows from a stack, and so is null in a game without stacks."""
        self._add_amounts(self._column(name, "money", meaning), values, _ENDLESS)

    def _add_amounts(self, column: Column, values: list[int | None], limit: int) -> None:
        lowest = -limit
        for value in values:
            amount: i64 = 0
            present = False
            if value is not None and lowest < value < limit:
                amount, present = value, True
            if self._exact:
                column.add_decimal(amount, present)
            else:
                column.add_float(float(amount) / float(WHOLE), present)

    def _column(self, name: str, kind: Kind, meaning: str) -> Column:
        if name not in self.columns:
            self.columns[name] = Column(kind, meaning)
        return self.columns[name]


def _encoded(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        # A damaged log may hold half a character.
        return text.encode(errors="replace")
