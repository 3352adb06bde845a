"""The Winning Poker Network (ACR, Black Chip Poker and others), in its layout since 2019."""

from dataclasses import replace
from functools import partial
from typing import Any

from holdem_audit.formats.inference.attendance import settle_attendance
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import doubt_last_winnings, require_whole_summary
from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.plans import Builder
from holdem_audit.formats.text.statements import STATEMENTS, Details
from holdem_audit.formats.wpn_shared import BUILDERS, NOTATION, game_named, restate_wagers
from holdem_audit.model.events import Collect, Remark, SeatSummary, Showdown, SummaryBoard
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import read_time

_FAST_FOLD = "Blitz"
_MAX_RUNS = 3


def _header(
    hand_id: str,
    title: str,
    low: Price,
    high: Price,
    time: tuple[int, ...],
    tournament: str | None = None,
    ante: Money | None = None,
    zone: str | None = None,
) -> Details:
    game, structure = game_named(title)
    fields = {
        "hand_id": hand_id,
        "played_at": read_time(time, zone),
        "game": game,
        "structure": structure,
        "tournament_id": tournament,
        "currency": None if tournament else high[1],
        "small_blind": low[0],
        "big_blind": high[0],
        "ante": ante,
    }
    return Details(0, fields)


def _table_line(
    table: str, max_seats: int, button: int | None = None, play_money: bool = False
) -> Details:
    if table.startswith("Table '"):
        table = table.removeprefix("Table '").removesuffix("'")
    fields: dict[str, Any] = {"table": table, "max_seats": max_seats, "button": button}
    fields["fast_fold"] = _FAST_FOLD in table
    return Details(0, fields | {"currency": None} if play_money else fields)


def _waiting_seat(seat: int) -> Remark:
    return Remark(0, "", "away", f"waits in seat {seat}")


def _on_numbered_run(statement: str, run: int = 1, **values: Any) -> Any:
    if not 1 <= run <= _MAX_RUNS:
        raise ValueError(f"there is no board {run}; a hand is run at most {_MAX_RUNS} times")
    return STATEMENTS[statement](second=run == 2, third=run == 3, **values)


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    restate_wagers(draft)
    settle_attendance(draft)
    if not any(type(event) is Collect for event in draft.events):
        _pay_from_summary(draft)
        require_whole_summary(draft)
    else:
        doubt_last_winnings(draft)


def _pay_from_summary(draft: Draft) -> None:
    """Without a showdown, and in some logs with two boards, only the summary has the winnings."""
    events = []
    for event in draft.events:
        events.append(event)
        if type(event) is SummaryBoard:
            events.append(Showdown(event.line, event.run))
        elif type(event) is SeatSummary and any(event.won):
            events[-1] = replace(event, won=())
            events.append(Collect(event.line, event.player, sum(event.won)))
    draft.events = events


_ON_A_BOARD = ("flop", "turn", "river", "showdown", "summary_board")
_BUILDERS: dict[str, Builder] = {
    **BUILDERS,
    **{name: partial(_on_numbered_run, name) for name in _ON_A_BOARD},
    "header": _header,
    "table_line": _table_line,
    "waiting_seat": _waiting_seat,
}
_WAITING = "will be allowed to play after the button"

FORMATS = (
    TextFormat(
        name="wpn",
        family="wpn",
        site="wpn",
        grammar="wpn.lark",
        opening=r"(?:Game )?Hand #\d+ - ",
        landmark=r".* Seat #\d+ is the button\s+Seat \d+: (?!.* in chips)",
        in_landmark="is the button",
        seat=rf"Seat \d+: (.+) (?:\(\$?[\d.,]+\)(?: is sitting out)?|{_WAITING})[ \t]*$",
        before_name=r"Seat \d+: |Uncalled bet \(\S+\) returned to |Dealt to ",
        builders=_BUILDERS,
        notation=NOTATION,
        finish=_finish,
    ),
)
