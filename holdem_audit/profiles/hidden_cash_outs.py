"""Tell a cash-out that a log writes as winnings from a wrong payment, by its size."""

import random
from itertools import combinations

from holdem_audit.engine.pots import Pot
from holdem_audit.engine.prizes import shares
from holdem_audit.engine.ranking import are_distinct, high_rank
from holdem_audit.engine.seating import Player
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.cards import DECK, Cards, known
from holdem_audit.model.games import BOARD_SIZE, RIVER
from holdem_audit.model.money import CENT

_LARGEST_FEE = 0.04
_PREFLOP_BOARDS = 4_000
# Four standard errors of a share of the pot, at that many boards.
_PREFLOP_ERROR = 0.032


def find_cash_outs(settlement: Settlement) -> list[str]:
    """The players whose payments the cards did not earn, but the odds did."""
    table, pots, total = settlement.table, settlement.pots, int(settlement.total)
    if settlement.paid_out() == total - settlement.taken or not _could_be_cashed_out(table):
        return []
    kept = 1 - int(settlement.taken) / (total or 1)
    due = shares(settlement.prizes, settlement.unit)
    names = []
    for player in table.live_players():
        paid = int(settlement.paid_to(player.name))
        earned = abs(paid - kept * int(due.get(player.name, 0))) < int(CENT) * len(pots)
        if paid and not earned and _is_fair_price(table, pots, kept, player, paid):
            names.append(player.name)
    return names


def _could_be_cashed_out(table: Table) -> bool:
    """Whether known hands were all-in for money with cards to come on a single board."""
    game, live = table.game, table.live_players()
    return (
        not (table.hand.tournament_id or table.cash_outs or game.splits_with_low or game.short_deck)
        and table.last_action_street < RIVER
        and len(live) > 1
        and table.betting_is_over()
        and [len(known(board)) for board in table.boards.values()] == [BOARD_SIZE[RIVER]]
        and all(len(player.cards) == game.hole_cards for player in live)
        and are_distinct(sum((player.cards for player in live), known(table.boards[0])))
    )


def _is_fair_price(table: Table, pots: list[Pot], kept: float, player: Player, paid: int) -> bool:
    """Whether a payment is the player's equity, less a fee, in the `kept` part of the pots."""
    own = [pot for pot in pots if player in pot.eligible]
    for street in reversed(range(table.last_action_street, RIVER)):
        boards = _runouts(table, table.boards[0][: BOARD_SIZE[street]])
        value = kept * sum(_winnings(table, own, player, each) for each in boards) / len(boards)
        slack = int(CENT) * (len(own) + 1.0)
        if not street:
            slack += _PREFLOP_ERROR * sum(int(pot.amount) for pot in own)
        if value and value * (1 - _LARGEST_FEE) - slack <= paid <= value + slack:
            return True
    return False


def _runouts(table: Table, start: Cards) -> list[Cards]:
    seen = set(start).union(*(player.cards for player in table.live_players()))
    stub = [card for card in DECK if card not in seen]
    if start:
        return [start + rest for rest in combinations(stub, BOARD_SIZE[RIVER] - len(start))]
    dice = random.Random(0)
    return [tuple(dice.sample(stub, BOARD_SIZE[RIVER])) for _ in range(_PREFLOP_BOARDS)]


def _winnings(table: Table, pots: list[Pot], player: Player, board: Cards) -> float:
    rank = {
        each: high_rank(table.game, table.house, each.cards, board) for each in pots[0].eligible
    }
    won = 0.0
    for pot in pots:
        ranks = [rank[each] for each in pot.eligible]
        if rank[player] == min(ranks):
            won += pot.amount / ranks.count(rank[player])
    return won
