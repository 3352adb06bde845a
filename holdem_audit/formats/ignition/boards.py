"""The board in Ignition's logs of 2012, which name no street or give it only in the summary."""

from typing import final

from mypy_extensions import i64

from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Collect,
    Dealt,
    Event,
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


@final
class TableCards(Event):
    """Community cards of the next street, whichever that is."""

    def __init__(self, line: i64, cards: Cards) -> None:
        super().__init__(line)
        self.cards = cards


def place_boards(draft: Draft) -> None:
    played_at = draft.fields.get("played_at")
    street: i64 = 0
    for index, event in enumerate(draft.events):
        if isinstance(event, Board):
            street = event.street
        elif isinstance(event, TableCards):
            street = min(street + 1, RIVER)
            draft.events[index] = Board(event.line, street, event.cards)
    if street or not played_at or (played_at.year, played_at.month) >= _HEADINGS_SINCE:
        return
    if any(isinstance(event, (SummaryBoard, SeatSummary)) for event in draft.events):
        draft.events = _with_streets(draft.events)
    elif draft.events:
        message = "the hand is cut short before the summary that gives its board"
        last = draft.events[-1].line
        if draft.is_readable():
            draft.problems.append(Problem(last, "incomplete-hand", message))
        draft.events = [event for event in draft.events if isinstance(event, (Post, Dealt))]


def _with_streets(events: list[Event]) -> list[Event]:
    """Deal the summary's board as each betting round ends, and what is left before the showdown."""
    summary = next((event for event in events if isinstance(event, SummaryBoard)), None)
    if summary is None:
        return events
    due = [
        Board(summary.line, street, cards, inferred=True)
        for street in range(FLOP, RIVER + 1)
        if (cards := summary.cards[BOARD_SIZE[street - 1] : BOARD_SIZE[street]])
    ]
    able = {event.player for event in events if isinstance(event, Dealt)}
    able -= {event.player for event in events if isinstance(event, Post) and event.all_in}
    waiting, is_bet = set(able), True
    placed: list[Event] = []
    for event in events:
        if isinstance(event, (Show, Muck, Collect)):
            placed += due
            due = []
        elif isinstance(event, Action):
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
