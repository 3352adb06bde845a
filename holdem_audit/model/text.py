"""Search the whole text of a log."""

from typing import Final

from mypy_extensions import i64

_RAREST_FIRST: Final = '<{`"_#/E'


def holds(text: str, word: str) -> bool:
    """Python finds one character many times faster than a word, so this hops along a rare one."""
    rare = next((each for each in _RAREST_FIRST if each in word), word[0])
    place: i64 = word.find(rare)
    at: i64 = text.find(rare, place)
    while at >= 0:
        start = at - place
        if ord(text[start]) == ord(word[0]) and text[start : start + len(word)] == word:
            return True
        at = text.find(rare, at + 1)
    return False
