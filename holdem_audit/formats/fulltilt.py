"""Full Tilt Poker, until it became a skin of PokerStars in 2016."""

import re
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from holdem_audit.formats.fulltilt_header import header
from holdem_audit.formats.inference.attendance import chips_put_in
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import require_whole_summary
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.statements import Details
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Collect,
    Marker,
    Post,
    PotTotal,
    Remark,
    Return,
    SeatSummary,
    Showdown,
    SummaryBoard,
)
from holdem_audit.model.games import FLOP, RIVER, TURN
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft

# The summary's "Seat 1: Ann collected ($5)" must not pass for the seat of "Ann collected".
_SEAT = (
    r"Seat \d+: (?!.*  (?:wins|ties for) )(.+)(?<! collected)(?<!\] and won) \(\D?[\d.,]+\)"
    r"(?=(?:, is sitting out)?[ \t]*$)"
)
# The header, however damaged, of a hand that names its button in this room's way.
_ABOVE_THE_SEATS = (
    r"(?!Seat(?!.* Game #))\S.*\n\s*(?:Seats: \d+\s+)?"
    rf"(?={_SEAT}(?s:.{{0,2000}}?)The button is in)"
)
_SCREEN_NAME = re.compile(
    r"(?!Seat \d|Seats$|Board$|.* (?:antes|posts|calls|bets|raises|wins|ties) )[\w .-]+"
)


class _BoardPrize(NamedTuple):
    """A payment for one board of a hand that is run twice."""

    line: int
    player: str
    amount: Money
    run: int


class _BoardSummary(NamedTuple):
    """The heading above the summary of one board."""

    line: int
    run: int


def _run(number: int) -> int:
    if number not in (1, 2):
        raise ValueError(f"a hand has one or two boards, not a board {number}")
    return number - 1


def _board(street: int, cards_list: tuple[Cards, ...], run: int = 1) -> Board:
    return Board(0, street, cards_list[-1], sum(cards_list[:-1], ()), _run(run))


def _pot_total(total: Money, rake: Money, pot_list: tuple[Money, ...] = ()) -> PotTotal:
    """Which way several side pots are numbered is not known, so only their winners are checked."""
    return PotTotal(0, total, rake, pots=pot_list if len(pot_list) < 3 else ())


def _finish(draft: Draft) -> None:
    first_line = draft.record.text.partition("\n")[0]
    if "hand_id" in draft.fields and ("(partial)" in first_line or not draft.seats):
        message = "the log has only part of the hand, or none of its seats"
        draft.events, draft.problems = [], [Problem(draft.record.line, "incomplete-hand", message)]
        return
    read_limit_stakes(draft)
    _doubt_chat(draft)
    _read_before_deal(draft)
    _mark_absent(draft)
    _read_boards(draft)
    _pay_from_summary(draft)
    _require_total(draft)
    if draft.fields.get("cap") == 0:
        draft.fields["cap"] = _cap_reached(draft)


def _mark_absent(draft: Draft) -> None:
    """The summary says who sat out, and where it is cut off the play does.

    A seat's own mark may mean only that they will sit out next time.
    """
    absent = {e.player for e in draft.events if type(e) is Remark and e.kind == "away"}
    acting = {event.player for event in draft.events if type(event) is Action}
    summarised = {event.player for event in draft.events if type(event) is SeatSummary}
    for index, seat in enumerate(draft.seats):
        if seat.status == "away" or seat.player in absent or seat.player not in summarised:
            draft.seats[index] = replace(seat, status="in" if seat.player in acting else "away")


def _read_boards(draft: Draft) -> None:
    """In a hand that is run twice, give each payment and each summary its board."""
    events: list[Any] = []
    run = None
    for event in draft.events:
        kind = type(event)
        if kind is _BoardPrize:
            events.append(Showdown(event.line, event.run))
            event = Collect(event.line, event.player, event.amount)
        elif kind is _BoardSummary:
            run, event = event.run, Marker(event.line, "note")
        elif kind is SummaryBoard and run:
            event = replace(event, run=run)
        events.append(event)
    draft.events = events
    if run is not None:
        _add_up_winnings(events)


