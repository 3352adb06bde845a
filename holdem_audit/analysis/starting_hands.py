"""How often each of hold'em's 169 starting hands was dealt and played, and what it won."""

from collections import defaultdict
from dataclasses import dataclass

from holdem_audit.analysis.card_words import starting_hand
from holdem_audit.analysis.facts import HandFacts
from holdem_audit.analysis.habits import FLAGS
from holdem_audit.model.cards import RANKS

_VPIP = FLAGS.index("vpip")
_FROM_THE_ACE = RANKS[::-1]
# Pairs are on the diagonal, with the suited hands above it.
GRID = [
    [
        first + second + "s" * (row < column) if row <= column else f"{second}{first}o"
        for column, second in enumerate(_FROM_THE_ACE)
    ]
    for row, first in enumerate(_FROM_THE_ACE)
]


@dataclass(slots=True)
class Holding:
    dealt: int = 0
    played: int = 0
    net_bb: float = 0


class StartingHands:
    """The heroes' hands, or without a hero those of deals in which every hand is known.

    Cards that are known only because they were shown would be the good ones.
    """

    def __init__(self) -> None:
        self.by_name: defaultdict[str, Holding] = defaultdict(Holding)
        self.of_heroes = False

    def add(self, facts: HandFacts) -> None:
        if facts.game != "holdem" or not facts.blind:
            return
        counted = [each for each in facts.players if each.is_hero]
        if counted and not self.of_heroes:
            self.by_name.clear()
            self.of_heroes = True
        if not self.of_heroes and all(each.hole_cards for each in facts.players):
            counted = list(facts.players)
        for player in counted:
            if name := starting_hand(player.hole_cards):
                holding = self.by_name[name]
                holding.dealt += 1
                holding.played += player.flags[_VPIP]
                holding.net_bb += int(player.net) / int(facts.blind)
