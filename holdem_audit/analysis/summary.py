"""Results and rates, by player, stake, position, game or room."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from typing import NamedTuple

from holdem_audit.analysis.facts import HandFacts, PlayerFacts
from holdem_audit.analysis.habits import FLAGS, HABITS
from holdem_audit.model.money import Money, plain

# Below this, the mean of results as lopsided as poker's is nowhere near normal.
FEWEST_FOR_INTERVAL = 30
_Z_95 = 1.959964
_COUNT_BITS = 40
_POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 7)), "LJ", "HJ", "CO", "BTN", "SB", "BB")


class Row(NamedTuple):
    """`group` is what the row is of. `habits` gives each of HABITS as times done and chances."""

    group: dict[str, str | None]
    unit: str
    hands: int
    net: Money
    bb_per_100: float | None
    interval: tuple[float, float] | None
    rake: Money | None
    expected_net: Money | None
    expected_bb_per_100: float | None
    habits: dict[str, tuple[int, int]]


@dataclass(slots=True)
class _Sums:
    order: tuple[int, ...]
    hands: int = 0
    last_hand: int = 0
    seats: int = 0
    net: Money = 0
    rake: Money | None = None
    expected: Money | None = 0
    measured: int = 0
    net_bb: float = 0
    squares: float = 0
    expected_bb: float = 0
    # The counts of all FLAGS side by side in one integer, which one addition updates.
    flags: int = 0

    def add(self, player: PlayerFacts, blind: Money, hand: int) -> None:
        self.hands += hand != self.last_hand
        self.last_hand = hand
        self.seats += 1
        self.net += player.net
        self.flags += _packed(player.flags)
        if player.rake_share is not None:
            self.rake = (self.rake or 0) + player.rake_share
        expected = player.all_in_expected_net
        if self.expected is not None:
            self.expected = None if expected is None else self.expected + expected
        if blind:
            self.measured += 1
            self.net_bb += int(player.net) / int(blind)
            self.squares += (int(player.net) / int(blind)) ** 2
            self.expected_bb += int(expected or 0) / int(blind)

    def row(self, group: dict[str, str | None], unit: str) -> Row:
        count, rate, interval, expected_rate = self.measured, None, None, None
        if count:
            rate = 100 * self.net_bb / count
            expected_rate = None if self.expected is None else 100 * self.expected_bb / count
            # Players of one hand win from each other, so their results are no random sample.
            if count >= FEWEST_FOR_INTERVAL and self.seats == self.hands:
                variance = max(0, self.squares - self.net_bb**2 / count) / (count - 1)
                margin = 100 * _Z_95 * sqrt(variance / count)
                interval = (rate - margin, rate + margin)
        counts = [self.flags >> _COUNT_BITS * n & (1 << _COUNT_BITS) - 1 for n in range(len(FLAGS))]
        habits = {habit: (counts[2 * n], counts[2 * n + 1]) for n, habit in enumerate(HABITS)}
        figures = (rate, interval, self.rake, self.expected, expected_rate)
        return Row(group, unit, self.hands, self.net, *figures, habits)


class Summary:
    """Sums hands by some of `player`, `stake`, `position`, `game` and `site`, and always by unit.

    Named `players` are the only ones counted. Otherwise everyone is, if rows are by player or
    `everyone` is set, or no log has a hero; and else only the heroes.
    """

    def __init__(
        self, by: Sequence[str], players: Collection[str] = (), *, everyone: bool = False
    ) -> None:
        self._by = list(dict.fromkeys(by))
        if "player" in self._by and "site" not in self._by:
            # One name in two rooms need not be one person.
            self._by.insert(self._by.index("player") + 1, "site")
        self._players = frozenset(players)
        self._unseen = set(players)
        self._prefers_heroes = not (players or everyone or "player" in by)
        self._sums: dict[tuple[str | None, ...], _Sums] = {}
        self._small_blinds: dict[tuple[str | None, str, Money], Money] = {}
        self._hands = 0
        self.heroes_only = False

    def add(self, facts: HandFacts) -> None:
        self._hands += 1
        unit, blind = facts.unit, facts.blind
        labels = {"site": facts.site, "game": f"{facts.structure} {facts.game}"}
        if "stake" in self._by:
            labels["stake"] = f"{self._stake(facts)} {labels['game']}"
        for player in self._counted(facts):
            labels["player"], labels["position"] = player.player, player.position
            key = (*map(labels.__getitem__, self._by), unit)
            sums = self._sums.get(key)
            if sums is None:
                sums = self._sums[key] = _Sums(self._order(facts, player))
            sums.add(player, blind, self._hands)

    def rows(self, min_hands: int = 1) -> list[Row]:
        """Players with the most hands first; otherwise by unit, lowest stake and first to act."""
        kept = [(key, sums) for key, sums in self._sums.items() if sums.hands >= min_hands]
        if self._by == ["player", "site"]:
            kept.sort(key=lambda item: (-item[1].hands, [part or "" for part in item[0]]))
        else:
            kept.sort(key=lambda item: self._place(*item))
        return [
            sums.row(dict(zip(self._by, key, strict=False)), key[-1] or "") for key, sums in kept
        ]

    def unseen_players(self) -> list[str]:
        return sorted(self._unseen)

    def _counted(self, facts: HandFacts) -> Sequence[PlayerFacts]:
        if self._players:
            self._unseen.difference_update(each.player for each in facts.players)
            return [each for each in facts.players if each.player in self._players]
        if self._prefers_heroes:
            heroes = [each for each in facts.players if each.is_hero]
            if heroes and not self.heroes_only:
                self._sums.clear()
                self.heroes_only = True
            if self.heroes_only:
                return heroes
        return facts.players

    def _stake(self, facts: HandFacts) -> str:
        cents = facts.currency is not None
        if facts.is_tournament:
            return "tournament"
        if not facts.big_blind:
            return f"ante {plain(facts.ante, cents=cents)}"
        # Where only the posts give the stakes, a dead small blind leaves them half told.
        key = (facts.site, facts.unit, facts.big_blind)
        small = self._small_blinds[key] = facts.small_blind or self._small_blinds.get(key, 0)
        return "/".join(plain(blind, cents=cents) for blind in (small, facts.big_blind) if blind)

    def _order(self, facts: HandFacts, player: PlayerFacts) -> tuple[int, ...]:
        position = _POSITIONS.index(player.position) if player.position in _POSITIONS else -1
        orders = {"stake": 0 if facts.is_tournament else facts.blind, "position": position}
        return tuple(orders.get(name, 0) for name in self._by)

    @staticmethod
    def _place(key: tuple[str | None, ...], sums: _Sums) -> list[tuple[int, str]]:
        labels = [part or "" for part in key]
        return [(0, labels[-1]), *zip(sums.order, labels, strict=False)]


@cache
def _packed(flags: tuple[bool, ...]) -> int:
    return sum(flag << _COUNT_BITS * index for index, flag in enumerate(flags))
