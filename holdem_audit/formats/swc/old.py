"""Read the hands of Seals With Clubs, which have no summary."""

import re
from typing import Final, final

from holdem_audit.formats.inference.asides import as_note
from holdem_audit.formats.inference.attendance import leave_out_the_silent
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unmatched import return_unmatched_ante
from holdem_audit.formats.swc import OLD
from holdem_audit.model.events import Claim, Collect, Event, PotTotal
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.endings import CUT_SHORT
from holdem_audit.parsing.format import TextFormat
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.statements import Details
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_TABLE_NUMBER: Final = re.compile(r"\W*Table \d+$")
_GAME_AND_SITE: Final = r"Game: .*+\s+Site: (?i:Seals ?With ?Clubs|SwC)"
_UNNUMBERED: Final = "unnumbered"


@final
class _Button(Event):
    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player = line.player


def _header(line: Line) -> Details:
    fields = {"hand_id": line.text("hand_id"), "played_at": read_time(line.integers("time"))}
    return Details(line.number, fields)


def _game_line(line: Line) -> Details:
    """In brackets a cash table has its least and most buy-in, and a tournament its price."""
    game, structure = read_title(line.text("title").replace("Omaha-5", "Omaha5"))
    fields = {
        "game": game,
        "structure": structure,
        "tournament_id": _UNNUMBERED if line.has("tournament") else None,
        "small_blind": line.money("low"),
        "big_blind": line.money("high"),
        "ante": line.money("ante") or None,
    }
    return Details(line.number, fields)


def _finish(draft: Draft) -> None:
    fields = draft.fields
    if fields.get("tournament_id"):
        # A tournament has no number, and its tables are named after it.
        words = re.findall(r"[A-Za-z0-9]+", _TABLE_NUMBER.sub("", fields.get("table") or ""))
        fields["tournament_id"] = "-".join(words) or _UNNUMBERED
    _place_button(draft)
    read_limit_stakes(draft)
    leave_out_the_silent(draft)
    return_unmatched_ante(draft)
    _add_up_rakes(draft)


def _place_button(draft: Draft) -> None:
    numbers = {seat.player: seat.number for seat in draft.seats}
    for event in draft.events:
        if isinstance(event, _Button):
            draft.fields["button"] = numbers.get(event.player)
    draft.events = [event for event in draft.events if not isinstance(event, _Button)]


def _add_up_rakes(draft: Draft) -> None:
    """Each pot is paid and raked in turn, and the main pot comes last."""
    events = draft.events
    closing = [event for event in events if isinstance(event, (Collect, PotTotal))]
    if not closing:
        return
    last = closing[-1]
    unpaid = all(event.pot for event in closing if isinstance(event, Collect))
    if (unpaid or isinstance(last, Collect)) and draft.is_readable():
        draft.problems.append(Problem(events[-1].line, "incomplete-hand", CUT_SHORT))
    rakes = [event for event in closing if isinstance(event, PotTotal)]
    if len(rakes) > 1:
        total = rakes[-1]
        total.claims += (Claim("pot-rake", total.rake),)
        total.rake, total.inferred = sum([each.rake or 0 for each in rakes]), True
        for index, event in enumerate(events):
            if isinstance(event, PotTotal) and event is not total:
                events[index] = as_note(event, Claim("pot-rake", event.rake))


FORMATS = (
    TextFormat(
        OLD,
        # Other rooms run the same server. The third line tells them apart, if the log gets so far.
        opening=rf"Hand #\d+-\d+ - (?=.*+\s+{_GAME_AND_SITE}|(?:.*+\n){{0,2}}.*+\Z)",
        landmark=_GAME_AND_SITE,
        in_landmark="\nSite: ",
        seat=r"Seat \d+: (.+) \([\d.,]+\)(?: - [a-z ]+)?[ \t]*$",
        after_seats="\n** Hole Cards",
        builders={"header": _header, "game_line": _game_line, "button_line": _Button},
        finish=_finish,
    ),
)
