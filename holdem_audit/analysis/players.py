"""What can be worked out about each player of a hand, beyond the ledger."""

from typing import Final, final

from mypy_extensions import i64

from holdem_audit.analysis.all_in import AllIn, find_all_in
from holdem_audit.analysis.habits import Habits, habits_in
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

_CARDS_SEEN: Final = dict(zip(STREET_NAMES, BOARD_SIZE, strict=True))
_NO_OPPORTUNITIES: Final = Habits("")


@final
class PlayerAnalysis:
    """Apart from `habits`, the fields are the columns of `players` with those names."""

    def __init__(self, ledger: Ledger, place: i64) -> None:
        self.player, self.seat = ledger.names[place], ledger.seats[place]
        self.position, self.is_hero = ledger.positions[place], place in ledger.heroes
        self.stack, self.hole_cards = ledger.stacks[place], ledger.cards[place]
        self.invested: int | None = ledger.invested[place]
        self.won: int | None = ledger.won[place]
        self.cash_out: int | None = ledger.cash_outs[place]
        self.net: int | None = None
        self.net_bb: float | None = None
        if self.won is not None:
            self.net = net = self.won + (self.cash_out or 0) - (self.invested or 0)
            if ledger.big_blind:
                self.net_bb = float(net) / float(ledger.big_blind)
        self.habits = _NO_OPPORTUNITIES
        self.effective_stack: Money = self.stack
        self.made_hand: str | None = None
        self.bounty_won: Money | None = None
        self.rake_share: Money | None = None
        self.all_in_street: str | None = None
        self.all_in_expected_net: Money | None = None
        self.all_in_equity: float | None = None
        self.all_in_variance: float | None = None
        self.all_in_share: float | None = None


def analyse_players(result: Result, house: HouseRules, *, equity: bool) -> list[PlayerAnalysis]:
    """In seat order. Of a hand without an outcome, only the effective stacks are known."""
    hand, ledger = result.hand, result.ledger
    if hand is None or ledger is None:
        return []
    players = [PlayerAnalysis(ledger, place) for place in range(len(ledger.names))]
    _limit_stacks(players, hand.cap)
    if not has_outcome(ledger, result.verdict):
        return players
    game = GAMES[hand.game or ""]
    habits = habits_in(ledger)
    for player in players:
        player.habits = habits[player.player]
        if ledger.boards and player.hole_cards:
            seen = ledger.boards[0][: _CARDS_SEEN[player.habits.folded_on or "river"]]
            player.made_hand = _made_hand(game, house, player.hole_cards, seen)
        if equity:
            player.all_in_expected_net = player.net
    _share_bounties(players, hand)
    if ledger.rake is not None:
        _share_rake(players, ledger.rake)
    if result.verdict is Verdict.LEGAL and (all_in := find_all_in(ledger)) is not None:
        for player in players:
            if player.habits.folded_on is None:
                player.all_in_street = STREET_NAMES[all_in.street]
        if equity:
            _add_expectations(players, game, house, ledger, all_in)
    return players


def _limit_stacks(players: list[PlayerAnalysis], cap: Money | None) -> None:
    """Nobody can play for more than the second largest stack, or the cap."""
    largest: Money = 0
    limit: Money = 0
    for player in players:
        limit = max(limit, min(largest, player.stack))
        largest = max(largest, player.stack)
    if cap:
        limit = min(limit, cap)
    for player in players:
        player.effective_stack = min(player.stack, limit)


def _made_hand(game: Game, house: HouseRules, hole: Cards, board: Cards) -> str | None:
    if len(hole) != game.hole_cards or not 3 <= len(board) <= 5:
        return None
    cards = set(hole + board)
    if HIDDEN in cards or len(cards) < len(hole) + len(board):
        return None
    return describe(high_rank(game, house, hole, board)).removeprefix("a ")


def _share_bounties(players: list[PlayerAnalysis], hand: Hand) -> None:
    events = hand.events if hand.tournament_id else ()
    bounties = [each for each in events if isinstance(each, Bounty)]
    for player in players:
        won = 0
        for bounty in bounties:
            winners = [bounty.player, *bounty.shared_with]
            won += winners.count(player.player) * int(bounty.amount // len(winners))
        player.bounty_won = won


def _share_rake(players: list[PlayerAnalysis], rake: int) -> None:
    """In proportion to what each invested. The products need more than 64 bits, and so `int`."""
    invested: list[int] = [player.invested or 0 for player in players]
    total = sum(amount for amount in invested) or 1
    shares = [rake * amount // total for amount in invested]
    if left_over := rake - sum(share for share in shares):
        shares[invested.index(max(invested))] += left_over
    for index, player in enumerate(players):
        player.rake_share = shares[index]


def _add_expectations(
    players: list[PlayerAnalysis], game: Game, house: HouseRules, ledger: Ledger, all_in: AllIn
) -> None:
    from holdem_audit.analysis.expectation import expectations  # NumPy is slow to import

    expected = expectations(game, house, ledger, all_in)
    for player in players:
        if (own := expected.get(player.player)) is not None:
            player.all_in_expected_net = own.net
            player.all_in_equity = own.equity
            player.all_in_variance = own.variance
            player.all_in_share = own.share
