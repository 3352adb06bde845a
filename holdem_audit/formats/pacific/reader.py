"""Read 888poker's hands."""

import re
from functools import lru_cache
from typing import final

from mypy_extensions import i64

from holdem_audit.formats.inference.attendance import leave_out_the_silent
from holdem_audit.formats.inference.omaha import count_omaha_cards
from holdem_audit.formats.inference.stakes import is_posted, read_limit_stakes
from holdem_audit.formats.inference.unfinished import require_every_winner
from holdem_audit.formats.pacific import LISTING
from holdem_audit.formats.pacific.notation import NOTATION, with_english_cards
from holdem_audit.model.events import (
    Action,
    Board,
    Claim,
    Collect,
    Event,
    Marker,
    Muck,
    Post,
    PostKind,
    Remark,
    Show,
    Showdown,
)
from holdem_audit.model.games import TURN, Structure
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import CENT, Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.format import Parse, TextFormat
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.shapes import Statement
from holdem_audit.parsing.statements import Details, run_of
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_STAKES = r".{1,20}/.{1,20} Blinds (?:No|Pot|Fix) Limit "
_NAMELESS_SEAT = re.compile(r"Seat (\d+):  \( ")
_MISSING_NAME = re.compile(
    r"(?:^|(?<=runout )|(?<=^Dealt to ))(?= (?:[a-z ]*\[|folds|checks|did not show))"
    r"|(?<=\d: )(?= \( )",
    re.MULTILINE,
)


def _mend(parse: Parse, text: str, first_line: int) -> list[Statement]:
    """The client sometimes leaves a name blank. That player is called after their seat."""
    if ":  (" in text and len(seats := _NAMELESS_SEAT.findall(text)) == 1:
        text = _MISSING_NAME.sub(f"(seat {seats[0]})", text)
    statements = parse(text, first_line)
    if any(isinstance(each, Problem) for each in statements):
        # The space between thousands may have been through the wrong encoding.
        mended = with_english_cards(text.replace("\xc2\xa0", "\xa0"))
        statements = statements if mended == text else parse(mended, first_line)
    if "\n#Game No" in text:
        statements[2:] = [_unless_next_hand(each) for each in statements[2:]]
    return statements


def _unless_next_hand(statement: Statement) -> Statement:
    """A hand that is cut off above its banner must not lend its number to the one before."""
    if isinstance(statement, Details) and "hand_id" in statement.fields:
        return Problem(statement.line, "unknown-line", "this line begins another hand")
    return statement


@final
class _Runout(Event):
    """The heading above one board of a hand that is run twice."""

    def __init__(self, line: i64, run: i64) -> None:
        super().__init__(line)
        self.run = run


@lru_cache(maxsize=256)
def _game(title: str) -> tuple[str, Structure | None]:
    return read_title(title.replace("Fix ", "Fixed ").replace("HL", " Hi/Lo"))


def _stakes(line: Line) -> Details:
    """The stakes are the blinds, in fixed limit too. The time is in no stated zone."""
    game, structure = _game(line.text("title"))
    small_blind, big_blind, time = line.money("low"), line.money("high"), line.integers("time")
    fields = {
        "played_at": read_time([time[2], time[1], time[0]] + time[3:]) if time else None,
        "game": game,
        "structure": structure,
        "currency": line.currency("high"),
        # BLAST's closing all-in hands have no blinds, and a meaningless figure for the small one.
        "small_blind": small_blind if big_blind else None,
        "big_blind": big_blind or None,
    }
    return Details(line.number, fields)


def _post_missed_blinds(line: Line) -> Post:
    dead, live = line.money("dead"), line.money("live")
    kind: PostKind = "both-blinds" if live else "dead-blind"
    return Post(line.number, line.player, kind, dead + live, claims=(Claim("dead-part", dead),))


def _collect(line: Line) -> Collect:
    """Until the hand is finished, `pot` holds the runout."""
    run = run_of(line) if line.has("first") or line.has("second") else None
    return Collect(line.number, line.player, line.money("amount"), run)


def _finish(draft: Draft) -> None:
    text = draft.record.text
    if ":  (" in text and len(_NAMELESS_SEAT.findall(text)) > 1:
        message = "the log leaves several names blank, so nothing says who does what"
        draft.events, draft.problems = [], [Problem(draft.record.line, "incomplete-hand", message)]
        return
    if draft.fields.get("tournament_id"):
        draft.fields["currency"] = None
    _read_halved_stakes(draft)
    _read_early_folds(draft)
    leave_out_the_silent(draft)
    _read_runouts(draft)
    _read_mucks(draft)
    _place_best_hands(draft)
    count_omaha_cards(draft)
    require_every_winner(draft)


