"""Find each line's plan, asking Lark only about a shape that it has not seen.

A shape is a line with placeholders for the player's name, numbers and cards. Finding it takes a
regular expression, so that is done only for a line that fits none of the patterns learnt so far.
"""

import re
from typing import Final, final

from holdem_audit.parsing.grammars import Words, parse_shape
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.patterns import Builder as Builder
from holdem_audit.parsing.patterns import Pattern, PatternTable
from holdem_audit.parsing.patterns import Statement as Statement
from holdem_audit.parsing.placeholders import CARDS, NAME, NUMBER, PLACEHOLDER
from holdem_audit.parsing.plans import Plan, make_plan
from holdem_audit.parsing.spelling import parse_loosely

MAX_SHAPES: Final = 1 << 14
_MAX_REMEMBERED_BYTES: Final = 300

# Descriptions of hands would make thousands of shapes that differ only in these words.
_RANK: Final = (
    r"(?:Ace|King|Queen|Jack|Ten|Nine|Eight|Seven|Six|Five|Four|Three|Trey|Two|Deuce)(?:e?s)?\b"
)
_ANY_RANK: Final = "Ace"
# UTF-8 never uses this byte, so no text can pass for it.
_MASK: Final = b"\xff"
_DECODED_MASK: Final = _MASK.decode("utf-8", "surrogateescape")
# With other digits, this would be a card.
_NEARLY_A_CARD: Final = re.compile(rb"[\[ ,-]00?[cdhsCDHS][ ,\]]")


@final
class ShapeParser:
    """The aliases of a grammar's top rule name builders. A line whose alias has none is unknown."""

    def __init__(
        self,
        grammar: str,
        builders: dict[str, Builder],
        notation: Notation,
        words: Words = (),
    ) -> None:
        self.notation = notation
        self._grammar, self._words, self.builders = grammar, words, builders
        self._values = re.compile(f"({_DECODED_MASK}|{notation.cards}|{notation.number}|{_RANK})")
        self._rank = re.compile(_RANK)
        self._plans: dict[tuple[str, ...], Plan | None] = {}
        self.patterns = PatternTable()
        # Lines that are not in the grammar come again too, such as those of an onlooker.
        self._refused: set[bytes] = set()

    def read(self, line: Line) -> Statement | None:
        """None if the grammar has no such line. An impossible value raises ValueError."""
        pattern = self.patterns.find(line)
        if pattern is None:
            pattern = self._learn(line)
        return None if pattern is None else pattern.read(line)

    def forget(self) -> None:
        """Drop the patterns. The plans of shapes stay."""
        self.patterns = PatternTable()
        self._refused.clear()

    def _learn(self, line: Line) -> Pattern | None:
        mask = _MASK if line.name_end > line.name_start else b""
        masked = (
            line.data[line.start : line.name_start] + mask + line.data[line.name_end : line.end]
        )
        if masked in self._refused:
            return None
        text = masked.decode("utf-8", "surrogateescape")
        # Placeholders that a log itself holds must not pass for ours.
        pieces: list[str] = self._values.split(PLACEHOLDER.sub("\ufffd", text.strip()))
        plan = self._plan(pieces)
        keep = len(masked) <= _MAX_REMEMBERED_BYTES
        if self.patterns.size + len(self._refused) >= MAX_SHAPES:
            self.forget()
        if plan is None or plan.statement not in self.builders:
            if keep:
                self._refused.add(masked)
            return None
        starts = [_bytes_in(text.removesuffix(text.lstrip()))]
        for piece in pieces:
            starts.append(starts[-1] + (0 if piece == _DECODED_MASK else _bytes_in(piece)))
        pattern = Pattern(line, plan, self.builders[plan.statement], starts)
        pattern.read_cards(line)
        if keep and _holds_for_lines_alike(plan, line):
            self.patterns.add(line, pattern)
        return pattern

    def _plan(self, pieces: list[str]) -> Plan | None:
        marked = pieces.copy()
        for index in range(1, len(pieces), 2):
            marked[index] = self._placeholder(pieces[index])
        key = tuple(marked)
        if key in self._plans:
            return self._plans[key]
        shape = "".join(marked)
        plan: Plan | None = None
        if shape and marked.count(NAME) < 2:
            exact = parse_shape(self._grammar, shape, self._words)
            tree = parse_loosely(self._grammar, shape, self._words) if exact is None else exact
            plan = None if tree is None else make_plan(key, tree)
            if plan is not None:
                plan.is_spelt_loosely = exact is None
        if len(self._plans) >= MAX_SHAPES:
            self._plans.clear()
        if len(shape) <= _MAX_REMEMBERED_BYTES:
            self._plans[key] = plan
        return plan

    def _placeholder(self, value: str) -> str:
        if value == _DECODED_MASK:
            return NAME
        if value[-1].isdigit():
            return NUMBER
        return _ANY_RANK if self._rank.fullmatch(value) else CARDS


def _holds_for_lines_alike(plan: Plan, line: Line) -> bool:
    """A pattern can confirm only cards that are read as such, after the name."""
    if plan.has_cards_in_text:
        return False
    if plan.card_pieces:
        return plan.card_pieces[0] > plan.name_piece
    return _NEARLY_A_CARD.search(line.outline, line.start, line.end) is None


def _bytes_in(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogateescape"))
