"""The columns that analysis adds to the `players` table."""

from collections.abc import Sequence
from typing import Any

from holdem_audit.analysis.all_in import expectations, find_all_in
from holdem_audit.analysis.habits import FLAGS, mark_players
from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import describe, high_rank
from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import Bounty
from holdem_audit.model.games import BOARD_SIZE, GAMES, STREET_NAMES, Game
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Ledger
from holdem_audit.model.money import Money
from holdem_audit.model.result import Result, Verdict
from holdem_audit.rules.across.trace import has_outcome

COLUMNS = (
    *((name, "bool") for name in FLAGS),
    ("effective_stack", "money"),
    ("made_hand", "text"),
    ("bounty_won", "money"),
    ("cash_out", "money"),
    ("rake_share", "money"),
    ("all_in_street", "text"),
    ("all_in_expected_net", "money"),
    ("all_in_equity", "float"),
    ("all_in_variance", "float"),
    ("all_in_share", "float"),
)
# A row's fields. Its marks hold all the flags, and the ledger has the cash-out.
FIELDS = ("marks", *(name for name, _ in COLUMNS if name not in (*FLAGS, "cash_out")))
_NO_ALL_IN = (None,) * 5
_UNKNOWN = (None,) * 3 + _NO_ALL_IN
_CARDS_SEEN = dict(zip(STREET_NAMES, BOARD_SIZE, strict=True))


def player_columns(
    result: Result, house: HouseRules, *, equity: bool = False
) -> list[tuple[Any, ...]]:
    """A row of FIELDS for each account. A hand without an outcome gives nobody a chance."""
    hand, ledger = result.hand, result.ledger
    if hand is None or ledger is None:
        return []
    deepest_rival = sorted(ledger.stacks)[-2]
    depth = min(deepest_rival, hand.cap or deepest_rival)
    if not has_outcome(ledger, result.verdict):
        return [(0, min(stack, depth), *_UNKNOWN) for stack in ledger.stacks]
    game = GAMES[hand.game or ""]
    marks, folds = mark_players(ledger)
    made = {}
    if ledger.boards:
        for name, cards in zip(ledger.names, ledger.cards, strict=True):
            if cards:
                seen = ledger.boards[0][: _CARDS_SEEN[folds.get(name, "river")]]
                made[name] = _made_hand(game, house, cards, seen)
    bounties = _bounties(hand) if hand.tournament_id else {}
    all_ins = _all_in_columns(game, house, ledger, result.verdict, equity)
    return [
        (
            marks[name],
            stack if stack < depth else depth,
            made.get(name),
            bounties.get(name, 0),
            rake_share,
        )
        + all_ins.get(name, _NO_ALL_IN)
        for name, stack, rake_share in zip(
            ledger.names, ledger.stacks, _rake_shares(ledger.rake, ledger.invested), strict=True
        )
    ]


def _made_hand(game: Game, house: HouseRules, hole: Cards, board: Cards) -> str | None:
    size = game.hole_cards + len(board)
    if (
        len(hole) != game.hole_cards
        or not 3 <= len(board) <= 5
        or len({*hole, *board} - {HIDDEN}) != size
    ):
        return None
    return describe(high_rank(game, house, hole, board)).removeprefix("a ")


def _bounties(hand: Hand) -> dict[str, Money]:
    won: dict[str, Money] = {}
    for event in hand.events:
        if type(event) is Bounty:
            winners = (event.player, *event.shared_with)
            for name in winners:
                won[name] = won.get(name, 0) + event.amount // len(winners)
    return won


def _rake_shares(rake: Money | None, invested: tuple[Money, ...]) -> Sequence[Money | None]:
    """Any rake, in proportion to what each player invested."""
    if not rake:
        return [rake] * len(invested)
    total = sum(invested) or 1
    shares = [rake * amount // total for amount in invested]
    shares[invested.index(max(invested))] += rake - sum(shares)
    return shares


def _all_in_columns(
    game: Game, house: HouseRules, ledger: Ledger, verdict: Verdict, equity: bool
) -> dict[str, tuple[Any, ...]]:
    columns: dict[str, tuple[Any, ...]] = {}
    if equity:
        columns = {each.player: (None, each.net, None, None, None) for each in ledger.accounts}
    if verdict is Verdict.LEGAL and (all_in := find_all_in(ledger)):
        expected = expectations(game, house, ledger, all_in) if equity else {}
        for each in all_in.players:
            unknown = (each.net if equity else None, None, None, None)
            columns[each.player] = (
                STREET_NAMES[all_in.street],
                *expected.get(each.player, unknown),
            )
    return columns
