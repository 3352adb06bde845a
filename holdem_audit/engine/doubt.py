"""How far the faults in a hand's play leave its pot uncertain."""

from typing import final

from holdem_audit.model.money import Money


@final
class Doubt:
    """If one line of the play is wrong, the pot may lack up to `missing` chips, or have `extra`.

    Of the `players` it is unclear whether they were still in the hand. Each comes with the
    street of their last fault.
    """

    def __init__(self, missing: Money, extra: Money, players: dict[str, int]) -> None:
        self.missing = missing
        self.extra = extra
        self.players = players
