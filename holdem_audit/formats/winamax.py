"""Winamax: cash games, its fast-fold pools and tournaments."""

import re
from dataclasses import replace

from holdem_audit.formats.inference.attendance import leave_out_the_silent
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import doubt_last_winnings
from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.events import Post, PotTotal
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_TOURNAMENT_TABLE = re.compile(r"\((\d+)\)#\d+$")


def _header(
    hand_id: str,
    title: str,
    stakes_list: tuple[Price, ...],
    time: tuple[int, ...],
    zone: str,
    tournament: bool = False,
    pool: bool = False,
) -> Details:
    if len(stakes_list) > 3:
        raise ValueError("the stakes are more than an ante and two blinds")
    *ante, (small_blind, _), (big_blind, currency) = stakes_list
    # The five-card game has only ever been played for high, whatever its first name said.
    title = title.replace("5 Card Omaha Hi/Lo", "Omaha5").replace("Omaha8", "Omaha Hi/Lo")
    game, structure = read_title(title)
    fields = {
        "hand_id": hand_id,
        "played_at": read_time(time, zone),
        "game": game,
        "structure": structure,
        "currency": None if tournament else currency,
        "small_blind": small_blind,
        "big_blind": big_blind,
        "ante": ante[0][0] if ante else None,
        "fast_fold": pool,
    }
    return Details(0, fields)


def _table_line(table: str, max_seats: int, button: int | None = None) -> Details:
    """Only the table's name gives a tournament's number."""
    name = table[1:-1]
    found = _TOURNAMENT_TABLE.search(name)
    fields = {"table": name, "max_seats": max_seats, "button": button}
    return Details(0, fields | {"tournament_id": found[1] if found else None})


def _pot_total(total: Money, rake: Money = 0, rounded: bool = False) -> PotTotal:
    """The room's total is what it pays out, after rake. One such as 15.52k is rounded."""
    return PotTotal(0, None if rounded else total + rake, rake)


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    if not draft.fields.get("fast_fold"):
        leave_out_the_silent(draft)
    _join_missed_blinds(draft)
    doubt_last_winnings(draft)
    last = draft.events[-1] if draft.events else None
    if type(last) is PotTotal and draft.record.text[-1].isdigit():
        # The winner's seat would follow, so the rake may have lost some digits.
        draft.events.pop()
        draft.problems.append(Problem(last.line, "incomplete-hand", "the hand is cut short here"))


def _join_missed_blinds(draft: Draft) -> None:
    """Both missed blinds may be written as one small blind, with a big blind of nothing."""
    events = draft.events
    for index, event in enumerate(events):
        if type(event) is Post and event.kind == "big-blind" and not event.amount and index:
            dead = events[index - 1]
            if type(dead) is Post and (dead.player, dead.kind) == (event.player, "dead-blind"):
                events[index - 1 : index + 1] = [replace(dead, kind="both-blinds")]


FORMATS = (
    TextFormat(
        name="winamax",
        family="winamax",
        site="winamax",
        grammar="winamax.lark",
        opening=r"Winamax Poker - (?!Tournament summary)",
        landmark=r"Table: '.*is the button",
        in_landmark="is the button",
        seat=r"Seat \d+: (.+) \(\D?[\d.,]+ ?\D?(?:, [^()]* bounty)?\)",
        builders={"header": _header, "table_line": _table_line, "pot_total": _pot_total},
        finish=_finish,
    ),
)
