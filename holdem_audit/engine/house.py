"""How a room deals, and how it writes its log. The defaults are the book's.

The fields are the keys of a house-rules file, explained in docs/reference/house-rules.md. Their
annotations say what a file may hold, so this module is not compiled: that would erase them.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Literal

from holdem_audit.engine.rake_schedule import RakeRow
from holdem_audit.model.money import Money

if TYPE_CHECKING:
    from holdem_audit.engine.settlement import Settlement

_UnreturnedBet = Literal["left-out", "in-pot", "in-winnings", "either", "either-if-all-in-or-walk"]


@dataclass(frozen=True, slots=True, kw_only=True)
class LogStyle:
    """What the lines of a room's log mean. It holds whichever rules the hand is judged by."""

    header_level_may_lead: bool = False
    extra_small_blind_is_live: bool = False
    missed_big_blind_tops_up: bool = False
    unreturned_bet: _UnreturnedBet = "left-out"
    house_money_paid_apart: bool = False
    tax_is_rounded: bool = False
    unstated_rake_percent: Decimal = Decimal(0)
    # For a log that writes cash-outs as winnings: names the players whose payments are cash-outs.
    find_cash_outs: "Callable[[Settlement], list[str]] | None" = None


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
    """The points on which rooms deal differently, beside the style of the hand's log."""

    log: LogStyle = field(default_factory=LogStyle)

    # Seats and blinds
    heads_up_small_blind_may_be_dead: bool = False
    heads_up_button: Literal["small-blind", "either-after-sit-out", "either-blind"] = "small-blind"
    small_blind_may_shift: bool = False
    blind_seats: Literal["next-two", "may-skip-players", "any"] = "next-two"
    first_to_act: int = 0
    forced_all_in_may_fold: bool = False
    short_ante_wins_all_antes: bool = False
    straddles: Literal["any-seat", "under-the-gun", "none"] = "any-seat"
    missed_small_blind_costs: Literal["small-blind", "big-blind"] = "small-blind"

    # Betting
    min_raise: Literal["last-raise", "min-bet", "double-the-bet", "last-step"] = "last-raise"
    min_raise_over_straddle: Literal["big-blind", "straddle"] = "big-blind"
    reopen: Literal["full-raise", "single-full-raise", "any-raise"] = "full-raise"
    pot_limit_min_bet_doubles: bool = False
    short_bet_may_be_completed: bool = False
    wager_may_stop_at_cover: bool = False
    unmatchable_raise_is_call: bool = False
    short_limit_all_in: Literal["half-bet", "full-bet", "either"] = "half-bet"
    limit_cap: int = 5
    limit_cap_heads_up: bool = False
    board_may_follow_last_fold: bool = False

    # Pots
    odd_chip: Literal["left-of-button", "any"] = "left-of-button"
    odd_chips_may_go_together: bool = False
    odd_chip_between_boards: Literal["first", "any"] = "first"
    chip_unit: Money | None = None
    raked_ties_may_differ: bool = False

    # The user's schedule, and then the room's ceiling. With None, their rows say whether a hand
    # without a flop is raked.
    rake_schedules: tuple[tuple[RakeRow, ...], ...] = ()
    no_flop_no_drop: bool | None = None

    # Showdown
    showdown_lead: Literal["river-aggressor", "last-aggressor", "either", "anyone"] = "either"
    showdown_side_pots: Literal["first", "ignored", "either", "any-order"] = "either"
    showdown_order_without_bet: bool = True
    showdown_order_after_all_in: bool = True
    showdown_order_binds: bool = True
    tournament_all_in_must_show: bool = True
    short_deck_trips_beat_straight: bool = False
