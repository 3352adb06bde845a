"""What the log says was paid, in one form whatever way the log puts it."""

from typing import NamedTuple

from holdem_audit.engine.table import Table
from holdem_audit.model.money import Money


class Payment(NamedTuple):
    """Chips paid from the pot, with the pot and the board where the log tells them."""

    line: int
    name: str
    amount: Money
    pot: int | None
    run: int | None


def bets_left_in(table: Table) -> dict[str, Money]:
    """Unmatched bets that the log never returns but counts in the pot and the winnings."""
    if not table.unreturned or not table.payments or table.house.unreturned_bet == "left-out":
        return {}
    if table.house.unreturned_bet == "either-if-all-in-or-walk":
        walk = not any(player.decided for player in table.unreturned)
        # An unmatched bet is already back in its owner's stack.
        all_in = any(player.stack <= table.unreturned.get(player, 0) for player in table.players)
        if not (walk or all_in):
            return {}
    if table.house.unreturned_bet.startswith("either"):
        stated = table.stated
        if stated and stated.total is not None:
            counted = stated.total
        else:
            counted = sum(event.amount for event, _ in table.payments)
            counted += (stated.rake or 0) + stated.fees if stated else 0
        if counted <= table.betting.pot:
            return {}
    return {player.name: amount for player, amount in table.unreturned.items()}


def stated_payments(table: Table, left_in: dict[str, Money]) -> list[Payment]:
    if not table.hand.states_payments:
        return _from_nets(table)
    several_boards = len(table.boards) > 1
    payments = [
        Payment(event.line, event.player, event.amount, event.pot, run if several_boards else None)
        for event, run in table.payments
    ]
    for name, amount in left_in.items():
        payments = _deduct(payments, name, amount, table.hand.events[-1].line)
    return payments


def _from_nets(table: Table) -> list[Payment]:
    payments = []
    for stated in table.stated_nets:
        player = table.by_name.get(stated.player)
        amount = stated.net + (player.committed + player.dead if player else 0)
        if amount:
            payments.append(Payment(stated.line, stated.player, amount, None, None))
    return payments


def _deduct(payments: list[Payment], name: str, amount: Money, last_line: int) -> list[Payment]:
    """Take a player's own bet out of their winnings. What is missing stays as a debt."""
    own = [payment for payment in payments if payment.name == name]
    rest = [payment for payment in payments if payment.name != name]
    own.sort(key=lambda payment: (payment.amount != amount, -(payment.pot or 0), -payment.amount))
    for payment in own:
        part = min(payment.amount, amount)
        amount -= part
        if part < payment.amount:
            rest.append(payment._replace(amount=payment.amount - part))
    if amount:
        rest.append(Payment(own[0].line if own else last_line, name, -amount, None, None))
    return sorted(rest, key=lambda payment: payment.line)
