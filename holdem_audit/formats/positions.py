"""Hands told by position, as PHH and ACPC tell them: forced bets are settings, not actions."""

from collections.abc import Sequence

from holdem_audit.model.events import Post, PostKind
from holdem_audit.model.games import PREFLOP
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft


class Positions:
    """Just enough of a hand's state to say whose turn it is. Players count from the first to act
    after the flop.
    """

    def __init__(self, names: Sequence[str], stacks: Sequence[Money]) -> None:
        self.names = names
        self.stacks = list(stacks)
        self.wagers = [0] * len(names)
        self.live = set(range(len(names)))
        self.acted: set[int] = set()
        self.street = PREFLOP
        self.bet: Money = 0
        self.last = len(names) - 1

    def post_antes(self, draft: Draft, line: int, antes: Sequence[Money]) -> None:
        """Antes are equal, or one player pays for the table. Anything more is a dead blind."""
        ante, big_blind = min(antes), int(len(antes) > 2)
        payers = [index for index, each in enumerate(antes) if each]
        for_table = len(payers) == 1 and (
            payers[0] in (big_blind, len(antes) - 1)
            or max(antes) != draft.fields.get("small_blind")
        )
        draft.fields["ante"] = ante or None
        for index in payers:
            if ante or for_table:
                self._post(draft, line, index, "ante", ante or antes[index])
            if antes[index] > ante and not for_table:
                self._post(draft, line, index, "dead-blind", antes[index] - ante)

    def post_blinds(
        self, draft: Draft, line: int, blinds: list[tuple[int, PostKind, Money]]
    ) -> None:
        for index, kind, size in blinds:
            self.wagers[index] = self._post(draft, line, index, kind, size)
            if kind == "straddle" or not self.bet:
                self.last = index
            if kind != "small-blind":
                self.bet = max(self.bet, self.wagers[index] if kind == "straddle" else size)

    def next_street(self) -> None:
        self.street += 1
        self.wagers = [0] * len(self.names)
        self.acted.clear()
        self.bet, self.last = 0, len(self.names) - 1

    def next_player(self) -> int:
        """The next who can act, or else just the next, so that the replay can object."""
        count = len(self.names)
        for step in range(1, count + 1):
            index = (self.last + step) % count
            if index in self.live and self.stacks[index] > 0:
                return index
        return (self.last + 1) % count

    def fold(self, index: int) -> None:
        self.live.discard(index)
        self.last = index

    def call(self, index: int) -> None:
        self.wager(index, min(self.bet, self.wagers[index] + self.stacks[index]))

    def wager(self, index: int, total: Money) -> None:
        self.stacks[index] -= total - self.wagers[index]
        self.wagers[index] = total
        self.bet = max(self.bet, total)
        self.acted.add(index)
        self.last = index

    def is_over(self) -> bool:
        """Whether one player is left, or the river's betting is done."""
        if len(self.live) < 2:
            return True
        able = [index for index in self.live if self.stacks[index] > 0]
        matched = all(self.wagers[index] >= self.bet for index in able)
        return self.street >= 3 and matched and (len(able) < 2 or self.acted.issuperset(able))

    def _post(self, draft: Draft, line: int, index: int, kind: PostKind, size: Money) -> Money:
        paid = min(size, self.stacks[index])
        self.stacks[index] -= paid
        if paid or not size:
            draft.events.append(Post(line, self.names[index], kind, paid, not self.stacks[index]))
        return paid


def name_blinds(draft: Draft, blinds: Sequence[Money]) -> list[tuple[int, PostKind, Money]]:
    """Who posts which blind, in order, and the stakes that follow from it.

    A negative amount is PokerKit's notation for a blind posted out of turn, to join the game.
    """
    count = len(blinds)
    regular = [index for index in range(count) if blinds[index] > 0]
    if count == 2 and blinds[1] <= blinds[0]:
        regular.reverse()
    kinds: list[PostKind] = ["small-blind", "big-blind"]
    small, big = (1, 0) if count == 2 else (0, 1)
    draft.fields["big_blind"] = 0
    if blinds[small] == 0 < blinds[big]:
        # The game has no small blind, which is to say one of nothing.
        regular.insert(0, small)
    elif regular == [count - 1] and count > 2:
        kinds = ["button-blind"]
    elif len(regular) == 1 or (count > 2 and blinds[1] <= 0):
        kinds = ["big-blind"]
    named = [(index, kind, blinds[index]) for index, kind in zip(regular, kinds, strict=False)]
    for _, kind, size in named:
        draft.fields["small_blind" if kind == "small-blind" else "big_blind"] = size
    named += [(index, "big-blind", -size) for index, size in enumerate(blinds) if size < 0]
    straddlers = sorted(regular[len(kinds) :], key=blinds.__getitem__)
    big_blind = draft.fields["big_blind"]
    for index in straddlers:
        named.append(
            (index, "straddle" if blinds[index] >= big_blind else "big-blind", blinds[index])
        )
    return named
