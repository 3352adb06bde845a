"""Who played, in logs that list players who were not dealt in, or omit some who were."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from holdem_audit.model.events import (
    Action,
    Board,
    Collect,
    Dealt,
    Marker,
    Muck,
    Post,
    Remark,
    Seat,
    SeatSummary,
    Show,
)
from holdem_audit.model.games import MAX_PLAYERS
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import ENDLESS_STACK, Money
from holdem_audit.parsing.draft import Draft

_PLAY = frozenset({Action, Post, Dealt, Show, Muck, Collect})


def settle_attendance(draft: Draft) -> None:
    """Seat whoever posts without a seat, and leave out whoever the hand never mentions."""
    if _was_called_off(draft):
        return
    played = {event.player for event in draft.events if type(event) in _PLAY}
    if played == {seat.player for seat in draft.seats if seat.stack}:
        return
    _seat_newcomers(draft, played)
    away = {e.player for e in draft.events if type(e) is Remark and e.kind == "away"}
    folded = {e.player for e in draft.events if type(e) is SeatSummary and e.folded}
    for index, seat in enumerate(draft.seats):
        present = seat.status == "in" and seat.player in folded - away
        if seat.player not in played and not present:
            draft.seats[index] = replace(seat, status="out")


def acting_order(events: Sequence[Any]) -> list[str]:
    """The players in clockwise order, ending with any blind who never had to act."""
    acted = [event.player for event in events if type(event) is Action]
    others = [event.player for event in events if type(event) in (Show, Muck, Collect)]
    return list(dict.fromkeys(acted + others))


def chips_put_in(draft: Draft, player: str, until: int | None = None) -> Money:
    """All that a player has posted and wagered before an event, or in the whole hand."""
    total = wager = 0
    for event in draft.events[:until]:
        if type(event) is Board and not event.run:
            wager = 0
        elif type(event) is Action and event.player == player:
            added = event.amount if event.to is None else event.to - wager
            total, wager = total + added, wager + added
        elif type(event) is Post and event.player == player:
            total += event.amount
            if event.kind == "both-blinds":
                wager += min(event.amount, draft.fields.get("big_blind") or event.amount)
            elif event.kind not in ("ante", "dead-blind"):
                wager += event.amount
    return total


def with_unknown_stack(draft: Draft, seat: Seat, unknown: str) -> Seat:
    """Say what the log leaves out. Only an all-in tells how much the player had."""
    message = f"the log does not give the {unknown} of {seat.player}"
    draft.problems.append(Problem(seat.line, "incomplete-hand", message, harmless=True))
    all_in = any(
        type(event) in (Action, Post) and event.player == seat.player and event.all_in
        for event in draft.events
    )
    return replace(seat, stack=chips_put_in(draft, seat.player) if all_in else ENDLESS_STACK)


def _was_called_off(draft: Draft) -> bool:
    """Mark a hand as cancelled if a small blind was posted and nobody took the big one."""
    small_blind = None
    for event in draft.events:
        kind = type(event)
        if kind in (Action, Board) or (kind is Post and event.kind == "big-blind"):
            return False
        if kind is Post and event.kind == "small-blind":
            small_blind = event
    if small_blind is None or not all(problem.harmless for problem in draft.problems):
        return False
    # Whoever declined stays at the table, so that the hand still has its players.
    draft.events = [
        replace(event, kind="news") if type(event) is Remark else event for event in draft.events
    ]
    draft.events.append(Marker(small_blind.line, "cancelled"))
    return True


def _seat_newcomers(draft: Draft, played: set[str]) -> None:
    """The seats are listed before the blinds, so a player who joins or rebuys then is missed."""
    posts = [event for event in draft.events if type(event) is Post]
    order = acting_order(draft.events)
    order += [name for name in dict.fromkeys(post.player for post in posts) if name not in order]
    for post in posts:
        seat = next((each for each in draft.seats if each.player == post.player), None)
        if seat is None:
            if (number := _free_seat(draft, post, order, played)) is not None:
                seat = Seat(post.line, post.player, number, 0)
                draft.seats = [each for each in draft.seats if each.number != number]
                draft.seats.append(with_unknown_stack(draft, seat, "seat or stack"))
        elif not seat.stack and post.amount and not draft.fields.get("tournament_id"):
            draft.seats[draft.seats.index(seat)] = with_unknown_stack(draft, seat, "stack")


def _free_seat(draft: Draft, post: Post, order: list[str], played: set[str]) -> int | None:
    """A seat that fits where a newcomer acts, and whose listed player, if any, took no part."""
    taken = {seat.player: seat.number for seat in draft.seats if seat.player in played}
    place = order.index(post.player)
    neighbours = [taken[name] for name in order[place:] + order[:place] if name in taken]
    if not neighbours or any(p.rule != "incomplete-hand" for p in draft.problems):
        return None
    size = min(draft.fields.get("max_seats") or MAX_PLAYERS, MAX_PLAYERS)
    free = []
    for step in range(size):
        number = (neighbours[-1] + step) % size + 1
        if number in taken.values():
            break
        free.append(number)
    if post.kind == "small-blind":
        free.reverse()
    occupied = {seat.number for seat in draft.seats if seat.stack}
    return min(free, key=occupied.__contains__, default=None)


def leave_out_the_silent(draft: Draft) -> None:
    """Whoever holds cards has to post or act, so a player who does neither had none."""
    playing = {event.player for event in draft.events if type(event) in (Action, Post, Dealt, Show)}
    draft.seats = [
        seat if seat.player in playing else replace(seat, status="out") for seat in draft.seats
    ]
