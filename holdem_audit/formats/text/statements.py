"""The statements that grammars share: each name is a rule's alias, with what builds its event.

A builder leaves `line` as 0 and `player` empty; the line parser fills them in.
"""

from functools import partial
from typing import Any, NamedTuple

from holdem_audit.formats.text.plans import Builder
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Bounty,
    CashOut,
    Collect,
    Dealt,
    HouseMoney,
    Marker,
    Muck,
    Post,
    PotTotal,
    Remark,
    Return,
    Seat,
    SeatSummary,
    Show,
    Showdown,
    SummaryBoard,
)
from holdem_audit.model.games import FLOP, PREFLOP, RIVER, TURN
from holdem_audit.model.money import Money


class Details(NamedTuple):
    """Fields of the Hand, from a header or table line."""

    line: int
    fields: dict[str, Any]


def details(**fields: Any) -> Details:
    return Details(0, fields)


def _seat(
    seat: int, stack: Money, bounty: Money | None = None, away: bool = False, out: bool = False
) -> Seat:
    return Seat(0, "", seat, stack, "out" if out else "away" if away else "in", bounty)


def _run(second: bool, third: bool) -> int:
    return 2 if third else 1 if second else 0


def _board(
    street: int, cards_list: tuple[Cards, ...], second: bool = False, third: bool = False
) -> Board:
    """The last group of cards is new; any before it restate the board."""
    return Board(0, street, cards_list[-1], sum(cards_list[:-1], ()), _run(second, third))


def _showdown(second: bool = False, third: bool = False) -> Showdown:
    return Showdown(0, _run(second, third))


def _collect(amount: Money, main_pot: bool = False, side_pot: int = 0) -> Collect:
    """`side_pot` is its number; a side pot without one is True, which counts as the first."""
    return Collect(0, "", amount, 0 if main_pot else int(side_pot) or None)


def _pot_total(
    total: Money | None = None,
    rake: Money | None = None,
    fee_list: tuple[Money, ...] = (),
    tax: Money = 0,
    pot_list: tuple[Money, ...] = (),
) -> PotTotal:
    return PotTotal(0, total, rake, sum(fee_list) + tax, tax, pot_list)


def _summary_board(cards: Cards = (), second: bool = False, third: bool = False) -> SummaryBoard:
    return SummaryBoard(0, cards, _run(second, third))


def _seat_summary(
    seat: int | None = None,
    cards: Cards = (),
    mucked: bool = False,
    won_list: tuple[Money | bool, ...] = (),
    folded: bool = False,
    folded_preflop: bool = False,
    folded_flop: bool = False,
    folded_turn: bool = False,
    folded_river: bool = False,
) -> SeatSummary:
    """In `won_list` a loss is an empty rule, and so True."""
    streets = (folded_preflop, folded_flop, folded_turn, folded_river)
    street = streets.index(True) if any(streets) else None
    won = tuple(0 if amount is True else amount for amount in won_list)
    return SeatSummary(0, "", seat, folded or street is not None, street, mucked, cards, won)


STATEMENTS: dict[str, Builder] = {
    "details": details,
    "seat_line": _seat,
    "post_ante": partial(Post, 0, "", "ante"),
    "post_small_blind": partial(Post, 0, "", "small-blind"),
    "post_big_blind": partial(Post, 0, "", "big-blind"),
    "post_both_blinds": partial(Post, 0, "", "both-blinds"),
    "post_dead_blind": partial(Post, 0, "", "dead-blind"),
    "post_button_blind": partial(Post, 0, "", "button-blind"),
    "post_straddle": partial(Post, 0, "", "straddle"),
    "house_money": partial(HouseMoney, 0),
    "deal": partial(Marker, 0, "deal"),
    "dealt": partial(Dealt, 0, ""),
    "fold": partial(Action, 0, "", "fold"),
    "check": partial(Action, 0, "", "check"),
    "call": partial(Action, 0, "", "call"),
    "bet": partial(Action, 0, "", "bet"),
    "raise": partial(Action, 0, "", "raise"),
    "wager": partial(Action, 0, "", "wager"),
    "preflop": partial(_board, PREFLOP),
    "flop": partial(_board, FLOP),
    "turn": partial(_board, TURN),
    "river": partial(_board, RIVER),
    "uncalled": partial(Return, 0, ""),
    "showdown": _showdown,
    "show": partial(Show, 0, ""),
    "muck": partial(Muck, 0, ""),
    "collect": _collect,
    "cash_out": partial(CashOut, 0, ""),
    "cash_out_for_pot": partial(CashOut, 0, "", forfeits_pot=True),
    "pay_house": lambda amount: CashOut(0, "", -amount),
    "win_bounty": partial(Bounty, 0, ""),
    "summary": partial(Marker, 0, "summary"),
    "pot_total": _pot_total,
    "summary_board": _summary_board,
    "seat_summary": _seat_summary,
    "chat": partial(Remark, 0, "", "chat"),
    "goes_away": partial(Remark, 0, "", "away"),
    "news": partial(Remark, 0, "", "news"),
    "cancelled": partial(Marker, 0, "cancelled"),
    "note": partial(Marker, 0, "note"),
}
