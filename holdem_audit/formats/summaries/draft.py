"""A summary while its reader is still putting it together."""

from collections import Counter, defaultdict

from holdem_audit.formats.base import Record
from holdem_audit.formats.summaries.listings import ReadSummary
from holdem_audit.model.result import Severity
from holdem_audit.model.tournament import Bulletin, Price, Standing, Sum

_MOST_PROBLEMS = 5


class SummaryDraft:
    """What is said of the `hero` is spread over many lines, and joins the list at the end."""

    def __init__(self, record: Record, site: str) -> None:
        self.record, self.site = record, site
        self.tournament_id: str | None = None
        self.bulletin = Bulletin(is_summary=True)
        self.standings: list[Standing] = []
        self.hero = Standing(0, None, is_hero=True)
        # The line that is being read.
        self.line = record.line
        self.is_in_progress = False
        self.awards_seats = False
        # What the room added to the pool, and what a ticket to the target tournament is worth.
        self.added = 0
        self.ticket = Sum(None, is_ticket=True)
        # By "rebuy" and "add-on": the price of one, and how many the hero took.
        self.prices: dict[str, Price] = {}
        self.taken: Counter[str] = Counter()

    def complain(self, message: str, rule: str = "syntax") -> None:
        if len(self.bulletin.problems) < _MOST_PROBLEMS:
            self.bulletin.problems += ((self.line, rule, message, Severity.WARNING),)

    def hero_finishes(self, place: int | None) -> None:
        """Of several entries, the best."""
        places = [each for each in (place, self.hero.place) if each]
        self.hero.line, self.hero.place = self.line, min(places, default=None)

    def charge_hero(self, unpriced: Price) -> None:
        """For a room that says how many rebuys and add-ons the hero took, if any."""
        taken = self.taken.items()
        self.hero.rebuys = tuple(self.prices.get(k, unpriced).times(n) for k, n in taken if n)

    def to_summary(self) -> ReadSummary:
        bulletin, standings = self.bulletin, self.standings
        if not (bulletin.problems or (self.tournament_id and (standings or self.hero.line))):
            self.line, lack = self.record.line, "no result" if self.tournament_id else "no number"
            self.complain(f"this tournament summary gives {lack}", "unrecognised-file")
        bulletin.is_final = (
            not (self.is_in_progress or bulletin.problems)
            and 0 < (bulletin.entrants or 0) <= len(standings)
            and all(each.is_out for each in standings)
        )
        pool = bulletin.prize_pool
        is_all_cash = not (self.awards_seats or bulletin.part or (pool and pool.is_ticket))
        if bulletin.is_final and is_all_cash and pool and pool.amount:
            bulletin.shared_out = (pool.amount, pool.amount + self.added)
        for each in standings if self.awards_seats else ():
            if each.place == 1 and each.prizes == ():
                each.prizes = (self.ticket,)
        self._seat_hero()
        bulletin.standings = tuple(standings)
        bulletin.has_bounties |= bool(bulletin.buy_in and bulletin.buy_in.bounty)
        return ReadSummary(self.site, self.tournament_id, bulletin)

    def _seat_hero(self) -> None:
        hero, by_name = self.hero, defaultdict(list)
        for each in self.standings:
            by_name[each.player].append(each)
        in_place = [each for each in self.standings if each.is_out and each.place == hero.place]
        if hero.player not in by_name and hero.place and len(in_place) == 1:
            hero.player = in_place[0].player
        for each in by_name.get(hero.player, ()):
            each.is_hero = True
        if hero.player in by_name:
            best = by_name[hero.player][0]
            best.bounties, best.rebuys = hero.bounties, hero.rebuys
        elif hero.line and not (hero.place and in_place):
            self.standings.append(hero)
