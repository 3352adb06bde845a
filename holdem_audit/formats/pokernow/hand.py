"""From a hand's rows, and what the rest of the log knows, to seats and events."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Final

from holdem_audit.formats.base import Record
from holdem_audit.formats.pokernow.context import Context, Layout
from holdem_audit.formats.pokernow.entries import (
    Award,
    BombPotBet,
    End,
    OwnCards,
    Start,
    read_entries,
)
from holdem_audit.formats.pokernow.rows import STACKS, STARTS, cells_of, entry_in
from holdem_audit.model.events import (
    Action,
    Board,
    CashOut,
    Claim,
    Collect,
    Dealt,
    Event,
    Marker,
    Post,
    Seat,
    Show,
    Showdown,
)
from holdem_audit.model.hand import Problem, ProblemRule
from holdem_audit.model.money import CENT, plain
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import read_money

_PAYS_OR_SHOWS: Final = re.compile(r'".*" (?:paid|collected|shows)\b')
_STACK_IN_CENTS: Final = re.compile(r'" \([\d,]+\.\d\d\)')


def read_hand(draft: Draft, context: Context) -> None:
    lines: list[int] = context.lines
    entries = _entries(draft.record, lines, context.layout)
    _take(draft, lines, entries, context.hero)
    _read_context(draft, context)
    _read_stakes(draft, context, entries)


def _entries(record: Record, lines: list[int], layout: Layout) -> list[str]:
    """The entries on these lines."""
    texts, first = record.text.split("\n"), record.line
    rows = cells_of([texts[line - first] for line in lines], layout.delimiter)
    column = layout.entry
    return [entry_in(cells, column) for cells in rows]


def _take(draft: Draft, lines: list[int], entries: list[str], hero: str | None) -> None:
    events, fields = draft.events, draft.fields
    dealer: str | None = None
    ended = has_second_board = False
    for each in read_entries(lines, entries):
        if isinstance(each, Seat):
            draft.seats.append(each)
        elif isinstance(each, Problem):
            # The room has many notices, and one that comes between hands touches neither.
            entry = entries[lines.index(each.line)]
            is_notice = each.rule == "unknown-line" and not _PAYS_OR_SHOWS.match(entry)
            each.harmless = ended and is_notice
            draft.problems.append(each)
        elif isinstance(each, Start):
            fields.update(each.fields)
            dealer = each.dealer
        elif isinstance(each, OwnCards):
            events.append(_own_cards(each, hero))
        elif isinstance(each, BombPotBet):
            events.append(Post(each.line, each.player, "ante", each.amount, each.all_in))
            fields["ante"] = None
        elif isinstance(each, Award):
            if each.cards:
                events.append(Show(each.line, each.player, each.cards))
            if has_second_board:
                events.append(Showdown(each.line, each.run, inferred=True))
            events.append(Collect(each.line, each.player, each.amount, claims=each.claims))
        elif isinstance(each, End):
            ended = True
        else:
            has_second_board = has_second_board or (isinstance(each, Board) and each.run > 0)
            events.append(each)
    _place_button(draft, dealer)
    if "Dead Small Blind" in entries:
        # A newcomer may be dealt in between the button and the empty seat.
        fields["house_rules"] = (("small_blind_may_shift", True),)
    _balance_side_bets(draft)
    _mark_missing_ends(draft, lines, entries[0], ended)


def _own_cards(own: OwnCards, hero: str | None) -> Event:
    """Whose they are is inferred from the whole log, which may not tell."""
    if hero is None:
        return Marker(own.line, "note", claims=(Claim("own-cards", card_runs=(own.cards,)),))
    return Dealt(own.line, hero, own.cards, inferred=True)


def _balance_side_bets(draft: Draft) -> None:
    """A bounty passes between players outside the pot, so its lines must cancel out."""
    deals = [event for event in draft.events if isinstance(event, CashOut)]
    if not sum(deal.amount for deal in deals):
        return
    paid = -sum(deal.amount for deal in deals if deal.amount < 0)
    collected = sum(deal.amount for deal in deals if deal.amount > 0)
    message = f"{plain(paid)} is paid for a side bet, but {plain(collected)} is collected"
    rule: ProblemRule = "syntax" if collected else "incomplete-hand"
    draft.problems.append(Problem(deals[-1].line, rule, message))


def _place_button(draft: Draft, dealer: str | None) -> None:
    """The blinds place a dead button, but a bomb pot has none: there the first to act does."""
    draft.fields["button"] = _seat_of(draft, dealer)
    if dealer is None and "ante" in draft.fields:
        first = next((each.player for each in draft.events if isinstance(each, Action)), None)
        draft.fields["button"] = (_seat_of(draft, first) or 1) - 1


def _seat_of(draft: Draft, name: str | None) -> int | None:
    return next((seat.number for seat in draft.seats if seat.player == name), None)


def _mark_missing_ends(draft: Draft, lines: list[int], opening: str, ended: bool) -> None:
    first, last = lines[0], lines[-1]
    if "hand_id" not in draft.fields and not opening.startswith(STARTS):
        draft.problems = [Problem(first, "incomplete-hand", "this hand has lost its beginning")]
        draft.seats, draft.events = [], []
    elif not ended and not any(problem.line == last for problem in draft.problems):
        draft.problems.append(Problem(last, "incomplete-hand", "the log stops during this hand"))


def _read_context(draft: Draft, context: Context) -> None:
    draft.fields["hero"] = context.hero
    try:
        moment = datetime.fromisoformat(context.at.strip())
        draft.fields["played_at"] = moment.astimezone(UTC) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        if draft.seats:
            message = "the time is not as PokerNow writes it, so the hand has none"
            draft.problems.append(Problem(context.lines[0], "syntax", message, harmless=True))
    if context.misplaced_line:
        message = "this row is not where its number in the order column puts it"
        draft.problems.append(Problem(context.misplaced_line, "syntax", message))


def _read_stakes(draft: Draft, context: Context, entries: list[str]) -> None:
    """The stakes as announced. Failing that, an earlier hand stands in for a short big blind."""
    fields = draft.fields
    stakes: dict[str, str] = context.stakes
    in_cents = any(each.startswith(STACKS) and _STACK_IN_CENTS.search(each) for each in entries)
    for name, amount in stakes.items():
        fields.setdefault(name.replace(" ", "_"), _stake(amount, in_cents))
    posted = any(
        isinstance(e, Post) and e.kind == "big-blind" and not e.all_in for e in draft.events
    )
    if not (posted or fields.get("big_blind")):
        fields["big_blind"] = _stake(context.last_big_blind or "", in_cents)
        fields["min_bet"] = None if fields["big_blind"] else CENT


@lru_cache(maxsize=256)
def _stake(text: str, in_cents: bool) -> int | None:
    """Turning cents on or off moves the point in every amount, with no announcement."""
    try:
        units = read_money(text.replace(".", ""))
    except ValueError:
        return None
    return (units // 100 if in_cents else units) or None
