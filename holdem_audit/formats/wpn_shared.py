"""What the two layouts of the Winning Poker Network have in common."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from holdem_audit.formats.inference.attendance import chips_put_in
from holdem_audit.formats.text.plans import Builder
from holdem_audit.formats.text.shapes import Notation
from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import Action, Post, PostKind, PotTotal
from holdem_audit.model.games import Structure
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_cards

_CARD = r"(?:(?:10|[2-9TJQKA])[cdhs]|-)"
_PLAIN_TITLES = {"Six Plus": "6+", "4Card": "", "Reshuffle": "", "All-in or Fold": "No"}


class _Entry(NamedTuple):
    """A post to join the game. Only its size says which blinds it makes up."""

    line: int
    player: str
    amount: Money
    all_in: bool = False


class _Cap(NamedTuple):
    """A wager that takes a player to the table's cap, which the log gives nowhere else."""

    line: int
    player: str
    amount: Money
    all_in: bool = False


def _read_cards(text: str) -> Cards:
    return read_cards(text.replace("10", "T").replace("-", HIDDEN))


def _pot_total(total: Money, rake: Money | None = None, fee: Money = 0) -> PotTotal:
    """The log's pot is what is left to be won."""
    return PotTotal(0, total + (rake or 0) + fee, rake, fee)


NOTATION = Notation(cards=rf"(?<=\[){_CARD}(?: {_CARD})*(?=\])", read_cards=_read_cards)
BUILDERS: dict[str, Builder] = {
    "post_to_enter": partial(_Entry, 0, ""),
    "reach_cap": partial(_Cap, 0, ""),
    "pot_total": _pot_total,
}


@lru_cache(maxsize=256)
def game_named(title: str) -> tuple[str, Structure | None]:
    return read_title(re.sub("|".join(_PLAIN_TITLES), lambda word: _PLAIN_TITLES[word[0]], title))


def restate_wagers(draft: Draft) -> None:
    """Name the posts that a player makes to join, and work out the cap."""
    big_blind = draft.fields.get("big_blind") or 0
    for index, event in enumerate(draft.events):
        kind = type(event)
        if kind is _Entry:
            blind = _blind_of(event.amount, big_blind)
            draft.events[index] = Post(event.line, event.player, blind, event.amount, event.all_in)
        elif kind is _Cap:
            draft.events[index] = Action(event.line, event.player, "wager", event.amount)
            draft.fields.setdefault("cap", chips_put_in(draft, event.player, index + 1))
        elif kind is Post and event.kind == "dead-blind" and event.amount > big_blind:
            draft.events[index] = replace(event, kind="both-blinds")
        elif kind is PotTotal and event.rake is None:
            draft.events[index] = replace(event, rake=0)


def _blind_of(amount: Money, big_blind: Money) -> PostKind:
    if amount == big_blind:
        return "big-blind"
    return "small-blind" if amount < big_blind else "both-blinds"
