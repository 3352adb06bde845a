"""Lines that are not in the grammar: whether one may have moved chips or cards."""

import re
from functools import cache
from typing import Final

from mypy_extensions import i64

from holdem_audit.model.hand import PLAYER_IN_SHAPE, Problem

_WORDS_IN_SHAPE: Final = 4

_SPEECH: Final = r'(?:[,:]|(?<=\bsaid)|(?<=\bsays)) ?["“].*|(?<=\([Oo]bserver\)):.*'
_NUMBER_OF_NO_CHIPS: Final = (
    r"\b(?:seat|table|level|round|hand|game|game no|ranking|players) ?[#:]? ?\d+\b(?![.,]\d)"
    r"|\b\d+(?:st|nd|rd|th)\b|\b\d+ place\b"
    r"|\b\d+ ?(?:seconds?|secs?|minutes?|mins?|hours?|hands?|players?)\b"
    r"|\b\d\d?:\d\d(?::\d\d?)?\b|\b\d{4}[/-]\d\d?[/-]\d\d?\b"
    # An onlooker's name, which starts the line.
    r"|^(?:player )?[\w.+-]{0,30}[^\W\d]{3}[\w.+-]{0,30}(?=:? )"
)
_AMOUNT: Final = r"[\d$¢-¥฿₠-⃀]|(?i:\b(?:dollars?|euros?|cents?|hundred|thousand)\b)"
_CARD: Final = (
    r"\b[TJQKA][cdhs](?:[TJQKA][cdhs])*\b|[♠-♧]|\[\W*(?:(?i:[TJQKAX])\w?\b\W*)*\]"
    r"|(?i:\bof (?:spades|hearts|diamonds|clubs)\b)"
)
# Without the line that places the button, a wrong blind would pass.
_PLACES_THE_BUTTON: Final = (
    r"(?i:\bseat ?#? ?\d.{0,40}\b(?:button|dealer)|(?:button|dealer)\b.{0,40}seat)"
)
_DAMAGED_SEAT: Final = rf"(?i:^seat ?\d+:?+ ?+(?!{PLAYER_IN_SHAPE}).*\()"


def unknown_line(number: i64, text: str, names: list[str]) -> Problem:
    """It has a shape only if the line holds no amount and no card."""
    for name in sorted(names, key=len, reverse=True):
        text = _without_name(text, name)
    text = _compiled(_SPEECH).sub("", text)
    rest = _compiled(f"(?i){_NUMBER_OF_NO_CHIPS}").sub("", text)
    matters = _compiled(f"{_AMOUNT}|{_CARD}").search(rest) or (
        _compiled(f"{_PLACES_THE_BUTTON}|{_DAMAGED_SEAT}").search(text)
    )
    shape = "" if matters else _shape(text)
    return Problem(number, "unknown-line", "this line is not part of the format", shape=shape)


def _without_name(text: str, name: str) -> str:
    """A name that could be an amount or a card is taken for one, unless it starts the line."""
    parts = text.split(name)
    is_plain = _compiled(r"[^\W\d]{3}|[^\W\d]\d").search(name) is not None
    text = parts[0]
    for after in parts[1:]:
        is_word = not (text[-1:].isalnum() or after[:1].isalnum())
        text += (PLAYER_IN_SHAPE if is_word and (is_plain or not text) else name) + after
    return text


def _shape(text: str) -> str:
    """The first few words. A line that names no seated player may start with an onlooker."""
    words = _compiled(r"\d+").sub("0", text).split()
    if PLAYER_IN_SHAPE in text:
        first = [PLAYER_IN_SHAPE in word for word in words].index(True)
        return " ".join(words[: first + _WORDS_IN_SHAPE])
    return " ".join(words[1:_WORDS_IN_SHAPE] or words) or "speech"


@cache
def _compiled(source: str) -> re.Pattern[str]:
    """Most runs meet no unknown line, and need not pay for these at the start."""
    return re.compile(source)
