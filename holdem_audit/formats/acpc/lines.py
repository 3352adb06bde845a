"""Parse a line of an ACPC match log. Lark sees each shape of line once."""

import re
from functools import lru_cache
from typing import Any, Final, final

from holdem_audit.formats.containers.card_runs import read_card_run
from holdem_audit.model.cards import Cards
from holdem_audit.parsing.grammars import parse_shape
from holdem_audit.parsing.placeholders import CARDS, NAME, NUMBER
from holdem_audit.parsing.shapes import MAX_SHAPES

_VALUE: Final = re.compile(r"((?<=[:|/])(?:[2-9TJQKA][cdhs])+|-?[0-9]+(?:\.[0-9]+)?)")


@final
class Shape:
    """What a line holds, in order. An action is `fold`, `call` or `raise`, and may have a size.

    `holes` and `boards` say which places for cards are filled. A SCORE line has only results.
    """

    def __init__(
        self, rounds: list[list[tuple[str, bool]]], holes: list[bool], boards: list[bool]
    ) -> None:
        self.rounds, self.holes, self.boards = rounds, holes, boards
        self.size_count = sum([is_sized for actions in rounds for _, is_sized in actions])


@final
class State:
    """A line's values. `sizes` are those of the shape's actions that have one."""

    def __init__(
        self, shape: Shape, numbers: list[str], runs: list[str], players: list[str]
    ) -> None:
        self.rounds, self.players = shape.rounds, players
        first_result = 1 + shape.size_count if shape.rounds else 0
        self.hand_id = numbers[0] if shape.rounds else ""
        self.sizes, self.results = numbers[1:first_result], numbers[first_result:]
        runs.reverse()
        self.holes: list[Cards] = [
            read_card_run(runs.pop()) if each else () for each in shape.holes
        ]
        self.boards: list[Cards] = [
            read_card_run(runs.pop()) if each else () for each in shape.boards
        ]


def parse_line(line: str) -> State | None:
    """A STATE line or a SCORE line, or None if it is neither."""
    fields = line.strip().split(":", 5)
    players, head = fields.pop().split("|"), ":".join(fields)
    if not head.isascii():
        return None
    pieces: list[str] = _VALUE.split(head)
    numbers: list[str] = []
    runs: list[str] = []
    for index in range(1, len(pieces), 2):
        value = pieces[index]
        is_cards = value[-1] in "cdhs"
        (runs if is_cards else numbers).append(value)
        pieces[index] = CARDS if is_cards else NUMBER
    shape = _shape("".join(pieces), len(players))
    return None if shape is None else State(shape, numbers, runs, players)


@lru_cache(maxsize=MAX_SHAPES)
def _shape(head: str, player_count: int) -> Shape | None:
    tree: Any = parse_shape("acpc.lark", f"{head}:{'|'.join(NAME * player_count)}")
    if tree is None:
        return None
    if tree.data == "score":
        return Shape([], [], [])
    betting, holes, boards = [part.children for part in tree.children[1:4]]
    return Shape(
        [[(str(act.data), len(act.children) > 1) for act in each.children] for each in betting],
        [bool(hole.children) for hole in holes],
        [bool(board.children) for board in boards],
    )
