"""What a hand must keep within to be replayed at all."""

from mypy_extensions import i64

from holdem_audit.model.events import (
    Action,
    Board,
    CashOut,
    Collect,
    Event,
    HouseMoney,
    NetResult,
    Post,
    PotTotal,
    Return,
    SeatSummary,
)
from holdem_audit.model.games import GAMES
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.money import MAX_CHIPS, PAST_MAX_CHIPS, Money


def past_limits(hand: Hand) -> Problem | None:
    """The engine counts in machine integers, which would overflow in silence."""
    game, room = GAMES[hand.game or ""], MAX_CHIPS
    for event in hand.events:
        if _street_of(event) > game.last_street:
            return Problem(event.line, "syntax", event.named_in("the game has no such street"))
        room -= _chips_in(event)
        if room < 0:
            return Problem(event.line, "syntax", event.named_in(PAST_MAX_CHIPS))
    return None


def _street_of(event: Event) -> i64:
    if isinstance(event, SeatSummary):
        return event.folded_on or 0
    return event.street if isinstance(event, Board) else 0


def _chips_in(event: Event) -> Money:
    if isinstance(event, Action):
        return _size(event.amount if event.to is None else event.to)
    if isinstance(event, SeatSummary):
        won: Money = 0
        for amount in event.won:
            won = _size(won + _size(amount))
        return won
    if isinstance(event, (Post, Collect, Return, CashOut, HouseMoney)):
        return _size(event.amount)
    if isinstance(event, PotTotal):
        return _size(event.rake or 0) + _size(event.fees)
    return _size(event.net) if isinstance(event, NetResult) else 0


def _size(amount: Money) -> Money:
    """Without its sign, and at most just past the limit, so that a sum cannot wrap."""
    return min(max(amount, -amount), MAX_CHIPS + 1)
