"""partypoker as it mails or exports hands, with a summary of balances in place of payments."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from holdem_audit.formats import partypoker_shared as shared
from holdem_audit.formats.inference.attendance import settle_attendance
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import require_whole_summary
from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import Board, CashOut, Collect, NetResult, PotTotal, SeatSummary
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import CURRENCY_OF_SIGN

_SIGN_OF_STACK = re.compile(r"\nSeat \d+: .*\([\d., ]*([$€£])[\d., ]*\)[ \t]*\n")
# A player's takings include their unmatched bet; the pots do not.
_OF_THE_LAYOUT = (("unreturned_bet", "in-winnings"),)


class _Closing(NamedTuple):
    """A player's line in the summary."""

    line: int
    player: str
    collected: Money = 0
    gained: Money = 0
    lost: Money = 0
    cards: Cards = ()
    folded: bool = False
    cashed_out: bool = False


def _game_line(
    low: Price,
    high: Price,
    title: str,
    month: str,
    day: int,
    clock: tuple[int, ...],
    zone: str,
    year: int,
    tournament_id: str | None = None,
) -> Details:
    fields = {
        "played_at": shared.played_at(month, day, clock, zone, year),
        "tournament_id": tournament_id,
        "small_blind": low[0],
        "big_blind": high[0],
        "house_rules": _OF_THE_LAYOUT,
    }
    return Details(0, fields | shared.game_fields(title))


def _pot_total(
    pot_list: tuple[Money, ...], rake: Money = 0, fee_list: tuple[Money, ...] = ()
) -> PotTotal:
    fees = sum(fee_list)
    return PotTotal(0, sum(pot_list) + rake + fees, rake, fees, pots=pot_list)


def _finish(draft: Draft) -> None:
    fields = draft.fields
    if not fields.get("tournament_id") and (sign := _SIGN_OF_STACK.search(draft.record.text)):
        fields.setdefault("currency", CURRENCY_OF_SIGN[sign[1]])
    if fields.get("game") == "short-deck":
        fields.update(small_blind=None, big_blind=None)
    read_limit_stakes(draft)
    shared.restate_remarks(draft)
    _restate_summary(draft)
    settle_attendance(draft)
    require_whole_summary(draft)


def _restate_summary(draft: Draft) -> None:
    """A cash-out counts among the takings, and two boards have their winnings listed twice."""
    events: list[Any] = []
    cash_outs: dict[str, Money] = {}
    run_twice = False
    for event in draft.events:
        kind = type(event)
        if kind is _Closing:
            line, player = event[:2]
            events.append(SeatSummary(line, player, folded=event.folded, cards=event.cards))
            if won := event.collected - (cash_outs.get(player, 0) if event.cashed_out else 0):
                events.append(Collect(line, player, won))
            events.append(NetResult(line, player, event.gained - event.lost))
            continue
        if kind is CashOut:
            cash_outs[event.player] = event.amount
        elif kind is Board:
            run_twice = run_twice or event.run > 0
        events.append(replace(event, won=()) if kind is SeatSummary and run_twice else event)
    draft.events = events


FORMATS = (
    TextFormat(
        name="partypoker-export",
        family="partypoker",
        site="partypoker",
        grammar="partypoker_export.lark",
        opening=rf"{shared.BANNER}(?={shared.EXPORT_TITLE})",
        landmark=rf"{shared.TABLE_LINE} -- Seat",
        landmark_offset=2,
        seat=shared.SEAT,
        before_name=shared.BEFORE_NAME,
        builders=shared.BUILDERS
        | {
            "game_line": _game_line,
            "pot_total": _pot_total,
            "closing_line": partial(_Closing, 0, ""),
        },
        notation=shared.NOTATION,
        finish=_finish,
    ),
)
