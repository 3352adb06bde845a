"""A hand while its reader is still putting it together."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

from holdem_audit.formats.base import MAX_HAND_CHARS, Record
from holdem_audit.model.events import Seat
from holdem_audit.model.games import GAMES, MAX_PLAYERS
from holdem_audit.model.hand import Hand, Problem

_player, _number = attrgetter("player"), attrgetter("number")
# Ignition calls players by their position in the hand, and converters pass those names on.
_POSITIONS = frozenset(
    ["Dealer", "Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 8))]
)


@dataclass(slots=True)
class Draft:
    """`fields` are the Hand's. `events` may hold a room's own statements until it is finished."""

    record: Record
    fields: dict[str, Any] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    events: list[Any] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def is_unsupported(self) -> bool:
        game = self.fields.get("game")
        return game is not None and game not in GAMES

    def to_hand(self) -> Hand:
        record = self.record
        if self.is_unsupported():
            message = f"{self.fields['game']} is not a game that can be replayed"
            self.problems, self.events = [Problem(record.line, "unsupported-game", message)], []
        elif not self.problems or all(problem.harmless for problem in self.problems):
            self.problems += self._impossible_seating()
        fields = self.fields
        fields["file"], fields["line"] = record.file, record.line
        fields["text"] = record.text[:MAX_HAND_CHARS].rstrip()
        fields["seats"], fields["events"] = tuple(self.seats), tuple(self.events)
        fields["problems"] = tuple(self.problems)
        if self.seats and all(seat.player in _POSITIONS for seat in self.seats):
            fields["anonymous"] = True
        return Hand(**fields)

    def _impossible_seating(self) -> list[Problem]:
        count = len(self.seats)
        if (
            count
            == len(set(map(_player, self.seats)))
            == len(set(map(_number, self.seats)))
            <= MAX_PLAYERS
        ):
            return []
        names: set[str] = set()
        numbers: set[int] = set()
        for seat in self.seats:
            if seat.player in names:
                message = f"{seat.player} is listed in two seats"
            elif seat.number in numbers:
                message = f"seat {seat.number} is listed twice"
            elif len(names) == MAX_PLAYERS:
                message = f"the hand has more players than the limit of {MAX_PLAYERS}"
            else:
                names.add(seat.player)
                numbers.add(seat.number)
                continue
            return [Problem(seat.line, "syntax", message)]
        return []
