"""The order of the showdown, and who may muck."""

from holdem_audit.engine.seating import Player
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.showdown import showdown_orders
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Muck, Show
from holdem_audit.model.games import RIVER
from holdem_audit.model.result import Severity
from holdem_audit.rules.base import Rule, Violation, violation_at


def _showdown_order(table: Table, settlement: Settlement) -> Violation | None:
    if table.betting.live < 2:
        return None
    reveals = {player: event for player, event in table.reveals.items() if player.folded_on is None}
    if _all_must_show(table):
        for player, event in reveals.items():
            if player.mucked and not event.cards:
                message = f"{player.name} mucks; in a tournament all-in every hand must be shown"
                return violation_at(event, message, player.name, "show", "muck")
    orders = [
        [p for p in order if p in reveals] for order in showdown_orders(table, settlement.pots)
    ]
    if not orders or list(reveals) in orders:
        return None
    due, early = next(
        pair for pair in zip(orders[0], reveals, strict=True) if pair[0] is not pair[1]
    )
    return _out_of_order(table, settlement, due, early, reveals[early])


def _all_must_show(table: Table) -> bool:
    """Where a fold on the river ends the betting, two players kept chips to the last."""
    return (
        bool(table.hand.tournament_id)
        and table.house.tournament_all_in_must_show
        and table.betting_is_over()
        and not any(player.folded_on == RIVER for player in table.players)
    )


def _out_of_order(
    table: Table, settlement: Settlement, due: Player, early: Player, event: Show | Muck
) -> Violation:
    side_pot = any(due in pot.eligible and early not in pot.eligible for pot in settlement.pots)
    if side_pot and table.house.showdown_side_pots != "ignored":
        reason = "who plays for a side pot"
    elif due is table.last_aggressor:
        reason = "who made the last bet or raise"
    else:
        reason = "who is next clockwise"
    verb = "mucks" if type(event) is Muck else "shows"
    message = f"{early.name} {verb} before {due.name}, {reason}"
    severity = None if table.house.showdown_order_binds else Severity.WARNING
    return violation_at(event, message, early.name, due.name, early.name, severity)


RULES = (
    Rule(
        name="showdown-order",
        group="Cards",
        summary="A player shows or mucks out of turn, or mucks a hand that must be shown.",
        explanation="The last player to bet or raise on the river shows first, or else the first "
        "left of the button; the rest follow clockwise and may muck. Once the betting of a "
        "tournament all-in is over, every hand is shown. Rooms differ over side pots and earlier "
        "all-ins, and in some logs the order means nothing.",
        checks={"settle": _showdown_order},
    ),
)
