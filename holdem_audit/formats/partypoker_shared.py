"""What the two layouts of partypoker have in common."""

import re
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any, NamedTuple

from holdem_audit.formats.inference.unfinished import is_half_written
from holdem_audit.formats.text.plans import Builder
from holdem_audit.formats.text.shapes import Notation
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import Action, Board, Marker, Post, Remark
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_cards, read_comma_money, read_money, read_time

BANNER = r"(?:Game #\d+ starts\.\s+)?(?:#Game No *: *\d+\s+)?\*{5} Hand History [Ff]or Game \w"
EXPORT_TITLE = r".*\s+.*Game ?Table"
TABLE_LINE = r"Table .*\( ?(?:Real|Play) Money ?\)"
SEAT = r"[Ss]eat ?\d+: (.+) \( ?[$€£]? ?\d[\d., \xa0]*[$€£A-Z ]*\)(?: - .*)?[ \t]*$"
BEFORE_NAME = r"Player |Congratulations to player |Dealt to "

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_CARD = "[2-9TJQKA][cdhs]"
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")
_FAST_FOLD = re.compile("fastforward|SPOTPOKER", re.I)
_NOT_THE_GAME = re.compile(rf"{_FAST_FOLD.pattern}|Tourney(?: Hand)?|Game ?Table", re.I)
# Anyone may chat, so a damaged line with a colon in it could pass for an onlooker's.
_NOT_A_NAME = re.compile(r"^(?:[Ss]eat ?\d|Board$|Trny$|Total n|#Game)| Pot\b| Board$|[\[(*,]")
_SITES = {"Poker Stars": "pokerstars", "Pacific": "888", "Party": "partypoker"}
# A tracker writes another room's hands by this layout's conventions, not by that room's.
_RETOLD = (
    ("showdown_lead", "anyone"),
    ("tournament_all_in_must_show", False),
    ("unreturned_bet", "in-pot"),
    ("unstated_rake_percent", Decimal(10)),
)


class NoSmallBlind(NamedTuple):
    line: int


class _AllIn(NamedTuple):
    """A line of its own, without an amount."""

    line: int
    player: str


@lru_cache(maxsize=1 << 12)
def _read_money(text: str) -> Money:
    """No amount has three decimals, so the dot in 1.200 is a thousands mark."""
    return read_comma_money(text) if _DOTTED_THOUSANDS.fullmatch(text) else read_money(text)


def _read_cards(text: str) -> Cards:
    return read_cards(text.replace(",", " "))


def _header(hand_id: str, room: str | None = None) -> Details:
    name = room[1:-1] if room else "Party"
    site = _SITES.get(name) or name.lower().replace(" ", "")
    rules = () if room is None else _RETOLD
    return Details(0, {"hand_id": hand_id, "site": site, "house_rules": rules})


def _table_line(table: str = "", play_money: bool = False, button: int | None = None) -> Details:
    fields: dict[str, Any] = {"table": table.removesuffix("(No DP)").strip() or None}
    if button is not None:
        fields["button"] = button
    if play_money:
        fields["currency"] = None
    return Details(0, fields)


NOTATION = Notation(
    number=r"[0-9]+(?:[.,][0-9]+|[ \xa0\u202f][0-9]{3}(?![0-9]))*",
    cards=rf"(?<=[\[ ]){_CARD}(?:(?: ?, ?| ){_CARD})*(?= *\])",
    read_money=_read_money,
    read_cards=_read_cards,
)
BUILDERS: dict[str, Builder] = {
    "header": _header,
    "table_line": _table_line,
    "no_small_blind": partial(NoSmallBlind, 0),
    "shove": partial(Action, 0, "", "wager", all_in=True),
    "is_all_in": partial(_AllIn, 0, ""),
    "not_available": partial(
        Problem, 0, "incomplete-hand", "the client could not record the next hand", harmless=True
    ),
}


@lru_cache(maxsize=256)
def game_fields(title: str) -> dict[str, Any]:
    """A title that names no betting structure is fixed limit."""
    game, structure = read_title(_NOT_THE_GAME.sub("", title).replace("TexasHT", "Hold'em "))
    fast_fold = bool(_FAST_FOLD.search(title))
    return {"game": game, "structure": structure or "fixed-limit", "fast_fold": fast_fold}


def played_at(month: str, day: int, clock: tuple[int, ...], zone: str, year: int) -> datetime:
    if month[:3] not in _MONTHS:
        raise ValueError(f"{month[:40]} is not a month")
    return read_time((year, _MONTHS.index(month[:3]) + 1, day, *clock), zone)


def restate_remarks(draft: Draft) -> None:
    """Turn the lines that both layouts have, and no other room, into plain events."""
    for index, event in enumerate(draft.events):
        kind = type(event)
        if kind is _AllIn:
            draft.events[index] = _mark_all_in(draft.events, index)
        elif kind is NoSmallBlind:
            draft.events[index] = Marker(event.line, "note")
        elif kind is Remark and event.kind == "chat" and not _could_be_chat(draft, event):
            message = "this line is not part of the format"
            draft.problems.append(Problem(event.line, "unknown-line", message))


def _could_be_chat(draft: Draft, chat: Remark) -> bool:
    return (
        not _NOT_A_NAME.search(chat.player)
        or any(seat.player == chat.player for seat in draft.seats)
        or is_half_written(draft, chat.line)
    )


def _mark_all_in(events: list[Any], index: int) -> Remark:
    """The line repeats that the last wager was all-in. Without one it is disconnect protection."""
    line, player = events[index]
    for earlier in reversed(range(index)):
        event = events[earlier]
        own = type(event) in (Action, Post) and event.player == player
        if own and (event.amount or getattr(event, "to", None)):
            events[earlier] = replace(event, all_in=True)
            return Remark(line, player, "news")
        if type(event) in (Action, Board):
            break
    return Remark(line, player, "protected")
