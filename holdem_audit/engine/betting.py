"""One betting round: whose turn it is, what is owed, and the legal range."""

from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.seating import Player
from holdem_audit.model.games import PREFLOP, TURN, Structure
from holdem_audit.model.hand import Hand
from holdem_audit.model.money import Money


class Betting:
    """The round in play. It moves whatever chips it is told to, legal or not."""

    def __init__(
        self, hand: Hand, house: HouseRules, players: list[Player], big_blind: Money
    ) -> None:
        self.hand = hand
        self.house = house
        self.players = players
        self.big_blind = big_blind
        self.pot: Money = 0
        self.in_hand = players.copy()
        self.live = len(players)
        self.street = PREFLOP
        self.structure: Structure | None = "pot-limit" if hand.pot_limit_preflop else hand.structure
        self.bet: Money = 0
        # The smallest full bet, and the smallest full raise: the same all round in fixed limit.
        self.min_bet = big_blind
        self.increment = big_blind
        self.full_bets = 0
        # Where the last full bet stood, and the last one that was not a short all-in.
        self.full_level: Money = 0
        self.whole_level: Money = 0
        # What short or missing blinds lack, which the preflop pot limit counts as posted.
        self.blind_shortfall: Money = 0
        self.aggressor: Player | None = None
        self.to_act: Player | None = None
        self._last_index = -1
        self._twice_round = players * 2

    def open_preflop(self, bet: Money, last_to_post: Player, shortfall: Money) -> None:
        self.bet = self.full_level = self.whole_level = bet
        self.full_bets = 1
        if self.house.min_raise_over_straddle == "straddle" and self.structure != "fixed-limit":
            self.increment = max(self.increment, bet)
        self.blind_shortfall = shortfall
        self._pass_turn(last_to_post.index)

    def open_street(self, street: int) -> None:
        self.street = street
        self.structure = self.hand.structure
        self.bet = self.full_level = self.whole_level = self.blind_shortfall = 0
        self.full_bets = 0
        self.aggressor = None
        if self.structure == "fixed-limit" and street >= TURN:
            self.min_bet = self.hand.big_bet or 2 * self.big_blind
        elif self.structure == "pot-limit" and self.house.pot_limit_min_bet_doubles:
            self.min_bet = self.big_blind * (2 if street >= TURN else 1)
        self.increment = self.min_bet
        for player in self.players:
            player.wager = 0
            player.acted_at = None
        self._pass_turn(-1)

    # What may happen

    def owed(self, player: Player) -> Money:
        owed = self.bet - player.wager
        if owed > player.stack:
            owed = player.stack
        return owed if owed > 0 else 0

    def is_routine(self, player: Player, kind: str, added: Money) -> bool:
        """Whether this check, call, bet or raise is legal under any rules, and leaves chips."""
        total, bet = player.wager + added, self.bet
        if added >= player.stack:
            return False
        if total == bet:
            return kind == ("call" if added else "check") and added >= 0
        if kind != ("raise" if bet else "bet") or not (allowed := self.legal_range(player)):
            return False
        if self.structure == "fixed-limit":
            return total == allowed[0]
        return allowed[0] <= total <= allowed[1]

    def owed_to_cover(self, player: Player) -> Money:
        """The call that matches all an opponent has. It is less only after a short big blind."""
        return max(0, min(self.owed(player), self.reach(player) - player.wager))

    def reach(self, player: Player) -> Money:
        """The highest total that any opponent could match this round."""
        return max((other.wager + other.stack for other in self._opponents(player)), default=0)

    def may_act_unasked(self, player: Player) -> bool:
        """Whether this is the last player with chips, whom some rooms ask and some do not."""
        return self.to_act is None and self.live > 1 and player.acted_at is None

    def is_open_to(self, player: Player) -> bool:
        """Whether the bet has grown enough since the player last acted for them to raise."""
        if player.acted_at is None:
            return True
        growth = self.bet - player.acted_at
        if player.acted_at == 0 and self.house.short_bet_may_be_completed:
            return True
        if self.house.reopen != "full-raise":
            return growth > 0 and self.house.reopen == "any-raise"
        return self._counts_as_full(growth)

    def min_to(self) -> Money:
        """The smallest full bet or raise in no-limit and pot-limit."""
        if self.bet < self.min_bet and self.house.short_bet_may_be_completed:
            return self.min_bet
        if self.house.min_raise == "double-the-bet":
            return self.bet + max(self.bet, self.min_bet)
        return self.bet + self.increment

    def pot_limit_to(self, player: Player) -> Money:
        after_call = self.pot + self.blind_shortfall + self.bet - player.wager
        return max(self.bet + after_call, self.bet + self.increment)

    def limit_totals(self) -> list[Money]:
        """The totals that a fixed-limit bet or raise may reach, lowest first; none once capped."""
        size, cap = self.increment, self.house.limit_cap
        totals = {self.full_level + size}
        either = self.house.short_limit_all_in == "either"
        if either:
            totals |= {self.whole_level + size, self.bet + size, (self.full_bets + 1) * size}
        if 0 < cap <= self.full_bets and (self.live > 2 or self.house.limit_cap_heads_up):
            totals = {total for total in totals if either and total <= cap * size}
        return sorted(total for total in totals if total > self.bet)

    def legal_range(self, player: Player) -> tuple[Money, Money] | None:
        """The least and most that the player may bet or raise to, if they may at all."""
        all_in = player.wager + player.stack
        if all_in <= self.bet or not (player.acted_at is None or self.is_open_to(player)):
            return None
        if self.structure == "fixed-limit":
            totals = self.limit_totals()
            return (min(totals[0], all_in), min(totals[-1], all_in)) if totals else None
        least = self.min_to()
        most = min(self.pot_limit_to(player), all_in) if self.structure == "pot-limit" else all_in
        return (least if least < all_in else all_in), most

    def unmatched(self) -> tuple[Player, Money]:
        """The top bettor, and how much of the bet nobody matched, folded players included."""
        top, second = self.players[0], 0
        if not self.bet and self.street:
            return top, 0
        for player in self.players[1:]:
            if player.wager > top.wager:
                top, second = player, top.wager
            elif player.wager > second:
                second = player.wager
        return top, top.wager - second

    # What happens

    def put_in(self, player: Player, amount: Money) -> None:
        player.stack -= amount
        player.wager += amount
        player.committed += amount
        self.pot += amount

    def fold(self, player: Player) -> None:
        if player.folded_on is None:
            player.folded_on = self.street
            self.in_hand.remove(player)
            self.live -= 1
        self._pass_turn(player.index if player.stack else self._last_index)

    def freeze(self, player: Player) -> None:
        """Treat a player as all-in for what they have already put in."""
        player.stack = 0
        self._pass_turn(self._last_index)

    def wager(self, player: Player, amount: Money) -> None:
        """Check, call, bet or raise by adding these chips."""
        if amount:
            self.put_in(player, amount)
        player.decided = True
        if player.wager > self.bet:
            self._raise_to(player)
        player.acted_at = self.bet
        self._pass_turn(player.index)

    def _raise_to(self, player: Player) -> None:
        total, previous = player.wager, self.bet
        if self.structure == "fixed-limit":
            if player.stack or total >= self.whole_level + self.increment:
                self.whole_level = total
            full = bool(player.stack) or self._counts_as_full(total - self.full_level)
            # Short all-ins that only add up to a full bet reopen it by each player's own count.
            whole = player.stack > 0 or self._counts_as_full(total - previous)
            reopens = full and (whole or self.house.short_limit_all_in == "either")
        else:
            full = reopens = total >= self.min_to()
            if total - previous > self.increment and self.house.min_raise != "min-bet":
                self.increment = total - previous
        self.bet = total
        self.aggressor = player
        if full:
            self.full_level = total
            self.full_bets += 1
        if reopens:
            for other in self.players:
                other.acted_at = None

    def _counts_as_full(self, growth: Money) -> bool:
        if self.structure == "fixed-limit" and self.house.short_limit_all_in != "full-bet":
            return 2 * growth >= self.increment
        return growth >= self.increment

    def _pass_turn(self, index: int) -> None:
        self._last_index = index
        self.to_act = None
        if self.live < 2:
            return
        for player in self._twice_round[index + 1 : index + 1 + len(self.players)]:
            if (
                player.folded_on is None
                and player.stack > 0
                and (player.acted_at is None or player.acted_at < self.bet)
            ):
                # There is a decision to make only against someone with chips, or with more in.
                for other in self.in_hand:
                    if other is not player and (other.stack > 0 or other.wager > player.wager):
                        self.to_act = player
                        return
                return

    def _opponents(self, player: Player) -> list[Player]:
        return [other for other in self.in_hand if other is not player]
