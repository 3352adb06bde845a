"""The first line of a Full Tilt hand."""

import re
from datetime import datetime
from typing import Any, TypeAlias

from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.money import MAX_AMOUNT, Money
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time, zone_named

# A price with the letter that multiplies it, or True where there is none.
_Stake: TypeAlias = tuple[Price, str | bool]
# The time of day, the zone and the date.
_Moment: TypeAlias = tuple[tuple[int, ...], str, tuple[Any, ...]]

_SCALES: dict[str | bool, int] = {True: 1, "K": 10**3, "M": 10**6, "B": 10**9}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_TABLE_SIZE = re.compile(r"(\d+) (?:max|handed)|heads up")
# Nothing but its name shows that a cash table is a Rush Poker pool.
_RUSH_POOL = re.compile(
    "Accelerator|Adrenaline|Afterburner|Alacrity|Apollo|Bazinga|Celerity|Dart|Electro|Flash|Hermes"
    "|Lickety Split|Lightning|Mach 10|Mercury|Rapido|Sonic Boom|Speeding Bullet|Supercharger"
    "|Swiftly Tilting|Thunderbolt|Velociraptor|Veyron|Vroom|Warp Speed"
)


def header(
    hand_id: str,
    table: str,
    title: str,
    low: _Stake,
    high: _Stake,
    moment: _Moment,
    event: str = "",
    tournament: str | None = None,
    features: str = "",
    ante: _Stake | None = None,
    cap: _Stake | None = None,
    capped: bool = False,
    room_moment: _Moment | None = None,
) -> Details:
    """A cap of 0 stands for one whose size the header leaves out."""
    game, structure = read_title(title.removesuffix(" Hi"))
    size = _TABLE_SIZE.search(features)
    fields = {
        "hand_id": hand_id,
        "played_at": _played_at(moment, room_moment),
        "game": game,
        "structure": structure,
        "table": table,
        "tournament_id": tournament,
        "currency": None if tournament else high[0][1],
        "small_blind": _amount(low),
        "big_blind": _amount(high),
        "ante": _amount(ante) if ante else None,
        "cap": _amount(cap) if cap else 0 if capped else None,
        "max_seats": int(size[1] or 2) if size else None,
        "fast_fold": "Rush" in event if tournament else bool(_RUSH_POOL.fullmatch(table)),
    }
    return Details(0, fields)


def _amount(stake: _Stake) -> Money:
    (figure, _), scale = stake
    if figure * _SCALES[scale] >= MAX_AMOUNT:
        raise ValueError("the stakes are past the limit of a trillion")
    return figure * _SCALES[scale]


def _played_at(own: _Moment, rooms: _Moment | None) -> datetime:
    """The room's time, in brackets, is surer than the player's."""
    clock, zone, date = rooms if rooms and own[1] != "UTC" and zone_named(rooms[1]) else own
    if isinstance(date[0], str):
        month, day, year = date
        if month[:3] not in _MONTHS:
            raise ValueError(f"{month[:40]} is not a month")
        date = (year, _MONTHS.index(month[:3]) + 1, day)
    return read_time((*date, *clock), zone)
