"""What goes back, what the pot holds, and what the room takes from it."""

from typing import Final, final

from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Return
from holdem_audit.model.money import CENT, Money, percent_rounded_up
from holdem_audit.rules.base import Rule, Violation
from holdem_audit.rules.hand.base import HandRule, wrong_amount

GROUP: Final = "Pots"


@final
class UncalledBet(HandRule):
    about = Rule(
        name="uncalled-bet",
        group=GROUP,
        summary="An unmatched bet is not returned, or the wrong amount is.",
        explanation="The top bet less the second, counting folded players, goes back to whoever "
        "made it. A log may leave the line out, as long as its pot leaves the bet out too; some "
        "rooms count it in the pot and the winnings, and their profiles say so.",
        halts=True,
    )

    def on_return(self, table: Table, event: Return) -> Violation | None:
        player = table.by_name.get(event.player)
        due: Money = 0 if player is None else table.unreturned.get(player, 0)
        if event.amount == due:
            return None
        if player is not None and event.amount == due + table.unmatched_ante(player):
            return None
        money = table.hand.money
        message = f"{money(event.amount)} is returned to {event.player}; "
        if due:
            message += f"the unmatched part of the bet is {money(due)}"
        elif table.unreturned:
            bettor, excess = next(iter(table.unreturned.items()))
            message += f"the unmatched bet is {bettor.name}'s {money(excess)}"
        else:
            message += "no bet is unmatched"
        return wrong_amount(table, event, message, event.player, due, event.amount)

    def on_settlement(self, table: Table, settlement: Settlement) -> Violation | None:
        if not table.unreturned or settlement.left_in or not settlement.payments:
            return None
        counted = settlement.paid_out() + settlement.taken
        if table.stated is not None and table.stated.total is not None:
            counted = table.stated.total
        if counted != settlement.total + sum(table.unreturned.values()):
            return None
        bettor, excess = next(iter(table.unreturned.items()))
        message = (
            f"nobody matched {table.hand.money(excess)} of {bettor.name}'s bet; "
            "it is counted in the pot and not returned"
        )
        return wrong_amount(table, settlement.payment_event(), message, bettor.name, excess, 0)


@final
class StatedTotal(HandRule):
    about = Rule(
        name="pot-total",
        group=GROUP,
        summary="The stated pot is not what the players put in.",
        explanation="The total is every ante, blind, call and bet, plus any money from the house, "
        "less the bets that nobody matched. It is counted before rake.",
        halts=True,
    )

    def on_settlement(self, table: Table, settlement: Settlement) -> Violation | None:
        stated = table.stated
        if stated is None or stated.total is None:
            return None
        matched = with_unmatched = settlement.total + settlement.apart
        for bet in settlement.left_in.values():
            with_unmatched += bet
        total = matched if table.house.log.unreturned_bet == "in-winnings" else with_unmatched
        if stated.total == total or stated.total == with_unmatched:
            return None
        money = table.hand.money
        given = f"the total pot is given as {money(stated.total)}"
        message = f"{given}; the players put in {money(total)}"
        return wrong_amount(table, stated, message, None, total, stated.total)


@final
class Rake(HandRule):
    about = Rule(
        name="rake",
        group=GROUP,
        summary="The rake is more than the schedule allows.",
        explanation="This is checked only when a house-rules file gives a schedule: a percentage, "
        "a cap, or no flop, no drop. Jackpot drops and other fees are not rake.",
    )

    def on_summary(self, table: Table, settlement: Settlement) -> Violation | None:
        rake = settlement.rake
        if not rake:
            return None
        limits = _rake_limits(table, settlement)
        if not limits or rake <= min(limits)[0]:
            return None
        most, why = min(limits)
        money = table.hand.money
        message = f"the rake is {money(rake)}; the most is {money(most)} ({why})"
        return wrong_amount(table, settlement.last_event, message, None, most, rake)


def _rake_limits(table: Table, settlement: Settlement) -> list[tuple[Money, str]]:
    """Each limit that the house's schedule sets on this hand, with its reason."""
    house = table.house
    limits: list[tuple[Money, str]] = []
    if house.no_flop_no_drop and not table.boards[0]:
        limits.append((0, "no flop, no drop"))
    if house.rake_cap is not None:
        limits.append((house.rake_cap, "the cap"))
    if house.rake_percent is not None:
        unit = house.chip_unit or max(settlement.unit, CENT)
        most = percent_rounded_up(settlement.total, house.rake_percent, unit)
        pot = table.hand.money(settlement.total)
        limits.append((most, f"{house.rake_percent}% of {pot}, rounded up"))
    return limits
