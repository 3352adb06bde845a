"""What a hand must keep within to be replayed at all."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from holdem_audit.model.events import Event
from holdem_audit.model.games import Game
from holdem_audit.model.money import MAX_CHIPS, PAST_MAX_CHIPS, Money


class PastLimitsError(ValueError):
    def __init__(self, event: Event, reason: str) -> None:
        super().__init__(event.named_in(reason))
        self.line = event.line


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Limits:
    """Admits each amount and street before it is used, or raises PastLimitsError.

    The engine counts in machine integers, which would overflow in silence.
    """

    def __init__(self, game: Game) -> None:
        self._last_street = game.last_street
        self._room = MAX_CHIPS

    def admit(self, event: Event, amount: Money) -> None:
        if amount > self._room or amount < -self._room:
            raise PastLimitsError(event, PAST_MAX_CHIPS)
        self._room -= max(amount, -amount)

    def admit_street(self, event: Event, street: i64) -> None:
        if street > self._last_street:
            raise PastLimitsError(event, "the game has no such street")
