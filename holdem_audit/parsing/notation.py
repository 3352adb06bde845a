"""How a room writes numbers and cards."""

from collections.abc import Callable
from typing import Final, final

from holdem_audit.model.cards import Cards
from holdem_audit.model.money import Money
from holdem_audit.parsing import values

CARD: Final = "[2-9TJQKA][cdhs]"
_ANY_CARD: Final = "(?:[2-9TJQKAtjqka][cdhsCDHS]|XX)"
_MAX_REMEMBERED_AMOUNTS: Final = 1 << 14


@final
class Notation:
    """`number` and `cards` are regular expressions. Only a number may end in a digit.

    `number` must treat all digits alike; it is for `read_money` to refuse an amount. That is
    asked only about amounts with other marks than a point before two decimals.
    """

    def __init__(
        self,
        number: str = r"[0-9]+(?:[.,][0-9]+)*",
        cards: str = rf"(?<![A-Za-z]){_ANY_CARD}(?:[ \xa0]+{_ANY_CARD})*(?=[ \xa0]*\])",
        read_money: Callable[[str], Money] = values.read_money,
        read_cards: Callable[[str], Cards] = values.read_cards,
    ) -> None:
        self.number, self.cards = number, cards
        self.read_money, self.read_cards = read_money, read_cards
        self._amounts: dict[bytes, Money] = {}

    def amount(self, figure: bytes) -> Money:
        """Raises ValueError for an amount that is malformed or past the limit."""
        known = self._amounts.get(figure)
        if known is not None:
            return known
        if len(self._amounts) >= _MAX_REMEMBERED_AMOUNTS:
            self._amounts.clear()
        amount = self._amounts[figure] = self.read_money(figure.decode())
        return amount
