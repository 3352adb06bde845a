"""Each player's result in a tournament, from its summaries and its hands together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple, TypeVar

from holdem_audit.model.tournament import Bulletin, Price, Standing, Sum
from holdem_audit.rules.across.tournament import Tournament

T = TypeVar("T")
_UNPRICED = Price(None)


class TournamentResult(NamedTuple):
    """A row of the `tournaments` table. Amounts are in `currency`, and None is unknown."""

    site: str | None
    tournament_id: str | None
    name: str | None
    started_at: datetime | None
    currency: str | None
    entrants: int | None
    prize_pool: int | None
    player: str | None
    is_hero: bool
    place: int | None
    cost: int | None
    fee: int | None
    prize: int | None
    bounty_won: int | None
    buy_in: int | None

    @property
    def net(self) -> int | None:
        return _total([self.prize, self.bounty_won, None if self.cost is None else -self.cost])


class _Entries(NamedTuple):
    """A player's entries as one summary, or the hands, tell them. They may have been more."""

    buy_in: Price
    standings: list[Standing]
    number: int
    bounties: tuple[Sum, ...] | None = None
    rebuys: tuple[Price, ...] | None = None


def results_of(tournament: Tournament) -> Iterator[TournamentResult]:
    """In order of place. A player who is still in has no result, unless a summary is their own."""
    if not tournament.id:
        return
    results = _Results(tournament)
    found = filter(None, map(results.of, results.players))
    yield from sorted(found, key=lambda each: (each.place is None, each.place, each.player or ""))


