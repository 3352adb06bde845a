"""Read the `[[rake]]` rows of a house-rules file, or of a room's ceiling."""

import re
import tomllib
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from math import ceil
from pathlib import Path
from typing import Any

from holdem_audit.engine.rake_schedule import (
    MILLION,
    PLAY_MONEY,
    UNBOUNDED,
    Limit,
    RakeRow,
    Range,
    Sum,
)
from holdem_audit.model.games import GAMES
from holdem_audit.profiles.settings import RAKE_KEYS, read_value, suggest

# The ceiling of a hand that says it was converted from some other room's log.
ANY_ROOM = "any-room"
LIMITS = ("percent", "cap", "fee-percent", "fee-cap", "flat", "no-flop-no-drop")
CONDITIONS = ("currency", "big-blind", "players", "game", "fast-fold", "hand-id", "from", "until")
_BIG_BLINDS = re.compile(r"(\d{1,4}(?:\.\d+)?) ?bb", re.IGNORECASE)
_CURRENCY = re.compile("[A-Z]{3,5}")


@cache
def ceiling_of(room: str) -> tuple[RakeRow, ...]:
    """No rows, if nothing is known of what the room takes."""
    for path in Path(__file__).parent.glob("*.toml"):
        if path.stem == room:
            return take_schedule(tomllib.loads(path.read_text("utf-8"), parse_float=Decimal))
    return ()


def take_schedule(table: dict[str, Any]) -> tuple[RakeRow, ...]:
    """Take the rake schedule out of a TOML table. Raises ValueError at the first wrong row."""
    given = table.get("rake", [])
    if type(given) is not list or not all(type(row) is dict for row in given):
        raise ValueError("rake is a list of rows; begin each with [[rake]]")
    rows = []
    for number, row in enumerate(given, 1):
        try:
            rows.append(_read_row(row))
        except ValueError as error:
            raise ValueError(f"[[rake]] row {number}: {error}") from None
    if (plain := _read_limit(table, "rake-percent", "rake-cap", None)) is not None:
        rows.append(RakeRow(plain))
    for key in RAKE_KEYS:
        table.pop(key, None)
    return tuple(rows)


def _read_row(row: dict[str, Any]) -> RakeRow:
    for key in row:
        if key not in LIMITS + CONDITIONS:
            raise ValueError(
                f"a row has no key named {key!r}; {suggest(key, LIMITS + CONDITIONS)} "
                "(other house rules go above the first row)"
            )
    flat = _read_sum("flat", row["flat"]) if "flat" in row else None
    rake = _read_limit(row, "percent", "cap", flat)
    fees = _read_limit(row, "fee-percent", "fee-cap", flat)
    if rake is None and flat is not None:
        rake = Limit(0, None, flat)
    no_drop = _read_flag(row, "no-flop-no-drop")
    if rake is None and fees is None and no_drop is None:
        raise ValueError("it sets no limit; give percent, cap or fee-cap")
    return RakeRow(
        rake,
        fees,
        no_drop,
        currencies=_each(row, "currency", _read_currency),
        games=_each(row, "game", _read_game),
        big_blinds=_each(row, "big-blind", lambda each: _read_range("big-blind", each, Decimal)),
        players=_each(row, "players", lambda each: _read_range("players", each, int)),
        days=_read_days(row),
        fast_fold=_read_flag(row, "fast-fold"),
        hand_id=_read_pattern(row["hand-id"]) if "hand-id" in row else None,
    )


def _read_limit(row: dict[str, Any], percent: str, cap: str, flat: Sum | None) -> Limit | None:
    if percent not in row and cap not in row:
        return None
    share = None
    if percent in row:
        share = ceil(read_value(percent, row[percent], Decimal) * MILLION / 100)
    return Limit(share, _read_sum(cap, row[cap]) if cap in row else None, flat)


def _read_sum(key: str, value: Any) -> Sum:
    if not isinstance(value, str):
        return Sum(read_value(key, value, Decimal))
    if not (big_blinds := _BIG_BLINDS.fullmatch(value)):
        raise ValueError(f'{key} cannot be {value!r}; write a number, or big blinds as "3 bb"')
    return Sum(read_value(key, Decimal(big_blinds[1]), Decimal), in_big_blinds=True)


def _read_flag(row: dict[str, Any], key: str) -> bool | None:
    return bool(read_value(key, row[key], bool)) if key in row else None


def _each(row: dict[str, Any], key: str, read: Callable[[Any], Any]) -> tuple[Any, ...]:
    """A condition is one value, or a list of which any will do."""
    if key not in row:
        return ()
    if row[key] == []:
        raise ValueError(f"{key} is an empty list, which no hand matches")
    return tuple(map(read, row[key] if type(row[key]) is list else [row[key]]))


def _read_currency(value: Any) -> str:
    if value in (PLAY_MONEY, "chips"):
        return PLAY_MONEY
    if isinstance(value, str) and _CURRENCY.fullmatch(value.upper()):
        return PLAY_MONEY if value.lower() == PLAY_MONEY else value.upper()
    raise ValueError(f'currency cannot be {value!r}; write a code such as "USD", or "{PLAY_MONEY}"')


def _read_game(value: Any) -> str:
    if not isinstance(value, str) or value not in GAMES:
        raise ValueError(f"game cannot be {value!r}; {suggest(value, GAMES)}")
    return value


def _read_pattern(value: Any) -> re.Pattern[str]:
    try:
        return re.compile(value)
    except (re.error, TypeError, OverflowError, RecursionError):
        raise ValueError(f"hand-id cannot be {value!r}; write a regular expression") from None


def _read_range(key: str, value: Any, kind: Any) -> Range:
    if type(value) is not dict:
        exact = read_value(key, value, kind)
        return Range(exact, exact)
    if not value or not value.keys() <= {"min", "max"}:
        raise ValueError(f"a range of {key} is written as {{ min = 2, max = 4 }}, or with one end")
    ends = {end: read_value(key, bound, kind) for end, bound in value.items()}
    return _ordered(key, ends.get("min", 0), ends.get("max", UNBOUNDED))


def _read_days(row: dict[str, Any]) -> Range | None:
    ends = {key: _read_day(key, row[key]) for key in ("from", "until") if key in row}
    return _ordered("dates", ends.get("from", 0), ends.get("until", UNBOUNDED)) if ends else None


def _read_day(key: str, value: Any) -> int:
    if not isinstance(value, date) or isinstance(value, datetime):
        try:
            value = date.fromisoformat(str(value))
        except ValueError:
            raise ValueError(f"{key} cannot be {value}; write a date such as 2024-01-31") from None
    return int(value.toordinal())


def _ordered(what: str, least: int, most: int) -> Range:
    if least > most:
        raise ValueError(f"the range of {what} ends before it begins")
    return Range(least, most)
