"""Deal a hand in which each player goes by their own cards, their style and the betting."""

from holdem_audit.generator.dice import Dice
from holdem_audit.generator.lineup import Lineup, Player
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.paying import PayingDealer
from holdem_audit.generator.regulars.judgement import worth
from holdem_audit.generator.regulars.people import Style
from holdem_audit.model.games import PREFLOP

_USUAL_BLUFFING = 0.18


class HonestDealer(PayingDealer):
    def __init__(
        self, options: DealOptions, lineup: Lineup, dice: Dice, styles: dict[str, Style]
    ) -> None:
        super().__init__(options, lineup, dice)
        self.styles = styles

    def decide(self, player: Player) -> None:
        if self.street == PREFLOP:
            self._before_the_flop(player, self.styles[player.name])
        else:
            self._after_the_flop(player, self.styles[player.name])

    def _before_the_flop(self, player: Player, style: Style) -> None:
        better_hands = 1 - worth(player.cards, ())
        # The fewer the opponents and the lower the price, the more hands are played.
        played = style.looseness * (0.5 + 2.5 / len(self.live))
        price = int(self.owed(player)) / int(self.lineup.big_blind)
        if price > 1:
            played *= price**-0.55 * (1 + 2 * self._suspicion(style))
        raised = played * style.aggression * (0.35 if self.round.aggressor else 1)
        if better_hands < raised or self.dice.chance(style.bluffing * played / 8):
            self.attack(player, style.sizing + 0.2)
        elif better_hands < played:
            self.stay(player)
        else:
            self.give_up(player)

    def _after_the_flop(self, player: Player, style: Style) -> None:
        value = worth(player.cards, self.boards[0]) + 0.1 * (self.dice.roll() - 0.5)
        bluffing = style.bluffing / (len(self.live) - 1)
        if len(self.live) == 2:
            # A good player does not bluff someone who calls, and lets a bluffer bet.
            rival = self.styles[self.live[self.live[0] is player].name]
            bluffing *= 1 - style.reading * (2 * rival.stickiness + rival.bluffing)
        if not (owed := self.owed(player)):
            if self.dice.chance(style.aggression if value > 0.62 else bluffing):
                self.attack(player, style.sizing * (0.5 + 0.5 * value + 0.4 * self.dice.roll()))
            else:
                self.stay(player)
            return
        needed = 0.3 + 0.55 * int(owed) / int(self.pot) + 0.03 * self.street
        needed += 0.15 * bool(player.wager)
        if self.dice.chance(style.aggression * 0.7 if value > 0.87 else bluffing / 5):
            self.attack(player, style.sizing)
        elif value > min(0.88, needed) - style.stickiness - self._suspicion(style) / 2:
            self.stay(player)
        else:
            self.fold(player)

    def _suspicion(self, style: Style) -> float:
        """How much more than usual the player believes that the bettor bluffs."""
        bettor = self.round.aggressor
        if bettor is None:
            return 0
        return style.reading * (self.styles[bettor.name].bluffing - _USUAL_BLUFFING)

    def attack(self, player: Player, share_of_pot: float) -> None:
        """Bet or raise, or else call."""
        if not self.may_raise(player):
            self.stay(player)
            return
        chip, level = self.lineup.chip, self.round.level
        wanted = level + int(share_of_pot * int(self.pot + level - player.wager)) // chip * chip
        self.raise_to(player, min(self.most(player), max(self.round.least(), wanted)))

    def stay(self, player: Player) -> None:
        self.call(player, self.owed(player))

    def give_up(self, player: Player) -> None:
        if self.owed(player):
            self.fold(player)
        else:
            self.stay(player)