class _Results:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        bulletins = [each.bulletin for each in tournament.summaries + tournament.hands]
        prices = [each.buy_in for each in bulletins if each.buy_in]
        self._buy_in = next((each for each in prices if each.total is not None), _UNPRICED)
        self._name = _first(each.name for each in bulletins)
        self._started_at = _first(each.started_at for each in bulletins)
        self._entrants = max((each.entrants or 0 for each in bulletins), default=0) or None
        self._pool = _pool_in(bulletins)
        self._has_bounties = any(each.has_bounties for each in bulletins)
        self._has_rebuys = any(each.has_rebuys for each in bulletins)
        # For each player and each part, what the summaries say, the best informed first.
        self._listed: dict[str | None, dict[str, list[tuple[Bulletin, list[Standing]]]]] = {}
        for summary in tournament.summaries:
            for player, standings in tournament.listed_in(summary).items():
                parts = self._listed.setdefault(player, defaultdict(list))
                parts[summary.bulletin.part].append((summary.bulletin, standings))
        self.players = self._listed.keys() | tournament.in_hands.keys()

    def of(self, player: str | None) -> TournamentResult | None:
        tournament = self._tournament
        is_hero = player is None or player in tournament.heroes
        entries = self._entries_of(player)
        standings = [each for own in entries for each in own.standings]
        is_out = all(map(tournament.is_out, standings))
        if not standings or not (is_out or is_hero):
            return None
        prizes = _joined(each.prizes for each in standings) if is_out else None
        paid = [own.buy_in.times(own.number) for own in entries] + self._rebuys(player, entries)
        bounties = _joined(own.bounties for own in entries)
        won = [*(prizes or ()), *(bounties or ()), *filter(None, [self._pool])]
        units = [each.unit for each in paid if each.total]
        units += [each.unit for each in won if each.amount]
        currency = units[0] if units else _first(each.unit for each in paid)
        if bounties is None:
            bounties = self._bounties_in_hands(player, currency)
        places = [each.place for each in standings if each.place and is_out]
        return TournamentResult(
            tournament.site,
            tournament.id,
            self._name,
            self._started_at,
            currency,
            self._entrants,
            self._pool.amount_in(currency) if self._pool else None,
            player,
            is_hero,
            min(places, default=None),
            _total(Sum(each.total, each.unit).amount_in(currency) for each in paid),
            _total(Sum(each.fee, each.unit).amount_in(currency) for each in paid),
            _worth(prizes, currency),
            _worth(bounties, currency),
            self._stake(entries, currency),
        )

    def _entries_of(self, player: str | None) -> list[_Entries]:
        """The hands tell the result if the summaries do not, or were written before it."""
        parts = self._listed.get(player, {})
        # A list of all the players says less of one than that player's own summaries do.
        wanted = sorted(parts.keys() - {""}) or list(parts)
        entries = [self._in_summaries(parts[part]) for part in wanted]
        finishes = [each.standing for each in self._tournament.finishes_of(player)]
        number = sum(each.number for each in entries)
        is_told = all(
            self._tournament.is_out(each) and each.prizes is not None
            for own in entries
            for each in own.standings
        )
        is_final = any(told[0][0].is_final for told in parts.values())
        if not finishes or (entries and is_told and (is_final or len(finishes) <= number)):
            return entries
        stated = _Entries(self._buy_in, finishes, max(number, len(finishes)))
        return [stated._replace(rebuys=entries[0].rebuys) if entries else stated]

    def _in_summaries(self, told: list[tuple[Bulletin, list[Standing]]]) -> _Entries:
        """Only the hero's own copy, which may be an early one, gives their bounties and rebuys."""
        bulletin, standings = told[0]
        every = [each for _, own in told for each in own]
        is_priced = bulletin.buy_in is not None and bulletin.buy_in.total is not None
        return _Entries(
            (bulletin.buy_in if is_priced else None) or self._buy_in,
            standings,
            max(len(standings), *(each.entry for each in standings)),
            _first(each.bounties for each in every),
            _first(each.rebuys for each in every),
        )

    def _rebuys(self, player: str | None, entries: list[_Entries]) -> list[Price]:
        """The hands show only those that were made at the hero's table."""
        stated = _joined(own.rebuys for own in entries)
        if stated is not None or not self._has_rebuys:
            return list(stated or ())
        tournament = self._tournament
        if player not in tournament.heroes or not tournament.finishes_of(player):
            return [_UNPRICED]
        # A room may repeat the finish, with all that the player paid, in every hand.
        mentions = [each for each in tournament.in_hands[player] if not each.standing.is_out]
        mentions += tournament.finishes_of(player)
        return [price for each in mentions for price in each.standing.rebuys or ()]

    def _bounties_in_hands(self, player: str | None, unit: str | None) -> tuple[Sum, ...] | None:
        tournament = self._tournament
        if not self._has_bounties:
            return ()
        if player not in tournament.heroes or not tournament.finishes_of(player):
            return None
        mentions = tournament.in_hands[player]
        return tuple(Sum(won.amount, unit) for m in mentions for won in m.standing.bounties or ())

    def _stake(self, entries: list[_Entries], currency: str | None) -> int | None:
        """Parts that are played at once add up to one buy-in, and re-entries do not."""
        prices = [Sum(own.buy_in.total, own.buy_in.unit).amount_in(currency) for own in entries]
        return prices[0] if len(set(prices)) == 1 else _total(prices)


def _pool_in(bulletins: list[Bulletin]) -> Sum | None:
    """It grows with late entries."""
    stated = [each for each in bulletins if each.prize_pool]
    latest = max(stated, key=lambda each: (each.is_final, each.entrants or 0), default=None)
    return latest.prize_pool if latest else None


def _first(values: Iterable[T | None]) -> T | None:
    return next((each for each in values if each is not None), None)


def _joined(lists: Iterable[tuple[T, ...] | None]) -> tuple[T, ...] | None:
    """Unknown if any of them is."""
    every = list(lists)
    return None if None in every else tuple(item for each in every for item in each or ())


def _worth(sums: tuple[Sum, ...] | None, currency: str | None) -> int | None:
    return None if sums is None else _total(each.amount_in(currency) for each in sums)


def _total(amounts: Iterable[int | None]) -> int | None:
    every = list(amounts)
    return None if None in every else sum(filter(None, every))
