"""Pass the commonest kind of hand without the full replay, which takes several times as long.

A routine hand is no-limit, with the header's blinds, only full raises, and one pot, board and
winner. Its every line is exactly what was due. Anything else, legal or not, is left to the rules:
this module never reports a fault, and tests hold it to their results.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, repeat
from operator import sub
from typing import Any

from holdem_audit.engine.accounts import named_positions
from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.ranking import high_rank
from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Bounty,
    Collect,
    Dealt,
    Marker,
    Muck,
    Post,
    PotTotal,
    Remark,
    Return,
    SeatSummary,
    Show,
    Showdown,
    SummaryBoard,
)
from holdem_audit.model.games import BOARD_SIZE, GAMES, PREFLOP, RIVER, STREET_NAMES
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Award, Ledger, StepRow
from holdem_audit.model.money import Money

_ASIDES = (Marker, Remark)


class _NotRoutineError(Exception):
    pass


def routine_ledger(hand: Hand, house: HouseRules, with_steps: bool) -> Ledger | None:
    """The ledger that the replay would give, if the hand is routine."""
    if (
        hand.structure != "no-limit"
        or hand.cap
        or hand.min_bet
        or hand.pot_limit_preflop
        or not hand.states_payments
        or house.min_raise != "last-raise"
        # These logs leave out lines that a routine hand has, so trying would only lose time.
        or house.unstated_rake_percent
        or house.unreturned_bet == "in-pot"
    ):
        return None
    try:
        play = _Play(hand, house, [] if with_steps else None)
        events = iter(hand.events)
        first_action = play.post_and_deal(events)
        play.bet(chain([first_action], events))
        return play.pay(events)
    except _NotRoutineError:
        return None


class _Play:
    """Each method takes the events of its part of the hand, and raises at one that was not due."""

    def __init__(self, hand: Hand, house: HouseRules, steps: list[StepRow] | None) -> None:
        self.hand = hand
        self.house = house
        self.steps = steps
        if not hand.seats or hand.game not in GAMES or (button := hand.button) is None:
            raise _NotRoutineError
        lines, names, seats, stacks, statuses, _ = zip(*hand.seats, strict=True)
        if (count := statuses.count("in")) < len(statuses):
            # A tournament deals to those who are away.
            playing = ("in", "away") if hand.tournament_id else ("in",)
            dealt_in = [seat for seat in hand.seats if seat.status in playing]
            if count := len(dealt_in):
                lines, names, seats, stacks, _, _ = zip(*dealt_in, strict=True)
        if count < 2:
            raise _NotRoutineError
        if 0 in stacks or list(seats) != sorted(seats) or (count == 2 and button not in seats):
            raise _NotRoutineError
        self.lines, self.names, self.seats, self.stacks = lines, names, seats, stacks
        self.game = GAMES[hand.game]
        if self.game.short_deck:
            raise _NotRoutineError
        self.first = first = bisect_right(seats, button) % count
        # Those who have not folded, clockwise from the button's left.
        self.live: list[str] = list(names[first:] + names[:first])
        self.chips: dict[str, Money] = dict(zip(names, stacks, strict=True))
        self.wagers: dict[str, Money] = {}
        self.folded_on: dict[str, int] = {}
        self.cards: dict[str, Cards] = {}
        self.board: Cards = ()
        self.pot = self.ante = 0
        self.sizes: list[Money] = []
        self.in_the_news: tuple[str, ...] = ()
        self.hero: str | None = None
        # Whose bet has gone back, and how much, until the log says so.
        self.uncalled: tuple[str, Money] | None = None
        self.is_all_in = False
        # Who has yet to show or muck, last first.
        self.to_show: list[str] = []

    def post_and_deal(self, events: Iterator[Any]) -> Action:
        hand, chips, wagers = self.hand, self.chips, self.wagers
        small, big = self.live[:2] if len(self.live) > 2 else self.live[::-1]
        due = [(big, "big-blind", hand.big_blind), (small, "small-blind", hand.small_blind)]
        antes: dict[str, Money] = {}
        for event in events:
            if (kind := type(event)) is Post:
                line, name, post, amount, all_in = event
                if all_in or not 0 < amount < chips.get(name, 0):
                    break
                if post == "ante" and not wagers and name not in antes:
                    self.ante = antes[name] = amount
                elif due and (name, post, amount) == due.pop():
                    wagers[name] = amount
                else:
                    break
                if self.steps is not None:
                    step = (line, "preflop", name, post, amount, wagers.get(name, 0), False)
                    self.steps.append(step + (self.pot, None, None, None))
                chips[name] -= amount
                self.pot += amount
            elif kind is Dealt:
                self._see(event)
            elif kind is Action:
                all_anted = not antes or [*antes.values()] == [self.ante] * len(chips)
                if due or not all_anted or hand.ante not in (None, self.ante):
                    break
                if wagers[small] > wagers[big]:
                    break
                self.hero = hand.hero or (min(self.cards) if len(self.cards) == 1 else None)
                action: Action = event
                return action
            elif kind is Remark and event.kind == "away" and event.player in chips:
                if not hand.tournament_id:
                    break
            else:
                self._hear(event)
        raise _NotRoutineError

    def bet(self, events: Iterator[Any]) -> None:
        """Follow the betting to the last fold, or to the showdown."""
        live, chips, wagers = self.live, self.chips, self.wagers
        sizes, steps = self.sizes, self.steps
        street, pot, lead, shoved = PREFLOP, self.pot, None, False
        bet = raise_by = big_blind = self.hand.big_blind or 0
        waiting: Iterator[str] = iter(live[2:] + live[:2] if len(live) > 2 else live[::-1])
        for event in events:
            if (kind := type(event)) is Action:
                line, name, action, added, total, all_in, cards = event
                if name != next(waiting, None):
                    break
                sizes.append(total or added)
                if steps is not None:
                    wager, left = wagers.get(name, 0), chips[name]
                    paid = added if total is None else total - wager
                    step = (line, STREET_NAMES[street], name, action, paid, wager + paid)
                    if (most := wager + left) > bet:
                        least = bet + raise_by if bet + raise_by < most else most
                        steps.append(step + (paid == left, pot, bet - wager, least, most))
                    else:
                        steps.append(step + (paid == left, pot, left, None, None))
                if action == "fold":
                    if added or total is not None or all_in:
                        break
                    if cards:
                        self._see(event)
                    live.remove(name)
                    self.folded_on[name] = street
                    if len(live) == 1:
                        self.pot = pot
                        self._return_uncalled(live[0])
                        return
                    continue
                wager, left = wagers.get(name, 0), chips[name]
                if total is None:
                    total = wager + added
                else:
                    added = total - wager
                if cards or added > left or (all_in and added < left):
                    break
                if total >= bet + raise_by and action == ("raise" if bet else "bet"):
                    bet, raise_by, lead, at = total, total - bet, name, live.index(name)
                    waiting = filter(chips.get, live[at + 1 :] + live[:at])
                elif action != ("call" if added else "check"):
                    break
                elif added == left:
                    # Against no more than the blind, rooms differ over who has yet to act.
                    if total > bet or lead is None:
                        break
                elif total != bet:
                    break
                shoved = shoved or added == left
                wagers[name], chips[name] = total, left - added
                pot += added
            elif kind in _ASIDES:
                self._hear(event)
            elif next(waiting, None) is not None:
                break
            elif shoved or street == RIVER:
                self.pot = pot
                self._run_out(chain([event], events), street, lead)
                return
            elif kind is Board:
                street += 1
                self._deal(event, street)
                bet, raise_by, lead, waiting = 0, big_blind, None, iter(live.copy())
                wagers.clear()
            else:
                break
        raise _NotRoutineError

    def _run_out(self, events: Iterator[Any], street: int, lead: str | None) -> None:
        """Follow the hand from the end of the betting to the showdown."""
        live, wagers = self.live, self.wagers
        if lead:
            calls = {wagers[name] for name in live if name != lead}
            self._return_uncalled(lead)
            if calls != {wagers[lead]}:
                raise _NotRoutineError
        self.is_all_in = not all(map(self.chips.get, live))
        if self.is_all_in and len(live) > 2:
            raise _NotRoutineError
        leads = street == RIVER or self.house.showdown_lead == "last-aggressor"
        at = live.index(lead) if lead and leads else 0
        self.to_show = (live[at:] + live[:at])[::-1]
        for event in events:
            if (kind := type(event)) is Showdown and street == RIVER:
                return
            if kind is Board and street < RIVER:
                street += 1
                self._deal(event, street)
            elif kind is Return and event[1:] == self.uncalled:
                self.uncalled = None
            else:
                self._hear(event)
        raise _NotRoutineError

    def _return_uncalled(self, bettor: str) -> None:
        wagers = self.wagers
        if excess := wagers.pop(bettor, 0) - (matched := max(0, 0, *wagers.values())):
            if excess < 0:
                raise _NotRoutineError
            self.chips[bettor] += excess
            self.pot -= excess
            self.uncalled = bettor, excess
        wagers[bettor] = matched

    def pay(self, events: Iterator[Any]) -> Ledger:
        """Follow the returned bet, the showdown, the payment and the summary."""
        live, chips, folded_on, to_show = self.live, self.chips, self.folded_on, self.to_show
        house = self.house
        winner, paid, mucked = None, 0, []
        stated: PotTotal | None = None
        for event in events:
            if (kind := type(event)) is SeatSummary:
                _, name, _, folded, street, _, cards, won, bet = event
                if bet is not None or winner is None:
                    raise _NotRoutineError
                if folded:
                    if name not in folded_on or (street != folded_on[name] and street is not None):
                        raise _NotRoutineError
                elif name not in chips or (won and won != (paid if name == winner else 0,)):
                    raise _NotRoutineError
                if cards:
                    self._see(event)
            elif kind is Return and event[1:] == self.uncalled:
                self.uncalled = None
            elif kind is Collect and winner is None and not to_show:
                _, winner, paid, _ = event
            elif kind is PotTotal and stated is None:
                stated = event
            elif kind is Muck or kind is Show:
                if len(live) > 1 and not (to_show and event.player == to_show.pop()):
                    raise _NotRoutineError
                if kind is Muck:
                    mucked.append(event.player)
                self._see(event)
            elif kind is SummaryBoard:
                if event[1:] != (self.board, 0):
                    raise _NotRoutineError
            elif kind is not Showdown and kind is not Bounty:
                self._hear(event)
        if winner not in live or stated is None or (mucked and self.is_all_in):
            raise _NotRoutineError
        if self.uncalled and house.unreturned_bet != "left-out":
            raise _NotRoutineError
        _, total, rake, fees, _, pots = stated
        if total != self.pot or pots or rake is None or paid != total - rake - fees:
            raise _NotRoutineError
        cards = sum(self.cards.values(), self.board) + (HIDDEN,)
        if len(set(cards)) < len(cards) or (rake and house.has_rake_schedule()):
            raise _NotRoutineError
        if len(live) > 1 and (winner in mucked or not self._is_best(winner)):
            raise _NotRoutineError
        return self._ledger(winner, paid, stated)

    def _is_best(self, winner: str) -> bool:
        """Whether the winner's cards beat all that are known of the others."""
        held = {name: self.cards[name] for name in self.live if name in self.cards}
        if winner not in held or self.game.splits_with_low:
            return False
        if any(len(cards) != self.game.hole_cards for cards in held.values()):
            return False
        own, house = held.pop(winner), self.house
        best = high_rank(self.game, house, own, self.board) if held else 0
        return all(high_rank(self.game, house, each, self.board) > best for each in held.values())

    def _ledger(self, winner: str, paid: Money, stated: PotTotal) -> Ledger:
        hand, names, count = self.hand, self.names, len(self.names)
        positions = named_positions(("SB", "BB"), count) if count > 2 else ("BB", "BTN")
        nothing, at, pot = (0,) * count, names.index(winner), stated.total or 0
        ledger = (
            names,
            self.seats,
            self.lines,
            positions[-self.first :] + positions[: -self.first],
            self.stacks,
            tuple(map(self.cards.get, names, repeat(()))),
            tuple(map(sub, self.stacks, self.chips.values())),
            nothing[:at] + (paid,) + nothing[at + 1 :],
            nothing,
            names.index(self.hero) if self.hero in names else None,
            hand.small_blind,
            hand.big_blind,
            self.ante,
            (self.board,) if self.board else (),
            pot,
            stated.rake,
            stated.fees,
            () if self.steps is None else (Award(0, 1, pot, tuple(self.live), winner, paid),),
            self.steps or (),
            self.sizes,
            (),
            self.in_the_news,
        )
        return tuple.__new__(Ledger, ledger)

    def _deal(self, deal: Board, street: int) -> None:
        _, stated_street, cards, earlier, run = deal
        board = self.board + cards
        if run or stated_street != street or len(board) != BOARD_SIZE[street]:
            raise _NotRoutineError
        if earlier and earlier != self.board:
            raise _NotRoutineError
        self.board = board

    def _see(self, event: Dealt | Action | Show | Muck | SeatSummary) -> None:
        name, cards = event.player, event.cards
        if name not in self.chips:
            raise _NotRoutineError
        if cards:
            # A player may show only some cards.
            lacking = self.game.hole_cards - len(cards)
            if lacking < 0 or (lacking and type(event) is Dealt):
                raise _NotRoutineError
            if self.cards.setdefault(name, cards) != cards:
                raise _NotRoutineError

    def _hear(self, event: Any) -> None:
        """A line that may come anywhere."""
        if type(event) not in _ASIDES:
            raise _NotRoutineError
        if (kind := event.kind) == "news":
            self.in_the_news += (event.player,)
        elif kind in ("cancelled", "protected"):
            raise _NotRoutineError
