"""The pots: what goes back, what they hold, who is paid and how much."""

from math import ceil

from holdem_audit.engine.pots import pot_name
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Return
from holdem_audit.model.money import CENT
from holdem_audit.rules.base import Check, Rule, Violation, wrong_amount
from holdem_audit.rules.payouts import mucked_winner, payout_fault

_GROUP = "Pots"


def _wrong_return(table: Table, event: Return) -> Violation | None:
    player = table.by_name.get(event.player)
    due = table.unreturned.get(player, 0) if player else 0
    if event.amount == due or (player and event.amount == due + table.unmatched_ante(player)):
        return None
    money = table.hand.money
    message = f"{money(event.amount)} is returned to {event.player}; "
    if player and due:
        message += f"the unmatched part of the bet is {money(due)}"
    elif table.unreturned:
        bettor, excess = next(iter(table.unreturned.items()))
        message += f"the unmatched bet is {bettor.name}'s {money(excess)}"
    else:
        message += "no bet is unmatched"
    return wrong_amount(table, event, message, event.player, due, event.amount)


def _bet_kept_in_pot(table: Table, settlement: Settlement) -> Violation | None:
    if not table.unreturned or settlement.left_in or not settlement.payments:
        return None
    stated = table.stated
    counted = sum(settlement.paid.values()) + settlement.taken
    if stated and stated.total is not None:
        counted = stated.total
    if counted != settlement.total + sum(table.unreturned.values()):
        return None
    bettor, excess = next(iter(table.unreturned.items()))
    message = (
        f"nobody matched {table.hand.money(excess)} of {bettor.name}'s bet; "
        "it is counted in the pot and not returned"
    )
    return wrong_amount(table, settlement.payments[0].line, message, bettor.name, excess, 0)


def _pot_total(table: Table, settlement: Settlement) -> Violation | None:
    stated = table.stated
    matched = settlement.total + settlement.apart
    with_unmatched = matched + sum(settlement.left_in.values())
    total = matched if table.house.unreturned_bet == "in-winnings" else with_unmatched
    if stated is None or stated.total in (None, total, with_unmatched):
        return None
    assert stated.total is not None
    money = table.hand.money
    message = f"the total pot is given as {money(stated.total)}; the players put in {money(total)}"
    return wrong_amount(table, stated.line, message, None, total, stated.total)


def _payout(rule: str) -> Check:
    def check(table: Table, settlement: Settlement) -> Violation | None:
        fault = None if settlement.is_plain else payout_fault(settlement)
        return fault.violation if fault and fault.rule == rule else None

    return check


_paid_beaten_hand, _paid_wrong_pot = _payout("wrong-winner"), _payout("side-pot")
_paid_wrong_amount = _payout("payout-amount")


def _wrong_winner(table: Table, settlement: Settlement) -> Violation | None:
    if table.betting.live > 1 and not payout_fault(settlement):
        return mucked_winner(settlement)
    return _paid_beaten_hand(table, settlement)


def _side_pot(table: Table, settlement: Settlement) -> Violation | None:
    stated, pots = table.stated, settlement.pots
    if not stated or not stated.pots or settlement.left_in or payout_fault(settlement):
        return _paid_wrong_pot(table, settlement)
    money, taken = table.hand.money, settlement.taken
    if len(stated.pots) != len(pots):
        message = f"the summary lists {len(stated.pots)} pots; the all-ins make {len(pots)}"
        return Violation(stated.line, message, None, str(len(pots)), str(len(stated.pots)))
    for index, (said, pot) in enumerate(zip(stated.pots, pots, strict=True)):
        if not pot.amount - taken <= said <= pot.amount:
            name = pot_name(index, len(pots))
            message = f"{name} is given as {money(said)}; it holds {money(pot.amount)}"
            message += f" before {money(taken)} of rake" if taken else ""
            return wrong_amount(table, stated.line, message, None, pot.amount, said)
    return None


