"""Write up a replayed hand as a ledger."""

from functools import cache
from itertools import repeat
from operator import attrgetter

from holdem_audit.engine.payments import Payment
from holdem_audit.engine.seating import Player
from holdem_audit.engine.settlement import Prize, Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Dealt
from holdem_audit.model.ledger import Award, Ledger, Step
from holdem_audit.model.money import Money

_LATE_POSITIONS = ("LJ", "HJ", "CO")
_number = attrgetter("number")


def write_ledger(
    table: Table,
    steps: list[Step] | None,
    settlement: Settlement | None,
    *,
    cancelled: bool = False,
) -> Ledger:
    """Without a settlement the outcome is unknown, or nil if the hand was cancelled.

    Without steps the ledger is a brief one.
    """
    players, positions = sorted(table.players, key=_number), _positions(table)
    rows = [
        (p.name, p.number, p.seat.line, positions[p.index], p.seat.stack, p.cards) for p in players
    ]
    names, seats, lines, places, stacks, cards = zip(*rows, strict=True)
    invested: tuple[Money | None, ...]
    if settlement is None:
        invested = won = cash_outs = (0 if cancelled else None,) * len(players)
    elif table.cash_outs or settlement.apart:
        outcomes = [outcome_of(settlement, player) for player in players]
        invested, won, cash_outs, _ = zip(*outcomes, strict=True)
    else:
        invested = tuple([player.committed + player.dead for player in players])
        won, cash_outs = tuple(map(settlement.paid.get, names, repeat(0))), (0,) * len(players)
    heroes = (_hero(table), *table.hand.other_heroes)
    return Ledger(
        names,
        seats,
        lines,
        places,
        stacks,
        cards,
        invested,
        won,
        cash_outs,
        tuple([names.index(hero) for hero in dict.fromkeys(heroes) if hero in names]),
        table.blinds.small_amount,
        table.blinds.big_amount,
        table.blinds.ante,
        tuple(filter(None, map(table.boards.__getitem__, sorted(table.boards)))),
        settlement.total + settlement.apart if settlement else None,
        settlement.rake if settlement else None,
        table.stated.fees if table.stated else None,
        _awards(settlement) if settlement and steps is not None else (),
        tuple(steps or ()),
        tuple(table.sizes),
        tuple(table.posts),
        table.in_the_news,
    )


def outcome_of(settlement: Settlement, player: Player) -> tuple[Money, Money, Money, Money]:
    """What a player invested, won, cashed out and netted."""
    invested = player.committed + player.dead
    won = settlement.paid.get(player.name, 0) + settlement.paid_apart(player.name)
    cash_out = sum(e.amount for e in settlement.table.cash_outs if e.player == player.name)
    return invested, won, cash_out, won + cash_out - invested


def _hero(table: Table) -> str | None:
    """The log's owner: named by the log, or else the only player whose dealt cards it shows."""
    if table.hand.hero:
        return table.hand.hero
    seen = {event.player for event in table.sightings if type(event) is Dealt}
    return seen.pop() if len(seen) == 1 else None


def _positions(table: Table) -> tuple[str, ...]:
    players, blinds = table.players, table.blinds
    if len(players) == 2:
        return "SB" if blinds.small is players[0] else "BB", "BTN"
    if blinds.big is players[-1]:
        return named_positions((), len(players))
    if blinds.big is not None and blinds.small is None:
        return named_positions(("SB", "BB")[1 - blinds.big.index :], len(players))
    return named_positions(("SB", "BB"), len(players))


@cache
def named_positions(blinds: tuple[str, ...], count: int) -> tuple[str, ...]:
    middle = count - len(blinds) - 1
    late = min(len(_LATE_POSITIONS), middle - 1 if middle > 2 else middle)
    early = [f"UTG+{index}" if index else "UTG" for index in range(middle - late)]
    return *blinds, *early, *_LATE_POSITIONS[len(_LATE_POSITIONS) - late :], "BTN"


def _awards(settlement: Settlement) -> tuple[Award, ...]:
    if settlement.is_plain and len(settlement.payments) == 1:
        [(total, contestants)], [(name, amount)] = settlement.pots, settlement.paid.items()
        return (Award(0, 1, total, tuple([each.name for each in contestants]), name, amount),)
    won: dict[tuple[int, int, str], Money] = {
        (prize.pot, prize.run, player.name): 0
        for prize in settlement.prizes
        for player in prize.winners
        if prize.decided and player.name in settlement.cashed_out
    }
    for payment in settlement.payments:
        for pot, run, amount in _attribute(settlement, payment, won):
            won[pot, run, payment.name] = won.get((pot, run, payment.name), 0) + amount
    awards = []
    for (pot, run, name), amount in sorted(won.items(), key=lambda item: item[0][:2]):
        size = sum(each.amount for each in settlement.prizes if each[:2] == (pot, run))
        eligible = tuple(player.name for player in settlement.pots[pot].eligible)
        awards.append(Award(pot, run + 1, size, eligible, name, amount))
    return tuple(awards)


def _attribute(
    settlement: Settlement, payment: Payment, won: dict[tuple[int, int, str], Money]
) -> list[tuple[int, int, Money]]:
    """Say which pots and boards a payment came from, as far as the log leaves it open."""
    prizes: dict[tuple[int, int], list[Prize]] = {}
    for prize in settlement.prizes:
        uncontested = len(settlement.pots[prize.pot].eligible) == 1
        if (
            payment.pot in (None, prize.pot)
            and (payment.run in (None, prize.run) or uncontested)
            and any(player.name == payment.name for player in prize.winners)
        ):
            prizes.setdefault((prize.pot, prize.run), []).append(prize)
    if not prizes:
        pot = min(payment.pot or 0, len(settlement.pots) - 1)
        return [(pot, payment.run or 0, payment.amount)]
    if len(prizes) == 1:
        return [(*next(iter(prizes)), payment.amount)]
    shares = {key: settlement.shares(group)[payment.name] for key, group in prizes.items()}
    lines = sum(
        other[1] == payment.name and other[3:] == payment[3:] for other in settlement.payments
    )
    unpaid = [key for key in shares if not won.get((*key, payment.name))]
    if lines == len(shares) and unpaid:
        nearest = min(unpaid, key=lambda key: abs(shares[key] - payment.amount))
        return [(*nearest, payment.amount)]
    whole, unit = sum(shares.values()) or 1, settlement.unit
    parts = [payment.amount * share // whole // unit * unit for share in shares.values()]
    parts[0] += payment.amount - sum(parts)
    return [(*key, part) for key, part in zip(shares, parts, strict=True)]
