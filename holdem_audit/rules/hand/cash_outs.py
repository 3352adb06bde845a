"""What may be wrong with a cash-out. The `payout-amount` rule reports it."""

from holdem_audit.engine.cash_outs import Sale, stated_fee
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import CashOut
from holdem_audit.rules.base import Violation
from holdem_audit.rules.hand.base import wrong_amount


def wrong_cash_out(table: Table, settlement: Settlement) -> Violation | None:
    for sale in settlement.sales:
        found = _impossible(table, settlement, sale.event) or _mispriced(table, sale)
        if found is not None:
            return found
    return None


def _impossible(table: Table, settlement: Settlement, event: CashOut) -> Violation | None:
    """A cash-out is the price of a claim on the pot, and is paid in its place."""
    if not event.forfeits_pot:
        return None
    name, amount, money = event.player, event.amount, table.hand.money
    player, paid = table.by_name.get(name), settlement.paid_to(name)
    cashes_out = f"{name} cashes out for {money(amount)}"
    if (player is None or player.folded_on is not None) and not settlement.is_in_doubt(name):
        return _unearned(table, event, f"{cashes_out} with no hand to sell")
    if next(each for each in table.cash_outs if each.player == name) is not event:
        return _unearned(table, event, f"{cashes_out} a second time")
    if paid > 0 and len(settlement.pots) == 1 and not settlement.mispayments:
        message = f"{cashes_out} and is also paid {money(paid)} from the pot"
        return wrong_amount(table, event, message, name, 0, paid, -paid)
    most = table.betting.pot + settlement.leeway
    is_priced = any(sale.event is event and sale.kind == "price" for sale in settlement.sales)
    if amount > most + settlement.left_in.get(name, 0) and not is_priced:
        message = f"{cashes_out}; the whole pot is {money(most)}"
        return wrong_amount(table, event, message, name, most, amount, most - amount)
    return None


def _unearned(table: Table, event: CashOut, message: str) -> Violation:
    return wrong_amount(table, event, message, event.player, 0, event.amount, -event.amount)


def _mispriced(table: Table, sale: Sale) -> Violation | None:
    if sale.kind == "fair" or sale.kind == "unknown":
        return None
    event, money, fee = sale.event, table.hand.money, stated_fee(sale.event)
    name, amount = event.player, event.amount
    deal = f"{name} cashes out for {money(amount)}"
    if not event.forfeits_pot:
        deal = f"{name} {'pays' if amount < 0 else 'gets'} {money(abs(int(amount)))} for a cash-out"
    if sale.kind == "not-all-in":
        return _unearned(table, event, f"{deal}, though nobody is all-in with cards to come")
    deal += "" if fee is None else f" after a fee of {money(fee)}"
    why = f"their equity is worth {'' if table.last_action_street else 'about '}{money(sale.worth)}"
    if sale.kind == "fee":
        why = f"the fee is at most {table.house.cash_out_fee_percent}% of {money(sale.worth)}"
    return wrong_amount(table, event, f"{deal}; {why}", name, sale.due, amount, sale.due - amount)
