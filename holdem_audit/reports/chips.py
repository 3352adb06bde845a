"""Where every chip of a hand is. Each move takes from one place what it gives to another."""

from holdem_audit.model.ledger import Ledger, Step
from holdem_audit.model.money import Money


class Chips:
    """`room` is what the room has taken, less what it has paid or added."""

    def __init__(self, ledger: Ledger) -> None:
        self.stacks: dict[str, Money] = dict(zip(ledger.names, ledger.stacks, strict=True))
        self.wagers: dict[str, Money] = dict.fromkeys(ledger.names, 0)
        self._sizes = list(ledger.pots) or [0]
        # Money that the room pays apart goes the way of the main pot.
        self._sizes[0] += (ledger.total_pot or 0) - sum(ledger.pots)
        self.pots: list[Money] = [0] * len(self._sizes)
        self.room: Money = 0

    def put_in(self, step: Step) -> None:
        """A log may claim a raise to less than the player has bet, which takes chips back."""
        if step.amount < 0:
            self.give_back(step.player, -step.amount)
            return
        live = max(0, min(step.amount, step.to - self.wagers[step.player]))
        self.stacks[step.player] -= step.amount
        self.wagers[step.player] += live
        self._fill(step.amount - live)

    def add_from_room(self, amount: Money) -> None:
        self.room -= amount
        self._fill(amount)

    def gather(self) -> None:
        self._fill(sum(self.wagers.values()))
        self.wagers = dict.fromkeys(self.wagers, 0)

    def unmatched(self, player: str) -> Money:
        others = (wager for name, wager in self.wagers.items() if name != player)
        return max(0, self.wagers[player] - max(others, default=0))

    def give_back(self, player: str, amount: Money) -> None:
        own = min(amount, self.wagers[player])
        self.wagers[player] -= own
        self.stacks[player] += own
        if amount > own:
            self.gather()
            self.pay(player, amount - own, len(self.pots) - 1)

    def pay(self, player: str | None, amount: Money, pot: int) -> Money:
        """Pay a player, or else the room. Returns what the pots lacked, and the room supplied."""
        lacking = amount
        for index in (pot, *reversed(range(len(self.pots)))):
            part = min(lacking, self.pots[index])
            self.pots[index] -= part
            lacking -= part
        self.room += amount - lacking
        self.pay_from_room(player, amount)
        return lacking

    def pay_from_room(self, player: str | None, amount: Money) -> None:
        if player in self.stacks:
            self.room -= amount
            self.stacks[player] += amount

    def _fill(self, amount: Money) -> None:
        """Each pot is a layer of the bets, so it is complete before the next one starts."""
        for index, size in enumerate(self._sizes[:-1]):
            part = max(0, min(amount, size - self.pots[index]))
            self.pots[index] += part
            amount -= part
        self.pots[-1] += amount
