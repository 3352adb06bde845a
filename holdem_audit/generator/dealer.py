"""Deal a legal hand. Each step is a method, so that a fault can replace just one."""

from functools import lru_cache
from operator import attrgetter

from holdem_audit.generator.dice import Dice
from holdem_audit.generator.lineup import HERO, Lineup, Player
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.rounds import Round
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    ActionKind,
    Board,
    Dealt,
    Event,
    Marker,
    Post,
    PostKind,
    Return,
    Seat,
)
from holdem_audit.model.games import BOARD_SIZE, FLOP, PREFLOP, RIVER, TURN
from holdem_audit.model.money import Money

# How often a table folds to a bet, and how often it bets or raises.
_MOODS = ((0.75, 0.25), (0.7, 0.3), (0.65, 0.3), (0.55, 0.35), (0.4, 0.25), (0.2, 0.45))
_WAGER = attrgetter("wager")
# Most posts, folds, checks and calls recur, and finding one is quicker than building it.
_post, _action = lru_cache(1 << 12)(Post), lru_cache(1 << 12)(Action)


class Dealer:
    """Plays the forced bets and the betting. No decision looks at a card: the deal is fair."""

    def __init__(self, options: DealOptions, lineup: Lineup, dice: Dice) -> None:
        self.options = options
        self.lineup = lineup
        self.dice = dice
        self.players = lineup.players
        self.live = list(lineup.players)
        self.extras = options.extras if lineup.is_cash else ()
        self.fold_rate, self.raise_rate = dice.pick(_MOODS)
        self.events: list[Event] = []
        self.pot: Money = 0
        self.street = PREFLOP
        self.boards: list[Cards] = [()]
        self.round = Round(lineup.structure, lineup.big_blind, lineup.big_blind)
        # What short blinds lack, which the preflop pot limit counts as if it were there.
        self.blinds_lack: Money = 0
        # Whether the hand turns on a point where PokerKit departs from the books.
        self.is_disputed = False

    def play(self) -> None:
        self.seats = [Seat(0, player.name, player.seat, player.stack) for player in self.players]
        if self.has_extra("bomb-pots", 0.05):
            self.lineup.ante = 2 * self.lineup.big_blind
            self.post_antes()
            self.deal_hole_cards()
        else:
            self.post_antes()
            last_to_post = self.post_blinds()
            self.deal_hole_cards()
            self.bet_round(self.players.index(last_to_post) + 1)
        while len(self.live) > 1 and self.street < RIVER:
            if self.can_bet():
                self.deal_street()
                self.bet_round(0)
            else:
                self.run_out()

    def has_extra(self, extra: str, probability: float) -> bool:
        return extra in self.extras and self.dice.chance(probability)

    def can_bet(self) -> bool:
        return len([player for player in self.live if player.stack > 0]) > 1

    # Forced bets

    def post_antes(self) -> None:
        if self.lineup.ante:
            for player in self.players:
                self.post(player, "ante", self.lineup.ante)

    def blind_seats(self) -> tuple[Player, Player]:
        """Who posts the small blind and the big. Heads-up, the button has the small one."""
        left, second = self.players[:2]
        return (second, left) if len(self.players) == 2 else (left, second)

    def post_blinds(self) -> Player:
        """Returns the player to whose left the action starts."""
        small, big = self.blind_seats()
        small_blind, big_blind = self.lineup.small_blind, self.lineup.big_blind
        self.post(small, "small-blind", small_blind)
        self.post(big, "big-blind", big_blind)
        self.blinds_lack = small_blind + big_blind - small.wager - big.wager
        self.is_disputed = self.blinds_lack > 0
        others = [player for player in self.players[2:] if player.stack > 2 * big_blind]
        if others and self.has_extra("missed-blinds", 0.15):
            self.post_missed_blinds(self.dice.pick(others))
        elif (
            others
            and others[0] is self.players[2]
            and self.lineup.structure != "fixed-limit"
            and self.has_extra("straddles", 0.15)
        ):
            self.post(others[0], "straddle", 2 * big_blind)
            # The books differ on the least raise over a straddle; this one satisfies them all.
            self.round = Round(self.lineup.structure, 2 * big_blind, 2 * big_blind)
            return others[0]
        return big

    def post_missed_blinds(self, player: Player) -> None:
        small, big = self.lineup.small_blind, self.lineup.big_blind
        posts: tuple[tuple[PostKind, Money], ...] = (
            ("dead-blind", small),
            ("big-blind", big),
            ("both-blinds", small + big),
        )
        self.post(player, *self.dice.pick(posts))

    def post(self, player: Player, kind: PostKind, amount: Money) -> None:
        amount = min(amount, player.stack)
        if not amount:
            return
        player.stack -= amount
        self.pot += amount
        if kind == "ante":
            player.stake += amount
        elif kind != "dead-blind":
            live = min(amount, self.lineup.big_blind) if kind == "both-blinds" else amount
            player.wager += live
            player.stake += live
        self.events.append(_post(0, player.name, kind, amount, not player.stack))

    # Cards

    def deal_hole_cards(self) -> None:
        self.events.append(Marker(0, "deal"))
        for player in self.players:
            if self.options.all_cards or player.name == HERO:
                self.events.append(Dealt(0, player.name, player.cards))

    def deal_street(self) -> None:
        self.street += 1
        self._turn_over(self.street, 0)
        doubles = self.lineup.structure == "fixed-limit" and self.street >= TURN
        self.round = Round(self.lineup.structure, self.lineup.big_blind * (2 if doubles else 1))
        self.blinds_lack = 0

    def run_out(self) -> None:
        """Finish the board, once or twice, when no more betting is possible."""
        shared, first_street = self.boards[0], self.street + 1
        twice = len(self.lineup.stub) >= 10 and self.has_extra("run-it-twice", 0.3)
        # The order of the showdown goes by the river's betting, and there is none.
        self.round.aggressor, self.street = None, RIVER
        for street in range(first_street, RIVER + 1):
            self._turn_over(street, 0)
        if twice:
            self.boards.append(shared)
            for street in range(first_street, RIVER + 1):
                self._turn_over(street, 1)

    def _turn_over(self, street: int, run: int) -> None:
        earlier = self.boards[run]
        cards = self.lineup.stub[5 * run + len(earlier) : 5 * run + BOARD_SIZE[street]]
        self.boards[run] = earlier + cards
        self.events.append(Board(0, street, cards, earlier if street > FLOP else (), run))

    # Betting

    def bet_round(self, first: int) -> None:
        waiting = self._clockwise_from(first)
        while waiting and len(self.live) > 1:
            player = waiting.pop(0)
            if self._faces_chips(player) or self.reach(player) > player.wager:
                level = self.round.level
                self.decide(player)
                if self.round.level > level:
                    after = self._clockwise_from(self.players.index(player))
                    waiting = [other for other in after if other is not player]
        if self.round.level:
            self.return_uncalled_bet()
            for player in self.players:
                player.wager = 0

    def _clockwise_from(self, first: int) -> list[Player]:
        order = self.players[first:] + self.players[:first]
        return [player for player in order if player.folded_on is None and player.stack > 0]

    def _faces_chips(self, player: Player) -> bool:
        for other in self.live:  # noqa: SIM110 - twice as fast, and asked at every decision
            if other.stack > 0 and other is not player:
                return True
        return False

    def reach(self, player: Player) -> Money:
        """The highest total that an opponent could put in this round."""
        return max([other.wager + other.stack for other in self.live if other is not player])

    def decide(self, player: Player) -> None:
        roll = self.dice.roll()
        if roll < self.raise_rate and self.may_raise(player):
            self.raise_to(player, self.choose_total(player))
        elif roll > 1 - self.fold_rate and player.wager < self.round.level:
            self.fold(player)
        else:
            self.call(player, self.owed(player))

    def owed(self, player: Player) -> Money:
        """After a short big blind, the last player with chips need only cover the all-ins."""
        level = self.round.level
        if level == player.wager:
            return 0
        if not self._faces_chips(player):
            level = self.reach(player)
        return min(level - player.wager, player.stack)

    def has_raise(self, player: Player) -> bool:
        """Whether the player and an opponent both have chips beyond the bet."""
        level = self.round.level
        able = [each for each in self.live if each.wager + each.stack > level]
        return len(able) > 1 and player in able

    def may_raise(self, player: Player) -> bool:
        return (
            self.round.is_open_to(player) and not self.round.is_capped() and self.has_raise(player)
        )

    def most(self, player: Player) -> Money:
        return self.round.most(player, self.pot + self.blinds_lack)

    def choose_total(self, player: Player) -> Money:
        """Favour the edges of the legal range, and totals that leave an opponent a short raise."""
        chip, least = self.lineup.chip, self.round.least()
        most = min(self.most(player), player.wager + player.stack)
        if most <= least:
            return most
        roll = self.dice.roll()
        if roll < 0.25:
            return least
        if roll < 0.4:
            return most
        if roll < 0.55:
            other = self.dice.pick(self.live)
            total = other.wager + other.stack - self.dice.between(0, self.round.step, chip)
            if least <= total <= most:
                return total
        return self.dice.between(least, min(most, least + self.pot), chip)

    def fold(self, player: Player) -> None:
        player.folded_on = self.street
        self.live.remove(player)
        self.events.append(_action(0, player.name, "fold"))

    def call(self, player: Player, amount: Money) -> None:
        self._wager(player, "call" if amount else "check", amount, None)

    def raise_to(self, player: Player, total: Money) -> None:
        self.is_disputed |= self.round.follows_short_limit_bet
        if self.round.level:
            self._wager(player, "raise", total - player.wager, total)
        else:
            self._wager(player, "bet", total, None)

    def _wager(self, player: Player, kind: ActionKind, added: Money, to: Money | None) -> None:
        self.move(player, added)
        self.round.note(player)
        self.events.append(_action(0, player.name, kind, 0 if to else added, to, player.stack <= 0))

    def move(self, player: Player, amount: Money) -> None:
        player.stack -= amount
        player.wager += amount
        player.stake += amount
        self.pot += amount

    def return_uncalled_bet(self) -> None:
        second, top = sorted(self.players, key=_WAGER)[-2:]
        if top.wager > second.wager:
            self.give_back(top, top.wager - second.wager)

    def give_back(self, player: Player, amount: Money) -> None:
        self.move(player, -amount)
        self.events.append(Return(0, player.name, amount))
