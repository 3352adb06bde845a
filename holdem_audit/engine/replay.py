"""Play a hand's events through, stopping wherever a referee may want to look."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

from holdem_audit.engine.seating import Player
from holdem_audit.engine.table import Table
from holdem_audit.model.cards import known
from holdem_audit.model.events import (
    Action,
    ActionKind,
    Board,
    CashOut,
    Collect,
    Dealt,
    Event,
    HouseMoney,
    Muck,
    NetResult,
    Post,
    PotTotal,
    Remark,
    Return,
    SeatSummary,
    Show,
    Showdown,
    SummaryBoard,
)
from holdem_audit.model.games import PREFLOP, RIVER, STREET_NAMES
from holdem_audit.model.ledger import Step
from holdem_audit.model.money import Money


class Referee(Protocol):
    def __call__(self, moment: str, table: Table, event: Any, /) -> None:
        """Look at the table just before the event takes effect.

        The moments are `post`, `blinds` (all are posted), an action's kind, `close` (the event
        ends a betting round), `board`, `return` and `cards` (a show, a muck or a deal by someone
        who is not in the hand). For speed, the replay does not stop for what is routine: a post or
        action that is exactly what was due, the end of a finished round, or the next street.
        """


def chips_added(player: Player, action: Action) -> Money:
    return action.amount if action.to is None else action.to - player.wager


def live_and_dead(table: Table, player: Player, post: Post) -> tuple[Money, Money]:
    """How much of a post counts as the player's bet, and how much is dead."""
    if post.kind == "straddle" or (
        post.kind == "big-blind" and table.house.missed_big_blind_tops_up
    ):
        return post.amount - player.wager, 0
    if post.kind == "both-blinds":
        live = min(post.amount, table.blinds.big_amount)
        return live, post.amount - live
    extra = post.kind == "small-blind" and post is not table.small_post
    if post.kind in ("ante", "dead-blind") or (extra and not table.house.extra_small_blind_is_live):
        return 0, post.amount
    return post.amount, 0


