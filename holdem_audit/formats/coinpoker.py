"""CoinPoker: cash games and tournaments, in the export of 2026 and the layout before it."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from holdem_audit.formats.inference.attendance import chips_put_in, settle_attendance
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.stars_style import SEAT, Price, table_line
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.shapes import Notation
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.events import Action, CashOut, Collect, Post, SeatSummary
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_CARD = "[2-9TJQKA][cdhs]"
_TETHER = "₮"
# A tournament's name comes first and may name any game, so only the end of a title counts.
_GAME = re.compile(
    r"(?:(?:[56][ -]Card )?Omaha|Hold'?em|Short ?Deck)(?:[- ]?[56])?(?: Hi/Lo)?"
    r" (?:No |Pot |Fixed )?Limit$"
)
_LONG_FORMS = {"NLH": "NL Hold'em", "PLO": "PL Omaha ", " 4": "", "BombPot": "", "-Card": " Card"}


class _LateBigBlind(NamedTuple):
    """A newcomer's big blind, which the totals of their preflop raises leave out."""

    line: int
    player: str
    amount: Money


@lru_cache(maxsize=1024)
def _game(title: str) -> dict[str, Any]:
    if match := _GAME.search(title):
        title = match[0]
    for short, long in _LONG_FORMS.items():
        title = title.replace(short, long)
    game, structure = read_title(title)
    return {"game": game, "structure": structure}


def _header(
    hand_id: str,
    title: str,
    low: Price,
    high: Price,
    time: tuple[int, ...],
    tournament: str | None = None,
    ante: Money | None = None,
    zone: str | None = None,
) -> Details:
    fields = {
        "hand_id": hand_id,
        "played_at": read_time(time, zone),
        "tournament_id": tournament,
        "currency": high[1],
        "small_blind": low[0],
        "big_blind": high[0],
        "ante": ante,
    }
    return Details(0, fields | _game(title))


def _event_line(tournament: str, max_seats: int, button: int) -> Details:
    return Details(0, {"tournament_id": tournament, "max_seats": max_seats, "button": button})


def _finish(draft: Draft) -> None:
    fields, text = draft.fields, draft.record.text
    if fields.get("tournament_id"):
        fields["currency"] = None
    elif not fields.get("currency") and _TETHER in fields.get("table", ""):
        fields["currency"] = "USDT"
    if "AUTOBB" in text:
        _count_late_big_blinds(draft)
    if "all-in" in text:
        _read_all_in_raises(draft)
    if "cashed out" in text:
        _drop_repeated_cash_outs(draft)
    if text.count(" collected ") > 1:
        _read_partial_winnings(draft)
    read_limit_stakes(draft)
    settle_attendance(draft)


def _count_late_big_blinds(draft: Draft) -> None:
    """Such a blind is written among the actions, but is posted before any of them."""
    late = {event.player: event for event in draft.events if type(event) is _LateBigBlind}
    events = [event for event in draft.events if type(event) is not _LateBigBlind]
    start = next((i for i, event in enumerate(events) if type(event) is Action), len(events))
    for index, event in enumerate(events[start:], start):
        if type(event) is not Action:
            break
        if event.to is not None and event.player in late:
            events[index] = replace(event, to=event.to + late[event.player].amount)
    posts = [
        Post(event.line, event.player, "big-blind", event.amount)
        for event in draft.events
        if type(event) is _LateBigBlind
    ]
    draft.events = events[:start] + posts + events[start:]


def _read_all_in_raises(draft: Draft) -> None:
    """An all-in raise has one figure: the player's total, unless it is all that they had left."""
    stacks = {seat.player: seat.stack for seat in draft.seats}
    for index, event in enumerate(draft.events):
        if type(event) is Action and event.kind == "raise" and event.to is None:
            left = stacks.get(event.player, 0) - chips_put_in(draft, event.player, index)
            if event.amount != left:
                draft.events[index] = replace(event, amount=0, to=event.amount)


def _drop_repeated_cash_outs(draft: Draft) -> None:
    """One cash-out is written again under each pot that the player was in."""
    first: dict[CashOut, CashOut] = {}
    draft.events = [
        event
        for event in draft.events
        if type(event) is not CashOut or first.setdefault(replace(event, line=0), event) is event
    ]


def _read_partial_winnings(draft: Draft) -> None:
    """For a player who wins several pots the summary gives just one of them, so no total."""
    paid: dict[str, list[Money]] = {}
    for index, event in enumerate(draft.events):
        if type(event) is Collect:
            paid.setdefault(event.player, []).append(event.amount)
        elif type(event) is SeatSummary:
            won, own = [amount for amount in event.won if amount], paid.get(event.player, [])
            if 0 < len(won) < len(own) and all(amount in own for amount in won):
                draft.events[index] = replace(event, won=())


FORMATS = (
    TextFormat(
        name="coinpoker",
        family="coinpoker",
        site="coinpoker",
        grammar="coinpoker.lark",
        opening=r"CoinPoker Hand #",
        landmark=r"(?:Table|Tournament) '.*is the button",
        in_landmark="is the button",
        seat=SEAT,
        notation=Notation(cards=rf"{_CARD}(?: {_CARD})*(?= ?\])"),
        before_name=r"Seat \d+: ",
        builders={
            "header": _header,
            "table_line": table_line,
            "event_line": _event_line,
            "late_big_blind": partial(_LateBigBlind, 0, ""),
            "shove": partial(Action, 0, "", "wager", all_in=True),
        },
        finish=_finish,
    ),
)
