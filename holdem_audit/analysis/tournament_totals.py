"""Add up the rows of `tournaments`, by buy-in and currency."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import sqrt
from typing import Any, NamedTuple

import pyarrow as pa

from holdem_audit.analysis.period import Period
from holdem_audit.model.money import WHOLE

GROUPINGS = ("player", "site", "day", "month")
FEWEST_FOR_INTERVAL = 10
_COUNTED = ("site", "tournament_id", "player", "is_hero", "started_at", "currency")
_SURVEYED = ("site", "tournament_id", "player", "is_hero", "currency", "buy_in")
_AMOUNTS = ("buy_in", "cost", "prize", "net")


@dataclass(slots=True)
class Totals:
    """The money is that of the `settled` entries alone, whose net is known."""

    entries: int = 0
    settled: int = 0
    cost: int = 0
    net: int = 0
    # The entries whose prize is known, and those of them that had one.
    placed: int = 0
    paid: int = 0
    # The sums of squares and of products that the interval needs.
    _costs: int = 0
    _nets: int = 0
    _products: int = 0
    # Players of one tournament win each other's money, so their results are no sample.
    _has_rivals: bool = False
    _last_tournament: object = None

    def add(self, tournament: object, cost: int | None, prize: int | None, net: int | None) -> None:
        """The rows of one tournament come together."""
        self._has_rivals |= tournament == self._last_tournament
        self._last_tournament = tournament
        self.entries += 1
        self.placed += prize is not None
        self.paid += bool(prize)
        if cost is not None and net is not None:
            self.settled += 1
            self.cost += cost
            self.net += net
            self._costs += cost * cost
            self._nets += net * net
            self._products += cost * net

    @property
    def roi(self) -> float | None:
        return 100 * self.net / self.cost if self.cost else None

    @property
    def in_the_money(self) -> float | None:
        return 100 * self.paid / self.placed if self.placed else None

    @property
    def interval(self) -> tuple[float, float] | None:
        """That of a ratio of two means, at 95%."""
        count, cost, net, roi = self.settled, self.cost, self.net, self.roi
        squares = self._nets * cost**2 - 2 * self._products * cost * net + self._costs * net**2
        if count < FEWEST_FOR_INTERVAL or roi is None or not squares or self._has_rivals:
            return None
        # Student's t, to within 0.005 from ten entries on.
        quantile = 1.96 + 2.373 / (count - 1) + 2.82 / (count - 1) ** 2
        margin = 100 * quantile * sqrt(squares * count / (count - 1)) / cost**2
        return max(roi - margin, -100), roi + margin


class Line(NamedTuple):
    """`group` has a label for each grouping. A `buy_in` of None is an unknown one."""

    currency: str | None
    group: tuple[str | None, ...]
    buy_in: int | None
    totals: Totals


class Played(NamedTuple):
    """A tournament in which a hero was dealt a hand, and when."""

    site: str | None
    tournament_id: str
    played_at: datetime | None


class TournamentTotals:
    """Counts these `players`; or else the heroes, unless there are none or `everyone` is set.

    A name that is a hero's in one tournament is a hero's in all of its room. `without_result`
    counts the tournaments that were `played` in the period, and have no result for a hero.
    """

    def __init__(
        self,
        pieces: Callable[[], Iterable[pa.Table]],
        by: Sequence[str] = (),
        players: Sequence[str] = (),
        *,
        everyone: bool = False,
        period: Period | None = None,
        played: Iterable[Played] = (),
    ) -> None:
        period = period or Period()
        self.by = list(dict.fromkeys(by))
        if "player" in by and "site" not in by:
            # One name in two rooms need not be one person.
            self.by.insert(self.by.index("player") + 1, "site")
        self.outside_period = 0
        self.by_currency: dict[str | None, Totals] = defaultdict(Totals)
        self.seen: set[str] = set()
        # By room, and by a buy-in that is nothing or unknown, the currencies of the prizes.
        self._prize_currencies: dict[tuple[str | None, Any], set[str]] = defaultdict(set)
        heroes, finished = set(), set()
        for piece in pieces():
            for row in piece.select(_SURVEYED).to_pylist():
                if row["is_hero"]:
                    heroes.add((row["site"], row["player"]))
                    finished.add((row["site"], row["tournament_id"]))
                if row["currency"] and not row["buy_in"]:
                    self._prize_currencies[row["site"], row["buy_in"]].add(row["currency"])
        in_period = {each[:2] for each in played if period.holds(_seconds(each.played_at))}
        self.without_result = len(in_period - finished)
        self.heroes_only = bool(heroes) and not (players or everyone or "player" in by)
        self._lines: dict[tuple[Any, ...], Totals] = defaultdict(Totals)
        for piece in pieces():
            for row in piece.select([*_COUNTED, *_AMOUNTS]).to_pylist():
                is_wanted = not self.heroes_only or (row["site"], row["player"]) in heroes
                if row["player"] in players:
                    self.seen.add(row["player"])
                if row["player"] in players if players else is_wanted:
                    self._add(row, period)

    def lines(self) -> list[Line]:
        def order(line: Line) -> tuple[object, ...]:
            group = [(label is None, label) for label in line.group]
            return line.currency or "~", group, line.buy_in is None, line.buy_in

        return sorted((Line._make((*key, own)) for key, own in self._lines.items()), key=order)

    def _add(self, row: dict[str, Any], period: Period) -> None:
        started_at = row["started_at"]
        if not period.holds(_seconds(started_at)):
            self.outside_period += 1
            return
        day = started_at.date().isoformat() if started_at else ""
        labels = {"day": day, "month": day[:7], "player": row["player"], "site": row["site"]}
        buy_in, *amounts = (None if row[n] is None else int(row[n] * WHOLE) for n in _AMOUNTS)
        group, currency = tuple(labels[name] or None for name in self.by), self._currency_of(row)
        for totals in (self._lines[currency, group, buy_in], self.by_currency[currency]):
            totals.add((row["site"], row["tournament_id"]), *amounts)

    def _currency_of(self, row: dict[str, Any]) -> str | None:
        """Where only a prize tells the currency, those who won nothing belong with those who did.

        Apart, the one line would be always in the money and the other never.
        """
        currency: str | None = row["currency"]
        if currency or any(row[name] for name in _AMOUNTS):
            return currency
        currencies = self._prize_currencies.get((row["site"], row["buy_in"]), set())
        return min(currencies) if len(currencies) == 1 else None


def _seconds(moment: datetime | None) -> int | None:
    return int(moment.timestamp()) if moment else None