def _wrong_cash_out(table: Table, settlement: Settlement) -> Violation | None:
    """A cash-out is the price of a claim on the pot, and is paid in its place."""
    money, most = table.hand.money, settlement.total + settlement.apart
    for line in table.cash_outs:
        name, amount = line.player, line.amount
        if not line.forfeits_pot:
            continue
        player, paid = table.by_name.get(name), settlement.paid.get(name, 0)
        cashes_out = f"{name} cashes out for {money(amount)}"
        if player is None or player.folded_on is not None:
            message = f"{cashes_out} with no hand to sell"
            return wrong_amount(table, line, message, name, 0, amount)
        if amount > most + settlement.left_in.get(name, 0):
            message = f"{cashes_out}; the whole pot is {money(most)}"
            return wrong_amount(table, line, message, name, most, amount)
        if paid > 0 and len(settlement.pots) == 1:
            message = f"{cashes_out} and is also paid {money(paid)} from the pot"
            return wrong_amount(table, line, message, name, 0, paid)
    return None


def _payout_amount(table: Table, settlement: Settlement) -> Violation | None:
    if table.cash_outs and not payout_fault(settlement):
        return _wrong_cash_out(table, settlement)
    return None if settlement.is_plain else _paid_wrong_amount(table, settlement)


def _rake(table: Table, settlement: Settlement) -> Violation | None:
    house, rake = table.house, settlement.rake
    if not rake or not house.has_rake_schedule():
        return None
    money = table.hand.money
    limits = []
    if house.no_flop_no_drop and not table.boards[0]:
        limits.append((0, "no flop, no drop"))
    if house.rake_cap is not None:
        limits.append((house.rake_cap, "the cap"))
    if house.rake_percent is not None:
        unit = house.chip_unit or max(settlement.unit, CENT)
        most = ceil(settlement.total * house.rake_percent / (100 * unit)) * unit
        limits.append((most, f"{house.rake_percent}% of {money(settlement.total)}, rounded up"))
    if not limits or rake <= min(limits)[0]:
        return None
    most, why = min(limits)
    message = f"the rake is {money(rake)}; the most is {money(most)} ({why})"
    line = table.stated.line if table.stated else settlement.last_line
    return wrong_amount(table, line, message, None, most, rake)


RULES = (
    Rule(
        name="uncalled-bet",
        group=_GROUP,
        summary="An unmatched bet is not returned, or the wrong amount is.",
        explanation="The top bet less the second, counting folded players, goes back to whoever "
        "made it. A log may leave the line out, as long as its pot leaves the bet out too; some "
        "rooms count it in the pot and the winnings, and their profiles say so.",
        halts=True,
        checks={"return": _wrong_return, "settle": _bet_kept_in_pot},
    ),
    Rule(
        name="pot-total",
        group=_GROUP,
        summary="The stated pot is not what the players put in.",
        explanation="The total is every ante, blind, call and bet, plus any money from the house, "
        "less the bets that nobody matched. It is counted before rake.",
        halts=True,
        checks={"settle": _pot_total},
    ),
    Rule(
        name="side-pot",
        group=_GROUP,
        summary="A pot is the wrong size, or is paid to a player who is not eligible for it.",
        explanation="A side pot forms at each all-in level, and a player can win from each "
        "opponent only as much as they put in themselves. Dead money goes to the main pot. "
        "The rake may come out of any pot.",
        halts=True,
        checks={"settle": _side_pot},
    ),
    Rule(
        name="wrong-winner",
        group=_GROUP,
        summary="An eligible player is paid with a beaten hand.",
        explanation="Each pot goes to the best hand among those eligible, on each board, and in "
        "hi-lo half goes to the best low. Hidden cards accuse nobody. A mucked hand cannot win; "
        "if its cards are known and were best, that is a warning.",
        halts=True,
        checks={"settle": _wrong_winner},
    ),
    Rule(
        name="payout-amount",
        group=_GROUP,
        summary="A winner is paid the wrong amount.",
        explanation="The payments, rake and fees add up to the pot, and tied hands share equally. "
        "Where a log states no rake, the shortfall must be within what the room can take. "
        "A cash-out that takes the place of a player's winnings is at most the pot.",
        halts=True,
        checks={"settle": _payout_amount},
    ),
    Rule(
        name="odd-chip",
        group=_GROUP,
        summary="The odd chip of a split pot goes to the wrong player.",
        explanation="Odd chips go to the first winners left of the button, one each. Between "
        "boards the first takes the odd chip, and in hi-lo the high hand does.",
        halts=True,
        checks={"settle": _payout("odd-chip")},
    ),
    Rule(
        name="rake",
        group=_GROUP,
        summary="The rake is more than the schedule allows.",
        explanation="This is checked only when a house-rules file gives a schedule: a percentage, "
        "a cap, or no flop, no drop. Jackpot drops and other fees are not rake.",
        checks={"summary": _rake},
    ),
)
