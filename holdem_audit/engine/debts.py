"""What each player should have been paid, less what they were."""

from holdem_audit.engine.prizes import shares
from holdem_audit.engine.settlement import Settlement, in_proportion
from holdem_audit.model.money import Money


def find_debts(settlement: Settlement, losses: list[tuple[str | None, int]]) -> dict[str, Money]:
    """By name, for the players of a faulty hand for whom the log can tell.

    `losses` are what faults outside the payments cost a player, or with no name the winners.
    """
    if settlement.is_computed:
        return {}
    gross = shares(settlement.prizes, settlement.unit)
    debts: dict[str, Money] = {player.name: 0 for player in settlement.table.players}
    for player, chips in settlement.table.misreturned:
        debts[player.name] += chips
    if settlement.mispayments:
        due = _after_rake(settlement, gross)
        for name in debts:
            kept = 0 if name in settlement.cashed_out else due.get(name, 0)
            debts[name] += kept - settlement.paid_to(name)
    for loser, amount in losses:
        parts = _spread(settlement, amount, gross) if loser is None else {loser: amount}
        for name, part in parts.items():
            if name in debts:
                debts[name] += part
    if settlement.mispayments or any(loser is None for loser, _ in losses):
        for prize in settlement.prizes:
            for player in [] if prize.decided else prize.winners:
                debts.pop(player.name, None)
    return debts


def _after_rake(settlement: Settlement, gross: dict[str, Money]) -> dict[str, Money]:
    """The winners bear the rake in proportion, except those whose payment may be right."""
    net = settlement.total - settlement.taken
    due = _spread(settlement, net, gross)
    if not settlement.taken and settlement.table.house.odd_chip != "any":
        return due
    paid = {name: settlement.paid_to(name) for name in gross}
    wrong = [name for name in gross if not 0 <= gross[name] - paid[name] <= settlement.taken]
    rounding = int(settlement.unit) * len(settlement.prizes)
    far = [name for name in gross if abs(int(due[name] - paid[name])) > rounding]
    wrong = [name for name in wrong if name in far] or far
    if not wrong:
        return due
    rest = net - sum([amount for name, amount in paid.items() if name not in wrong])
    return paid | _spread(settlement, rest, {name: gross[name] for name in wrong})


def _spread(settlement: Settlement, amount: Money, weights: dict[str, Money]) -> dict[str, Money]:
    if not weights:
        return {}
    parts = in_proportion(amount, list(weights.values()), settlement.unit)
    return dict(zip(weights, parts, strict=True))
