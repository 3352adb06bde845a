"""Parse a line of an ACPC match log. Lark sees each shape of line once."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from holdem_audit.model.cards import Cards
from holdem_audit.parsing.grammars import parse_shape
from holdem_audit.parsing.placeholders import CARDS, NAME, NUMBER, PLACEHOLDER
from holdem_audit.parsing.shapes import MAX_SHAPES

_CARDS = re.compile(r"(?<=[:|/])(?:[2-9TJQKA][cdhs])+")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")


class State(NamedTuple):
    """A line's values. An action is `fold`, `call` or `raise`, with the size that it states."""

    hand_id: str
    rounds: list[list[tuple[str, str | None]]]
    holes: list[Cards]
    boards: list[Cards]
    results: list[str]
    players: list[str]


class _Plan(NamedTuple):
    """Which actions have a size, and which places for cards are filled."""

    is_state: bool
    rounds: list[list[tuple[str, bool]]]
    holes: list[bool]
    boards: list[bool]


def parse_line(line: str) -> State | None:
    """A STATE line, or a SCORE line, which has only results and players; None if it is neither."""
    *fields, names = line.strip().split(":", 5)
    players, head = names.split("|"), ":".join(fields)
    if PLACEHOLDER.search(head):
        return None
    runs = iter(_CARDS.findall(head))
    head = _CARDS.sub(CARDS, head)
    numbers = iter(_NUMBER.findall(head))
    plan = _plan(f"{_NUMBER.sub(NUMBER, head)}:{'|'.join(NAME * len(players))}")
    if plan is None:
        return None
    hand_id = next(numbers) if plan.is_state else ""
    rounds = [[(kind, next(numbers) if sized else None) for kind, sized in r] for r in plan.rounds]
    holes = [_cards(next(runs)) if filled else () for filled in plan.holes]
    boards = [_cards(next(runs)) if filled else () for filled in plan.boards]
    return State(hand_id, rounds, holes, boards, list(numbers), players)


@lru_cache(maxsize=MAX_SHAPES)
def _plan(shape: str) -> _Plan | None:
    tree: Any = parse_shape("acpc.lark", shape)
    if tree is None:
        return None
    if tree.data == "score":
        return _Plan(False, [], [], [])
    betting, holes, boards = (part.children for part in tree.children[1:4])
    return _Plan(
        True,
        [[(str(act.data), len(act.children) > 1) for act in each.children] for each in betting],
        [bool(hole.children) for hole in holes],
        [bool(board.children) for board in boards],
    )


def _cards(run: str) -> Cards:
    return tuple([run[index : index + 2] for index in range(0, len(run), 2)])
