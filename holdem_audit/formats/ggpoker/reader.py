"""Read GGPoker's hands."""

import re
from functools import lru_cache
from typing import Any

from holdem_audit.formats.ggpoker import LISTING
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.model.events import Action, SummaryBoard
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.format import TextFormat
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.stars_style import AFTER_SEATS, SEAT, table_line
from holdem_audit.parsing.statements import Details
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_RUSH_AND_CASH = "RC"
_FLIPOUT = re.compile(r".*\bFlip(?: ?out| ?& ?Go)\b", re.I)
# A tournament's name comes first and may name any game, so only the end of a title counts.
_GAME = re.compile(
    r"(?:(?:[56] Card )?Omaha|Hold'?em|Short ?Deck|PLO)(?:[- ]?[56])?(?: Hi/Lo)?"
    r"(?: (?:No |Pot |Fixed )?Limit| \(NL postflop\))?$"
)


@lru_cache(maxsize=1024)
def _game(title: str) -> dict[str, Any]:
    if match := _GAME.search(title):
        title = match[0]
    game, structure = read_title(title.replace("PLO", "PL Omaha").replace("postflop", ""))
    return {"game": game, "structure": structure, "pot_limit_preflop": "postflop" in title}


def _header(line: Line) -> Details:
    """The time is the player's own, in a zone that the log does not name."""
    hand_id, tournament = line.text("hand_id"), line.optional_text("tournament")
    blinds = line.amounts("blind_list")
    fields = {
        "hand_id": hand_id,
        "played_at": read_time(line.integers("time")),
        "tournament_id": tournament,
        "currency": None if tournament else line.currency("blind_list"),
        "small_blind": blinds[0] if len(blinds) > 1 else None,
        "big_blind": blinds[-1],
        "ante": line.optional_money("ante"),
        "fast_fold": hand_id.startswith(_RUSH_AND_CASH),
    }
    return Details(line.number, fields | _game(line.text("title")))


def _finish(draft: Draft) -> None:
    read_limit_stakes(draft)
    _complete_later_boards(draft)
    if draft.fields.get("tournament_id") and _is_flipout(draft):
        draft.fields["game"] = "flipout"


def _is_flipout(draft: Draft) -> bool:
    """In the first stage of these tournaments the room puts everyone all-in, and nobody acts."""
    if any(isinstance(event, Action) for event in draft.events):
        return False
    return draft.fields["big_blind"] == 0 or bool(_FLIPOUT.match(draft.record.text))


def _complete_later_boards(draft: Draft) -> None:
    """The summary lists only the cards in which a later board differs from the first."""
    first: tuple[str, ...] = ()
    for event in draft.events:
        if isinstance(event, SummaryBoard):
            if not event.run:
                first = event.cards
            elif shared := first[: max(0, len(first) - len(event.cards))]:
                event.cards, event.inferred = shared + event.cards, True


FORMATS = (
    TextFormat(
        LISTING,
        opening=r"Poker Hand #",
        landmark=r"Table '.*is the button",
        in_landmark="is the button",
        seat=SEAT,
        after_seats=AFTER_SEATS,
        builders={"header": _header, "table_line": table_line},
        finish=_finish,
    ),
)
