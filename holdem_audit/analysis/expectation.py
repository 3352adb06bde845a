"""What the players of an all-in stood to win before the last cards came."""

from typing import NamedTuple

from holdem_audit.analysis.all_in import AllIn
from holdem_audit.engine.equity import Runouts
from holdem_audit.engine.house import HouseRules
from holdem_audit.model.cards import Cards
from holdem_audit.model.games import BOARD_SIZE, Game
from holdem_audit.model.ledger import Account, Ledger
from holdem_audit.model.money import Money


class Expectation(NamedTuple):
    """`equity`, its `variance` and the `share` that came are of the main pot on the first board."""

    net: Money
    equity: float
    variance: float
    share: float


def expectations(
    game: Game, house: HouseRules, ledger: Ledger, all_in: AllIn
) -> dict[str, Expectation]:
    """By player; empty unless the hands and the boards are all known and possible."""
    accounts = [each for each in ledger.accounts if each.player in all_in.players]
    holes = [each.hole_cards for each in accounts]
    pots = _pots(ledger, all_in.players)
    if not pots or not _is_possible_deal(game, game.deck, holes, ledger.boards):
        return {}
    # The runs of one board share their start; the boards of a bomb pot do not.
    starts = list(dict.fromkeys(board[: BOARD_SIZE[all_in.street]] for board in ledger.boards))
    dealt = tuple(card for start in starts for card in start)
    runouts = [Runouts(game, house, holes, start, dealt) for start in starts]
    won = [0.0] * len(holes)
    for amount, contenders in pots:
        for runout in runouts:
            for index, share in zip(
                contenders, runout.shares(contenders).mean(axis=1), strict=True
            ):
                won[index] += amount * share / len(runouts)
    everyone = list(range(len(holes)))
    chances = runouts[0].shares(everyone)
    came = Runouts(game, house, holes, ledger.boards[0]).shares(everyone)[:, 0]
    figures = zip(
        chances.mean(axis=1).tolist(), chances.var(axis=1).tolist(), came.tolist(), strict=True
    )
    return {
        each.player: Expectation(_expected_net(each, amount), *figure)
        for each, amount, figure in zip(accounts, won, figures, strict=True)
    }


def _is_possible_deal(
    game: Game, deck: Cards, holes: list[Cards], boards: tuple[Cards, ...]
) -> bool:
    held = [card for hole in holes for card in hole]
    return (
        bool(boards)
        and all(len(hole) == game.hole_cards for hole in holes)
        and all(len({*held, *board}.intersection(deck)) == len(held) + 5 for board in boards)
    )


def _pots(ledger: Ledger, names: list[str]) -> list[tuple[float, list[int]]]:
    """Each pot less its part of the rake and fees, with the players who can win it."""
    parts = {(award.pot, award.board): award for award in ledger.awards}
    sizes: dict[tuple[str, ...], Money] = {}
    for award in parts.values():
        sizes[award.eligible] = sizes.get(award.eligible, 0) + award.amount
    total = sum(sizes.values())
    if not total or not all(eligible and set(eligible) <= set(names) for eligible in sizes):
        return []
    if any(each.cash_out for each in ledger.accounts):
        paid = total - (ledger.rake or 0) - (ledger.fees or 0)
    else:
        paid = sum(each.won or 0 for each in ledger.accounts)
    return [
        (int(size) * int(paid) / int(total), [names.index(name) for name in eligible])
        for eligible, size in sizes.items()
    ]


def _expected_net(account: Account, won: float) -> Money:
    # A cash-out fixes the player's result, whatever cards come.
    if account.cash_out:
        return account.net or 0
    return round(won) - (account.invested or 0)
