"""All that the logs say of one tournament, in an order that does not depend on theirs."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from holdem_audit.model.json_bytes import json_bytes
from holdem_audit.model.tournament import Bulletin, Standing


class Source(Struct, array_like=True, gc=False):
    """A summary or a hand, with its bulletin. A hand that `is_repeat` only tells who logged it."""

    site: str | None
    tournament_id: str | None
    file: str
    line: int
    hand_id: str | None
    bulletin: Bulletin
    is_repeat: bool = False


class Mention(NamedTuple):
    source: Source
    standing: Standing


class Tournament:
    """`summaries` have the best informed first, and `hands` the earliest."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.summaries: list[Source] = []
        self.hands: list[Source] = []
        self.heroes: set[str] = set()
        for source in sources:
            self.site, self.id, bulletin = source.site, source.tournament_id, source.bulletin
            named = (each.player for each in bulletin.standings if each.is_hero)
            self.heroes.update(filter(None, (bulletin.hero, *named)))
            if not source.is_repeat:
                (self.summaries if bulletin.is_summary else self.hands).append(source)
        self.summaries.sort(key=_knowledge, reverse=True)
        self.hands.sort(key=moment_of)
        # What the hands say of each player.
        self.in_hands: dict[str | None, list[Mention]] = defaultdict(list)
        for source in self.hands:
            for standing in source.bulletin.standings:
                self.in_hands[standing.player].append(Mention(source, standing))

    def listed_in(self, summary: Source) -> dict[str | None, list[Standing]]:
        """Each player's entries. A summary that only says "you" means the one hero, if known."""
        hero = next(iter(self.heroes)) if len(self.heroes) == 1 else None
        entries = defaultdict(list)
        for standing in summary.bulletin.standings:
            entries[standing.player or hero].append(standing)
        return dict(entries)

    def is_out(self, standing: Standing) -> bool:
        return standing.player in self.heroes if standing.is_out is None else standing.is_out

    def finishes_of(self, player: str | None) -> list[Mention]:
        """One for each entry that the hands show to end. A room may repeat it in every hand."""
        ends = (each for each in self.in_hands.get(player, ()) if each.standing.is_out)
        return list({each.standing.place or each.source.hand_id: each for each in ends}.values())


def moment_of(hand: Source) -> tuple[datetime, str]:
    return (hand.bulletin.started_at or datetime.max).replace(tzinfo=None), hand.hand_id or ""


def _knowledge(summary: Source) -> tuple[object, ...]:
    """A summary is written again as players go out, and as late ones come in."""
    bulletin = summary.bulletin
    decided = sum(each.is_out is True and each.prizes is not None for each in bulletin.standings)
    told = [(each.place, each.player, each.prizes) for each in bulletin.standings]
    return (
        bulletin.is_final,
        decided,
        len(told),
        not bulletin.problems,
        sum(len(each.prizes or ()) + len(each.bounties or ()) for each in bulletin.standings),
        json_bytes((told, bulletin.buy_in, bulletin.prize_pool, bulletin.started_at)),
    )
