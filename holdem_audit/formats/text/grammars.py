"""Load a grammar and parse with it. Lark is imported late, since many runs parse nothing."""

import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lark import Lark, Token, Tree


def parse_shape(grammar: str, shape: str) -> "Tree[Token] | None":
    from lark import UnexpectedInput

    # Lark is slow to fail, and every onlooker's name makes a shape that fails at its first word.
    if not _first_word(grammar).match(shape):
        return None
    try:
        return _parser(grammar).parse(shape)
    except UnexpectedInput:
        return None


@cache
def _first_word(grammar: str) -> re.Pattern[str]:
    parser = _parser(grammar)
    names = {"SPACE", *parser.parse_interactive("").choices()}  # type: ignore[no-untyped-call]
    words = (each.pattern.to_regexp() for each in parser.terminals if each.name in names)
    return re.compile("|".join(words))


@cache
def _parser(grammar: str) -> "Lark":
    """Lark keeps its tables on disk, and builds them again whenever they are stale or missing."""
    from lark import Lark
    from platformdirs import user_cache_path

    folder = user_cache_path("holdem-audit", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return Lark.open_from_package(
        "holdem_audit.grammar",
        grammar,
        parser="lalr",
        maybe_placeholders=False,
        cache=str(folder / f"{grammar}.tables"),
    )
