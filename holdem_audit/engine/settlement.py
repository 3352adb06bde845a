"""Who wins what, worked out from the cards, beside what the log paid."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from holdem_audit.engine.hidden_cash_outs import could_be_cashed_out, is_fair_price
from holdem_audit.engine.payments import Payment, bets_left_in, stated_payments
from holdem_audit.engine.pots import build_pots, merge_pots, split
from holdem_audit.engine.ranking import high_rank, low_rank
from holdem_audit.engine.seating import Player
from holdem_audit.engine.table import Table
from holdem_audit.model.cards import Cards, known
from holdem_audit.model.events import CashOut
from holdem_audit.model.money import CENT, WHOLE, Money


class Prize(NamedTuple):
    """A pot, or its part for one board or for high or low, before rake.

    `winners` sit clockwise from the button. Unless the known cards have `decided` the prize,
    they are everyone who may have won it.
    """

    pot: int
    run: int
    amount: Money
    winners: tuple[Player, ...]
    decided: bool = True


class Settlement:
    """The pots and their winners, beside the payments. Unmatched bets are in neither."""

    def __init__(self, table: Table, *, cards_are_sound: bool) -> None:
        self.table = table
        self._cards_are_sound = cards_are_sound
        # House money that the log counts in its total, but leaves out of its payments.
        self.apart: Money = table.house_money if table.house.house_money_paid_apart else 0
        self.total: Money = table.betting.pot - self.apart
        self.last_line = table.stated.line if table.stated else table.hand.events[-1].line
        self.cashed_out: set[str] = set()
        if table.cash_outs:
            self.cashed_out = {event.player for event in table.cash_outs if event.forfeits_pot}
        # Unmatched bets that the log counts in its total and winnings, by player.
        self.left_in = bets_left_in(table)
        self.pots = build_pots(table, self.total)
        self.payments = stated_payments(table, self.left_in)
        if len(self.pots) > 1:
            self._match_pots_to_log()
        self.paid: dict[str, Money] = {}
        for payment in self.payments:
            self.paid[payment.name] = self.paid.get(payment.name, 0) + payment.amount
        self.rake = self._rake()
        self.taken: Money = (self.rake or 0) + (table.stated.fees if table.stated else 0)
        # With no word of payments, nothing says that a player who did not show gave up.
        self.is_computed = not (table.hand.states_payments or table.stated_nets)
        self.prizes = self._prizes(0)
        for index in range(1, len(self.pots)):
            self.prizes += self._prizes(index)
        if self.is_computed and self.is_decided():
            self._pay_winners()
        winners = self.prizes[0].winners
        # Whether one player won everything and was paid all of it, as in most hands.
        self.is_plain = len(self.prizes) == len(winners) == 1 and self.paid == {
            winners[0].name: self.total - self.taken
        }
        if table.house.cash_outs_look_like_winnings and cards_are_sound:
            self._find_cash_outs()

    def is_routine(self) -> bool:
        """Whether all folded to one player, who was paid the one pot that the log states."""
        table, stated = self.table, self.table.stated
        return (
            self.is_plain
            and table.betting.live == 1
            and not (table.unreturned or self.apart or table.cash_outs)
            and (stated is None or (stated.total == self.total and not stated.pots))
        )

    def is_decided(self) -> bool:
        return all(prize.decided for prize in self.prizes)

    @cached_property
    def unit(self) -> Money:
        """The smallest chip: a cent or a whole chip, unless the hand itself uses finer amounts."""
        table = self.table
        amounts = [self.taken, *self.paid.values()]
        amounts += [amount for p in table.players for amount in (p.seat.stack, p.committed, p.dead)]
        units = [CENT, CENT // 10, 1]
        if not table.hand.currency:
            units.insert(0, WHOLE)
        return next(unit for unit in units if not any(amount % unit for amount in amounts))

    def paid_apart(self, name: str) -> Money:
        """A player's part of the house money, which goes the way of the main pot."""
        if not self.apart:
            return 0
        shares = self.shares(prize for prize in self.prizes if prize.pot == 0)
        if name not in shares:
            return 0
        names = list(shares)
        whole = sum(shares.values()) or 1
        parts = [self.apart * shares[each] // whole // self.unit * self.unit for each in names]
        parts[0] += self.apart - sum(parts)
        return parts[names.index(name)]

    def board(self, run: int) -> Cards:
        return self.table.boards[run]

    def is_ranked(self, player: Player, run: int) -> bool:
        """Whether all the cards that make this player's hand on this board are known."""
        return (
            self._cards_are_sound
            and len(player.cards) == self.table.game.hole_cards
            and len(known(self.board(run))) == 5
        )

    def high(self, player: Player, run: int) -> int:
        return high_rank(self.table.game, self.table.house, player.cards, self.board(run))

    def shares(self, prizes: Iterable[Prize], unit: Money | None = None) -> dict[str, Money]:
        """Each winner's total before rake, with odd chips going left of the button."""
        totals: dict[str, Money] = {}
        for prize in prizes:
            ways = len(prize.winners)
            amounts = [prize.amount]
            if ways > 1:
                amounts = split(prize.amount, ways, unit or self.unit)
            for player, amount in zip(prize.winners, amounts, strict=False):
                totals[player.name] = totals.get(player.name, 0) + amount
        return totals

    def other_fair_shares(self, prizes: list[Prize]) -> Iterator[dict[str, Money]]:
        """The shares in the house's own chips, or if prizes with the same winners are joined."""
        joined: dict[tuple[Player, ...], Prize] = {}
        for prize in prizes:
            before = joined.get(prize.winners)
            joined[prize.winners] = prize._replace(
                amount=prize.amount + (before.amount if before else 0)
            )
        for unit in {self.unit, self.table.house.chip_unit or self.unit}:
            yield self.shares(prizes, unit)
            yield self.shares(joined.values(), unit)

    def bounds(self, name: str, prizes: Iterable[Prize]) -> tuple[Money, Money]:
        """The least and most a player wins before rake, however odd chips and hidden cards fall."""
        least = most = 0
        for prize in prizes:
            if not any(player.name == name for player in prize.winners):
                continue
            if not prize.decided:
                most += prize.amount
                continue
            share = prize.amount // len(prize.winners)
            slack = 0
            if prize.amount != self.pots[prize.pot].amount or len(prize.winners) > 1:
                slack = max(self.unit, self.table.house.chip_unit or 0)
            least += share - slack
            most += share + slack * max(1, len(prize.winners) - 1)
        return least, most

    def _match_pots_to_log(self) -> None:
        """Count the pots as the log does, and keep its pot numbers only if they can be trusted."""
        stated = self.table.stated
        named = [payment.pot for payment in self.payments]
        last = max((pot or 0 for pot in named), default=0)
        if (len(stated.pots) if stated and stated.pots else last + 1) != len(self.pots):
            self.pots = merge_pots(self.pots)
        # Some writers call every side pot just "side pot".
        if None in named or (len(self.pots) > 2 and last < 2):
            self.payments = [payment._replace(pot=None) for payment in self.payments]

    def _rake(self) -> Money | None:
        """The stated rake, or else what the payments lack, up to the most that the house takes."""
        table, stated = self.table, self.table.stated
        if stated and stated.rake is not None:
            return stated.rake
        percent = table.house.unstated_rake_percent
        if not percent or table.hand.tournament_id or not self.payments:
            return None
        lacking = self.total - sum(self.paid.values()) - (stated.fees if stated else 0)
        most = ceil(self.total * percent / (100 * CENT)) * CENT
        return max(0, min(lacking, most))

    def _find_cash_outs(self) -> None:
        """Take a payment for a cash-out if the cards did not earn it but the odds did."""
        table = self.table
        if sum(self.paid.values()) == self.total - self.taken or not could_be_cashed_out(table):
            return
        kept, shares = 1 - int(self.taken) / int(self.total or 1), self.shares(self.prizes)
        for player in table.live_players():
            name, paid = player.name, self.paid.get(player.name, 0)
            earned = abs(int(paid) - kept * int(shares.get(name, 0))) < int(CENT) * len(self.pots)
            if paid and not earned and is_fair_price(table, self.pots, kept, player, paid):
                line = next(each.line for each in self.payments if each.name == name)
                table.cash_outs.append(CashOut(line, name, self.paid.pop(name), forfeits_pot=True))
                self.payments = [each for each in self.payments if each.name != name]
                self.cashed_out.add(name)

    def _pay_winners(self) -> None:
        for prize in self.prizes:
            for name, amount in self.shares([prize]).items():
                self.payments.append(Payment(self.last_line, name, amount, prize.pot, prize.run))
        self.paid = self.shares(self.prizes)

    def _prizes(self, index: int) -> list[Prize]:
        pot = self.pots[index]
        if len(pot.eligible) < 2:
            return [Prize(index, 0, pot.amount, pot.eligible)]
        # A player who neither showed nor was paid has given up, as has one who mucked.
        silence_is_no_muck = self.cashed_out or self.is_computed
        contenders = tuple(
            player
            for player in pot.eligible
            if not player.mucked
            and (self.is_ranked(player, 0) or player.name in self.paid or silence_is_no_muck)
        )
        runs = sorted(self.table.boards)
        amounts = [pot.amount] if len(runs) == 1 else split(pot.amount, len(runs), self.unit)
        prizes = []
        for run, amount in zip(runs, amounts, strict=True):
            if contenders:
                prizes += self._contest(index, run, amount, contenders)
            else:
                prizes.append(Prize(index, run, amount, pot.eligible, decided=False))
        return prizes

    def _contest(
        self, pot: int, run: int, amount: Money, contenders: tuple[Player, ...]
    ) -> list[Prize]:
        if len(contenders) == 1:
            return [Prize(pot, run, amount, contenders)]
        game = self.table.game
        ranked = [player for player in contenders if self.is_ranked(player, run)]
        high = _best({player: self.high(player, run) for player in ranked})
        low: tuple[Player, ...] = ()
        if game.splits_with_low:
            lows = {player: low_rank(game, player.cards, self.board(run)) for player in ranked}
            low = _best({player: rank for player, rank in lows.items() if rank})
        if len(ranked) < len(contenders):
            possible = tuple(p for p in contenders if p not in ranked or p in high or p in low)
            return [Prize(pot, run, amount, possible, decided=False)]
        if not low:
            return [Prize(pot, run, amount, high)]
        high_half, low_half = split(amount, 2, self.unit)
        return [Prize(pot, run, high_half, high), Prize(pot, run, low_half, low)]


def _best(ranks: dict[Player, Any]) -> tuple[Player, ...]:
    best = min(ranks.values(), default=None)
    return tuple(player for player, rank in ranks.items() if rank == best)
