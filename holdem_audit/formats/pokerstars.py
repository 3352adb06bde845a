"""PokerStars, in English and Spanish, and the rooms and converters that borrow its format."""

import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.stars_style import AFTER_SEATS, SEAT, Price, table_line
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.plans import Builder
from holdem_audit.formats.text.statements import Details
from holdem_audit.formats.text.templates import later
from holdem_audit.model.events import Bounty, Post, Remark
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time, zone_named

# Betfair, Sisal and, from 2016, Full Tilt are skins of PokerStars, which deals their hands.
_SITES = {
    "PokerStars": "pokerstars",
    "Full Tilt": "pokerstars",
    "Betfair": "pokerstars",
    "Sisal": "pokerstars",
    "PokerBros": "pokerbros",
    "PokerMaster": "pokermaster",
    "Run It Once Poker": "runitonce",
}
_BUY_IN = re.compile(
    r"(?:Freeroll|\d+ ?(?:FPP|SC)|\D?[\d.,]+(?: ?\D)?(?:\+\D?[\d.,]+(?: ?[€$£])?)+|[$€£₹][\d.,]+)"
    r"(?: [A-Z]{3}\b)?(?: -| \w+,)?"
)
_POT_LIMIT_PREFLOP = "Pot Limit Pre-Flop, "


@lru_cache(maxsize=1024)
def _game(title: str) -> dict[str, Any]:
    """A mixed game names the one in play in brackets. Split Hold'em is hold'em on two boards."""
    title = _BUY_IN.sub("", title.rpartition("(")[2], count=1)
    pot_limit_preflop = _POT_LIMIT_PREFLOP in title
    for words in (_POT_LIMIT_PREFLOP, "Post-Flop", "Split "):
        title = title.replace(words, "")
    game, structure = read_title(title)
    return {"game": game, "structure": structure, "pot_limit_preflop": pot_limit_preflop}


def _played_at(
    time: tuple[int, ...], zone: str | None, second: tuple[int, ...] | None, second_zone: str | None
) -> datetime:
    """The room's own time, in brackets, is surer than the player's, whose zone may be custom."""
    if second and zone != "UTC" and zone_named(second_zone):
        time, zone = second, second_zone
    if time[2] > 31:
        time = (time[2], time[1], time[0], *time[3:])
    return read_time(time, zone)


def _header(
    hand_id: str,
    title: str,
    high: Price,
    time: tuple[int, ...],
    room: str = "PokerStars",
    zoom: bool = False,
    tournament: str | None = None,
    low: Price | None = None,
    ante: Money | None = None,
    cap: Money | None = None,
    code: str | None = None,
    zone: str | None = None,
    second_time: tuple[int, ...] | None = None,
    second_zone: str | None = None,
) -> Details:
    fields = {
        "site": _SITES[room],
        "hand_id": hand_id,
        "played_at": later(_played_at, time, zone, second_time, second_zone),
        "tournament_id": tournament,
        "currency": None if tournament is not None else code or high[1],
        "small_blind": low and low[0],
        "big_blind": high[0],
        "ante": ante,
        "cap": cap,
        "fast_fold": zoom,
    }
    return Details(0, fields | later(_game, title))


def _share_bounty(sharers: str, amount: Money) -> Bounty:
    names = re.split(r", | ?\band ", sharers)[1:]
    return Bounty(0, "", amount, tuple(names))


def _leftover() -> Problem:
    return Problem(0, "unknown-line", "this line is left over from another format", harmless=True)


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    if draft.fields["site"] in ("pokermaster", "pokerbros"):
        _name_straddles(draft)


def _name_straddles(draft: Draft) -> None:
    """The club apps' converters write a straddle as a second, larger big blind."""
    big_blind = draft.fields["big_blind"]
    posted = False
    for index, event in enumerate(draft.events):
        if type(event) is Post and event.kind == "big-blind":
            if posted and event.amount > big_blind:
                draft.events[index] = replace(event, kind="straddle")
            posted = True


_BUILDERS: dict[str, Builder] = {
    "header": _header,
    "table_line": table_line,
    "share_bounty": _share_bounty,
    "leftover": _leftover,
    "protected": partial(Remark, 0, "", "protected"),
}

FORMATS = (
    TextFormat(
        name="pokerstars",
        family="pokerstars",
        site="pokerstars",
        grammar="pokerstars.lark",
        opening=rf"(?:{'|'.join(_SITES)}) (?:Zoom |Home (?:Game )?)?(?:Hand|Game) #",
        landmark=r"Table (?:ID )?'.*is the button",
        in_landmark="is the button",
        seat=SEAT,
        after_seats=AFTER_SEATS,
        builders=_BUILDERS,
        finish=_finish,
    ),
    TextFormat(
        name="pokerstars-es",
        family="pokerstars",
        site="pokerstars",
        grammar="pokerstars_es.lark",
        opening=r"Mano n\.\S{1,2} ?\d+ de (?:Zoom de |Home Game de )?PokerStars",
        landmark=r"Mesa [\"'].*es el bot",
        in_landmark="es el bot",
        seat=r"Asiento \d+: (.+) \(\D?[\d.,]+\W{0,3} en fichas",
        builders=_BUILDERS,
        finish=_finish,
    ),
)
