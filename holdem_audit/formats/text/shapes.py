"""Parse each shape of line once with Lark, into a plan that later lines fill with their values.

A shape is a line with placeholders for the player's name, numbers and cards. Finding it takes a
regular expression, so lines are first told apart by their outline, in which every digit is 0.
Lines with one outline have one shape, and their values are in the same places.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count, repeat
from operator import call, itemgetter
from typing import Any, TypeAlias

from holdem_audit.formats.text.grammars import parse_shape
from holdem_audit.formats.text.placeholders import CARDS, NAME, NUMBER, PLACEHOLDER, PLAYER_MASKS
from holdem_audit.formats.text.plans import Builder, Plan, Planner, Reader
from holdem_audit.model.cards import RANKS, SUITS, Cards
from holdem_audit.model.money import Money
from holdem_audit.parsing.values import read_cards, read_integer, read_money

MAX_SHAPES = 1 << 14
_MAX_OUTLINE_BYTES = 300

# Descriptions of hands would make thousands of shapes that differ only in these words.
_RANK = re.compile(
    r"(?:Ace|King|Queen|Jack|Ten|Nine|Eight|Seven|Six|Five|Four|Three|Trey|Two|Deuce)(?:e?s)?\b"
)
_MASKS = b"".join(PLAYER_MASKS)
_DECODED_MASK = PLAYER_MASKS[0].decode(errors="surrogateescape")


def _blurring(characters: str) -> bytes:
    """A table that writes these characters as 0, and all players' masks as the first's."""
    blurred = characters.encode()
    return bytes.maketrans(blurred + _MASKS, b"0" * len(blurred) + PLAYER_MASKS[0] * len(_MASKS))


_ONE_MASK = _blurring("")
_OUTLINE = _blurring("0123456789")
_CARD_OUTLINE = _blurring(f"01{RANKS}{SUITS}♣♦♥♠")


@dataclass(frozen=True)
class Notation:
    """How a room writes values. A number must end in a digit, and a run of cards must not.

    `number` must treat all digits alike; it is for `read_money` to refuse an amount.
    """

    number: str = r"[0-9]+(?:[.,][0-9]+)*"
    cards: str = r"(?:[2-9TJQKA][cdhs]|XX)(?: (?:[2-9TJQKA][cdhs]|XX))*(?=\])"
    read_money: Callable[[str], Money] = read_money
    read_cards: Callable[[str], Cards] = read_cards


# Blurring cards also blurs words, so a line must also be as expected around its cards.
_CardLine: TypeAlias = tuple[Callable[[bytes], Any], Any, Reader | None]
_NO_CARDS: _CardLine = (bytes, None, None)


class ShapeParser:
    """A grammar's top rules name builders, and the rules inside them name keyword arguments."""

    def __init__(
        self,
        grammar: str,
        builders: Mapping[str, Builder],
        notation: Notation,
        cache_size: int = MAX_SHAPES,
    ) -> None:
        self._grammar = grammar
        readers: dict[str, Callable[[str], Any]] = {
            "money": notation.read_money,
            "integer": read_integer,
            "card_run": notation.read_cards,
        }
        self._planner = Planner(builders, readers)
        self._split = re.compile(f"({_DECODED_MASK}|{notation.cards}|{notation.number})").split
        self._plan = lru_cache(cache_size)(self._compile)
        # Lines that no outline serves come again too, such as those of an onlooker.
        self._reader = lru_cache(cache_size // 16)(self._learn)
        self._cache_size = cache_size
        self._by_outline: dict[bytes, Reader] = {}
        self._by_card_outline: dict[bytes, _CardLine] = {}

    def parse(
        self, masked: bytes, lines: list[bytes], first_line: int, names: Sequence[str]
    ) -> Iterator[Any]:
        """A statement or None for each line. An impossible value raises ValueError in its turn."""
        outlines = masked.translate(_OUTLINE).split(b"\n")
        readers = map(self._by_outline.get, outlines, repeat(self._read_with_cards))
        return map(call, readers, lines, count(first_line), repeat(names))

    def _read_with_cards(self, line: bytes, number: int, names: Sequence[str]) -> Any:
        around, expected, read = self._by_card_outline.get(line.translate(_CARD_OUTLINE), _NO_CARDS)
        if read and around(line.translate(_OUTLINE)) == expected:
            try:
                return read(line, number, names)
            except ValueError:
                pass  # Perhaps a number stands where cards did; the shape will tell.
        read = self._reader(line) if len(line) <= _MAX_OUTLINE_BYTES else self._learn(line)
        return read and read(line, number, names)

    def _learn(self, line: bytes) -> Reader | None:
        text = line.translate(_ONE_MASK).decode(errors="surrogateescape")
        # Placeholders that a log itself holds must not pass for ours.
        pieces = self._split(PLACEHOLDER.sub("\ufffd", text))
        marked = pieces.copy()
        marked[1::2] = map(_placeholder, pieces[1::2])
        shape = "".join(marked).strip()
        plan = self._plan(shape) if shape and shape.count(NAME) < 2 else None
        if plan is None:
            return None
        starts = [0, *accumulate(len(each.encode(errors="surrogateescape")) for each in pieces)]
        indent = len(text.removesuffix(text.lstrip()).encode())
        read = plan.reader([indent, *starts[1:]])
        if self._cache_size and plan.reads_all_cards and len(line) <= _MAX_OUTLINE_BYTES:
            runs = [at for at in range(1, len(marked), 2) if marked[at] == CARDS]
            self._remember(line, read, [starts[at + end] for at in runs for end in (0, 1)])
        return read

    def _remember(self, line: bytes, read: Reader, card_edges: list[int]) -> None:
        if len(self._by_outline) + len(self._by_card_outline) >= self._cache_size:
            self._by_outline.clear()
            self._by_card_outline.clear()
        outline = line.translate(_OUTLINE)
        if card_edges:
            around = itemgetter(*map(slice, [0, *card_edges[1::2]], [*card_edges[::2], None]))
            self._by_card_outline[line.translate(_CARD_OUTLINE)] = around, around(outline), read
        else:
            self._by_outline[outline] = read

    def _compile(self, shape: str) -> Plan | None:
        general = _RANK.sub("Ace", shape)
        if general != shape and (plan := self._plan(general)) and not plan.keeps_words:
            return plan
        tree = parse_shape(self._grammar, shape)
        return None if tree is None else self._planner.plan(shape, tree)


def _placeholder(value: str) -> str:
    return NAME if value == _DECODED_MASK else NUMBER if value[-1].isdigit() else CARDS
