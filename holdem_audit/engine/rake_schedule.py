"""What a room may take from a pot: rows of limits, each under its conditions."""

import re
from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from holdem_audit.model.hand import Hand
from holdem_audit.model.money import Money
from holdem_audit.model.value import Value

MILLION: Final[i64] = 1_000_000
# Above any amount, count or day.
UNBOUNDED: Final[i64] = 2**62 - 1
# The `currency` of a hand that names none.
PLAY_MONEY: Final = "play"


@final
@dataclass(init=False, repr=False, eq=False)
class Range(Value):
    """Both ends are included."""

    least: i64
    most: i64

    def __init__(self, least: i64, most: i64) -> None:
        self.least, self.most = least, most


@final
@dataclass(init=False, repr=False, eq=False)
class Sum(Value):
    """An amount of money, or of big blinds."""

    amount: Money
    in_big_blinds: bool

    def __init__(self, amount: Money, in_big_blinds: bool = False) -> None:
        self.amount, self.in_big_blinds = amount, in_big_blinds


@final
@dataclass(init=False, repr=False, eq=False)
class Limit(Value):
    """A share of the pot in millionths, up to a cap, and a flat sum on top.

    One that does not `bind` is only what is usual, and going past it proves nothing.
    """

    share: i64 | None
    cap: Sum | None
    flat: Sum | None
    binds: bool

    def __init__(
        self, share: i64 | None, cap: Sum | None = None, flat: Sum | None = None, binds: bool = True
    ) -> None:
        self.share, self.cap, self.flat, self.binds = share, cap, flat, binds


@final
@dataclass(init=False, repr=False, eq=False)
class RakeRow(Value):
    """A condition that is empty or None holds for every hand. `days` are ordinals of dates."""

    rake: Limit | None
    fees: Limit | None
    no_flop_no_drop: bool | None
    currencies: tuple[str, ...]
    games: tuple[str, ...]
    big_blinds: tuple[Range, ...]
    players: tuple[Range, ...]
    days: Range | None
    fast_fold: bool | None
    hand_id: re.Pattern[str] | None

    def __init__(
        self,
        rake: Limit | None = None,
        fees: Limit | None = None,
        no_flop_no_drop: bool | None = None,
        currencies: tuple[str, ...] = (),
        games: tuple[str, ...] = (),
        big_blinds: tuple[Range, ...] = (),
        players: tuple[Range, ...] = (),
        days: Range | None = None,
        fast_fold: bool | None = None,
        hand_id: re.Pattern[str] | None = None,
    ) -> None:
        self.rake, self.fees, self.no_flop_no_drop = rake, fees, no_flop_no_drop
        self.currencies, self.games, self.big_blinds = currencies, games, big_blinds
        self.players, self.days, self.fast_fold, self.hand_id = players, days, fast_fold, hand_id

    def matches(self, hand: Hand, big_blind: Money, players: i64) -> bool:
        days, when = self.days, hand.played_at
        return (
            _is_within(big_blind, self.big_blinds)
            and _is_within(players, self.players)
            and _is_among(hand.currency or PLAY_MONEY, self.currencies)
            and _is_among(hand.game or "", self.games)
            and (self.fast_fold is None or self.fast_fold is hand.fast_fold)
            and (days is None or (when is not None and days.least <= when.toordinal() <= days.most))
            and (self.hand_id is None or self.hand_id.match(hand.hand_id or "") is not None)
        )


def _is_within(value: i64, ranges: tuple[Range, ...]) -> bool:
    for each in ranges:
        if each.least <= value <= each.most:
            return True
    return len(ranges) == 0


def _is_among(value: str, choices: tuple[str, ...]) -> bool:
    for each in choices:
        if each == value:
            return True
    return len(choices) == 0
