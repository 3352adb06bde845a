"""The board in Ignition's logs of 2012, which name no street or give it only in the summary."""

from typing import Any, NamedTuple

from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Collect,
    Dealt,
    Muck,
    Post,
    SeatSummary,
    Show,
    SummaryBoard,
)
from holdem_audit.model.games import BOARD_SIZE, FLOP, RIVER
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.draft import Draft

# The first logs with a heading for every street are of late August 2012.
_HEADINGS_SINCE = (2012, 9)


class TableCards(NamedTuple):
    """Community cards of the next street, whichever that is."""

    line: int
    cards: Cards


def place_boards(draft: Draft) -> None:
    played_at = draft.fields.get("played_at")
    street = 0
    for index, event in enumerate(draft.events):
        if type(event) is Board:
            street = event.street
        elif type(event) is TableCards:
            street = min(street + 1, RIVER)
            draft.events[index] = Board(event.line, street, event.cards)
    if street or not played_at or (played_at.year, played_at.month) >= _HEADINGS_SINCE:
        return
    if any(type(event) in (SummaryBoard, SeatSummary) for event in draft.events):
        draft.events = _with_streets(draft.events)
    elif draft.events:
        message = "the hand is cut short before the summary that gives its board"
        last = draft.events[-1].line
        draft.problems = draft.problems or [Problem(last, "incomplete-hand", message)]
        draft.events = [event for event in draft.events if type(event) in (Post, Dealt)]


def _with_streets(events: list[Any]) -> list[Any]:
    """Deal the summary's board as each betting round ends, and what is left before the showdown."""
    summary = next((event for event in events if type(event) is SummaryBoard), None)
    if summary is None:
        return events
    due = [
        Board(summary.line, street, cards)
        for street in range(FLOP, RIVER + 1)
        if (cards := summary.cards[BOARD_SIZE[street - 1] : BOARD_SIZE[street]])
    ]
    able = {event.player for event in events if type(event) is Dealt}
    able -= {event.player for event in events if type(event) is Post and event.all_in}
    waiting, is_bet = set(able), True
    placed = []
    for event in events:
        if type(event) in (Show, Muck, Collect):
            placed += due
            due = []
        elif type(event) is Action:
            if due and not waiting:
                placed.append(due.pop(0))
                waiting, is_bet = set(able), False
            if event.kind in ("bet", "raise") or (event.kind == "wager" and not is_bet):
                waiting, is_bet = set(able), True
            waiting.discard(event.player)
            if event.kind == "fold" or event.all_in:
                able.discard(event.player)
        placed.append(event)
    return placed
