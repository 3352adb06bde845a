"""Find the hands whose betting ended with cards still to come."""

from typing import NamedTuple

from holdem_audit.model.games import RIVER, STREET_NAMES
from holdem_audit.model.ledger import Ledger


class AllIn(NamedTuple):
    """Betting ended on this street with these players left."""

    street: int
    players: list[str]


def find_all_in(ledger: Ledger) -> AllIn | None:
    steps = ledger.steps
    if not any(step.all_in for step in steps):
        return None
    without_chips = [step.player for step in steps if step.all_in]
    folded = [step.player for step in steps if step.action == "fold"]
    left = [name for name in ledger.names if name not in folded]
    with_chips = [name for name in left if name not in without_chips]
    # Some rooms have the last player with chips check the hand down, which decides nothing.
    deciding = [step for step in steps if step.amount or step.action == "fold"]
    if len(left) < 2 or len(with_chips) > 1 or not deciding:
        return None
    street = STREET_NAMES.index(deciding[-1].street)
    return None if street == RIVER else AllIn(street, left)
