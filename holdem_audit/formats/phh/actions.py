"""PHH's action notation: `d dh p1 AsKd`, `p3 cbr 250`, `p1 sm -`."""

from typing import Any, Final, final

from mypy_extensions import i64

from holdem_audit.formats.containers.card_runs import read_card_run
from holdem_audit.formats.containers.fields import as_amount
from holdem_audit.formats.inference.positions import Positions
from holdem_audit.formats.phh.places import lines_of_actions
from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import Action, Board, Claim, Dealt, Event, Muck, Show
from holdem_audit.model.games import FLOP, MAX_PLAYERS, RIVER
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.draft import Draft

_MOST_PROBLEMS: Final = 10
_INDEXES: Final = {f"p{index + 1}": index for index in range(MAX_PLAYERS)}


def read_actions(draft: Draft, positions: Positions, actions: list[Any]) -> None:
    reader, lines = _Reader(draft.events, positions), lines_of_actions(draft.record, actions)
    for index, action in enumerate(actions):
        line, label = lines[index], f"action {index + 1}"
        reader.line, reader.label = line, label
        try:
            if not isinstance(action, str):
                raise ValueError("an action must be text in quotes")
            words = action.partition("#")[0].split()
            if words and not reader.read(words):
                message = f"{action[:60]!r} is not an action of this game"
                draft.problems.append(Problem(line, "unknown-line", f"{message} ({label})"))
        except ValueError as error:
            draft.problems.append(Problem(line, "syntax", f"{error} ({label})"))
        if len(draft.problems) >= _MOST_PROBLEMS:
            return


@final
class _Reader:
    """Cards may be dealt one at a time, and then add to the deal before."""

    def __init__(self, events: list[Event], positions: Positions) -> None:
        self.events, self.positions = events, positions
        self.line: i64 = 0
        self.label = ""
        self.deals: dict[str, Dealt] = {}

    def read(self, words: list[str]) -> bool:
        """Whether the words are an action."""
        count, positions = len(words), self.positions
        verb = words[1] if count > 1 else ""
        if verb == "f" and count == 2:
            index = self._index(words[0])
            self._add(Action(self.line, positions.players[index].name, "fold"))
            positions.fold(index)
        elif verb == "cc" and count == 2:
            index = self._index(words[0])
            self._add(Action(self.line, positions.players[index].name, "match"))
            positions.call(index)
        elif verb == "cbr" and count == 3:
            total = as_amount("the amount", words[2])
            index = self._index(words[0])
            self._add(Action(self.line, positions.players[index].name, "raise", to=total))
            positions.wager(index, total)
        elif verb == "dh" and count == 4 and words[0] == "d":
            self._deal_hole_cards(self._name(words[2]), words[3])
        elif verb == "db" and count == 3 and words[0] == "d":
            self._deal_board(words[2])
        elif verb == "sm" and count == 2:
            self._add(Muck(self.line, self._name(words[0])))
        elif verb == "sm" and count == 3:
            self._show(self._name(words[0]), words[2])
        else:
            return False
        return True

    def _add(self, event: Event) -> None:
        event.label = self.label
        self.events.append(event)

    def _index(self, player: str) -> i64:
        count = len(self.positions.players)
        index = _INDEXES.get(player, count)
        if index >= count:
            raise ValueError(f"{player[:20]} is not one of the {count} players")
        return index

    def _name(self, player: str) -> str:
        return self.positions.players[self._index(player)].name

    def _deal_hole_cards(self, name: str, run: str) -> None:
        cards, dealt = read_card_run(run), self.deals.get(name)
        if dealt is None:
            dealt = self.deals[name] = Dealt(self.line, name, cards)
            self._add(dealt)
        else:
            dealt.line, dealt.label, dealt.cards = self.line, self.label, dealt.cards + cards
        _keep_half_known(dealt, run, cards)

    def _deal_board(self, run: str) -> None:
        cards, last = read_card_run(run), self.events[-1] if self.events else None
        if isinstance(last, Board) and last.street == FLOP and len(last.cards + cards) <= 3:
            last.cards += cards
        else:
            self.positions.next_street()
            self._add(Board(self.line, min(self.positions.street, RIVER), cards))
        _keep_half_known(self.events[-1], run, cards)

    def _show(self, name: str, run: str) -> None:
        if run == "-":
            self._add(Show(self.line, name, self.deals[name].cards if name in self.deals else ()))
        else:
            cards = read_card_run(run)
            self._add(Show(self.line, name, cards))
            _keep_half_known(self.events[-1], run, cards)


def _keep_half_known(event: Event, run: str, cards: Cards) -> None:
    """The replay takes `A?` for an unknown card."""
    if "?" in run and run.count("?") != 2 * cards.count(HIDDEN):
        event.claims += (Claim("words", text=run),)
