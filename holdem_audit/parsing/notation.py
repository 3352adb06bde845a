"""How a room writes numbers and cards."""

from collections.abc import Callable
from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.cards import Cards
from holdem_audit.model.money import CENT, WHOLE, Money
from holdem_audit.parsing import values

CARD: Final = "[2-9TJQKA][cdhs]"
_MAX_REMEMBERED_AMOUNTS: Final = 1 << 14
# Any amount of this length is within the limit.
_MAX_PLAIN_DIGITS: Final = 12
_ZERO: Final = 48
_POINT: Final = 46


@final
class Notation:
    """`number` and `cards` are regular expressions. Only a number may end in a digit.

    `number` must treat all digits alike; it is for `read_money` to refuse an amount. That is
    asked only about amounts with other marks than a point before two decimals.
    """

    def __init__(
        self,
        number: str = r"[0-9]+(?:[.,][0-9]+)*",
        cards: str = rf"(?:{CARD}|XX)(?: (?:{CARD}|XX))*(?=\])",
        read_money: Callable[[str], Money] = values.read_money,
        read_cards: Callable[[str], Cards] = values.read_cards,
    ) -> None:
        self.number, self.cards = number, cards
        self.read_money, self.read_cards = read_money, read_cards
        self._amounts: dict[bytes, Money] = {}

    def amount(self, text: bytes, start: i64, end: i64) -> Money:
        """Raises ValueError for an amount that is malformed or past the limit."""
        plain = _plain_amount(text, start, end)
        if plain >= 0:
            return plain
        figure = text[start:end]
        known = self._amounts.get(figure)
        if known is not None:
            return known
        if len(self._amounts) >= _MAX_REMEMBERED_AMOUNTS:
            self._amounts.clear()
        amount = self._amounts[figure] = self.read_money(figure.decode())
        return amount


def _plain_amount(text: bytes, start: i64, end: i64) -> Money:
    """Digits, with or without a point and cents, which mean the same everywhere. Otherwise -1."""
    if end - start > _MAX_PLAIN_DIGITS:
        return -1
    value: Money = 0
    unit: Money = WHOLE
    for index in range(start, end):
        digit: i64 = text[index] - _ZERO
        if 0 <= digit <= 9:
            value = value * 10 + digit
        elif text[index] == _POINT and index == end - 3:
            unit = CENT
        else:
            return -1
    return value * unit