def _read_halved_stakes(draft: Draft) -> None:
    """A header's figures are halves of one another, rounded down, which the stakes need not be.

    $0.12/$0.25 heads blinds of $0.10 and $0.25, or limit bets of $0.12 and $0.25.
    """
    fields = draft.fields
    low: Money = fields.get("small_blind") or 0
    high: Money = fields.get("big_blind") or 0
    is_limit = fields.get("structure") == "fixed-limit"
    if is_limit and high - 2 * low == CENT and is_posted(draft, "big-blind", low):
        read_limit_stakes(draft)
    elif is_limit and (2 * high + CENT) % (5 * CENT) == 0 and _is_big_bet(draft, 2 * high + CENT):
        fields["big_bet"] = 2 * high + CENT
    elif high - 2 * low == CENT and high > 5 * CENT:
        fields["small_blind"] = None


def _is_big_bet(draft: Draft, amount: Money) -> bool:
    """Whether the first bet on the turn or river is of this size."""
    is_late = False
    for event in draft.events:
        if isinstance(event, Board):
            is_late = event.street >= TURN
        elif is_late and isinstance(event, Action) and event.kind == "bet":
            return event.amount == amount
    return False


def _read_early_folds(draft: Draft) -> None:
    """A fold before the deal declines a blind. If nobody takes the big blind, there is no hand."""
    events = draft.events
    deal = _index_of_deal(events)
    if deal is None and _is_called_off(events):
        events.append(Marker(events[-1].line, "cancelled", inferred=True))
        return
    for index, event in enumerate(events[:deal]):
        if isinstance(event, Action) and event.kind == "fold":
            events[index] = Remark(event.line, event.player, "away", inferred=True)


def _index_of_deal(events: list[Event]) -> int | None:
    """An onlooker's log does not mark the deal, which there follows the big blind."""
    big_blind = None
    for index, event in enumerate(events):
        if isinstance(event, Marker) and event.kind == "deal":
            return index
        if big_blind is None and isinstance(event, Post) and event.kind == "big-blind":
            big_blind = index
    return big_blind


def _is_called_off(events: list[Event]) -> bool:
    """Whether the players only declined to post, and what was posted went back."""
    posted = [(each.player, each.amount) for each in events if isinstance(each, Post)]
    paid = [(each.player, each.amount) for each in events if isinstance(each, Collect)]
    played = any(
        isinstance(each, Board) or (isinstance(each, Action) and each.kind != "fold")
        for each in events
    )
    return bool(paid) and paid == posted and not played


def _read_runouts(draft: Draft) -> None:
    """Give each board and each payment its run. Each run repeats the cards that they share."""
    events: list[Event] = []
    shared: list[Board] = []
    run: i64 | None = None
    for event in draft.events:
        if isinstance(event, _Runout):
            run = event.run
            continue
        if isinstance(event, Board):
            if run is None:
                shared.append(event)
            elif any(each.street == event.street and each.cards == event.cards for each in shared):
                continue
            else:
                event.run = run
        elif isinstance(event, Collect) and event.pot is not None:
            events.append(Showdown(event.line, event.pot, inferred=True))
            event.pot = None
        events.append(event)
    draft.events = events


def _read_mucks(draft: Draft) -> None:
    """A hand that loses the main pot "mucks", face up, though it may still win a side pot."""
    paid = {event.player for event in draft.events if isinstance(event, Collect)}
    for index, event in enumerate(draft.events):
        if isinstance(event, Muck) and event.cards and event.player in paid:
            draft.events[index] = Show(event.line, event.player, event.cards, inferred=True)


def _place_best_hands(draft: Draft) -> None:
    """In hi-lo, the five cards that make a hand have a line of their own below the show."""
    shown: Event | None = None
    for event in draft.events:
        if isinstance(event, (Show, Muck)):
            shown = event
        elif shown is not None and isinstance(event, Marker):
            shown.claims += tuple([claim for claim in event.claims if claim.kind == "hand"])
            event.claims = tuple([claim for claim in event.claims if claim.kind != "hand"])


FORMATS = (
    TextFormat(
        LISTING,
        opening=rf"(?:#Game No ?: ?\d+\s+|(?<!\d\n))\*{{4,5}} "
        rf"(?:(?:888|Cassava).*Hand History|.+ Hand History.*\s+{_STAKES})",
        landmark=_STAKES,
        landmark_offset=2,
        in_landmark=" Blinds ",
        seat=r"Seat \d+: (.+) \( ",
        after_seats="\n** Dealing",
        builders={
            "stakes": _stakes,
            "post_missed_blinds": _post_missed_blinds,
            "first_runout": lambda line: _Runout(line.number, 0),
            "second_runout": lambda line: _Runout(line.number, 1),
            "collect_on_runout": _collect,
        },
        notation=NOTATION,
        mend=_mend,
        finish=_finish,
        ends_with_summary=False,
    ),
)
