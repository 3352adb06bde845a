"""The main pot and the side pots, built from what each player put in."""

from typing import NamedTuple

from holdem_audit.engine.seating import Player
from holdem_audit.engine.table import Table
from holdem_audit.model.money import Money


class Pot(NamedTuple):
    amount: Money
    eligible: tuple[Player, ...]


def build_pots(table: Table, total: Money) -> list[Pot]:
    """A pot for each all-in level, main pot first. Dead money, the rest of `total`, joins that."""
    players, live = table.players, tuple(table.betting.in_hand)
    levels = [p.committed for p in players if p.stack <= 0 < p.committed + p.dead]
    if levels:
        # A player who is all-in for dead money alone counts too, and wins the dead money.
        top = max((player.committed for player in live), default=0)
        levels = sorted({level for level in levels if level < top})
    if not levels:
        return [Pot(total, live)]
    dead = total - sum(player.committed for player in players)
    pots, floor, counted = [], -1, 0
    for level in levels:
        reached = dead + sum(min(player.committed, level) for player in players)
        pots.append(Pot(reached - counted, _above(live, floor)))
        floor, counted = level, reached
    pots.append(Pot(total - counted, _above(live, floor)))
    return pots


def merge_pots(pots: list[Pot]) -> list[Pot]:
    """Join pots that the same players contest, as they do once an all-in player has folded."""
    merged = pots[:1]
    for pot in pots[1:]:
        if pot.eligible == merged[-1].eligible:
            merged[-1] = Pot(merged[-1].amount + pot.amount, pot.eligible)
        else:
            merged.append(pot)
    return merged


def split(amount: Money, ways: int, unit: Money) -> list[Money]:
    """Equal shares in whole units; the first shares take the odd units, one each."""
    share, odd = divmod(amount // unit, ways)
    shares = [(share + (index < odd)) * unit for index in range(ways)]
    shares[0] += amount % unit
    return shares


def pot_name(index: int, count: int) -> str:
    if count == 1:
        return "the pot"
    if index == 0:
        return "the main pot"
    return "the side pot" if count == 2 else f"side pot {index}"


def _above(players: tuple[Player, ...], level: Money) -> tuple[Player, ...]:
    return tuple(player for player in players if player.committed > level or player.stack > 0)
