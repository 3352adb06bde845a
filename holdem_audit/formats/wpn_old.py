"""The Winning Poker Network until 2019, whose logs name neither the betting nor a tournament."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from holdem_audit.formats.inference.attendance import settle_attendance
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import require_whole_summary
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.statements import Details
from holdem_audit.formats.wpn_shared import BUILDERS, NOTATION, game_named, restate_wagers
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Collect,
    Dealt,
    NetResult,
    Post,
    PotTotal,
    Remark,
    SeatSummary,
)
from holdem_audit.model.games import Structure
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import read_time

_UNNAMED = "(unnamed)"
_TOURNAMENT_TABLE = re.compile(r"(.*), Table \d+$")
_TOURNAMENT_IN_FILE_NAME = re.compile(r"\bT(\d+)-G\d")
# Play money, and hands that a converter took from the PokerMaster app.
_NO_MONEY = ("PM ", "PMS_")
_NO_LIMIT = re.compile(r"\b(?:NL(?:H|HE|O|O8)?|No[ -]Limit)\b", re.I)
_POT_LIMIT = re.compile(r"\b(?:PL(?:H|HE|O|O8)?|Pot[ -]Limit)\b", re.I)


class _Closing(NamedTuple):
    """A player's line in the summary. `bets` is all that they put in, less any returned bet."""

    line: int
    player: str
    bets: Money
    collects: Money
    wins: Money = 0
    loses: Money = 0
    cards: Cards = ()
    mucked: bool = False


def _start_line(time: tuple[int, ...]) -> Details:
    """The time is the player's own, in a zone that the log does not name."""
    return Details(0, {"played_at": read_time(time)})


def _game_line(
    hand_id: str, low: Money, high: Money, title: str, table: str = "", max_seats: int | None = None
) -> Details:
    fields = {
        "hand_id": hand_id,
        "game": game_named(title)[0],
        "table": table or None,
        "small_blind": low,
        "big_blind": high,
        "max_seats": max_seats,
    }
    return Details(0, fields)


def _finish(draft: Draft) -> None:
    if "game" in draft.fields:
        _name_the_contest(draft)
        draft.fields["structure"] = _structure(draft)
        read_limit_stakes(draft)
    restate_wagers(draft)
    _restate_deal_and_summary(draft)
    if "Player  " in draft.record.text:
        draft.events = [
            replace(event, player=_UNNAMED) if getattr(event, "player", None) == "" else event
            for event in draft.events
        ]
    settle_attendance(draft)
    require_whole_summary(draft)


def _name_the_contest(draft: Draft) -> None:
    """Only cash games state a rake, and only the file's name has a tournament's number."""
    table = draft.fields["table"] or ""
    event = _TOURNAMENT_TABLE.match(table)
    number = _TOURNAMENT_IN_FILE_NAME.search(draft.record.file)
    if event or any(type(each) is PotTotal and each.rake is None for each in draft.events):
        words = re.findall(r"[A-Za-z0-9]+", named[1]) if (named := number or event) else []
        draft.fields["tournament_id"] = "-".join(words) or "unnumbered"
    elif not table.startswith(_NO_MONEY):
        draft.fields["currency"] = "USD"


def _structure(draft: Draft) -> Structure:
    """Fixed limit shows in the blinds. Otherwise the table's name tells, or the usual holds."""
    fields = draft.fields
    low, table = fields["small_blind"], fields["table"] or ""
    posts = [(event.kind, event.amount) for event in draft.events if type(event) is Post]
    full_blinds = (("small-blind", low), ("big-blind", fields["big_blind"]))
    if ("big-blind", low) in posts and not any(post in posts for post in full_blinds):
        return "fixed-limit"
    if _NO_LIMIT.search(table):
        return "no-limit"
    return "pot-limit" if _POT_LIMIT.search(table) or "omaha" in fields["game"] else "no-limit"


def _restate_deal_and_summary(draft: Draft) -> None:
    """Each hole card has a line of its own, and each summary line makes several claims."""
    # A converter that writes this layout leaves every figure but the winnings at 0.
    has_nets = any(type(event) is _Closing and event.bets for event in draft.events)
    events: list[Any] = []
    dealt_at: dict[str, int] = {}
    for event in draft.events:
        if type(event) is Dealt:
            if event.player not in dealt_at:
                dealt_at[event.player] = len(events)
                events.append(event)
            elif event.cards:
                first = events[dealt_at[event.player]]
                events[dealt_at[event.player]] = replace(first, cards=first.cards + event.cards)
        elif type(event) is _Closing:
            line, player = event[:2]
            events.append(SeatSummary(line, player, mucked=event.mucked, cards=event.cards))
            if event.collects:
                events.append(Collect(line, player, event.collects))
            if has_nets:
                events.append(NetResult(line, player, event.wins - event.loses))
        else:
            events.append(event)
    if events and type(events[-1]) is Dealt:
        # The text stops in the middle of the deal.
        events[-1] = replace(events[-1], cards=())
    draft.events = events


FORMATS = (
    TextFormat(
        name="wpn-old",
        family="wpn",
        site="wpn",
        grammar="wpn_old.lark",
        opening=r"Game started at: \d",
        landmark=r"Game ID: \d+ ",
        in_landmark="Game ID: ",
        seat=r"Seat \d+: (.+) \([\d.,]+\)\.[ \t]*$",
        before_name=r"\*?Player (?=\S)|Uncalled bet \(\S+\) returned to ",
        builders=BUILDERS
        | {
            "start_line": _start_line,
            "game_line": _game_line,
            "shove": partial(Action, 0, "", "wager", all_in=True),
            "protected": partial(Remark, 0, "", "protected"),
            "closing_line": partial(_Closing, 0, ""),
        },
        notation=NOTATION,
        finish=_finish,
    ),
)
