"""What logs say of a tournament's money. Amounts count ten-thousandths, and None is unknown."""

from datetime import datetime

from msgspec import Struct

from holdem_audit.model.result import Severity


class Sum(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """`unit` is a currency or a kind of points, and None for play money.

    The amount of a ticket is its face value.
    """

    amount: int | None
    unit: str | None = None
    is_ticket: bool = False

    def amount_in(self, unit: str | None) -> int | None:
        """Tournament dollars are at par, and a sign does not tell one dollar from another."""
        is_same = self.unit == unit or (self.unit in ("USD", "T$") and unit in _DOLLARS)
        return self.amount if is_same or not self.amount else None


_DOLLARS = ("USD", "T$", "CAD", "AUD")


class Price(Struct, frozen=True, array_like=True, gc=False):
    """Of an entry, a rebuy or an add-on. `total` includes the `fee` and the `bounty`."""

    total: int | None
    fee: int | None = None
    bounty: int = 0
    unit: str | None = None

    def times(self, count: int) -> "Price":
        total, fee = (None if each is None else each * count for each in (self.total, self.fee))
        return Price(total, fee, self.bounty * count, self.unit)


class Standing(Struct, array_like=True, omit_defaults=True, gc=False):
    """What is said of one entry of one player, who has no name if the log only says "you".

    `is_out` is None in a list that was written when the hero went out, and does not say who else
    had. `prizes`, `bounties` and `rebuys`, which include add-ons, are None if they are not stated.
    """

    line: int
    player: str | None
    place: int | None = None
    prizes: tuple[Sum, ...] | None = None
    is_out: bool | None = True
    is_hero: bool = False
    # Counts the player's entries from 1.
    entry: int = 1
    bounties: tuple[Sum, ...] | None = None
    rebuys: tuple[Price, ...] | None = None


class Bulletin(Struct, array_like=True, omit_defaults=True, gc=False):
    """All that one summary, or one hand, says of its tournament.

    Summaries with a `part` each tell of one entry or match, and add up. Others tell the same story
    at different times. In a `final` one every place is listed and decided. `shared_out` has the
    totals that its prizes may add up to, and is empty if they need not add up to anything.
    """

    buy_in: Price | None = None
    hero: str | None = None
    # Of a hand, when it began.
    started_at: datetime | None = None
    standings: tuple[Standing, ...] = ()
    has_bounties: bool = False
    has_rebuys: bool = False
    name: str | None = None
    is_summary: bool = False
    part: str = ""
    entrants: int | None = None
    prize_pool: Sum | None = None
    is_final: bool = False
    shared_out: tuple[int, ...] = ()
    # The lines of the buy-in and of the pool.
    buy_in_line: int = 0
    pool_line: int = 0
    # What could not be read: a line, a rule's name, a message and how grave it is.
    problems: tuple[tuple[int, str, str, Severity], ...] = ()
