"""What the two layouts of the Winning Poker Network have in common."""

import re
from functools import lru_cache
from typing import final

from holdem_audit.formats.inference.chips import chips_put_in
from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import Action, Claim, Event, Post, PostKind, PotTotal
from holdem_audit.model.games import Structure
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.shapes import Builder
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_cards

_CARD = r"(?:(?:10|[2-9TJQKA])[cdhs]|-)"
_PLAIN_TITLES = {"Six Plus": "6+", "4Card": "", "Reshuffle": "", "All-in or Fold": "No"}


@final
class _Entry(Event):
    """A post to join the game. Only its size says which blinds it makes up."""

    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player, self.amount = line.player, line.money("amount")
        self.all_in = line.has("all_in")


@final
class _Cap(Event):
    """A wager that takes a player to the table's cap, which the log gives nowhere else."""

    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player, self.amount = line.player, line.money("amount")
        if line.has("all_in"):
            self.claims = (Claim("all-in"),)


def _read_cards(text: str) -> Cards:
    return read_cards(text.replace("10", "T").replace("-", HIDDEN))


def _pot_total(line: Line) -> PotTotal:
    """The log's pot is what is left to be won."""
    rake, fee = line.optional_money("rake"), line.money("fee")
    return PotTotal(line.number, line.money("total") + (rake or 0) + fee, rake, fee)


NOTATION = Notation(cards=rf"(?<=\[){_CARD}(?: {_CARD})*(?=\])", read_cards=_read_cards)
BUILDERS: dict[str, Builder] = {
    "post_to_enter": _Entry,
    "reach_cap": _Cap,
    "pot_total": _pot_total,
}


@lru_cache(maxsize=256)
def game_named(title: str) -> tuple[str, Structure | None]:
    return read_title(re.sub("|".join(_PLAIN_TITLES), lambda word: _PLAIN_TITLES[word[0]], title))


def restate_wagers(draft: Draft) -> None:
    """Name the posts that a player makes to join, and work out the cap."""
    big_blind: Money = draft.fields.get("big_blind") or 0
    events = draft.events
    for index, event in enumerate(events):
        if isinstance(event, _Entry):
            blind = _blind_of(event.amount, big_blind)
            events[index] = Post(
                event.line, event.player, blind, event.amount, event.all_in, inferred=True
            )
        elif isinstance(event, _Cap):
            events[index] = Action(
                event.line, event.player, "wager", event.amount, claims=event.claims
            )
            draft.fields.setdefault("cap", chips_put_in(draft, event.player, index + 1))
        elif isinstance(event, Post) and event.kind == "dead-blind" and event.amount > big_blind:
            event.kind, event.inferred = "both-blinds", True
        elif isinstance(event, PotTotal) and event.rake is None:
            event.rake, event.inferred = 0, True


def _blind_of(amount: Money, big_blind: Money) -> PostKind:
    if amount == big_blind:
        return "big-blind"
    return "small-blind" if amount < big_blind else "both-blinds"
