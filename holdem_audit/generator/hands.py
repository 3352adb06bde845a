"""An endless run of generated hands."""

import hashlib
from collections.abc import Iterator
from dataclasses import astuple
from datetime import UTC, datetime, timedelta
from itertools import count
from operator import attrgetter

from holdem_audit.generator.dice import Dice
from holdem_audit.generator.faults import DEALERS, fit_to_fault
from holdem_audit.generator.lineup import HERO, draw_lineup
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.paying import PayingDealer
from holdem_audit.model.hand import Hand
from holdem_audit.model.money import Money

# Each block of hands has dice of its own, so that any process can deal any block.
BLOCK_SIZE = 250
_FIRST_TIME = datetime(2025, 1, 1, 12, tzinfo=UTC)
# Fifteen digits fit a double, a spreadsheet's cell and a tracker's 64-bit column.
_LOWEST_ID = 10**14
_FIRST_IDS = 8 * 10**14
_ANY_HAND = DealOptions()


def deal_hands(seed: int, options: DealOptions = _ANY_HAND) -> Iterator[Hand]:
    """Faults that lie in the text are not in these hands; `output.write_hands` adds them."""
    for first in count(0, BLOCK_SIZE):
        yield from map(Block(seed, options, first).deal, range(first, first + BLOCK_SIZE))


class Block:
    """The hands numbered from `first`. Each has its own table, so no rule across hands applies."""

    def __init__(self, seed: int, options: DealOptions, first: int) -> None:
        self._options = fit_to_fault(options)
        self._dealer = DEALERS.get(options.fault or "", PayingDealer)
        key = f"{seed} {astuple(self._options)}"
        digest = int.from_bytes(hashlib.sha256(key.encode()).digest())
        self._first_id = _LOWEST_ID + digest % _FIRST_IDS
        self.dice = Dice(f"{key} {first}")
        # What the fault in the last hand dealt owes each player.
        self.debts: dict[str, Money] = {}

    def deal(self, number: int, *, undisputed: bool = False) -> Hand:
        while True:
            lineup = draw_lineup(self._options, self.dice)
            dealer = self._dealer(self._options, lineup, self.dice)
            if dealer.deal() and not (undisputed and dealer.is_disputed):
                break
        self.debts = {name: amount for name, amount in dealer.debts.items() if amount}
        hand_id = str(self._first_id + number)
        return Hand(
            file="<generated>",
            line=0,
            hand_id=hand_id,
            played_at=_FIRST_TIME + timedelta(seconds=number),
            game=lineup.game,
            structure=lineup.structure,
            table=f"Sample {hand_id}" if lineup.is_cash else f"{hand_id} 1",
            tournament_id=None if lineup.is_cash else hand_id,
            currency="USD" if lineup.is_cash else None,
            small_blind=lineup.small_blind,
            big_blind=lineup.big_blind,
            ante=lineup.ante or None,
            max_seats=lineup.max_seats,
            button=dealer.seats[-1].number,
            hero=HERO,
            seats=tuple(sorted(dealer.seats, key=attrgetter("number"))),
            events=tuple(dealer.events),
        )
