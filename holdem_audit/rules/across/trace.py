"""The little of a hand that the across-hands rules need, cheap to make and to send."""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from holdem_audit.model.cards import Cards
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Ledger
from holdem_audit.model.money import Money
from holdem_audit.model.result import Result, Verdict

_EPOCH = datetime(1970, 1, 1)
_EPOCH_IN_UTC = _EPOCH.replace(tzinfo=UTC)
_ENTRY_KINDS = ("small-blind", "big-blind", "both-blinds", "dead-blind")


class Trace(NamedTuple):
    """Strings, numbers and tuples only. The per-player fields run in seat order."""

    hand_key: str | None
    hand_id: str | None
    file: str
    line: int
    site: str | None
    tournament_id: str | None
    table: str | None
    currency: str | None
    seconds: float | None
    # Whether the hand was replayed to its end, and whether it was also legal.
    finished: bool
    legal: bool
    # The places, among the players, of those who logged the hand.
    heroes: tuple[int, ...]
    players: tuple[str, ...]
    stacks: tuple[Money, ...]
    cards: tuple[Cards, ...]
    invested: tuple[Any, ...]
    won: tuple[Any, ...]
    boards: tuple[Cards, ...]
    # The figure that the log gives for each action, if its text was kept.
    betting: tuple[Money, ...] | None
    # The rest is filled in only where one hand follows from another, as it does not in fast-fold.
    # `people` are names that hold from one hand to the next, even in an anonymous room.
    people: tuple[str, ...] = ()
    seats: tuple[int, ...] = ()
    lines: tuple[int, ...] = ()
    nets: tuple[Any, ...] = ()
    small_blind: Money = 0
    big_blind: Money = 0
    # Seat numbers; `small` is None if the small blind is dead, and `big` too in a bomb pot.
    button: int | None = None
    small: int | None = None
    big: int | None = None
    # Blinds posted out of position, as line, player and amount.
    entry_posts: tuple[tuple[int, str, Money], ...] = ()
    # People of whom the log has news, such as a rebuy or leaving the table.
    in_the_news: tuple[str, ...] = ()


_NOT_REPLAYED = (False, False, (), (), (), (), (), (), (), ())
_NOT_FOLLOWED = tuple(Trace._field_defaults.values())


def without_seating(trace: Trace) -> tuple[object, ...]:
    """The fields that tell one hand from another."""
    return trace[: -len(_NOT_FOLLOWED)]


def has_outcome(ledger: Ledger, verdict: Verdict) -> bool:
    """Whether the hand was played, and replayed to its end."""
    return ledger.won[0] is not None and verdict is not Verdict.INCOMPLETE


def trace_of(result: Result) -> Trace:
    hand, ledger, verdict = result.hand, result.ledger, result.verdict
    assert hand is not None
    played_at, seconds = hand.played_at, None
    if played_at is not None:
        seconds = (played_at - (_EPOCH_IN_UTC if played_at.tzinfo else _EPOCH)).total_seconds()
    trace: tuple[Any, ...] = (
        result.hand_key,
        hand.hand_id,
        hand.file,
        hand.line,
        hand.site,
        hand.tournament_id,
        hand.table,
        hand.currency,
        seconds,
    )
    if ledger is None:
        return Trace._make(trace + _NOT_REPLAYED + _NOT_FOLLOWED)
    trace += (
        has_outcome(ledger, verdict),
        verdict is Verdict.LEGAL,
        ledger.heroes,
        ledger.names,
        ledger.stacks,
        ledger.cards,
        ledger.invested,
        ledger.won,
        ledger.boards,
        tuple(ledger.sizes),
    )
    trace += _seating(hand, ledger) if _is_followed(hand) else _NOT_FOLLOWED
    return tuple.__new__(Trace, trace)


def _is_followed(hand: Hand) -> bool:
    # A log with neither tables nor times is as likely a collection of hands as a sitting, and
    # one that calls its players p1, p2 and so on numbers them anew from each button.
    return not (
        hand.fast_fold
        or (hand.table is None and hand.played_at is None)
        or all(seat.player == f"p{seat.number}" for seat in hand.seats)
    )


def _seating(hand: Hand, ledger: Ledger) -> tuple[Any, ...]:
    """The fields from `people` on."""
    players, seats = ledger.names, ledger.seats
    seat_at = dict(zip(ledger.positions, seats, strict=True))
    heads_up_button = seat_at.get("BTN") if len(seats) == 2 else None
    small, big = seat_at.get("SB", heads_up_button), seat_at.get("BB", heads_up_button)
    people = _people(hand, ledger) if hand.anonymous else players
    entry_posts = [
        (post.line, post.player, post.amount)
        for post in ledger.posts
        if post.kind in _ENTRY_KINDS
        and (post.player not in players or seats[players.index(post.player)] not in (small, big))
    ]
    in_the_news = [people[players.index(name)] for name in ledger.in_the_news if name in players]
    return (
        people,
        seats,
        ledger.lines,
        ledger.nets,
        ledger.small_blind or 0,
        ledger.big_blind,
        seat_at.get("BTN") if hand.button is None else hand.button,
        small,
        big,
        tuple(entry_posts),
        tuple(in_the_news),
    )


def _people(hand: Hand, ledger: Ledger) -> tuple[str, ...]:
    """Seats stand in for names, except in tournaments, where they too may change each hand."""
    suffix = f" of hand {hand.hand_id}" if hand.tournament_id else ""
    return tuple(
        "the hero" if index in ledger.heroes[:1] else f"the player in seat {seat}{suffix}"
        for index, seat in enumerate(ledger.seats)
    )
