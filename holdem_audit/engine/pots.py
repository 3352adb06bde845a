"""The main pot and the side pots, built from what each player put in."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from holdem_audit.engine.seating import Player
from holdem_audit.engine.table import Table
from holdem_audit.model.money import Money


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Pot:
    def __init__(self, amount: Money, eligible: list[Player]) -> None:
        self.amount = amount
        self.eligible = eligible


def build_pots(table: Table, total: Money) -> list[Pot]:
    """A pot for each all-in level, main pot first. Dead money, the rest of `total`, joins that."""
    return pots_among(table.players, table.live_players(), total)


def pots_among(
    players: list[Player], live: list[Player], total: Money, *, stacks_hold: bool = True
) -> list[Pot]:
    """Where the stacks cannot be trusted, a live player who put in less counts as all-in."""
    pots: list[Pot] = []
    counted: Money = 0
    for level in _all_in_levels(players, live, stacks_hold):
        reached = total
        for player in players:
            reached -= max(0, player.committed - level)
        pots.append(Pot(reached - counted, live))
        live = [each for each in live if each.committed > level or (stacks_hold and each.stack > 0)]
        counted = reached
    pots.append(Pot(total - counted, live))
    return pots


def _all_in_levels(players: list[Player], live: list[Player], stacks_hold: bool) -> list[Money]:
    """A player who is all-in for dead money alone counts too, and wins the dead money."""
    top: Money = 0
    for player in live:
        top = max(top, player.committed)
    levels: list[Money] = []
    for player in players if stacks_hold else live:
        is_short = player.committed < top and (
            player.stack <= 0 < player.invested() or not stacks_hold
        )
        if is_short and player.committed not in levels:
            levels.append(player.committed)
    if levels:
        levels.sort()
    return levels


def merge_pots(pots: list[Pot]) -> list[Pot]:
    """Join pots that the same players contest, as they do once an all-in player has folded."""
    merged = pots[:1]
    for pot in pots[1:]:
        if pot.eligible == merged[-1].eligible:
            merged[-1] = Pot(merged[-1].amount + pot.amount, pot.eligible)
        else:
            merged.append(pot)
    return merged


def share_of(amount: Money, place: i64, ways: i64, unit: Money) -> Money:
    """One of several equal shares in whole units. The first take the odd units, one each."""
    units = amount // unit
    share = (units // ways + (1 if place < units % ways else 0)) * unit
    return share + amount % unit if place == 0 else share


def pot_name(index: i64, count: i64) -> str:
    if count == 1:
        return "the pot"
    if index == 0:
        return "the main pot"
    return "the side pot" if count == 2 else f"side pot {index}"
