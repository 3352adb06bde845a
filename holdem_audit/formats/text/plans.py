"""Turn the parse tree of a shape into a function that reads any line of that shape.

The function is compiled from source, as `namedtuple` and `dataclass` do it, because it runs for
every line. Its source holds only names from the grammar and the builders: never text from a log.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from holdem_audit.formats.text.placeholders import CARDS, FIRST_MASK, NAME, PLACEHOLDER
from holdem_audit.formats.text.templates import Blank, numbered, statement_source
from holdem_audit.parsing.values import CURRENCY_OF_SIGN

if TYPE_CHECKING:
    from lark import Token, Tree

Builder: TypeAlias = Callable[..., Any]
# Takes a masked line, its number and the seated players' names, and gives a statement or None.
Reader: TypeAlias = Callable[[bytes, int, Sequence[str]], Any]
# A place in a line, which is words and values in turn: the piece, and how many bytes into it.
_Mark: TypeAlias = tuple[int, int]

_MAX_REMEMBERED_VALUES = 1 << 14


class Plan(NamedTuple):
    """`code` takes a Reader's arguments, the constants, the player's place and the slices."""

    code: CodeType
    namespace: dict[str, Any]
    constants: tuple[Any, ...]
    name_piece: int
    spans: list[tuple[_Mark, _Mark]]
    keeps_words: bool
    reads_all_cards: bool

    def reader(self, starts: list[int]) -> Reader:
        """A reader for the lines whose pieces start at these bytes."""
        slices = [_slice(starts[a] + skip, starts[b] + more) for (a, skip), (b, more) in self.spans]
        defaults = (*self.constants, starts[self.name_piece], *slices)
        return FunctionType(self.code, self.namespace, None, defaults)


_slice = lru_cache(maxsize=1 << 12)(slice)


class _Values(dict[bytes, Any]):
    """Reads a value when first asked for it. A plain dict is quicker than `lru_cache`."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        self._read = read

    def __missing__(self, text: bytes) -> Any:
        if len(self) >= _MAX_REMEMBERED_VALUES:
            self.clear()
        value = self[text] = self._read(text.decode(errors="replace"))
        return value


class Planner:
    def __init__(
        self, builders: Mapping[str, Builder], readers: Mapping[str, Callable[[str], Any]]
    ) -> None:
        self._builders = builders
        self._namespace = {name: _Values(read).__getitem__ for name, read in readers.items()} | {
            "new": tuple.__new__,
            "numbered": numbered,
        }

    def plan(self, shape: str, tree: Tree[Token]) -> Plan | None:
        if NAME in shape and NAME not in tree.children:
            return None
        found = _Arguments(shape)
        try:
            arguments = {
                _rule(child): found.value(child)
                for child in tree.children
                if not isinstance(child, str)
            }
        except _NameInTextError:
            return None
        player, name_piece = None, 0
        if NAME in shape:
            player = Blank(f"names[line[place] - {FIRST_MASK}]")
            name_piece, _ = found.mark(shape.index(NAME))
        source, constants = statement_source(self._builders[_rule(tree)], arguments, player)
        return Plan(
            _compile(source, len(constants), len(found.spans)),
            self._namespace,
            tuple(constants),
            name_piece,
            found.spans,
            found.keeps_words,
            source.count("card_run(") == shape.count(CARDS),
        )


@lru_cache(maxsize=1024)
def _compile(source: str, constants: int, spans: int) -> CodeType:
    names = [*(f"constant{n}" for n in range(constants)), "place"]
    names += (f"span{n}" for n in range(spans))
    code: CodeType = eval(f"lambda line, number, names, {', '.join(names)}: {source}").__code__
    return code


class _NameInTextError(Exception):
    """A name was masked inside free text, where it may be no name at all."""


class _Arguments:
    """Works out a builder's arguments, with a blank for each value that lines may differ in."""

    def __init__(self, shape: str) -> None:
        self._shape = shape
        self.spans: list[tuple[_Mark, _Mark]] = []
        self.keeps_words = False

    def value(self, node: Tree[Token] | Token) -> Any:
        """A rule gives True if it is empty, its child's value if it has one, or else a tuple."""
        if isinstance(node, str):
            return self._text(node)
        rule = _rule(node)
        if rule in ("money", "price", "integer", "card_run"):
            tokens = [child for child in node.children if isinstance(child, str)]
            token = next(filter(PLACEHOLDER.fullmatch, tokens))
            if rule != "price":
                return self._blank(f"{rule}(%s)", token)
            currency = next(filter(None, map(CURRENCY_OF_SIGN.get, tokens)), None)
            return self._blank("money(%s)", token), currency
        items = tuple(map(self.value, node.children))
        if rule.endswith("_list") or len(items) > 1:
            return items
        return items[0] if items else True

    def mark(self, position: int) -> _Mark:
        *before, words = PLACEHOLDER.split(self._shape[:position])
        if PLACEHOLDER.match(self._shape, position):
            return 2 * len(before) + 1, 0
        return 2 * len(before), len(words.encode(errors="surrogateescape"))

    def _text(self, token: Token) -> str | Blank:
        if NAME in token:
            raise _NameInTextError
        self.keeps_words |= not PLACEHOLDER.fullmatch(token)
        if token.isascii():
            return str(token)
        return self._blank("%s.decode('utf-8', 'surrogatepass')", token)

    def _blank(self, reading: str, token: Token) -> Blank:
        start = token.start_pos or 0
        self.spans.append((self.mark(start), self.mark(start + len(token))))
        return Blank(reading % f"line[span{len(self.spans) - 1}]")


def _rule(tree: Tree[Token]) -> str:
    """A rule's name, without the prefix that Lark gives it when it comes from another file."""
    return str(tree.data).rpartition("__")[2]
