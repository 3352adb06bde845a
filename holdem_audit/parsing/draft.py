"""A hand while its reader is still putting it together."""

from typing import Any, Final, final

from holdem_audit.formats.base import MAX_HAND_CHARS, Record
from holdem_audit.model.events import Event, Seat
from holdem_audit.model.games import GAMES, MAX_PLAYERS
from holdem_audit.model.hand import Hand, Problem

# Ignition calls players by their position in the hand, and converters pass those names on.
_POSITIONS: Final = {"Dealer", "Small Blind", "Big Blind", "UTG"} | {
    f"UTG+{n}" for n in range(1, 8)
}


@final
class Draft:
    """`fields` are the Hand's.

    Until the hand is made, its events may be changed in place, and some may be the room's own.
    """

    def __init__(
        self,
        record: Record,
        fields: dict[str, Any] | None = None,
        problems: list[Problem] | None = None,
    ) -> None:
        self.record = record
        self.fields: dict[str, Any] = {} if fields is None else fields
        self.seats: list[Seat] = []
        self.events: list[Event] = []
        self.problems: list[Problem] = [] if problems is None else problems

    def is_readable(self) -> bool:
        return all(problem.harmless for problem in self.problems)

    def is_unsupported(self) -> bool:
        game = self.fields.get("game")
        return game is not None and game not in GAMES

    def to_hand(self) -> Hand:
        record = self.record
        if self.is_unsupported():
            message = f"{self.fields['game']} is not a game that can be replayed"
            self.problems, self.events = [Problem(record.line, "unsupported-game", message)], []
        elif self.is_readable():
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
        seats = self.seats
        for index in range(len(seats)):
            seat, message = seats[index], ""
            if index == MAX_PLAYERS:
                message = f"the hand has more players than the limit of {MAX_PLAYERS}"
            for before in range(index):
                if seats[before].player == seat.player:
                    message = f"{seat.player} is listed in two seats"
                    break
                if seats[before].number == seat.number:
                    message = f"seat {seat.number} is listed twice"
            if message:
                return [Problem(seat.line, "syntax", message)]
        return []
