"""Parse a shape that departs from its grammar only in letter case, spacing or punctuation.

Converters and clients differ in these. The grammar's own parser is fed the tokens, so what a line
may say is still the grammar's alone.
"""

import re
from functools import cache
from typing import Any, Final, final

from holdem_audit.parsing.grammars import Words, load_parser, plain_name
from holdem_audit.parsing.placeholders import NAME, NUMBER

_SPACES: Final = re.compile(r"\s+")
_PART_OF_KEYWORD: Final = re.compile(r"\w+|\S")
# A full stop that a digit follows is a decimal point.
_STRAY_MARK: Final = re.compile(rf" ?:|\.(?![^ ]| {NUMBER})")
_MARKS: Final = (":", ".")


def parse_loosely(grammar: str, shape: str, words: Words = ()) -> Any:
    """The tree, or None. Its tokens have their places in the shape as it is given."""
    from lark import Token, UnexpectedInput

    lexicon = _lexicon(grammar, words)
    text, places = _squeezed(shape)
    if not lexicon.first_word.match(text):
        return None
    parser: Any = load_parser(grammar, words).parse_interactive("")
    at, may_have_mark, lacks_mark = 0, False, False
    try:
        while at < len(text):
            start = at + 1 if text[at] == " " else at
            kind, end = lexicon.longest(parser.choices(), text, start)
            # The choices are only likely ones, and a stray mark is among them in many grammars.
            if kind and (text[start:end] not in _MARKS or kind in parser.accepts()):
                if lacks_mark and not lexicon.is_fixed(kind):
                    # Without its mark, free text could take in whatever has damaged the line.
                    return None
                lacks_mark = False
                value = shape[places[start] : places[end]]
                token = Token(kind, value, start_pos=places[start], end_pos=places[end])
                parser.feed_token(token)
                # After a name a colon may start chat, which must not pass for play.
                at, may_have_mark = end, value != NAME and value not in _MARKS
            elif may_have_mark and (stray := _STRAY_MARK.match(text, at)):
                at = stray.end()
            elif may_have_mark and (kind := lexicon.mark_among(parser.choices())):
                parser.feed_token(Token(kind, ""))
                may_have_mark, lacks_mark = False, True
            else:
                return None
        choices = parser.choices()
        if may_have_mark and "$END" not in choices and (kind := lexicon.mark_among(choices)):
            parser.feed_token(Token(kind, ""))
        return parser.feed_eof()
    except UnexpectedInput:
        return None


def squeezed(text: str) -> str:
    """With one plain space wherever a line has any."""
    return "\n".join([_SPACES.sub(" ", line).strip() for line in text.split("\n")])


def _squeezed(shape: str) -> tuple[str, list[int]]:
    """With where each character was, and where the last one ended."""
    places = [at for at in range(len(shape)) if not (at and shape[at - 1 : at + 1].isspace())]
    return _SPACES.sub(" ", shape), [*places, len(shape)]


@final
class _Lexicon:
    """A grammar's terminals, loosened. One whose text a builder reads keeps its letter case."""

    def __init__(self, parser: Any) -> None:
        symbols = [each for rule in parser.rules for each in rule.expansion if each.is_term]
        read = {each.name for each in symbols if not each.filter_out}
        self._sources: dict[str, str] = {}
        self._ranks: dict[str, tuple[int, bool]] = {}
        self._marks: list[str] = []
        for terminal in parser.terminals:
            name, pattern = str(terminal.name), terminal.pattern
            source, is_keyword = pattern.to_regexp(), pattern.type == "str"
            if name not in read:
                source = f"(?i:{_loose_keyword(pattern.value) if is_keyword else source})"
                self._marks += [name] if pattern.value in _MARKS else []
            if plain_name(name) != "SPACE":
                self._sources[name], self._ranks[name] = source, (terminal.priority, is_keyword)
        first = parser.parse_interactive("").choices()
        starts = [source for name, source in self._sources.items() if name in first]
        self.first_word = re.compile("|".join(starts))

    def longest(self, choices: Any, text: str, start: int) -> tuple[str, int]:
        """The terminal that is there and where it ends. Of two as long, a keyword comes first."""
        best = (0, start, False, "")
        for name in choices:
            source = self._sources.get(name)
            if source is not None and (match := _compiled(source).match(text, start)):
                priority, is_keyword = self._ranks[name]
                found = (priority, match.end(), is_keyword, str(name))
                best = found if not best[3] or found > best else best
        return best[3], best[1]

    def is_fixed(self, kind: str) -> bool:
        """Whether it is a keyword, a placeholder or a currency's sign."""
        return self._ranks[kind][1] or plain_name(kind) == "SIGN"

    def mark_among(self, choices: Any) -> str:
        return next((name for name in self._marks if name in choices), "")


@cache
def _lexicon(grammar: str, words: Words) -> _Lexicon:
    return _Lexicon(load_parser(grammar, words))


@cache
def _compiled(source: str) -> re.Pattern[str]:
    return re.compile(source)


def _loose_keyword(keyword: str) -> str:
    parts: list[str] = _PART_OF_KEYWORD.findall(keyword)
    if not parts:
        return re.escape(keyword)
    source = re.escape(parts[0])
    for index in range(1, len(parts)):
        before, part = parts[index - 1], parts[index]
        if before.isalnum() and part in _MARKS and index == len(parts) - 1:
            source += f"(?: ?{re.escape(part)}|(?= |$))"
        else:
            source += (" " if before.isalnum() and part.isalnum() else " ?") + re.escape(part)
    return source + "(?![a-z])" if parts[-1].isalpha() else source
