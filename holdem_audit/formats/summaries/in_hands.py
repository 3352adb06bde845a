"""Gather what a hand says of its tournament. Its reader has kept that as claims."""

from contextlib import suppress

from msgspec.structs import replace

from holdem_audit.formats.summaries.values import read_count, read_price, read_prize, read_prizes
from holdem_audit.model.events import Bounty, Claim, Marker, Remark
from holdem_audit.model.hand import Hand
from holdem_audit.model.tournament import Bulletin, Price, Standing, Sum

# The hero's name in a room that gives players none.
ANONYMOUS_HERO = "Hero"
_OF_A_PLAYER = ("finish", "prize", "ticket", "rebuy", "rebuy-price", "own-bounty")


def bulletin_of(hand: Hand, hero: str | None) -> Bulletin | None:
    if not hand.tournament_id or hand.tournament_id == "unnumbered":
        return None
    notes = _Notes(hand, hero)
    for event in hand.events:
        if isinstance(event, Bounty):
            notes.add_bounty(event)
        if event.claims and isinstance(event, (Marker, Remark, Bounty)):
            for claim in event.claims:
                # An impossible figure leaves what it stands for unknown.
                with suppress(ValueError):
                    notes.add(claim, event.line, "" if isinstance(event, Marker) else event.player)
    return notes.finished()


class _Notes:
    def __init__(self, hand: Hand, hero: str | None) -> None:
        self._hand, self._hero = hand, hero
        name = ANONYMOUS_HERO if hand.anonymous and hero else hero
        self._bulletin = Bulletin(hero=name, started_at=hand.played_at)
        self._standings: dict[str, Standing] = {}
        self._own_bounties: dict[str, int] = {}
        self._hero_cost: Price | None = None

    def add(self, claim: Claim, line: int, player: str) -> None:
        kind, text = claim.kind, claim.text
        if kind == "buy-in":
            self._bulletin.buy_in, self._bulletin.buy_in_line = read_price(text), line
        elif kind == "tournament-name":
            self._bulletin.name = text
        elif kind == "hero-cost":
            self._hero_cost = read_price(text)
        elif kind in ("hero-finish", "hero-prize"):
            # While the hero plays on, the room writes 0 or "N/A".
            is_out = self._hero in self._standings or kind == "hero-finish"
            if self._hero and is_out and read_count(text):
                self.add(Claim(kind.removeprefix("hero-"), text=text), line, self._hero)
        elif player and kind in _OF_A_PLAYER:
            self._add_result(claim, self._standing(line, player), player)

    def add_bounty(self, bounty: Bounty) -> None:
        winners = (bounty.player, *bounty.shared_with)
        self._bulletin.has_bounties = True
        for player in winners:
            standing = self._standing(bounty.line, player)
            standing.bounties = (*(standing.bounties or ()), Sum(bounty.amount // len(winners)))

    def finished(self) -> Bulletin:
        bulletin, hand = self._bulletin, self._hand
        if self._hero_cost is not None:
            self._charge_hero(self._hero_cost)
        bulletin.has_bounties |= bool(hand.seats and hand.seats[0].bounty)
        bulletin.has_bounties |= bool(bulletin.buy_in and bulletin.buy_in.bounty)
        for player, standing in self._standings.items():
            if standing.place == 1 and player in self._own_bounties:
                standing.bounties = (*(standing.bounties or ()), Sum(self._own_bounties[player]))
            # A winner always gets something.
            if standing.is_out and standing.prizes is None and standing.place != 1:
                standing.prizes = ()
            if not hand.anonymous or player == self._hero:
                standing.player = bulletin.hero if player == self._hero else player
                bulletin.standings += (standing,)
        return bulletin

    def _charge_hero(self, cost: Price) -> None:
        """What the hero paid beyond the buy-in went on rebuys and add-ons."""
        bulletin = self._bulletin
        price = bulletin.buy_in or Price(None)
        extra = (cost.total or 0) - (price.total or 0)
        if price.total and extra > 0 and price.unit == cost.unit:
            bulletin.has_rebuys = True
            if self._hero is not None and self._hero in self._standings:
                self._standings[self._hero].rebuys = (Price(extra, 0, 0, cost.unit),)
        else:
            bulletin.buy_in = replace(cost, fee=price.fee if cost.total else 0)

    def _standing(self, line: int, player: str) -> Standing:
        return self._standings.setdefault(player, Standing(line, player, is_out=False))

    def _add_result(self, claim: Claim, standing: Standing, player: str) -> None:
        kind, text = claim.kind, claim.text
        if kind == "finish":
            standing.is_out = True
            standing.place = 1 if text.startswith("wins") else read_count(text)
        elif kind in ("prize", "ticket"):
            before, standing.prizes = standing.prizes or (), (Sum(None),)
            standing.prizes = before + (
                read_prizes(text) if kind == "prize" else (read_prize(text),)
            )
        elif kind == "rebuy":
            standing.rebuys = (*(standing.rebuys or ()), Price(None))
            self._bulletin.has_rebuys = True
        elif kind == "rebuy-price" and standing.rebuys:
            standing.rebuys = (*standing.rebuys[:-1], replace(read_price(text), fee=0))
        elif kind == "own-bounty":
            self._own_bounties[player] = claim.amount or 0
