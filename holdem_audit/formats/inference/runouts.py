"""Streets that have no line of their own, because no betting came between them."""

from typing import Final

from mypy_extensions import i64

from holdem_audit.model.cards import HIDDEN, Cards
from holdem_audit.model.events import Board
from holdem_audit.model.games import BOARD_SIZE, FLOP, RIVER

UNSEEN_BOARD: Final[Cards] = (HIDDEN,) * BOARD_SIZE[RIVER]


def cards_of(board: Cards, street: i64) -> Cards:
    return board[BOARD_SIZE[street - 1] : BOARD_SIZE[street]]


def streets_after(dealt: i64, board: Cards, line: i64, run: i64 = 0) -> list[Board]:
    """A deal for each street of the board that comes after the one already dealt."""
    return [
        Board(line, street, cards_of(board, street), board[: BOARD_SIZE[street - 1]], run, "", True)
        for street in range(max(dealt + 1, FLOP), RIVER + 1)
        if len(board) >= BOARD_SIZE[street]
    ]
