"""What kind of room to deal."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from holdem_audit.model.games import MAX_PLAYERS

Cheat: TypeAlias = Literal["chip-dumping", "soft-play", "sees-cards"]

CHEATS: tuple[Cheat, ...] = get_args(Cheat)
ACCOUNTS: dict[Cheat, int] = {"chip-dumping": 2, "soft-play": 2, "sees-cards": 1}
MOST_REGULARS = 100_000


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomOptions:
    """`boldness` is the share of their hands, or of their hands together, in which cheats cheat."""

    regulars: int = 40
    cheats: tuple[Cheat, ...] = ()
    boldness: float = 1.0
    players: int | None = None
    all_cards: bool = False

    def __post_init__(self) -> None:
        if self.players is not None and not 2 <= self.players <= MAX_PLAYERS:
            raise ValueError(f"holdem takes 2 to {MAX_PLAYERS} players")
        least = max(self.players or 2, sum(ACCOUNTS[cheat] for cheat in self.cheats))
        if not least <= self.regulars <= MOST_REGULARS:
            raise ValueError(f"this room takes {least} to {MOST_REGULARS:,} regulars")
        if not 0 <= self.boldness <= 1:
            raise ValueError("boldness is a share, from 0 to 1")
