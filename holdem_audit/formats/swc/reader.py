"""Read SwC Poker's hands."""

from typing import Final

from holdem_audit.formats.app_style.layout import app_format, take_rake_from_payments
from holdem_audit.formats.inference.asides import as_note
from holdem_audit.formats.inference.runouts import UNSEEN_BOARD, cards_of
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.swc import LISTING
from holdem_audit.model.events import Board, Claim, Event, Post, Showdown
from holdem_audit.parsing.draft import Draft

_TWO_BOARDS: Final = "double board"


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    take_rake_from_payments(draft)
    if _TWO_BOARDS in (draft.fields.get("table") or "").lower():
        _deal_unseen_board(draft)


def _deal_unseen_board(draft: Draft) -> None:
    """These tables play their bomb pots on two boards, and the log has only the first."""
    for event in draft.events:
        if (isinstance(event, Post) and event.kind != "ante") or (
            isinstance(event, Board) and event.run
        ):
            return
    events: list[Event] = []
    for event in draft.events:
        # The one showdown's payments are for both boards.
        events.append(as_note(event, Claim("showdown")) if isinstance(event, Showdown) else event)
        if isinstance(event, Board):
            cards = cards_of(UNSEEN_BOARD, event.street)
            events.append(Board(event.line, event.street, cards, run=1, inferred=True))
    draft.events = events


FORMATS = (app_format(LISTING, _finish),)
