"""Amounts, cards, currencies and times, as logs write them."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import Final
from zoneinfo import ZoneInfo

from mypy_extensions import i64

from holdem_audit.model.cards import DECK, HIDDEN, Card, Cards
from holdem_audit.model.money import CENT, SIGN_OF_CURRENCY, Money, money_from_decimal

# A sign that several currencies share, such as "kr", leaves it to the header to name one.
CURRENCY_OF_SIGN = {sign: code for code, sign in SIGN_OF_CURRENCY.items()}
CURRENCY_OF_SIGN |= {"Rs.": "INR", "Rs": "INR", "US$": "USD", "C$": "CAD", "CA$": "CAD"}
CURRENCY_OF_SIGN |= {"A$": "AUD", "AU$": "AUD", "R$": "BRL", "zł": "PLN", "₽": "RUB", "₩": "KRW"}
CURRENCY_OF_SIGN |= {"₱": "PHP", "₺": "TRY", "₴": "UAH", "₪": "ILS", "₫": "VND", "₸": "KZT"}

_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?", re.ASCII)
_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?", re.ASCII)
_SPACING = str.maketrans("", "", " '\xa0\u202f")
_CARDS = {case(card): card for card in DECK for case in (str, str.lower, str.upper, str.swapcase)}
_CARDS |= dict.fromkeys((HIDDEN, "XX", "xx"), HIDDEN)
_ASCII: Final = 128
_SPACE: Final = 32
_NO_BREAK_SPACE: Final = 160
# Compiled code finds a card by its two characters' codes without making a string of them.
_CARD_OF_CODES: Final = [""] * (_ASCII * _ASCII)
for _spelling, _card in _CARDS.items():
    _CARD_OF_CODES[ord(_spelling[0]) * _ASCII + ord(_spelling[1])] = _card
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

# Names that follow daylight saving time, as rooms use them: "CET" in July means Paris time.
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "BRT": "America/Sao_Paulo",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_OFFSET_HOURS = {"UTC": 0, "GMT": 0, "BST": 1, "WEST": 1, "CEST": 2, "EEST": 3, "JST": 9}
_OFFSET_HOURS |= {"EST": -5, "EDT": -4, "CDT": -5, "MDT": -6, "PST": -8, "PDT": -7, "ART": -3}
_OFFSET_HOURS |= {"MEZ": 1, "MESZ": 2, "MSD": 4, "ICT": 7, "HKT": 8, "SGT": 8, "KST": 9, "BRST": -2}
_OFFSET_HOURS |= {"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "CCT": 8}
_OFFSET = re.compile(r"(?:GMT|UTC)?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?", re.ASCII)


def read_money(text: str) -> Money:
    """Read 1234.5, 1,234.5, 1 234,5 or 1.234,5. Of 1,234 and 1.234 only the first is thousands."""
    whole, _, cents = text.partition(".")
    if len(text) < 12 and len(cents) in (0, 2) and (whole + cents).isdecimal():
        return int(whole + (cents or "00")) * CENT
    digits = text.translate(_SPACING)
    if _POINT.fullmatch(digits):
        return money_from_decimal(Decimal(digits.replace(",", "")))
    return read_comma_money(digits)


def read_comma_money(text: str) -> Money:
    """Read an amount whose decimal mark is a comma, so that 1.234 is thousands."""
    digits = text.translate(_SPACING)
    if not _COMMA.fullmatch(digits):
        raise ValueError(f"{text[:40]} is not an amount")
    return money_from_decimal(Decimal(digits.replace(".", "").replace(",", ".")))


def read_integer(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ValueError(f"{text[:40]} is not a small whole number")
    return int(text)


def read_month(text: str) -> int:
    """The number of a month that is named in English."""
    if text[:3] not in _MONTHS:
        raise ValueError(f"{text[:40]} is not a month")
    return _MONTHS.index(text[:3]) + 1


def read_cards(text: str) -> Cards:
    """Read cards such as `As Td`, with spaces between them."""
    cards: list[Card] = []
    at: i64 = 0
    end: i64 = len(text)
    while at < end:
        rank: i64 = ord(text[at])
        if rank in (_SPACE, _NO_BREAK_SPACE):
            at += 1
            continue
        suit: i64 = ord(text[at + 1]) if at + 1 < end else 0
        card = _CARD_OF_CODES[rank * _ASCII + suit] if rank < _ASCII and suit < _ASCII else ""
        if not card or (at + 2 < end and ord(text[at + 2]) not in (_SPACE, _NO_BREAK_SPACE)):
            raise ValueError(f"{text[at:].partition(' ')[0][:40]} is not a card")
        cards.append(card)
        at += 3
    return tuple(cards)


@lru_cache(maxsize=64)
def zone_named(name: str | None) -> tzinfo | None:
    """The time zone that a log's abbreviation means, if it means only one."""
    if name in _REGIONS:
        return ZoneInfo(_REGIONS[name])
    if name in _OFFSET_HOURS:
        return timezone(timedelta(hours=_OFFSET_HOURS[name]))
    if name and (match := _OFFSET.fullmatch(name)):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return timezone(-offset if match[1] == "-" else offset)
    return None


def read_time(parts: Sequence[int], zone: str | None = None, *, fold: int = 0) -> datetime:
    """Year, month, day and so on as a time in UTC, or as a naive time if the zone is unknown."""
    year, month, day, hour, minute = parts[0], parts[1], parts[2], parts[3], parts[4]
    second = parts[5] if len(parts) > 5 else 0
    try:
        offset = _offset(zone, year, month, day, hour, fold)
        if offset is None:
            return datetime(year, month, day, hour, minute, second)
        return datetime(year, month, day, hour, minute, second, 0, UTC) - offset
    except (ValueError, OverflowError) as error:
        raise ValueError(f"the date is impossible: {error}") from None


@lru_cache(maxsize=256)
def _offset(
    zone: str | None, year: int, month: int, day: int, hour: int, fold: int
) -> timedelta | None:
    """These zones change their clocks only on the hour."""
    return datetime(year, month, day, hour, tzinfo=zone_named(zone), fold=fold).utcoffset()
