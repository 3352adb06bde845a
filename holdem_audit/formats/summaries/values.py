"""Sums, prices, prizes, places and times, as summaries and hands write them."""

import re
from datetime import datetime
from functools import lru_cache

from holdem_audit.model.tournament import Price, Sum
from holdem_audit.parsing.values import (
    CURRENCY_OF_SIGN,
    read_integer,
    read_money,
    read_month,
    read_time,
    zone_named,
)

FREE = Price(0, 0)
_UNITS = CURRENCY_OF_SIGN | {"Rs.": "INR", "FPPs": "FPP", "StarsCoin": "SC", "Play Chips": None}
_SIGN = r"T\$|Rs\.|[$€£₹¥₮]"
_CODE = r"USD|EUR|GBP|CAD|AUD|INR|CNY|FPPs?|FTP|SC|StarsCoin|Play Chips"
_NUMBER = r"\d+(?:(?:[.,']| \.|[ \xa0\u202f](?=\d{3}\b))\d+)*"
_SUM = re.compile(
    rf"(?:(?P<lead>{_CODE})\s?)?(?P<sign>{_SIGN})?\s?(?P<number>{_NUMBER})"
    rf"(?:\s?(?P<after>{_SIGN}))?(?:\s?(?P<code>{_CODE})\b)?"
)
_FREE = re.compile(r"free|gratuit|gratis|grátis|kostenlos|бесплатно", re.IGNORECASE)
_GUARANTEE = re.compile(r"\b(?:gtd|guar)|\d[KM]\b", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})[/-](\d+)[/-](\d+)[ T-]+(\d+):(\d+)(?::(\d+))? ?\(?([A-Z]*)")
_WORDED = re.compile(r"([A-Z][a-z]+) (\d+),? (\d{4}) (\d+):(\d+)(?::(\d+))? ?([A-Z]*)")
_MONTH_FIRST = re.compile(r"(\d+)/(\d+)/(\d{4}) (\d+):(\d+):(\d+) ?([AP])M")


def read_sum(text: str) -> Sum:
    """Raises ValueError unless the text is an amount and nothing more."""
    if not (match := _SUM.fullmatch(text.strip())):
        raise ValueError(f"{text[:40]} is not an amount")
    return _sum(match)


@lru_cache(maxsize=1024)
def read_price(text: str) -> Price:
    """A buy-in in up to three parts: for the pool, for the bounty and the fee, in that order."""
    parts = [_sum(match) for match in _SUM.finditer(text)]
    if _FREE.match(text):
        return FREE
    if not parts or len(parts) > 3 or "ticket" in text.lower():
        return Price(None)
    amounts = [part.amount or 0 for part in parts]
    units = [part.unit for part in parts if part.unit]
    if units and any(part.unit and part.amount_in(units[-1]) is None for part in parts):
        return Price(None)
    fee = amounts[-1] if len(parts) > 1 or not amounts[0] else None
    return Price(sum(amounts), fee, sum(amounts[1:-1]), units[-1] if units else None)


def read_prize(text: str) -> Sum:
    """Anything but an amount is a ticket. A guarantee in its name is not its value."""
    if match := _SUM.fullmatch(text.strip()):
        return _sum(match)
    values = set(map(_sum, _priced(text)))
    if len(values) != 1 or _GUARANTEE.search(text):
        return Sum(None, is_ticket=True)
    (value,) = values
    return Sum(value.amount, value.unit, is_ticket=True)


def read_prizes(text: str) -> tuple[Sum, ...]:
    """Cash and tickets may come together, but a ticket's name may hold a buy-in in two parts."""
    first, *others = re.split(r" [+/] |, | and ", text.strip(), maxsplit=1)
    if others and (_SUM.fullmatch(first) or not _SUM.match(others[0])):
        return (read_prize(first), *read_prizes(others[0]))
    return (read_prize(text),) if first else ()


def read_count(text: str) -> int | None:
    """A place or a number of players, among words and with any marks for thousands."""
    match = re.search(_NUMBER, text)
    return read_integer(re.sub(r"\D", "", match[0])) if match else None


def read_moment(text: str) -> datetime:
    """The room's own time, in brackets, is surer than the player's, whose zone may be custom."""
    times = [([*map(_whole, each[:6])], each[6]) for each in _YEAR_FIRST.findall(text)]
    for month, day, year, *clock, zone in _WORDED.findall(text):
        times.append(([int(year), read_month(month), *map(_whole, (day, *clock))], zone))
    for month, day, year, hour, minute, second, half in _MONTH_FIRST.findall(text):
        hours = _whole(hour) % 12 + (12 if half == "P" else 0)
        times.append(
            ([*map(_whole, (year, month, day)), hours, *map(_whole, (minute, second))], "")
        )
    if not times:
        raise ValueError(f"{text[:40]} is not a date and time")
    return read_time(*max(reversed(times), key=lambda each: zone_named(each[1]) is not None))


def _whole(digits: str) -> int:
    return read_integer(digits or "0")


def _priced(text: str) -> list[re.Match[str]]:
    return [match for match in _SUM.finditer(text) if match["sign"] or match["after"]]


def _sum(match: re.Match[str]) -> Sum:
    unit = match["code"] or match["lead"] or match["sign"] or match["after"]
    return Sum(read_money(match["number"]), _UNITS.get(unit, unit))
