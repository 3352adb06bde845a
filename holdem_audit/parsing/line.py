"""One line of a hand, as a builder sees it: the values that the grammar's rules name."""

from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.cards import Cards
from holdem_audit.model.events import Claim
from holdem_audit.model.money import MAX_AMOUNT, Money
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.placeholders import FIRST_MASK
from holdem_audit.parsing.plans import NO_PIECE, Extent, Field, Plan

_ZERO: Final = 48
_MAX_INTEGER_DIGITS: Final = 9
# No sum of a hand's amounts can then overflow a machine integer.
_MAX_SUM_OF_AMOUNTS: Final[Money] = 100 * MAX_AMOUNT
_NO_PLAN: Final = Plan("", NO_PIECE)


@final
class Line:
    """It moves from line to line of a masked hand, so a builder must not keep it.

    Where the line lacks a rule, a method gives 0, nothing or, if it is `optional`, None.
    An impossible value raises ValueError.
    """

    def __init__(self, masked: bytes, names: list[str], notation: Notation) -> None:
        self.masked = masked
        self.number: i64 = 0
        self.player = ""
        self.start: i64 = 0
        self.sum_of_amounts: Money = 0
        self._names, self._notation = names, notation
        self._fields = _NO_PLAN.fields
        self._piece_starts: list[int] = []
        self._card_runs: list[Cards] = []

    def follow(self, plan: Plan, piece_starts: list[int]) -> None:
        """Take the line at `start` to be of this plan, and read its player and cards."""
        self._fields, self._piece_starts = plan.fields, piece_starts
        if plan.name_piece != NO_PIECE:
            self.player = self._names[self.masked[self._offset(plan.name_piece)] - FIRST_MASK]
        else:
            self.player = self.text("player") if plan.has_position else ""
        if plan.card_pieces:
            self._card_runs = []
            for run, piece in enumerate(plan.card_pieces):
                self._card_runs.append(self._cards(piece) if plan.reads_cards[run] else ())

    def has(self, rule: str) -> bool:
        return rule in self._fields

    def money(self, rule: str) -> Money:
        field = self._fields.get(rule)
        return 0 if field is None else self._amount(field.numbers[0])

    def optional_money(self, rule: str) -> Money | None:
        field = self._fields.get(rule)
        return None if field is None else self._amount(field.numbers[0])

    def amounts(self, rule: str) -> tuple[Money, ...]:
        """An empty rule among them, such as a loss among winnings, is 0."""
        field = self._fields.get(rule)
        return () if field is None else tuple([self._amount(piece) for piece in field.numbers])

    def currency(self, rule: str) -> str | None:
        """What the sign of the rule's last amount stands for."""
        field = self._fields.get(rule)
        return None if field is None else field.currency

    def integer(self, rule: str) -> i64:
        """A rule that leaves out its number, as "side pot" does, means the first."""
        field = self._fields.get(rule)
        return 0 if field is None else self._integer(field.numbers[0])

    def optional_integer(self, rule: str) -> i64 | None:
        field = self._fields.get(rule)
        return None if field is None else self._integer(field.numbers[0])

    def integers(self, rule: str) -> list[int]:
        field = self._fields.get(rule)
        return [] if field is None else [self._integer(piece) for piece in field.numbers]

    def cards(self, rule: str) -> Cards:
        """The rule's last run of cards."""
        field = self._fields.get(rule)
        return () if field is None else self._card_runs[field.card_runs[-1]]

    def earlier_cards(self, rule: str) -> Cards:
        """All the cards before the rule's last run."""
        cards: Cards = ()
        runs = self._fields[rule].card_runs
        for index in range(len(runs) - 1):
            cards += self._card_runs[runs[index]]
        return cards

    def text(self, rule: str) -> str:
        field = self._fields.get(rule)
        return self._text(field.texts[0]) if field is not None and field.texts else ""

    def optional_text(self, rule: str) -> str | None:
        return self.text(rule) or None

    def texts(self, rule: str) -> list[str]:
        field = self._fields.get(rule)
        return [] if field is None else [self._text(extent) for extent in field.texts]

    def claims(self, plan: Plan) -> tuple[Claim, ...]:
        """What the `said_` rules hold, and the whole line if it has a value outside any rule."""
        claims = [self._claim(kind, field) for kind, field in plan.claims]
        if plan.has_loose_values:
            claims.append(Claim("words", None, (), self._whole(plan)))
        return tuple(claims)

    def _claim(self, kind: str, field: Field) -> Claim:
        return Claim(
            kind,
            self._amount(field.numbers[0]) if field.numbers else None,
            tuple([self._card_runs[run] for run in field.card_runs]),
            self._text(field.texts[0]) if field.texts else "",
        )

    def _whole(self, plan: Plan) -> str:
        start, end = self._offset(0), self._offset(len(self._piece_starts) - 1)
        if plan.name_piece == NO_PIECE:
            return self._between(start, end)
        mask = self._offset(plan.name_piece)
        return self._between(start, mask) + self.player + self._between(mask + 1, end)

    def _offset(self, piece: i64) -> i64:
        start: i64 = self._piece_starts[piece]
        return self.start + start

    def _amount(self, piece: i64) -> Money:
        if piece == NO_PIECE:
            return 0
        amount = self._notation.amount(self.masked, self._offset(piece), self._offset(piece + 1))
        if self.sum_of_amounts + amount > _MAX_SUM_OF_AMOUNTS:
            raise ValueError("the hand's amounts add up past the limit of a hundred trillion")
        self.sum_of_amounts += amount
        return amount

    def _integer(self, piece: i64) -> i64:
        if piece == NO_PIECE:
            return 1
        start, end = self._offset(piece), self._offset(piece + 1)
        value: i64 = 0
        for index in range(start, end):
            digit: i64 = self.masked[index] - _ZERO
            if digit < 0 or digit > 9 or index - start == _MAX_INTEGER_DIGITS:
                raise ValueError(f"{self._between(start, end)[:40]} is not a small whole number")
            value = value * 10 + digit
        return value

    def _cards(self, piece: i64) -> Cards:
        text = self._between(self._offset(piece), self._offset(piece + 1))
        return self._notation.read_cards(text)

    def _text(self, extent: Extent) -> str:
        start = self._offset(extent.first_piece) + extent.first_byte
        return self._between(start, self._offset(extent.last_piece) + extent.last_byte)

    def _between(self, start: i64, end: i64) -> str:
        return self.masked[start:end].decode("utf-8", "surrogatepass")
