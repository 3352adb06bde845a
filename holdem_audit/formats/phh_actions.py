"""PHH's action notation: `d dh p1 AsKd`, `p3 cbr 250`, `p1 sm -`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from holdem_audit.formats.fields import amount
from holdem_audit.formats.positions import Positions
from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import Action, Board, Dealt, Muck, Show
from holdem_audit.model.games import RIVER
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.draft import Draft

_CARD = re.compile("[2-9TJQKA?][cdhs?]")
_MOST_PROBLEMS = 10


def read_actions(
    draft: Draft, positions: Positions, actions: list[Any], lines: Iterator[int]
) -> None:
    reader = _Reader(draft, positions)
    for number, (action, line) in enumerate(zip(actions, lines, strict=False), 1):
        label = reader.label = f"action {number}"
        try:
            if type(action) is not str:
                raise ValueError("an action must be text in quotes")
            if not reader.read(line, action.partition("#")[0].split()):
                message = f"{action[:60]!r} is not an action of this game"
                draft.problems.append(Problem(line, "unknown-line", f"{message} ({label})"))
        except ValueError as error:
            draft.problems.append(Problem(line, "syntax", f"{error} ({label})"))
        if len(draft.problems) >= _MOST_PROBLEMS:
            return


class _Reader:
    """Cards may be dealt one at a time, and then add to the deal before."""

    def __init__(self, draft: Draft, positions: Positions) -> None:
        self.events = draft.events
        self.positions = positions
        self.label = ""
        self.indexes = {f"p{index + 1}": index for index in range(len(positions.names))}
        # Where each player's deal is among the events.
        self.deals: dict[str, int] = {}

    def read(self, line: int, words: list[str]) -> bool:
        positions, events = self.positions, self.events
        match words:
            case []:
                pass
            case ["d", "dh", player, cards]:
                self._deal_hole_cards(line, self._name(player), _cards(cards))
            case [player, "f"]:
                events.append(Action(line, self._name(player), "fold", label=self.label))
                positions.fold(self.indexes[player])
            case [player, "cc"]:
                events.append(Action(line, self._name(player), "match", label=self.label))
                positions.call(self.indexes[player])
            case [player, "cbr", size]:
                total = amount("the amount", size)
                events.append(Action(line, self._name(player), "raise", to=total, label=self.label))
                positions.wager(self.indexes[player], total)
            case ["d", "db", cards]:
                self._deal_board(line, _cards(cards))
            case [player, "sm"]:
                events.append(Muck(line, self._name(player), label=self.label))
            case [player, "sm", "-"]:
                name = self._name(player)
                dealt = self._dealt(name) if name in self.deals else ()
                events.append(Show(line, name, dealt, label=self.label))
            case [player, "sm", cards]:
                events.append(Show(line, self._name(player), _cards(cards), label=self.label))
            case _:
                return False
        return True

    def _name(self, player: str) -> str:
        if player not in self.indexes:
            raise ValueError(f"{player[:20]} is not one of the {len(self.indexes)} players")
        return self.positions.names[self.indexes[player]]

    def _dealt(self, name: str) -> Cards:
        deal = self.events[self.deals[name]]
        return deal.cards if type(deal) is Dealt else ()

    def _deal_hole_cards(self, line: int, name: str, cards: Cards) -> None:
        if name in self.deals:
            self.events[self.deals[name]] = Dealt(line, name, self._dealt(name) + cards, self.label)
        else:
            self.deals[name] = len(self.events)
            self.events.append(Dealt(line, name, cards, label=self.label))

    def _deal_board(self, line: int, cards: Cards) -> None:
        last = self.events[-1] if self.events else None
        if type(last) is Board and last.street == 1 and len(last.cards + cards) <= 3:
            self.events[-1] = replace(last, cards=last.cards + cards)
            return
        self.positions.next_street()
        self.events.append(Board(line, min(self.positions.street, RIVER), cards, label=self.label))


def _cards(text: str) -> Cards:
    """A card with only its rank or its suit known counts as unknown."""
    cards = _CARD.findall(text)
    if 2 * len(cards) != len(text):
        raise ValueError(f"{text[:40]} is not a run of cards, such as AsTd or ????")
    return tuple(HIDDEN if "?" in card else card for card in cards) if "?" in text else tuple(cards)
