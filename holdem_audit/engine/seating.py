"""Who is dealt in, and in what order."""

from bisect import bisect_right
from itertools import count, repeat
from operator import attrgetter

from holdem_audit.engine.house import HouseRules
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import Action, Dealt, Post, Remark, Seat, SeatSummary
from holdem_audit.model.hand import Hand
from holdem_audit.model.money import Money

seat_number = attrgetter("number")


class Player:
    """A player's state during the replay."""

    __slots__ = (
        "acted_at",
        "cards",
        "committed",
        "dead",
        "decided",
        "folded_on",
        "index",
        "mucked",
        "name",
        "number",
        "seat",
        "stack",
        "wager",
    )

    def __init__(self, seat: Seat, index: int, cap: Money | None) -> None:
        self.seat = seat
        self.name, self.number, stack = seat.player, seat.number, seat.stack
        self.index = index
        # Reaching a per-hand cap is the same as being all-in.
        self.stack: Money = min(stack, cap) if cap else stack
        self.wager: Money = 0
        # Chips that opponents must match, and chips that buy no share of a side pot.
        self.committed: Money = 0
        self.dead: Money = 0
        # The bet as it stood after this player's last action, until a full raise reopens it.
        self.acted_at: Money | None = None
        self.decided = False
        self.folded_on: int | None = None
        self.mucked = False
        self.cards: Cards = ()


def seat_players(hand: Hand, house: HouseRules) -> list[Player]:
    """The players dealt in, clockwise from the button's left."""
    seats = _dealt_in(hand)
    button = _button(hand, seats)
    seats.sort(key=seat_number)
    first = bisect_right(seats, button, key=seat_number)
    seats = seats[first:] + seats[:first]
    if house.small_blind_may_shift and len(seats) > 2:
        seats = _from_small_blind(hand, seats)
    return list(map(Player, seats, count(), repeat(hand.cap)))


def _from_small_blind(hand: Hand, seats: list[Seat]) -> list[Seat]:
    """A newcomer may sit between button and small blind; a third player may leave both on one."""
    posts = (e for e in hand.events if type(e) is Post and e.kind == "small-blind")
    poster = next((post.player for post in posts), None)
    for shift in (1, 2) if len(seats) == 3 else (1,):
        if seats[shift].player == poster:
            return seats[shift:] + seats[:shift]
    return seats


def _dealt_in(hand: Hand) -> list[Seat]:
    away = {seat.player for seat in hand.seats if seat.status != "in" or not seat.stack}
    for event in hand.events:
        if type(event) is Action:
            break
        if type(event) is Remark and event.kind == "away" and not hand.tournament_id:
            away.add(event.player)
    if not away:
        return list(hand.seats)
    away -= {
        event.player
        for event in hand.events
        if isinstance(event, (Post, Dealt))
        or (type(event) is Action and (event.kind == "fold" or hand.tournament_id))
        or (type(event) is SeatSummary and (event.folded or event.mucked or event.won))
    }
    return [seat for seat in hand.seats if seat.status != "out" and seat.player not in away]


def _button(hand: Hand, seats: list[Seat]) -> int:
    """The button's seat. Where the log gives none, or it is dead heads-up, the blinds place it."""
    heads_up = len(seats) == 2
    if hand.button is not None and (not heads_up or hand.button in map(seat_number, seats)):
        return hand.button
    numbers = {seat.player: seat.number for seat in seats}
    for event in hand.events:
        if type(event) is Post and event.player in numbers:
            if event.kind == "button-blind" or (heads_up and event.kind == "small-blind"):
                return numbers[event.player]
            if event.kind in ("small-blind", "big-blind"):
                return numbers[event.player] - 1
    return hand.button or 0
