"""The hands of a room: one sitting after another, each at a table of its own."""

import hashlib
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice
from operator import attrgetter

from holdem_audit.generator.dice import Dice
from holdem_audit.generator.lineup import Lineup, Player
from holdem_audit.generator.options import DealOptions
from holdem_audit.generator.output import Written
from holdem_audit.generator.regulars.cheating import CheatingDealer
from holdem_audit.generator.regulars.options import Cheat, RoomOptions
from holdem_audit.generator.regulars.people import Regular, on_tilt, people_of
from holdem_audit.model.cards import DECK
from holdem_audit.model.events import Collect, Muck
from holdem_audit.model.hand import Hand
from holdem_audit.model.money import CENT, WHOLE
from holdem_audit.pipeline.workers import run_in_order
from holdem_audit.writers.targets import WRITERS

HANDS_IN_A_SITTING = 50
_SITTING_WEIGHT = 1_500 * HANDS_IN_A_SITTING
_TABLE_SIZES = (2, 3, 4, 5, 6, 6, 6, 6, 6, 6, 6, 9)
_BIG_BLINDS = (WHOLE, 2 * WHOLE, 2 * WHOLE)
# In big blinds. A player who falls below the second buys up to the first.
_BUY_IN, _SHORT = 100, 40
_FRIEND_JOINS, _TILTS = 0.25, 0.04
_FIRST_TIME = datetime(2025, 1, 1, 12, tzinfo=UTC)


def write_room(
    count: int, seed: int, options: RoomOptions, target: str = "pokerstars", jobs: int | None = 1
) -> Iterator[Written]:
    """The text of each sitting's hands, the same for any number of jobs."""
    tasks = (
        (partial(_write_sitting, seed, options, target, number, count - first), _SITTING_WEIGHT)
        for number, first in enumerate(range(0, count, HANDS_IN_A_SITTING))
    )
    return run_in_order(tasks, jobs, None)


def _write_sitting(seed: int, options: RoomOptions, target: str, number: int, most: int) -> Written:
    hands = islice(Sitting(seed, options, number).hands(), most)
    return Written(list(map(WRITERS[target], hands)), Counter())


class Sitting:
    """Showing every card changes what is written, and not what is played."""

    def __init__(self, seed: int, options: RoomOptions, number: int) -> None:
        key = f"{seed} {options.regulars} {options.cheats} {options.boldness} {options.players}"
        self._options, self._people = options, people_of(seed, options)
        self._dice = dice = Dice(f"{key} {number}")
        self._first = number * HANDS_IN_A_SITTING
        self._first_id = 10**14 + int.from_bytes(hashlib.sha256(key.encode()).digest()[:6])
        self._big_blind = dice.pick(_BIG_BLINDS)
        seated = self._seat(options.players or min(options.regulars, dice.pick(_TABLE_SIZES)))
        self._styles = {
            each.name: on_tilt(each.style) if dice.chance(_TILTS) else each.style for each in seated
        }
        self._stacks = dict.fromkeys(self._styles, _BUY_IN * self._big_blind)

    def _seat(self, count: int) -> list[Regular]:
        dice, (regulars, appetites, _) = self._dice, self._people
        seated: list[Regular] = []
        while len(seated) < count:
            friend = seated[-1].friend if seated and dice.chance(_FRIEND_JOINS) else None
            newcomer = friend or regulars[bisect(appetites, dice.roll() * appetites[-1])]
            if newcomer not in seated:
                seated.append(newcomer)
        return dice.draw(seated, count)

    def hands(self) -> Iterator[Hand]:
        options = DealOptions(all_cards=self._options.all_cards)
        for number in range(self._first, self._first + HANDS_IN_A_SITTING):
            lineup = self._lineup(number)
            dealer = CheatingDealer(options, lineup, self._dice, self._styles, self._plots(lineup))
            dealer.deal()
            self._stacks.update((each.name, each.stack) for each in lineup.players)
            for event in dealer.events:
                if isinstance(event, Collect):
                    self._stacks[event.player] += event.amount
            yield self._record(number, dealer)

    def _lineup(self, number: int) -> Lineup:
        big, count = self._big_blind, len(self._stacks)
        cards = tuple(self._dice.draw(DECK, 2 * count + 5))
        players = [
            Player(
                name,
                place + 1,
                stack if stack >= _SHORT * big else _BUY_IN * big,
                cards[2 * place : 2 * place + 2],
            )
            for place, (name, stack) in enumerate(self._stacks.items())
        ]
        return Lineup(
            game="holdem",
            structure="no-limit",
            is_cash=True,
            chip=CENT,
            small_blind=big // 2,
            big_blind=big,
            ante=0,
            max_seats=6 if count <= 6 else max(9, count),
            players=players[number % count :] + players[: number % count],
            stub=cards[2 * count :],
        )

    def _plots(self, lineup: Lineup) -> dict[Cheat, list[Player]]:
        named = {each.name: each for each in lineup.players}
        return {
            cheat: [named[each.name] for each in accounts]
            for cheat, accounts in self._people.cheats.items()
            if all(each.name in named for each in accounts)
            and self._dice.chance(self._options.boldness)
        }

    def _record(self, number: int, dealer: CheatingDealer) -> Hand:
        """As an onlooker's log has it, without the cards that are mucked."""
        lineup = dealer.lineup
        return Hand(
            file="<generated>",
            line=0,
            hand_id=str(self._first_id + number),
            played_at=_FIRST_TIME + timedelta(minutes=number),
            game=lineup.game,
            structure=lineup.structure,
            table=f"Regulars {self._first_id + self._first}",
            currency="USD",
            small_blind=lineup.small_blind,
            big_blind=lineup.big_blind,
            max_seats=lineup.max_seats,
            button=dealer.seats[-1].number,
            seats=tuple(sorted(dealer.seats, key=attrgetter("number"))),
            events=tuple(
                Muck(0, event.player, ()) if isinstance(event, Muck) else event
                for event in dealer.events
            ),
        )
