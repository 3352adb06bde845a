"""Tell a repeated hand from a different hand with the same id."""

import hashlib
import marshal
from collections.abc import Iterable
from typing import Any, NamedTuple

from holdem_audit.model.cards import Cards
from holdem_audit.model.result import Severity
from holdem_audit.rules.across.index import DiskIndex
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.base import Violation

# Rooms number hands in the billions. A shorter id counts the hands of one table or match.
_ROOM_WIDE_ID_LENGTH = 7
_DEAL_DIGITS = 16


class _Record(NamedTuple):
    """What is remembered of a hand. The hashes mean something only within this process."""

    file: str
    line: int
    finished: bool
    hero: int | None
    names: int
    stacks: int
    invested: int
    betting: int
    won: int
    boards: tuple[Cards, ...]
    cards: tuple[Cards, ...]


def identity(trace: Trace) -> str | None:
    """Equal for the copies and views of one hand, and None if nothing tells them apart.

    It holds no screen name, since some rooms name the players anew for each viewer. The identity
    of a hand that was cut short is the start of the whole hand's.
    """
    name = _name(trace)
    if name is None:
        return None
    deal = _digest((name, trace.stacks), _DEAL_DIGITS)
    if not trace.finished:
        return deal
    # Simulators reuse small ids and equal stacks, but every card they log is public.
    cards = () if _has_room_wide_id(trace) or trace.hero is not None else trace.cards
    return deal + _digest((trace.invested, trace.won, trace.boards, cards), 8)


def counted_once(identities: Iterable[str | None]) -> list[bool]:
    """Which hands to keep: the first record of each, or the first whole one if there is one."""
    identities = list(identities)
    seen = {each[:_DEAL_DIGITS] for each in identities if each and len(each) > _DEAL_DIGITS}
    kept = []
    for each in identities:
        kept.append(not each or each not in seen)
        if each:
            seen.add(each)
    return kept


class Register:
    """Every hand read so far."""

    def __init__(self) -> None:
        self._index = DiskIndex()

    def enter(self, trace: Trace) -> Violation | None:
        """Remember the hand, and say so if its id has been read before."""
        name = _name(trace)
        if name is None:
            return None
        record = (
            trace.file,
            trace.line,
            trace.finished,
            trace.hero,
            hash(trace.players),
            hash(trace.stacks),
            hash(trace.invested),
            trace.betting,
            hash(trace.won),
            trace.boards,
            trace.cards,
        )
        if self._index.add(name, record):
            return None
        first = self._index.get(name)
        if first[2:] == record[2:]:
            return _already_read(trace.line, *first[:2])
        first = _Record(*first)
        if trace.finished and not first.finished:
            self._index.replace(name, record)
        return _compare(first, _Record(*record))


def _has_room_wide_id(trace: Trace) -> bool:
    return trace.site is not None and len(trace.hand_id or "") >= _ROOM_WIDE_ID_LENGTH


def _name(trace: Trace) -> str | None:
    """The hand's id, with whatever else it takes to make it unique."""
    if _has_room_wide_id(trace):
        return f"{trace.site}#{trace.hand_id}"
    if trace.hand_id and (place := trace.table or trace.seconds):
        return f"{trace.site}/{trace.tournament_id}/{place}#{trace.hand_id}"
    if not trace.finished or not (trace.hand_id or trace.seconds):
        return None
    # Nothing is left but the hand itself, so a copy is found and a conflict is not.
    play = (trace.players, trace.stacks, trace.cards, trace.boards, trace.betting)
    return _digest((trace.hand_id, trace.seconds, play), _DEAL_DIGITS)


def _digest(value: Any, digits: int) -> str:
    # Version 2 is the last in which equal values always give equal bytes.
    return hashlib.blake2b(marshal.dumps(value, 2), digest_size=digits // 2).hexdigest()


def _compare(first: _Record, second: _Record) -> Violation:
    place = f"{first.file}:{first.line}"
    if difference := _difference(first, second):
        message = f"the hand at {place} has the same id but {difference}"
        return Violation(second.line, message, severity=Severity.WARNING)
    if first.hero != second.hero and first.finished and second.finished:
        return Violation(second.line, f"this is another player's view of the hand at {place}")
    return _already_read(second.line, first.file, first.line)


def _already_read(line: int, first_file: str, first_line: int) -> Violation:
    return Violation(line, f"this hand was already read at {first_file}:{first_line}")


def _difference(first: _Record, second: _Record) -> str | None:
    # A record that was cut short lacks things, perhaps even seats, and that is no contradiction.
    whole = first.finished and second.finished
    if first.stacks != second.stacks and (whole or len(first.cards) == len(second.cards)):
        return "other seats or stacks"
    if not whole:
        return None
    if first.hero == second.hero and first.names != second.names:
        return "other players"
    if first.invested != second.invested or first.betting != second.betting:
        return "other betting"
    if [sorted(board) for board in first.boards] != [sorted(board) for board in second.boards]:
        return "another board"
    for ours, theirs in zip(first.cards, second.cards, strict=True):
        if not (set(ours) <= set(theirs) or set(theirs) <= set(ours)):
            return "other hole cards"
    return "other payments" if first.won != second.won else None