def _doubt_chat(draft: Draft) -> None:
    """Any line with a colon reads as a stranger's chat, a damaged seat or board among them."""
    for event in draft.events:
        if (
            type(event) is Remark
            and event.kind == "chat"
            and not _SCREEN_NAME.fullmatch(event.player)
            and all(seat.player != event.player for seat in draft.seats)
        ):
            if event.line == draft.record.line + draft.record.text.count("\n"):
                problem = Problem(event.line, "incomplete-hand", "the hand is cut short here")
            else:
                problem = Problem(event.line, "unknown-line", "this line is not part of the format")
            draft.problems.append(problem)


def _add_up_winnings(events: list[Any]) -> None:
    """Each board has its own summary. A player's last line gets all that they are said to win."""
    won: dict[str, tuple[Money, ...]] = {}
    last: dict[str, int] = {}
    for index, event in enumerate(events):
        if type(event) is SeatSummary and event.won:
            won[event.player] = won.get(event.player, ()) + event.won
            last[event.player] = index
            events[index] = replace(event, won=())
    for name, index in last.items():
        events[index] = replace(events[index], won=won[name])


def _read_before_deal(draft: Draft) -> None:
    """A blind "checks" if the ante took everything, and an ante goes back to one who leaves."""
    antes: dict[str, Post] = {}
    for index, event in enumerate(draft.events):
        kind = type(event)
        if kind is Post and event.kind == "ante":
            antes[event.player] = event
        elif kind is Marker and event.kind == "deal":
            break
        elif kind in (Action, Return) and (ante := antes.get(event.player)):
            if kind is Action and event.kind == "check" and ante.all_in:
                draft.events[index] = Remark(event.line, event.player, "news")
            elif kind is Return and event.amount == ante.amount:
                draft.events[draft.events.index(ante)] = Remark(ante.line, ante.player, "news")
                draft.events[index] = Remark(event.line, event.player, "away")
                del antes[event.player]


def _pay_from_summary(draft: Draft) -> None:
    """The client may jump to the summary, and lose the winner's line or more of the hand."""
    if any(type(event) is Collect for event in draft.events):
        return
    outcomes = [event for event in draft.events if type(event) is SeatSummary]
    folded = {e.player for e in draft.events if type(e) is Action and e.kind == "fold"}
    if any(each.cards or (each.folded and each.player not in folded) for each in outcomes):
        message = "the log skips the end of the play, as it does after a lost connection"
        draft.problems.append(Problem(outcomes[0].line, "incomplete-hand", message))
    else:
        winners = [each for each in outcomes if any(each.won)]
        draft.events += [Collect(each.line, each.player, sum(each.won)) for each in winners]
        if not winners:
            require_whole_summary(draft)


def _require_total(draft: Draft) -> None:
    """The summary may open with the hand's duration, so its heading does not prove it whole."""
    if draft.problems or not draft.events or type(last := draft.events[-1]) is not Marker:
        return
    if not any(type(event) is PotTotal for event in draft.events):
        draft.problems.append(Problem(last.line, "incomplete-hand", "the hand is cut short here"))


def _cap_reached(draft: Draft) -> Money | None:
    """What the first player who is said to be capped has put in by then."""
    stacks = {seat.player: seat.stack for seat in draft.seats}
    for index, event in enumerate(draft.events):
        if type(event) in (Post, Action) and event.all_in:
            total = chips_put_in(draft, event.player, index + 1)
            if total < stacks.get(event.player, 0):
                return total
    return None


FORMATS = (
    TextFormat(
        name="fulltilt",
        family="fulltilt",
        site="fulltilt",
        grammar="fulltilt.lark",
        opening=r"Full ?Tilt ?Poker(?:\.[a-z]+)? Game #",
        landmark=_ABOVE_THE_SEATS,
        landmark_offset=0,
        seat=_SEAT,
        builders={
            "header": header,
            "rush_table": lambda max_seats: Details(0, {"max_seats": max_seats, "fast_fold": True}),
            "flop": partial(_board, FLOP),
            "turn": partial(_board, TURN),
            "river": partial(_board, RIVER),
            "collect_on_board": lambda amount, run: _BoardPrize(0, "", amount, _run(run)),
            "board_summary": lambda run: _BoardSummary(0, _run(run)),
            "pot_total": _pot_total,
            "sat_out": lambda seat: Remark(0, "", "away"),
            "newcomer": lambda seat: Marker(0, "note"),
        },
        finish=_finish,
    ),
)