class Replay:
    """Follows the log wherever it goes. It adds each post and action to `steps`, if given."""

    def __init__(self, table: Table, referee: Referee, steps: list[Step] | None) -> None:
        self.table = table
        self.betting = table.betting
        self.referee = referee
        self.steps = steps
        self._paying_run: int | None = None

    def play(self) -> None:
        handler_of = _HANDLERS.get
        for event in self.table.hand.events:
            if handler := handler_of(type(event)):
                handler(self, event)

    def is_unfinished(self) -> bool:
        """Whether a player has yet to act, or a street has yet to come."""
        betting = self.betting
        return betting.live > 1 and (betting.to_act is not None or betting.street < RIVER)

    def finish(self) -> None:
        self._close_round(self.table.hand.events[-1])
        if self.table.blinds.ante and not self.table.stated:
            self._return_unmatched_ante()

    def _return_unmatched_ante(self) -> None:
        """A log that has no line for returned bets may leave this out of its payments too."""
        table = self.table
        top = max(table.players, key=lambda player: player.committed)
        excess = table.unmatched_ante(top)
        if self.betting.pot - excess == sum(event.amount for event, _ in table.payments):
            self.betting.put_in(top, -excess)

    def _post(self, post: Post) -> None:
        table, betting = self.table, self.betting
        name, kind, amount, all_in = post.player, post.kind, post.amount, post.all_in
        player = table.by_name.get(name)
        if player and amount < player.stack and not all_in and amount == self._due(player, post):
            live, dead = (0, amount) if kind == "ante" else (amount, 0)
        else:
            self.referee("post", table, post)
            if player is None:
                return
            live, dead = live_and_dead(table, player, post)
        pot_before = betting.pot
        if live:
            betting.put_in(player, live)
        if dead:
            player.stack -= dead
            betting.pot += dead
            pooled = table.blinds.shared_ante or table.house.short_ante_wins_all_antes
            if kind == "ante" and not pooled:
                player.committed += dead
            else:
                player.dead += dead
        if self.steps is not None:
            name_of_post = "dead-blind" if kind == "small-blind" and dead else kind
            step = (post.line, "preflop", name, name_of_post, live + dead, player.wager)
            self.steps.append(Step(*step, player.stack <= 0, pot_before))

    def _due(self, player: Player, post: Post) -> Money | None:
        """The size of a post, if it is the player's own blind or their first ante."""
        table = self.table
        if player.wager or table.started:
            return None
        if post.kind == "ante":
            return None if player.committed or player.dead else table.blinds.ante or None
        if post is table.small_post:
            return table.blinds.small_amount
        is_big_blind = post is table.big_post and post.kind == "big-blind"
        return table.blinds.big_amount if is_big_blind else None

    def _start(self, event: Event) -> None:
        """Open the preflop round, left of the big blind or of the last straddle."""
        table = self.table
        table.started = True
        small, big, small_amount, big_amount, ante, _ = table.blinds
        only_blinds = len(table.posts) == 2 and table.small_post and table.big_post
        if ante or not only_blinds:
            self.referee("blinds", table, event)
        if big is None:
            if table.hand.has_no_blinds():
                self.betting.open_street(PREFLOP)
            return
        last, bet = big, big_amount
        for post in table.posts:
            if post.kind == "straddle" and post.amount > bet and post.player in table.by_name:
                last, bet = table.by_name[post.player], post.amount
        shortfall = max(0, big_amount - big.wager)
        shortfall += max(0, (small_amount or 0) - (small.wager if small else 0))
        self.betting.open_preflop(bet, last, shortfall)

    def _act(self, action: Action) -> None:
        table, betting = self.table, self.betting
        if not table.started:
            self._start(action)
        name, kind, added, total = action.player, action.kind, action.amount, action.to
        all_in, cards = action.all_in, action.cards
        table.sizes.append(total or added)
        player = betting.to_act
        if player is not None and total is not None:
            added = total - player.wager
        if (
            player is None
            or player.name != name
            or (kind != "fold" and (all_in or not betting.is_routine(player, kind, added)))
        ):
            player = table.by_name.get(name)
            if kind not in ("fold", "check", "call"):
                action = self._name_action(player, action)
                kind = action.kind
            self.referee(kind, table, action)
            if player is None:
                return
            added = chips_added(player, action)
        if self.steps is not None:
            self.steps.append(self._step(player, action.line, kind, added))
        if kind == "fold":
            betting.fold(player)
            if cards:
                self._learn(player, action)
        else:
            contested = betting.to_act is not None
            betting.wager(player, added)
            if contested:
                table.last_aggressor = betting.aggressor
                table.last_action_street = betting.street

    def _name_action(self, player: Player | None, action: Action) -> Action:
        """Call an action what the state of the betting makes it."""
        betting = self.betting
        if player is None:
            return replace(action, kind="call")
        if action.kind == "match":
            owed = betting.owed(player)
            return replace(action, kind="call" if owed else "check", amount=owed)
        added = chips_added(player, action)
        total = player.wager + added
        # A room that trims a raise to what opponents can match may trim it down to a call.
        trimmed = betting.house.wager_may_stop_at_cover and total == betting.reach(player)
        if total <= betting.bet and (action.kind == "wager" or added == player.stack or trimmed):
            return replace(action, kind="call")
        kind: ActionKind = "raise" if betting.bet else "bet"
        return action if kind == action.kind else replace(action, kind=kind)

    def _step(self, player: Player, line: int, kind: ActionKind, added: Money) -> Step:
        betting = self.betting
        owed = betting.owed(player)
        if added < owed and kind in ("call", "check") and added == betting.owed_to_cover(player):
            owed = added
        least, most = betting.legal_range(player) or (None, None)
        street, total = STREET_NAMES[betting.street], player.wager + added
        all_in = 0 < added >= player.stack
        return Step(
            line, street, player.name, kind, added, total, all_in, betting.pot, owed, least, most
        )

    def _close_round(self, event: Event) -> None:
        table, betting = self.table, self.betting
        if not table.round_open:
            return
        if not table.started:
            self._start(event)
        if betting.to_act is not None:
            self.referee("close", table, event)
            betting.to_act = None
        table.round_open = False
        bettor, excess = betting.unmatched()
        if excess:
            betting.put_in(bettor, -excess)
            table.unreturned[bettor] = table.unreturned.get(bettor, 0) + excess

    def _deal_board(self, deal: Board) -> None:
        table, betting = self.table, self.betting
        street, cards, run = deal.street, deal.cards, deal.run
        if run == 0:
            self._close_round(deal)
        if run or street != betting.street + 1 or betting.live < 2:
            self.referee("board", table, deal)
        table.sightings.append(deal)
        table.boards[run] = table.board_before(deal) + cards
        table.street_of_run[run] = street
        if run == 0 and street > PREFLOP:
            betting.open_street(street)
            table.round_open = True

    def _give_back(self, event: Return) -> None:
        table = self.table
        self._close_round(event)
        player = table.by_name.get(event.player)
        if player and table.unreturned.get(player) == event.amount:
            del table.unreturned[player]
            return
        self.referee("return", table, event)
        if player is not None:
            # Follow the log where it returns more or less than the unmatched bet.
            self.betting.put_in(player, table.unreturned.pop(player, 0) - event.amount)

    def _showdown(self, event: Showdown) -> None:
        self._close_round(event)
        self._paying_run = event.run

    def _reveal(self, event: Show | Muck) -> None:
        table = self.table
        player = table.by_name.get(event.player)
        if player is None:
            self.referee("cards", table, event)
            return
        if event.cards:
            self._learn(player, event)
        if player.folded_on is None:
            if player not in table.reveals:
                table.reveals[player] = event
                player.mucked = type(event) is Muck
            elif type(event) is Show and self._paying_run is not None:
                player.mucked = False

    def _collect(self, event: Collect) -> None:
        self._close_round(event)
        self.table.payments.append((event, self._paying_run))

    def _deal_hole_cards(self, event: Dealt) -> None:
        player = self.table.by_name.get(event.player)
        if player is None:
            self.referee("cards", self.table, event)
        elif event.cards:
            self._learn(player, event)

    def _summarise_seat(self, event: SeatSummary) -> None:
        self.table.stated_seats.append(event)
        if (event.cards or event.mucked) and (player := self.table.by_name.get(event.player)):
            if event.cards:
                self._learn(player, event)
            if event.mucked and player not in self.table.reveals:
                player.mucked = True

    def _add_house_money(self, event: HouseMoney) -> None:
        self.betting.pot += event.amount
        self.table.house_money += event.amount

    def _remark(self, event: Remark) -> None:
        if event.kind == "news":
            self.table.in_the_news += (event.player,)
        elif event.kind == "protected" and (player := self.table.by_name.get(event.player)):
            if not self.table.started:
                self._start(event)
            self.betting.freeze(player)

    def _cash_out(self, event: CashOut) -> None:
        self.table.cash_outs.append(event)

    def _state_total(self, event: PotTotal) -> None:
        self.table.stated = event

    def _state_net(self, event: NetResult) -> None:
        self.table.stated_nets.append(event)

    def _state_board(self, event: SummaryBoard) -> None:
        self.table.stated_boards.append(event)

    def _learn(self, player: Player, event: Dealt | Action | Show | Muck | SeatSummary) -> None:
        self.table.sightings.append(event)
        if not player.cards:
            player.cards = known(event.cards)
        elif len(player.cards) < self.table.game.hole_cards:
            player.cards += tuple(card for card in known(event.cards) if card not in player.cards)


_HANDLERS: dict[type, Callable[[Replay, Any], None]] = {
    Post: Replay._post,
    HouseMoney: Replay._add_house_money,
    Dealt: Replay._deal_hole_cards,
    Action: Replay._act,
    Board: Replay._deal_board,
    Return: Replay._give_back,
    Showdown: Replay._showdown,
    Show: Replay._reveal,
    Muck: Replay._reveal,
    Collect: Replay._collect,
    CashOut: Replay._cash_out,
    PotTotal: Replay._state_total,
    SeatSummary: Replay._summarise_seat,
    SummaryBoard: Replay._state_board,
    NetResult: Replay._state_net,
    Remark: Replay._remark,
}
