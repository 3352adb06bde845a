"""What goes back, and what the pot holds."""

from typing import Final, final

from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Return
from holdem_audit.model.money import Money
from holdem_audit.rules.base import POTS, Rule, Violation
from holdem_audit.rules.hand.base import HandRule, wrong_amount

GROUP: Final = POTS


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
        unmatched = sum(table.unreturned.values())
        counted = paid = settlement.paid_out() + settlement.taken
        if table.stated is not None and table.stated.total is not None:
            counted = table.stated.total
        if counted != settlement.total + unmatched or unmatched <= settlement.leeway:
            return None
        bettor, excess = next(iter(table.unreturned.items()))
        message = (
            f"nobody matched {table.hand.money(excess)} of {bettor.name}'s bet; "
            "it is counted in the pot and not returned"
        )
        event, lost = settlement.payment_event(), excess if paid == counted else 0
        return wrong_amount(table, event, message, bettor.name, excess, 0, lost)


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
        leeway = settlement.leeway
        if -leeway <= stated.total - total <= leeway or stated.total == with_unmatched:
            return None
        money = table.hand.money
        given = f"the total pot is given as {money(stated.total)}"
        message = f"{given}; the players put in {money(total)}"
        return wrong_amount(table, stated, message, None, total, stated.total)
