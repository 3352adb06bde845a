"""Everything known about a hand in play."""

from holdem_audit.engine.betting import Betting
from holdem_audit.engine.blinds import assign_blinds, opening_posts
from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.seating import Player
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    CashOut,
    Collect,
    Dealt,
    Muck,
    NetResult,
    Post,
    PotTotal,
    SeatSummary,
    Show,
    SummaryBoard,
)
from holdem_audit.model.games import BOARD_SIZE, GAMES
from holdem_audit.model.hand import Hand
from holdem_audit.model.money import Money


class Table:
    """The state that the replay changes and the rules read."""

    def __init__(self, hand: Hand, house: HouseRules, players: list[Player]) -> None:
        self.hand = hand
        self.house = house
        self.game = GAMES[hand.game or ""]
        self.players = players
        self.by_name = {player.name: player for player in players}
        self.posts, preflop_action = opening_posts(hand)
        self.blinds = assign_blinds(hand, house, players, self.posts, preflop_action)
        self.small_post = self._post_by(self.blinds.small, ("small-blind",))
        self.big_post = self._post_by(self.blinds.big, ("big-blind", "button-blind", "both-blinds"))
        min_bet = hand.min_bet or self.blinds.big_amount or self.blinds.ante
        self.betting = Betting(hand, house, players, min_bet)
        self.started = False
        self.round_open = True
        # The figure that the log gives for each action.
        self.sizes: list[Money] = []
        self.boards: dict[int, Cards] = {0: ()}
        self.street_of_run: dict[int, int] = {}
        # Unmatched bets, already back in the stacks, that the log has not yet shown returned.
        self.unreturned: dict[Player, Money] = {}
        # The last to bet or raise in the last round in which anyone acted, and that round.
        self.last_aggressor: Player | None = None
        self.last_action_street = 0
        # Each live player's first show or muck, in order.
        self.reveals: dict[Player, Show | Muck] = {}
        self.payments: list[tuple[Collect, int | None]] = []
        self.house_money: Money = 0
        self.cash_outs: list[CashOut] = []
        # Each line that gives cards, in order.
        self.sightings: list[Dealt | Action | Show | Muck | SeatSummary | Board] = []
        self.in_the_news: tuple[str, ...] = ()
        self.stated: PotTotal | None = None
        self.stated_nets: list[NetResult] = []
        self.stated_seats: list[SeatSummary] = []
        self.stated_boards: list[SummaryBoard] = []

    def live_players(self) -> list[Player]:
        return self.betting.in_hand

    def betting_is_over(self) -> bool:
        """Whether at most one player is left with chips to bet."""
        return sum(player.stack > 0 for player in self.live_players()) < 2

    def board_before(self, deal: Board) -> Cards:
        """The cards that a deal adds to. A later run starts from the first board's."""
        if deal.run in self.boards:
            return self.boards[deal.run]
        return self.boards[0][: BOARD_SIZE[deal.street - 1]]

    def unmatched_ante(self, player: Player) -> Money:
        """What the player still has in the pot above everyone else, after any returned bet."""
        others = max(other.committed for other in self.players if other is not player)
        return max(0, player.committed - others)

    def _post_by(self, player: Player | None, kinds: tuple[str, ...]) -> Post | None:
        if player is not None:
            for post in self.posts:
                if post.kind in kinds and post.player == player.name:
                    return post
        return None
