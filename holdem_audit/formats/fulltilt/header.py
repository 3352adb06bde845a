"""The first line of a Full Tilt hand."""

import re
from datetime import datetime

from holdem_audit.model.money import MAX_AMOUNT, Money
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.statements import Details
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_integer, read_month, read_time, zone_named

_SCALES = {"": 1, "K": 10**3, "M": 10**6, "B": 10**9}
_TABLE_SIZE = re.compile(r"(\d+) (?:max|handed)|heads up")
# Nothing but its name shows that a cash table is a Rush Poker pool.
_RUSH_POOL = re.compile(
    "Accelerator|Adrenaline|Afterburner|Alacrity|Apollo|Bazinga|Celerity|Dart|Electro|Flash|Hermes"
    "|Lickety Split|Lightning|Mach 10|Mercury|Rapido|Sonic Boom|Speeding Bullet|Supercharger"
    "|Swiftly Tilting|Thunderbolt|Velociraptor|Veyron|Vroom|Warp Speed"
)


def header(line: Line) -> Details:
    """A cap of 0 stands for one whose size the header leaves out."""
    game, structure = read_title(line.text("title").removesuffix(" Hi"))
    table, tournament = line.text("table"), line.optional_text("tournament")
    size = _TABLE_SIZE.search(line.text("features"))
    is_rush = "Rush" in line.text("event") if tournament else bool(_RUSH_POOL.fullmatch(table))
    fields = {
        "hand_id": line.text("hand_id"),
        "played_at": _played_at(line),
        "game": game,
        "structure": structure,
        "table": table,
        "tournament_id": tournament,
        "currency": None if tournament else line.currency("high"),
        "small_blind": _stake(line, "low"),
        "big_blind": _stake(line, "high"),
        "ante": _stake(line, "ante") if line.has("ante") else None,
        "cap": _stake(line, "cap") if line.has("capped") else None,
        "max_seats": read_integer(size[1] or "2") if size else None,
        "fast_fold": is_rush,
    }
    return Details(line.number, fields)


def _stake(line: Line, rule: str) -> Money:
    """A letter may multiply the figure."""
    figure, scale = line.money(rule), _SCALES[line.text(rule)]
    if figure >= MAX_AMOUNT // scale:
        raise ValueError("the stakes are past the limit of a trillion")
    return figure * scale


def _played_at(line: Line) -> datetime:
    """The room's time, in brackets, is surer than the player's."""
    numbers, words = line.integers("moment"), line.texts("moment")
    room_numbers, room_words = line.integers("room_moment"), line.texts("room_moment")
    if room_words and words[0] != "UTC" and zone_named(room_words[0]):
        numbers, words = room_numbers, room_words
    # The time of day and its zone come before the date, whose month may be spelt.
    if len(words) == 1:
        return read_time(numbers[-3:] + numbers[:-3], words[0])
    return read_time([numbers[-1], read_month(words[1]), numbers[-2]] + numbers[:-2], words[0])
