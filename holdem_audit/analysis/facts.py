"""What statistics need of a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from holdem_audit.model.cards import Cards
from holdem_audit.model.money import Money

# Anonymous rooms call each player by their position in the hand.
_POSITION_NAMES = frozenset(
    ["Dealer", "Small Blind", "Big Blind", "UTG", *(f"UTG+{n}" for n in range(1, 8))]
)


class PlayerFacts(NamedTuple):
    """Apart from `flags`, the fields are columns of the `players` table."""

    player: str
    position: str
    is_hero: bool
    stack: Money
    hole_cards: Cards
    net: Money
    flags: tuple[bool, ...]
    rake_share: Money | None
    all_in_street: str | None
    all_in_expected_net: Money | None
    all_in_equity: float | None
    all_in_variance: float | None
    all_in_share: float | None


class HandFacts(NamedTuple):
    is_legal: bool
    site: str | None
    game: str
    structure: str
    is_tournament: bool
    currency: str | None
    small_blind: Money | None
    big_blind: Money
    ante: Money
    board: Cards
    players: tuple[PlayerFacts, ...]
    # When it was played, or 0 if that is unknown.
    seconds: int = 0

    @property
    def unit(self) -> str:
        """Amounts in different units are never added."""
        return "tournament chips" if self.is_tournament else self.currency or "chips"

    @property
    def blind(self) -> Money:
        """What results are measured in: the big blind, or the ante in a game without one."""
        return self.big_blind or self.ante


def named(players: Sequence[PlayerFacts]) -> tuple[PlayerFacts, ...]:
    """In an anonymous room, only the hero is the same person from hand to hand."""
    if not _POSITION_NAMES.issuperset(each.player for each in players):
        return tuple(players)
    return tuple(each._replace(player="Hero" if each.is_hero else "Anonymous") for each in players)
