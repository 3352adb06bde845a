"""Names for the players of an anonymous hand, so that one name is one person."""

import re
from typing import Final

from holdem_audit.model.ledger import Ledger

HERO: Final = "Hero"
# What rooms write in place of a screen name: a position or a numbered seat.
_STAND_IN: Final = re.compile(r"Dealer|(Small|Big) Blind|UTG(\+\d)?|(Player|Incognito) ?\d+")


def is_stand_in(name: str) -> bool:
    return _STAND_IN.fullmatch(name) is not None


def lasting_names(ledger: Ledger, hand_id: str) -> dict[str, str]:
    """By the name in the log. The hero is the same in every hand, and nobody else is."""
    names = {name: f"{name} #{hand_id}" for name in ledger.names}
    if ledger.heroes:
        hero = ledger.names[ledger.heroes[0]]
        names[hero] = HERO if is_stand_in(hero) else hero
    return names
