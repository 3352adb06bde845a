"""Match logs of the Annual Computer Poker Competition: a line for each hand."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, zip_longest

from holdem_audit.formats.acpc_games import Game, read_definition
from holdem_audit.formats.acpc_lines import State, parse_line
from holdem_audit.formats.acpc_match import Match
from holdem_audit.formats.base import MAX_LINE_CHARS, Record
from holdem_audit.formats.fields import amount, distinct_names, shares
from holdem_audit.formats.pieces import numbered_lines
from holdem_audit.formats.positions import Positions, name_blinds
from holdem_audit.model.events import Action, Board, Dealt, NetResult, Seat
from holdem_audit.model.games import RIVER
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.parsing.draft import Draft

_SIGNS = re.compile(r"^[ \t]*(?:STATE:\d+:[^:\n]*:[^:\n]*\||GAMEDEF\s*$)", re.MULTILINE)
_HAND_ID = re.compile(r"STATE:(\d{1,20}):")


class Acpc:
    name = family = "acpc"
    hand_sign = re.compile(r"STATE:\d+:[a-z\d/]*:(?:[2-9TJQKA][cdhs])*\|[^:\n]*:-?[\d.]+\|")

    def recognises(self, head: str) -> bool:
        return bool(_SIGNS.search(head))

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        head = next(chunks, "")
        return Match(self.name, file, head).records(numbered_lines(chain([head], chunks)))

    def read(self, record: Record) -> list[Hand]:
        draft = Draft(record, {"site": self.family, "states_payments": False})
        definition, draft.problems = Match.unpack(record)
        if found := _HAND_ID.match(record.text):
            draft.fields["hand_id"] = found[1]
        if all(problem.harmless for problem in draft.problems):
            try:
                _read_state(draft, _parse_state(record.text), read_definition(definition))
            except ValueError as error:
                draft.problems.insert(0, Problem(record.line, "syntax", str(error)))
        return [draft.to_hand()]


def _parse_state(line: str) -> State:
    if len(line) > MAX_LINE_CHARS:
        raise ValueError(f"the line is longer than the limit of {MAX_LINE_CHARS:,} characters")
    state = parse_line(line)
    if state is None or not state.hand_id:
        raise ValueError("the line is not of the form STATE:number:betting:cards:results:players")
    return state


def _read_state(draft: Draft, state: State, game: Game) -> None:
    draft.fields.update(game.fields)
    if draft.is_unsupported():
        return
    line, count = draft.record.line, len(game.order)
    parts = {"hands": len(state.holes), "results": len(state.results), "names": len(state.players)}
    for name, found in parts.items():
        if found != count:
            raise ValueError(f"the line has {found} {name}, but the game has {count} players")
    logged_names = distinct_names(state.players)
    names = [logged_names[place] for place in game.order]
    draft.seats += (Seat(line, name, i + 1, game.stacks[i]) for i, name in enumerate(names))
    draft.fields["button"] = count
    positions = Positions(names, game.stacks)
    positions.post_blinds(draft, line, name_blinds(draft, game.blinds))
    draft.events += (Dealt(line, logged_names[place], state.holes[place]) for place in game.order)
    _read_betting(draft, state, game, positions)
    nets = shares("a result", [Decimal(state.results[place]) for place in game.order])
    draft.events += (NetResult(line, name, net) for name, net in zip(names, nets, strict=True))


def _read_betting(draft: Draft, state: State, game: Game, positions: Positions) -> None:
    """The log names no actor, so each action is that of the next player who can act."""
    line, events, number = draft.record.line, draft.events, 0
    for street, (actions, cards) in enumerate(zip_longest(state.rounds, [(), *state.boards])):
        if street:
            positions.next_street()
            events.append(Board(line, min(street, RIVER), cards or ()))
        for kind, size in actions or ():
            number += 1
            index = positions.next_player()
            label, name = f"action {number}", positions.names[index]
            if kind == "fold":
                events.append(Action(line, name, "fold", label=label))
                positions.fold(index)
            elif kind == "call":
                events.append(Action(line, name, "match", label=label))
                positions.call(index)
            else:
                total = _raise_total(game, positions, index, size)
                events.append(Action(line, name, "raise", to=total, label=label))
                positions.wager(index, total)


def _raise_total(game: Game, positions: Positions, index: int, size: str | None) -> int:
    all_in = positions.wagers[index] + positions.stacks[index]
    if (size is None) != bool(game.raise_sizes):
        raise ValueError("a raise must state its size in no-limit, and none in a limit game")
    if size is None:
        return min(all_in, positions.bet + game.raise_sizes[min(positions.street, RIVER)])
    earlier_rounds = game.stacks[index] - all_in
    return amount("a raise", size) - earlier_rounds


FORMATS = (Acpc(),)
