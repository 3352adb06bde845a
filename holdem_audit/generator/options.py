"""What kind of hands to deal."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from holdem_audit.model.games import GAMES, MAX_PLAYERS, Structure

Play: TypeAlias = Literal["cash", "tournament"]
Extra: TypeAlias = Literal["bomb-pots", "missed-blinds", "rake", "run-it-twice", "straddles"]

STRUCTURES: tuple[Structure, ...] = get_args(Structure)
PLAYS: tuple[Play, ...] = get_args(Play)
EXTRAS: tuple[Extra, ...] = get_args(Extra)


@dataclass(frozen=True, slots=True, kw_only=True)
class DealOptions:
    """Each hand draws one of the games, structures and plays. Extras occur in cash games."""

    games: tuple[str, ...] = ("holdem",)
    structures: tuple[Structure, ...] = STRUCTURES
    plays: tuple[Play, ...] = PLAYS
    players: int | None = None
    extras: tuple[Extra, ...] = ()
    all_cards: bool = False
    fault: str | None = None

    def __post_init__(self) -> None:
        for game in self.games:
            if self.players is not None and not 2 <= self.players <= most_players(game):
                raise ValueError(f"{game} takes 2 to {most_players(game)} players")
        if self.extras and "cash" not in self.plays:
            raise ValueError(f"only cash games have {' and '.join(self.extras)}")
        if self.extras and self.fault:
            raise ValueError("hands with a fault take no extras, which could make it legal")


def most_players(game: str) -> int:
    return min(MAX_PLAYERS, (len(GAMES[game].deck) - 5) // GAMES[game].hole_cards)
