"""What the readers of PokerStars and of the rooms that copy it have in common."""

from typing import TypeAlias

from holdem_audit.formats.text.statements import Details
from holdem_audit.model.money import Money

Price: TypeAlias = tuple[Money, str | None]

SEAT = r"Seat \d+: (.+) \(\D{0,2}[\d.,]+ in chips"
AFTER_SEATS = "\n*** HOLE CARDS"


def table_line(table: str, max_seats: int | None = None, button: int | None = None) -> Details:
    return Details(0, {"table": table[1:-1], "max_seats": max_seats, "button": button})
