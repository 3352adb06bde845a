"""Say which pot and board each payment came from, as far as the log leaves it open."""

from mypy_extensions import i64

from holdem_audit.engine.payments import Payment
from holdem_audit.engine.prizes import Prize, shares
from holdem_audit.engine.settlement import Settlement, in_proportion
from holdem_audit.model.ledger import Award
from holdem_audit.model.money import Money


def list_awards(settlement: Settlement) -> list[Award]:
    """By pot, then by board. A winner who cashed out has an award of nothing."""
    awards: list[Award] = []
    for prize in settlement.prizes:
        for player in prize.winners:
            if prize.decided and player.name in settlement.cashed_out:
                _award(settlement, awards, prize.pot, prize.run, player.name)
    for payment in settlement.payments:
        _attribute(settlement, awards, payment)
    return awards


def _attribute(settlement: Settlement, awards: list[Award], payment: Payment) -> None:
    name, sources = payment.name, _sources(settlement, payment)
    if not sources:
        pot = min(payment.pot or 0, len(settlement.pots) - 1)
        _award(settlement, awards, pot, payment.run or 0, name).won += payment.amount
        return
    parts = [payment.amount]
    if len(sources) > 1:
        sizes = [shares(prizes, settlement.unit)[name] for prizes in sources]
        nearest = _nearest_unpaid(settlement, awards, payment, sources, sizes)
        if nearest is None:
            parts = in_proportion(payment.amount, sizes, settlement.unit)
        else:
            sources = [sources[nearest]]
    for place, prizes in enumerate(sources):
        _award(settlement, awards, prizes[0].pot, prizes[0].run, name).won += parts[place]


def _sources(settlement: Settlement, payment: Payment) -> list[list[Prize]]:
    """The prizes that a payment may be for, grouped by pot and board."""
    groups: list[list[Prize]] = []
    for prize in settlement.prizes:
        uncontested = len(settlement.pots[prize.pot].eligible) == 1
        if (
            (payment.pot is None or payment.pot == prize.pot)
            and (payment.run is None or payment.run == prize.run or uncontested)
            and prize.may_go_to(payment.name)
        ):
            if groups and groups[-1][0].pot == prize.pot and groups[-1][0].run == prize.run:
                groups[-1].append(prize)
            else:
                groups.append([prize])
    return groups


def _nearest_unpaid(
    settlement: Settlement,
    awards: list[Award],
    payment: Payment,
    sources: list[list[Prize]],
    sizes: list[Money],
) -> int | None:
    """Where the log has a line for each source, the one that this line is closest to."""
    alike = [
        other
        for other in settlement.payments
        if other.name == payment.name and other.pot == payment.pot and other.run == payment.run
    ]
    paid = [
        (each.pot, each.board - 1) for each in awards if each.player == payment.name and each.won
    ]
    distances = [
        (abs(int(sizes[place] - payment.amount)), place)
        for place, prizes in enumerate(sources)
        if (prizes[0].pot, prizes[0].run) not in paid
    ]
    return min(distances)[1] if distances and len(alike) == len(sources) else None


def _award(settlement: Settlement, awards: list[Award], pot: i64, run: i64, name: str) -> Award:
    """Find a player's award from this pot and board, or put a new one in its place."""
    place: i64 = 0
    for award in awards:
        if award.pot == pot and award.board == run + 1 and award.player == name:
            return award
        if award.pot < pot or (award.pot == pot and award.board <= run + 1):
            place += 1
    size: Money = 0
    for prize in settlement.prizes:
        if prize.pot == pot and prize.run == run:
            size += prize.amount
    eligible = tuple([player.name for player in settlement.pots[pot].eligible])
    awards.insert(place, Award(pot, run + 1, size, eligible, name, 0))
    return awards[place]
