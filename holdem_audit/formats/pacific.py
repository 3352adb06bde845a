"""888poker, once Pacific Poker, and the skins on its network."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from holdem_audit.formats.inference.attendance import leave_out_the_silent
from holdem_audit.formats.inference.unfinished import require_every_winner
from holdem_audit.formats.pacific_notation import NOTATION
from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.lines import LineParser
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Collect,
    Dealt,
    Marker,
    Muck,
    Post,
    Remark,
    Show,
    Showdown,
)
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import CENT, Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_STAKES = r".{1,20}/.{1,20} Blinds (?:No|Pot|Fix) Limit "
_NAMELESS_SEAT = re.compile(r"Seat (\d+):  \( ")
_MISSING_NAME = re.compile(
    r"(?:^|(?<=runout )|(?<=^Dealt to ))(?= (?:[a-z ]*\[|folds|checks|did not show))"
    r"|(?<=\d: )(?= \( )",
    re.MULTILINE,
)


class _Format(TextFormat):
    def parse(self, text: str, first_line: int, parser: LineParser | None = None) -> list[Any]:
        """The client sometimes leaves a name blank. That player is called after their seat."""
        if ":  (" in text and len(seats := _NAMELESS_SEAT.findall(text)) == 1:
            text = _MISSING_NAME.sub(f"(seat {seats[0]})", text)
        statements = super().parse(text, first_line, parser)
        if "\n#Game No" in text:
            statements[2:] = map(_unless_next_hand, statements[2:])
        return statements


def _unless_next_hand(statement: Any) -> Any:
    """A hand that is cut off above its banner must not lend its number to the one before."""
    if type(statement) is Details and "hand_id" in statement.fields:
        return Problem(statement.line, "unknown-line", "this line begins another hand")
    return statement


class _Runout(NamedTuple):
    """The heading above one board of a hand that is run twice."""

    line: int
    run: int


def _stakes(low: Price, high: Price, title: str, time: tuple[int, ...] | None = None) -> Details:
    """The stakes are the blinds, in fixed limit too. The time is in no stated zone."""
    game, structure = read_title(title.replace("Fix ", "Fixed ").replace("HL", " Hi/Lo"))
    big_blind, currency = high
    # A big blind of $0.25 is headed $0.12/$0.25, though the small blind is $0.10.
    halved = big_blind - 2 * low[0] == CENT and big_blind > 5 * CENT
    fields = {
        "played_at": time and read_time((time[2], time[1], time[0], *time[3:])),
        "game": game,
        "structure": structure,
        "currency": currency,
        # BLAST's closing all-in hands have no blinds, and a meaningless figure for the small one.
        "small_blind": None if halved or not big_blind else low[0],
        "big_blind": big_blind or None,
    }
    return Details(0, fields)


def _post_missed_blinds(dead: Money, live: Money) -> Post:
    return Post(0, "", "both-blinds" if live else "dead-blind", dead + live)


def _reveal(kind: type[Show | Muck], cards: Cards = (), **_runout: bool) -> Show | Muck:
    return kind(0, "", cards)


def _collect(amount: Money, first: bool = False, second: bool = False) -> Collect:
    """Until the hand is finished, `pot` holds the runout."""
    return Collect(0, "", amount, int(second) if first or second else None)


def _finish(draft: Draft) -> None:
    if len(_NAMELESS_SEAT.findall(draft.record.text)) > 1:
        message = "the log leaves several names blank, so nothing says who does what"
        draft.events, draft.problems = [], [Problem(draft.record.line, "incomplete-hand", message)]
        return
    if draft.fields.get("tournament_id"):
        draft.fields["currency"] = None
    _read_early_folds(draft)
    leave_out_the_silent(draft)
    _read_runouts(draft)
    _read_mucks(draft)
    _count_omaha_cards(draft)
    require_every_winner(draft)


def _read_early_folds(draft: Draft) -> None:
    """A fold before the deal declines a blind. If nobody takes the big blind, there is no hand."""
    events = draft.events
    deal = _index_of(events, Marker, "deal")
    if deal is None:
        # An onlooker's log does not mark the deal.
        deal = _index_of(events, Post, "big-blind")
    if deal is None and _is_called_off(events):
        events.append(Marker(events[-1].line, "cancelled"))
        return
    events[:deal] = [
        Remark(each.line, each.player, "away") if _is_fold(each) else each for each in events[:deal]
    ]


def _index_of(events: list[Any], event_type: type[Marker | Post], kind: str) -> int | None:
    found = (i for i, each in enumerate(events) if type(each) is event_type and each.kind == kind)
    return next(found, None)


def _is_called_off(events: list[Any]) -> bool:
    """Whether the players only declined to post, and what was posted went back."""
    posted = [(each.player, each.amount) for each in events if type(each) is Post]
    paid = [(each.player, each.amount) for each in events if type(each) is Collect]
    play = [each for each in events if type(each) in (Action, Board)]
    return bool(paid) and paid == posted and all(map(_is_fold, play))


def _is_fold(event: Any) -> bool:
    return type(event) is Action and event.kind == "fold"


def _read_runouts(draft: Draft) -> None:
    """Give each board and each payment its run."""
    events: list[Any] = []
    shared: set[tuple[int, Cards]] = set()
    run = None
    for event in draft.events:
        if type(event) is _Runout:
            run = event.run
            continue
        if type(event) is Board:
            if run is None:
                shared.add((event.street, event.cards))
            elif (event.street, event.cards) in shared:
                continue
            event = replace(event, run=run or 0)
        elif type(event) is Collect and event.pot is not None:
            events.append(Showdown(event.line, event.pot))
            event = replace(event, pot=None)
        events.append(event)
    draft.events = events


def _read_mucks(draft: Draft) -> None:
    """A hand that loses the main pot "mucks", face up, though it may still win a side pot."""
    paid = {event.player for event in draft.events if type(event) is Collect}
    for index, event in enumerate(draft.events):
        if type(event) is Muck and event.cards and event.player in paid:
            draft.events[index] = Show(event.line, event.player, event.cards)


def _count_omaha_cards(draft: Draft) -> None:
    """The title is "Omaha" however many cards are dealt."""
    game = draft.fields.get("game") or ""
    if game in ("omaha", "omaha-hi-lo"):
        held = (event.cards for event in draft.events if type(event) in (Dealt, Show, Muck))
        count = len(next(filter(None, held), ()))
        if count in (5, 6):
            draft.fields["game"] = game.replace("omaha", f"omaha{count}")


FORMATS = (
    _Format(
        name="888",
        family="888",
        site="888",
        grammar="pacific.lark",
        opening=rf"(?:#Game No ?: ?\d+\s+|(?<!\d\n))\*{{4,5}} "
        rf"(?:(?:888|Cassava).*Hand History|.+ Hand History.*\s+{_STAKES})",
        landmark=_STAKES,
        landmark_offset=2,
        seat=r"Seat \d+: (.+) \( ",
        builders={
            "stakes": _stakes,
            "post_missed_blinds": _post_missed_blinds,
            "first_runout": partial(_Runout, 0, 0),
            "second_runout": partial(_Runout, 0, 1),
            "show_on_runout": partial(_reveal, Show),
            "muck_on_runout": partial(_reveal, Muck),
            "collect_on_runout": _collect,
        },
        notation=NOTATION,
        finish=_finish,
        ends_with_summary=False,
    ),
)
