"""What the readers of app_style.lark have in common."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Final

from holdem_audit.formats.base import Listing
from holdem_audit.formats.inference.chips import set_winnings_aside
from holdem_audit.model.events import Claim, Collect, PotTotal, SeatSummary
from holdem_audit.model.money import CENT, Money, scaled
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.format import TextFormat
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.stars_style import AFTER_SEATS, SEAT
from holdem_audit.parsing.statements import Details
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_BUY_IN: Final = re.compile(
    r"^(?:Freeroll|[^\w\s]?[\d.,]+(?:\+[^\w\s]?[\d.,]+)+|[^\w\s][\d.,]+)(?: [A-Z]{3}\b)?"
)
_CARDS_LAST: Final = re.compile(r"Omaha ([56]) Cards?")


@lru_cache(maxsize=256)
def _game(title: str) -> dict[str, Any]:
    game, structure = read_title(_CARDS_LAST.sub(r"\1 Card Omaha", _BUY_IN.sub("", title)))
    return {"game": game, "structure": structure}


def _header(line: Line) -> Details:
    tournament = line.optional_text("tournament_id")
    fields = {
        "hand_id": line.text("hand_id"),
        "played_at": read_time(line.integers("time"), line.text("zone")),
        "tournament_id": tournament,
        "currency": None if tournament else line.text("code") or line.currency("high"),
        "small_blind": line.money("low") or None,
        "big_blind": line.money("high") or None,
        "ante": line.money("ante") or None,
    }
    return Details(line.number, fields | _game(line.text("title")))


def _table_line(line: Line) -> Details:
    fields: dict[str, Any] = {
        "table": line.text("table")[1:-1],
        "max_seats": line.optional_integer("max_seats"),
        "button": line.optional_integer("button"),
    }
    if line.has("play_money"):
        fields["currency"] = None
    return Details(line.number, fields)


def take_rake_from_payments(draft: Draft) -> None:
    """Some clients write what a winner collects before the rake, which then comes out of it."""
    payments = [event for event in draft.events if isinstance(event, Collect)]
    totals = [event for event in draft.events if isinstance(event, PotTotal)]
    total: Money = sum([payment.amount for payment in payments])
    if not totals or totals[-1].total != total:
        return
    rake: Money = totals[-1].rake or 0
    if not 0 < rake < total:
        return
    for event in draft.events:
        if isinstance(event, SeatSummary) and sum(event.won) == _paid_to(event.player, payments):
            set_winnings_aside(event)
    left = rake
    for payment in payments:
        part = (
            left if payment is payments[-1] else scaled(rake, payment.amount, total) // CENT * CENT
        )
        payment.claims += (Claim("before-rake", payment.amount),)
        payment.amount, payment.inferred = payment.amount - part, True
        left -= part


def _paid_to(player: str, payments: list[Collect]) -> int:
    return sum([payment.amount for payment in payments if payment.player == player])


def app_format(listing: Listing, finish: Callable[[Draft], None]) -> TextFormat:
    return TextFormat(
        listing,
        opening=rf"(?:{'|'.join(listing.signs)}) Hand #",
        landmark=r"Table '.*is the button",
        in_landmark="is the button",
        seat=SEAT,
        after_seats=AFTER_SEATS,
        builders={"header": _header, "table_line": _table_line},
        finish=finish,
    )
