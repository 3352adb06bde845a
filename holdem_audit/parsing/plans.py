"""Turn the parse tree of a shape into a plan: where any line of that shape has its values.

A shape comes in pieces, fixed words and a placeholder in turn, and a plan refers to them by index.
"""

from __future__ import annotations

import sys
from bisect import bisect_right
from itertools import accumulate
from typing import Any, Final, final

from mypy_extensions import i64

from holdem_audit.parsing.grammars import plain_name
from holdem_audit.parsing.placeholders import CARDS, NAME, NUMBER, PLACEHOLDER
from holdem_audit.parsing.values import CURRENCY_OF_SIGN

# The first piece is always words, so its index is free to mean that there is no value.
NO_PIECE: Final = 0
_NUMBER_RULES: Final = ("money", "price", "figure", "integer")
_CLAIM_PREFIX: Final = "said_"


@final
class Extent:
    """Some text of a line. Each end is a piece, and a count of bytes into it."""

    def __init__(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.first_piece: i64 = start[0]
        self.first_byte: i64 = start[1]
        self.last_piece: i64 = end[0]
        self.last_byte: i64 = end[1]


@final
class Field:
    """What one rule holds, in order. An empty rule among `numbers` is NO_PIECE."""

    def __init__(self) -> None:
        self.numbers: list[int] = []
        # Counted among the runs of cards of the whole line.
        self.card_runs: list[int] = []
        self.texts: list[Extent] = []
        self.currency: str | None = None


@final
class Plan:
    """`fields` are the rules directly inside the statement; `claims` are the `said_` rules."""

    def __init__(self, statement: str, name_piece: i64) -> None:
        self.statement = statement
        self.name_piece = name_piece
        # Whether a rule, `player`, calls the player by position in place of a name.
        self.has_position = False
        self.fields: dict[str, Field] = {}
        self.claims: list[tuple[str, Field]] = []
        # The pieces that hold cards, and whether a rule reads each of them as such.
        self.card_pieces: list[int] = []
        self.reads_cards: list[bool] = []
        # Whether the line has a number or cards that no rule holds.
        self.has_loose_values = False


def make_plan(pieces: tuple[str, ...], tree: Any) -> Plan | None:
    """None if a name was masked inside free text, where it may be no name at all."""
    if NAME in pieces and NAME not in tree.children:
        return None
    plan = Plan(plain_name(str(tree.data)), pieces.index(NAME) if NAME in pieces else NO_PIECE)
    planner = _Planner(pieces, plan)
    for child in tree.children:
        if not isinstance(child, str):
            rule, field = plain_name(str(child.data)), Field()
            planner.add(child, field, in_claim=False)
            # The builders' own words are interned, so this makes a look-up compare no text.
            plan.fields[sys.intern(rule)] = field
    plan.has_position = "player" in plan.fields
    plan.has_loose_values = bool(planner.loose)
    return plan


@final
class _Planner:
    def __init__(self, pieces: tuple[str, ...], plan: Plan) -> None:
        self._pieces, self._plan = pieces, plan
        self._starts: list[int] = [0, *accumulate([len(piece) for piece in pieces])]
        self.loose = {index for index, piece in enumerate(pieces) if piece in (NUMBER, CARDS)}
        plan.card_pieces = [index for index, piece in enumerate(pieces) if piece == CARDS]
        plan.reads_cards = [False] * len(plan.card_pieces)

    def add(self, node: Any, field: Field, in_claim: bool) -> None:
        """Add to a field all the values under a node of the tree."""
        if isinstance(node, str):
            self._add_text(node, field, in_claim)
            return
        rule = plain_name(str(node.data))
        if rule.startswith(_CLAIM_PREFIX):
            field, in_claim = Field(), True
            self._plan.claims.append((rule.removeprefix(_CLAIM_PREFIX).replace("_", "-"), field))
        if rule in _NUMBER_RULES or rule == "card_run":
            self._add_value(node.children, field)
        elif not node.children:
            field.numbers.append(NO_PIECE)
        else:
            for child in node.children:
                self.add(child, field, in_claim)

    def _add_value(self, tokens: list[Any], field: Field) -> None:
        currencies = [CURRENCY_OF_SIGN[sign] for sign in tokens if sign in CURRENCY_OF_SIGN]
        field.currency = currencies[0] if currencies else None
        token: Any = next(each for each in tokens if PLACEHOLDER.fullmatch(each))
        piece = self._place(token.start_pos)[0]
        self.loose.discard(piece)
        if self._pieces[piece] == CARDS:
            self._add_cards(piece, field)
        else:
            field.numbers.append(piece)

    def _add_text(self, token: Any, field: Field, in_claim: bool) -> None:
        start, end = self._place(token.start_pos), self._place(token.end_pos)
        if in_claim and field.texts:
            field.texts[0].last_piece, field.texts[0].last_byte = end
        else:
            field.texts.append(Extent(start, end))
        for piece in range(start[0], end[0]):
            self.loose.discard(piece)
            if in_claim and self._pieces[piece] == CARDS:
                self._add_cards(piece, field)

    def _add_cards(self, piece: int, field: Field) -> None:
        run = self._plan.card_pieces.index(piece)
        self._plan.reads_cards[run] = True
        field.card_runs.append(run)

    def _place(self, position: int) -> tuple[int, int]:
        """The piece that holds a character of the shape, and the bytes before it there."""
        piece = bisect_right(self._starts, position) - 1
        if position == self._starts[piece]:
            return piece, 0
        before = self._pieces[piece][: position - self._starts[piece]]
        return piece, len(before.encode("utf-8", "surrogateescape"))
