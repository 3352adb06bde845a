"""Find each line's plan, asking Lark only about a shape that it has not seen.

A shape is a line with placeholders for the player's name, numbers and cards. Finding it takes a
regular expression, so lines are looked up by their outline, in which every digit is 0: one pass
over a hand's bytes gives all of those. Lines with one outline have one shape, and their values
are in the same places.
"""

import re
from collections.abc import Callable
from typing import Final, TypeAlias, final

from holdem_audit.model.cards import RANKS, SUITS
from holdem_audit.model.events import Event
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.grammars import Words, parse_shape
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.placeholders import CARDS, NAME, NUMBER, PLACEHOLDER, PLAYER_MASKS
from holdem_audit.parsing.plans import Plan, make_plan

Statement: TypeAlias = Event | Problem
Builder: TypeAlias = Callable[[Line], Statement]

MAX_SHAPES: Final = 1 << 14
_MAX_REMEMBERED_BYTES: Final = 300

# Descriptions of hands would make thousands of shapes that differ only in these words.
_RANK: Final = (
    r"(?:Ace|King|Queen|Jack|Ten|Nine|Eight|Seven|Six|Five|Four|Three|Trey|Two|Deuce)(?:e?s)?\b"
)
_ANY_RANK: Final = "Ace"
_DECODED_MASK: Final = PLAYER_MASKS[0].decode("utf-8", "surrogateescape")
# With other digits, this would be a card.
_NEARLY_A_CARD: Final = re.compile(rb"[\[ ,-]00?[cdhs][ ,\]]")


def _blurring(characters: str) -> bytes:
    """A table that writes these characters as 0, and all players' masks as the first's."""
    blurred, masks = characters.encode(), b"".join(PLAYER_MASKS)
    return bytes.maketrans(blurred + masks, b"0" * len(blurred) + PLAYER_MASKS[0] * len(masks))


_ONE_MASK: Final = _blurring("")
OUTLINE: Final = _blurring("0123456789")
_CARD_OUTLINE: Final = _blurring(f"{RANKS}{SUITS}♣♦♥♠")


@final
class _Pattern:
    """How to read the lines of one outline. `piece_starts` ends with where the last piece ends."""

    def __init__(self, plan: Plan, build: Builder, piece_starts: list[int], outline: bytes) -> None:
        self.plan, self.build, self.piece_starts = plan, build, piece_starts
        self._around_cards: list[tuple[int, bytes]] = []
        start = 0
        for piece in plan.card_pieces:
            self._around_cards.append((start, outline[start : piece_starts[piece]]))
            start = piece_starts[piece + 1]
        self._around_cards.append((start, outline[start:]))

    def fits(self, outline: bytes) -> bool:
        """Blurring cards also blurs words, so those must be confirmed."""
        for start, words in self._around_cards:
            if outline[start : start + len(words)] != words:
                return False
        return True

    def read(self, line: Line) -> Statement:
        plan = self.plan
        statement = self.build(line)
        if (plan.claims or plan.has_loose_values) and isinstance(statement, Event):
            statement.claims += line.claims(plan)
        return statement


@final
class ShapeParser:
    """The aliases of a grammar's top rule name builders."""

    def __init__(
        self,
        grammar: str,
        builders: dict[str, Builder],
        notation: Notation,
        words: Words = (),
    ) -> None:
        self.notation = notation
        self._grammar, self._words, self._builders = grammar, words, builders
        self._values = re.compile(f"({_DECODED_MASK}|{notation.cards}|{notation.number}|{_RANK})")
        self._rank = re.compile(_RANK)
        self._plans: dict[tuple[str, ...], Plan | None] = {}
        self._by_outline: dict[bytes, _Pattern] = {}
        self._by_card_outline: dict[bytes, _Pattern] = {}
        # Lines that are not in the grammar come again too, such as those of an onlooker.
        self._refused: set[bytes] = set()

    def read(self, line: Line, outline: bytes) -> Statement | None:
        """None if the grammar has no such line. An impossible value raises ValueError."""
        pattern = self._by_outline.get(outline)
        if pattern is None:
            pattern = self._by_card_outline.get(outline.translate(_CARD_OUTLINE))
            if pattern is not None and pattern.fits(outline) and _holds_cards(line, pattern):
                return pattern.read(line)
            pattern = self._learn(line.masked[line.start : line.start + len(outline)], outline)
            if pattern is None:
                return None
        line.follow(pattern.plan, pattern.piece_starts)
        return pattern.read(line)

    def forget(self) -> None:
        """Drop what is known of outlines. The plans of shapes stay."""
        self._by_outline.clear()
        self._by_card_outline.clear()
        self._refused.clear()

    def _learn(self, masked: bytes, outline: bytes) -> _Pattern | None:
        masked = masked.translate(_ONE_MASK)
        if masked in self._refused:
            return None
        text = masked.decode("utf-8", "surrogateescape")
        # Placeholders that a log itself holds must not pass for ours.
        pieces: list[str] = self._values.split(PLACEHOLDER.sub("\ufffd", text.strip()))
        plan = self._plan(pieces)
        keep = len(masked) <= _MAX_REMEMBERED_BYTES
        if len(self._by_outline) + len(self._by_card_outline) + len(self._refused) >= MAX_SHAPES:
            self.forget()
        if plan is None:
            if keep:
                self._refused.add(masked)
            return None
        starts = [_bytes_in(text.removesuffix(text.lstrip()))]
        for piece in pieces:
            starts.append(starts[-1] + _bytes_in(piece))
        pattern = _Pattern(plan, self._builders[plan.statement], starts, outline)
        if keep and not plan.card_pieces and not _NEARLY_A_CARD.search(outline):
            self._by_outline[outline] = pattern
        elif keep and plan.card_pieces and all(plan.reads_cards):
            self._by_card_outline[outline.translate(_CARD_OUTLINE)] = pattern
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
            tree = parse_shape(self._grammar, shape, self._words)
            plan = None if tree is None else make_plan(key, tree)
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


def _holds_cards(line: Line, pattern: _Pattern) -> bool:
    """Follow a pattern, unless something else, such as a number, stands where its cards did."""
    try:
        line.follow(pattern.plan, pattern.piece_starts)
    except ValueError:
        return False
    return True


def _bytes_in(text: str) -> int:
    return len(text.encode("utf-8", "surrogateescape"))
