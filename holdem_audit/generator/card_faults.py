"""Faults in the cards and the showdown. None changes who wins."""

from dataclasses import replace

from holdem_audit.generator.faulty import FaultyDealer
from holdem_audit.generator.lineup import Player
from holdem_audit.generator.pots import Ranking
from holdem_audit.model.cards import Card, Cards
from holdem_audit.model.events import Board, Dealt, Muck, Show
from holdem_audit.model.games import FLOP, GAMES


class _CardSharp(FaultyDealer):
    def seen(self) -> list[Card]:
        sightings = (each for each in self.events if isinstance(each, Dealt | Board | Show | Muck))
        return [card for each in sightings for card in each.cards]

    def unseen(self) -> list[Card]:
        seen = self.seen()
        return [card for card in GAMES[self.lineup.game].deck if card not in seen]

    def holdings(self, *, shown: bool) -> list[tuple[int, Dealt]]:
        """The dealt hands that reach a showdown, or those that do not."""
        names = {player.name for player in self.live} if len(self.live) > 1 else set()
        return [pair for pair in self.find(Dealt) if (pair[1].player in names) == shown]

    def with_one_swapped(self, cards: Cards, choices: list[Card]) -> Cards:
        place = self.dice.between(0, len(cards) - 1)
        return (*cards[:place], self.dice.pick(choices), *cards[place + 1 :])


class DuplicateCard(_CardSharp):
    """A player who does not show is dealt a card that is on the board or in another hand."""

    rule = "duplicate-card"

    def tamper(self) -> None:
        if holdings := self.holdings(shown=False):
            place, dealt = self.dice.pick(holdings)
            if others := [card for card in self.seen() if card not in dealt.cards]:
                self.rewrite(
                    place, replace(dealt, cards=self.with_one_swapped(dealt.cards, others))
                )


class CardCount(_CardSharp):
    """A player who does not show, or a flop that ends the hand, has a card too many or too few."""

    rule = "card-count"

    def tamper(self) -> None:
        choices: list[tuple[int, Dealt | Board]] = [*self.holdings(shown=False)]
        if self.street == FLOP:
            choices += self.find(Board)
        if choices and (unseen := self.unseen()):
            place, event = self.dice.pick(choices)
            cards = self.dice.pick((event.cards[:-1], (*event.cards, self.dice.pick(unseen))))
            self.rewrite(place, replace(event, cards=cards))


class CardsChanged(_CardSharp):
    """A player shows a card that they were not dealt, or the restated board has changed."""

    rule = "cards-changed"

    def tamper(self) -> None:
        holdings, unseen = self.holdings(shown=True), self.unseen()
        restated = self.find(Board)[1:]
        if holdings and unseen:
            place, dealt = self.dice.pick(holdings)
            cards = self.with_one_swapped(dealt.cards, unseen)
            if self._tie(cards, dealt.cards):
                self.rewrite(place, replace(dealt, cards=cards))
        elif restated and unseen:
            place, deal = self.dice.pick(restated)
            self.rewrite(place, replace(deal, earlier=self.with_one_swapped(deal.earlier, unseen)))

    def _tie(self, *holdings: Cards) -> bool:
        players = [Player("", 0, 0, cards) for cards in holdings]
        ranking = Ranking(GAMES[self.lineup.game], players, self.boards[0])
        return all(half == players for half in ranking.winners(players))


class ShowdownOrder(FaultyDealer):
    """The wrong player is first to show."""

    rule = "showdown-order"
    # Rooms differ over who is first after an all-in.
    allows_all_ins = False

    def arrange(self) -> None:
        self.fold_rate, self.raise_rate = 0.3, 0.15

    def showing_order(self) -> list[Player]:
        order, self.broken = super().showing_order(), True
        first = self.dice.between(1, len(order) - 1)
        return order[first:] + order[:first]


DEALERS = (DuplicateCard, CardCount, CardsChanged, ShowdownOrder)
