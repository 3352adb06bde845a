"""Amounts and cards as the 888poker client writes them, which depends on its user's language."""

import re

from holdem_audit.model.cards import DECK, Cards
from holdem_audit.model.money import Money
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.values import read_money

_SPACES = " \xa0\u202f'\u2019"
_NUMBER = rf"[0-9]{{1,3}}(?:[{_SPACES}][0-9]{{3}})+(?![0-9])(?:[.,][0-9]+)*|[0-9]+(?:[.,][0-9]+)*"
# There are never three decimals, so whatever mark comes before three digits sets off thousands.
_AMOUNT = re.compile(
    rf"(?P<whole>[0-9]+|[1-9][0-9]{{0,2}}(?P<mark>[.,{_SPACES}])[0-9]{{3}}(?:(?P=mark)[0-9]{{3}})*)"
    r"(?:(?!(?P=mark))[.,](?P<cents>[0-9]{1,2}))?"
)

_RUSSIAN = "\u0412\u0414\u041a\u0422"
_JACK_TO_ACE = (
    "JQKA",
    "BVHA",  # Dutch
    ("Kn", "D", "K", "E"),  # Swedish, and with B for the jack, Danish and German
    "WDKA",  # Polish
    _RUSSIAN,
    # A few such letters in English text are too little to tell cp1251 from cp1252.
    _RUSSIAN.encode("cp1251").decode("cp1252"),
)
_RANKS = {card[0]: card[0] for card in DECK} | {"10": "T"}
_RANKS |= {name: rank for names in _JACK_TO_ACE for name, rank in zip(names, "JQKA", strict=True)}
_SUITS = {suit: suit for suit in "cdhs"} | {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
# The initials of the Russian suits.
_SUITS |= dict(zip("\u0442\u0431\u0447\u043f", "cdhs", strict=True))
_CARDS = {a + b: rank + suit for a, rank in _RANKS.items() for b, suit in _SUITS.items()}
# Loose enough to catch the cards of other languages, so that they can be refused by name.
_CARD = r"\w{1,2}[^\W\d_]{1,8}"
_RUN = rf"(?<=[\[:] ){_CARD}(?:, {_CARD})*(?= \]|\))"
# In both, D is the ten and c is hearts, so only a whole hand tells their cards from others'.
_SPANISH = str.maketrans("Dtdcp", "Tcdhs")
_PORTUGUESE = str.maketrans("Dpoce", "Tcdhs")


def _read_amount(text: str) -> Money:
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise ValueError(f"{text[:40]} is not an amount")
    whole = match["whole"].replace(match["mark"] or " ", "")
    return read_money(f"{whole}.{match['cents'] or '00'}")


def _read_cards(text: str) -> Cards:
    try:
        return tuple(map(_CARDS.__getitem__, text.split(", ")))
    except KeyError as error:
        raise ValueError(f"{error.args[0]} is not a card in a language that is read") from None


def with_english_cards(text: str) -> str:
    """A hand whose cards are in Spanish or Portuguese, with English ones in their place."""
    runs: list[str] = re.findall(_RUN, text)
    suits = {letter for run in runs for letter in run if letter.islower()}
    if suits <= set("cd") or not (suits <= set("tdcp") or suits <= set("poce")):
        return text
    table = _SPANISH if suits <= set("tdcp") else _PORTUGUESE
    return re.sub(_RUN, lambda run: run[0].translate(table), text)


NOTATION = Notation(
    number=_NUMBER,
    cards=_RUN,
    read_money=_read_amount,
    read_cards=_read_cards,
)
