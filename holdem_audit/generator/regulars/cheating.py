"""Deal a hand in which some of the players may cheat. Every move is still legal."""

from holdem_audit.generator.dice import Dice
from holdem_audit.generator.lineup import Lineup, Player
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.regulars.honest import HonestDealer
from holdem_audit.generator.regulars.judgement import standing, worth
from holdem_audit.generator.regulars.options import Cheat
from holdem_audit.generator.regulars.people import Style
from holdem_audit.model.games import PREFLOP, RIVER

_WHOLE_STACK = 1000.0
_NOTHING = 0.3


class CheatingDealer(HonestDealer):
    """`plots` has the players who mean to cheat in this hand."""

    def __init__(
        self,
        options: DealOptions,
        lineup: Lineup,
        dice: Dice,
        styles: dict[str, Style],
        plots: dict[Cheat, list[Player]],
    ) -> None:
        super().__init__(options, lineup, dice, styles)
        self._dumping = plots.get("chip-dumping", [])
        self._soft = plots.get("soft-play", [])
        self._seeing = plots.get("sees-cards", [])

    def decide(self, player: Player) -> None:
        if player in self._seeing:
            self._play_face_up(player)
        elif player in self._dumping and self._is_safe_to_dump():
            if player is self._dumping[0]:
                self._dump(player)
            else:
                self._receive(player)
        else:
            super().decide(player)

    def attack(self, player: Player, share_of_pot: float) -> None:
        soft = self._soft
        if player in soft and (self.round.aggressor in soft or set(self.live) == set(soft)):
            self.stay(player)
        else:
            super().attack(player, share_of_pot)

    def _is_safe_to_dump(self) -> bool:
        """Both are in, and no outsider is likely to take the chips."""
        if any(each.folded_on is not None for each in self._dumping):
            return False
        if self.street == PREFLOP:
            return self.round.aggressor is None or self.round.aggressor in self._dumping
        return len(self.live) == 2

    def _dump(self, player: Player) -> None:
        """Move in with nothing against a made hand, or else build a pot and leave it."""
        board, receiver = self.boards[0], self._dumping[1]
        if self.round.aggressor is receiver:
            self.give_up(player)
        elif board and worth(player.cards, board) < _NOTHING < worth(receiver.cards, board):
            self.attack(player, _WHOLE_STACK)
        else:
            self.attack(player, 0.8)

    def _receive(self, player: Player) -> None:
        if self.street == RIVER and self.owed(player):
            self.attack(player, 0.5)
        else:
            self.stay(player)

    def _play_face_up(self, player: Player) -> None:
        board = self.boards[0]
        best = max(
            (each.cards for each in self.live if each is not player),
            key=lambda cards: standing(cards, board),
        )
        if standing(player.cards, board) >= standing(best, board):
            if self.dice.chance(0.4 if self.round.aggressor else 0.85):
                self.attack(player, 0.7)
            else:
                self.stay(player)
        elif not board and self.dice.chance(0.5):
            super().decide(player)
        elif board and worth(best, board) < _NOTHING and self.dice.chance(0.6):
            self.attack(player, 0.7)
        else:
            self.give_up(player)
