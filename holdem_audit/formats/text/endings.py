"""How a hand's text ends: too early, or with something after it."""

import re
from typing import Any

from holdem_audit.formats.base import Record
from holdem_audit.formats.text.lines import MAX_UNKNOWN_LINES
from holdem_audit.model.events import Action, Board, Collect, Marker, Post, PotTotal, Seat
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft

_SUMMARY_OR_CANCELLED = ("summary", "cancelled")
# Words of play, for lines whose players are unknown because their seats were lost.
_PLAY = re.compile(r"^\W*Seat \d+|\b(?:folds|checks|calls|raises|collected)\b", re.I | re.M)
# Both start with plain letters, which makes the search through a large file of other text quick.
_SEAT = re.compile(r"eat(?<=\b[Ss]eat) ?#?\d")
_DECISION = re.compile(r"\b(?:folds|checks|calls|raises)\b", re.I)
UNKNOWN_HANDS = "these look like hands, but no header of a known format is above them"


def looks_like_play(text: str) -> bool:
    return len(_PLAY.findall(text)) > 1


def first_seat_of_play(text: str) -> int:
    """Where a list of seats starts that has betting below it, or -1. Such text may hide hands."""
    first = _SEAT.search(text)
    second = _SEAT.search(text, first.end()) if first else None
    return first.start() if first and second and _DECISION.search(text, second.end()) else -1


def fragment(record: Record) -> Hand:
    problem = Problem(record.line, "incomplete-hand", "this part of a hand has lost its beginning")
    if first_seat_of_play(record.text) >= 0:
        problem = Problem(record.line, "syntax", UNKNOWN_HANDS)
    return Draft(record, problems=[problem]).to_hand()


def split_off_tail(record: Record, statements: list[Any]) -> tuple[Record, list[Any], list[Hand]]:
    """Keep what follows a finished hand and a blank line from counting against that hand."""
    finished = False
    for index, statement in enumerate(statements):
        foreign = type(statement) in (Problem, Seat, Post, Action, Board)
        if finished and foreign and statement.line > statements[index - 1].line + 1:
            break
        finished = finished or type(statement) in (PotTotal, Collect)
    else:
        return record, statements, []
    lines = record.text.split("\n")
    cut = statement.line - record.line
    tail = record._replace(line=statement.line, text="\n".join(lines[cut:]))
    own = statements[:index]
    if any(_is_summary(each) for each in statements[index:]) and not any(map(_is_summary, own)):
        return record, statements, []
    if looks_like_play(tail.text):
        return record._replace(text="\n".join(lines[:cut]) + "\n"), own, [fragment(tail)]
    stray = Problem(tail.line, "unknown-line", "this text is part of no hand", harmless=True)
    return record, [*own, stray], []


def mark_if_cut_short(draft: Draft, statements: list[Any], ends_with_summary: bool) -> None:
    """If the text stops early, say so and drop its last line, which may be only half there."""
    if not statements or len(draft.problems) >= MAX_UNKNOWN_LINES:
        return
    last = statements[-1]
    if _reaches_end(draft, ends_with_summary):
        if draft.record.text.rstrip(" \t").endswith("\n") or not _may_be_half_a_line(draft, last):
            return
    elif type(last) is Problem and last.harmless:
        last = statements[-2]
    draft.events = [event for event in draft.events if event is not last]
    draft.problems = [problem for problem in draft.problems if problem.line != last.line]
    draft.problems.append(Problem(last.line, "incomplete-hand", "the hand is cut short here"))


def _reaches_end(draft: Draft, ends_with_summary: bool) -> bool:
    events, last_kind = draft.events, PotTotal if ends_with_summary else Collect
    for event in reversed(events):
        if (kind := type(event)) is Marker and event.kind in _SUMMARY_OR_CANCELLED:
            return event is not events[-1] or event.kind == "cancelled" or _is_cancelled(events)
        if kind is last_kind:
            return True
    return False


def _may_be_half_a_line(draft: Draft, last: Any) -> bool:
    if type(last) is Problem:
        return not last.harmless
    if type(last) is not PotTotal or last.total is None:
        return False
    paid = sum(event.amount for event in draft.events if type(event) is Collect)
    lacking = last.total - paid - (last.rake or 0) - last.fees
    return bool(lacking > 0 or (lacking and last.rake is None))


def _is_summary(statement: Any) -> bool:
    return type(statement) is Marker and statement.kind == "summary"


def _is_cancelled(events: list[Any]) -> bool:
    return any(type(event) is Marker and event.kind == "cancelled" for event in events)
