"""Load a grammar and parse with it. Lark is imported late, since many runs parse nothing."""

import re
import zlib
from contextlib import suppress
from functools import cache, partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from lark import Lark, Token, Tree
    from lark.lexer import TerminalDef

# A client's language. Each pair is a grammar's quoted words, or the name of one of its terminals,
# and the regular expression that takes their place.
Words: TypeAlias = tuple[tuple[str, str], ...]


def grammar_package() -> str:
    """An install has the grammars inside holdem_audit, and a checkout has them beside it."""
    return "holdem_audit.grammar" if find_spec("holdem_audit.grammar") else "grammar"


def parse_shape(grammar: str, shape: str, words: Words = ()) -> "Tree[Token] | None":
    from lark import UnexpectedInput

    # Lark is slow to fail, and every onlooker's name makes a shape that fails at its first word.
    if not _first_word(grammar, words).match(shape):
        return None
    try:
        return load_parser(grammar, words).parse(shape)
    except UnexpectedInput:
        return None


@cache
def _first_word(grammar: str, words: Words) -> re.Pattern[str]:
    parser = load_parser(grammar, words)
    names = {"SPACE", *parser.parse_interactive("").choices()}  # type: ignore[no-untyped-call]
    patterns = [each.pattern.to_regexp() for each in parser.terminals if each.name in names]
    return re.compile("|".join(patterns))


@cache
def load_parser(grammar: str, words: Words) -> "Lark":
    """Lark keeps its tables on disk, and builds them again whenever they are stale or missing."""
    from lark import Lark
    from platformdirs import user_cache_path

    folder = user_cache_path("holdem-audit", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    # Lark notices a change of grammar, but not one of words.
    language = f".{zlib.crc32(repr(words).encode()):08x}" if words else ""
    return Lark.open_from_package(
        grammar_package(),
        grammar,
        parser="lalr",
        maybe_placeholders=False,
        edit_terminals=partial(_translate, dict(words)) if words else None,
        cache=str(folder / f"{grammar}{language}.tables"),
    )


def _translate(words: dict[str, str], terminal: "TerminalDef") -> None:
    from lark.lexer import PatternRE

    is_quoted = not isinstance(terminal.pattern, PatternRE)
    translation = words.get(terminal.pattern.value if is_quoted else plain_name(terminal.name))
    if translation:
        terminal.pattern = PatternRE(translation)


def plain_name(name: str) -> str:
    """A name without the prefix that Lark gives it when it comes from another file."""
    prefix, _, own = name.rpartition("__")
    return f"_{own}" if prefix.startswith("_") else own
