"""Where the chips went, as the replay worked it out."""

from collections.abc import Sequence
from operator import add, sub
from typing import Any, NamedTuple, TypeAlias

from holdem_audit.model.cards import Cards
from holdem_audit.model.events import Post
from holdem_audit.model.money import Money


class Account(NamedTuple):
    """One player's hand. The outcome is None if the hand was not replayed to its end."""

    player: str
    seat: int
    position: str
    is_hero: bool
    stack: Money
    hole_cards: Cards
    invested: Money | None
    won: Money | None
    cash_out: Money | None
    net: Money | None


class Step(NamedTuple):
    """A post or decision, with what the player faced. No range means no right to bet or raise."""

    line: int
    street: str
    player: str
    action: str
    amount: Money
    to: Money
    all_in: bool
    pot_before: Money
    to_call: Money | None
    min_to: Money | None
    max_to: Money | None


# The fields of a Step.
StepRow: TypeAlias = tuple[Any, ...]


class Award(NamedTuple):
    """What one player was paid from one pot on one board; `amount` is that pot before rake."""

    pot: int
    board: int
    amount: Money
    eligible: tuple[str, ...]
    player: str
    won: Money


class Ledger(NamedTuple):
    """It holds plain tuples, which are much quicker to make and to store than named ones.

    The first fields have an entry for each player, in seat order. From `invested` on, the entries
    are None if the hand was not replayed to its end. A brief ledger has no awards or steps.
    """

    names: tuple[str, ...]
    seats: tuple[int, ...]
    lines: tuple[int, ...]
    positions: tuple[str, ...]
    stacks: tuple[Money, ...]
    cards: tuple[Cards, ...]
    invested: tuple[Any, ...]
    won: tuple[Any, ...]
    cash_outs: tuple[Any, ...]
    # The places, among the players, of the log's owner and of the owners of logs merged into it.
    heroes: tuple[int, ...]
    small_blind: Money | None
    big_blind: Money
    ante: Money
    boards: tuple[Cards, ...]
    total_pot: Money | None
    rake: Money | None
    fees: Money | None
    awards: tuple[Award, ...]
    step_rows: Sequence[StepRow]
    # The figure that the log gives for each action.
    sizes: Sequence[Money]
    # The posts before play; those that were due may be left out.
    posts: Sequence[Post]
    in_the_news: tuple[str, ...]

    @property
    def nets(self) -> tuple[Any, ...]:
        if self.won[0] is None:
            return self.won
        return tuple(map(sub, map(add, self.won, self.cash_outs), self.invested))

    @property
    def accounts(self) -> tuple[Account, ...]:
        is_hero = [index in self.heroes for index in range(len(self.names))]
        places = (self.names, self.seats, self.positions, is_hero, self.stacks, self.cards)
        return tuple(map(Account, *places, self.invested, self.won, self.cash_outs, self.nets))

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(map(Step._make, self.step_rows))
