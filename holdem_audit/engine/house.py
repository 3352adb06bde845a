"""The points on which rooms deal differently. The defaults are the book's."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from holdem_audit.model.money import Money

_UnreturnedBet = Literal["left-out", "in-pot", "in-winnings", "either", "either-if-all-in-or-walk"]


@dataclass(frozen=True, slots=True, kw_only=True)
class HouseRules:
    """Each field is a key of a house-rules file, explained in docs/reference/house-rules.md."""

    # Seats and blinds
    heads_up_button: Literal["small-blind", "either-after-sit-out", "either-blind"] = "small-blind"
    small_blind_may_shift: bool = False
    header_level_may_lead: bool = False
    forced_all_in_may_fold: bool = False
    short_ante_wins_all_antes: bool = False
    straddles: Literal["any-seat", "under-the-gun", "none"] = "any-seat"
    missed_small_blind_costs: Literal["small-blind", "big-blind"] = "small-blind"
    extra_small_blind_is_live: bool = False
    missed_big_blind_tops_up: bool = False

    # Betting
    min_raise: Literal["last-raise", "min-bet", "double-the-bet"] = "last-raise"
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
    unreturned_bet: _UnreturnedBet = "left-out"
    house_money_paid_apart: bool = False
    cash_outs_look_like_winnings: bool = False
    odd_chip: Literal["left-of-button", "any"] = "left-of-button"
    odd_chip_between_boards: Literal["first", "any"] = "first"
    chip_unit: Money | None = None
    raked_ties_may_differ: bool = False
    tax_is_rounded: bool = False
    unstated_rake_percent: Decimal = Decimal(0)

    # The rake schedule
    rake_percent: Decimal | None = None
    rake_cap: Money | None = None
    no_flop_no_drop: bool = False

    # Showdown
    showdown_lead: Literal["river-aggressor", "last-aggressor", "either", "anyone"] = "either"
    showdown_side_pots: Literal["first", "ignored", "either", "any-order"] = "either"
    showdown_order_without_bet: bool = True
    showdown_order_after_all_in: bool = True
    showdown_order_binds: bool = True
    tournament_all_in_must_show: bool = True
    short_deck_trips_beat_straight: bool = False

    def has_rake_schedule(self) -> bool:
        return self.no_flop_no_drop or self.rake_percent is not None or self.rake_cap is not None
