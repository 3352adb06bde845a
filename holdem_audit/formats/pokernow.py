"""PokerNow's CSV log, whose entries are read with a grammar."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal, final

from mypy_extensions import i64

from holdem_audit.formats.base import Record, size_problem
from holdem_audit.formats.pokernow_log import PLAYER, Context, split_log
from holdem_audit.formats.pokernow_rows import HEADER, STACKS, STARTS, Layout, cells_of
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    CashOut,
    Collect,
    Dealt,
    Event,
    Post,
    Seat,
    Show,
    Showdown,
)
from holdem_audit.model.games import FLOP, RIVER, TURN
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.money import CENT, Money, plain
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.parser import LineParser
from holdem_audit.parsing.shapes import Builder, ShapeParser
from holdem_audit.parsing.statements import STATEMENTS, run_of
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_cards, read_money

_SUITS = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", ",": None, "\ufe0f": None})
# Besides the suits, what is left of them in a file that was saved or opened in another encoding.
_CARD = r"(?:10|[2-9TJQKA])(?:[♣♦♥♠]\ufe0f?|[cdhs]\b|[?\ufffd]+|â..?(?<![,.\])]))"
_CARDS_OR_ID = rf"(?<=[ \[])(?:{_CARD}(?:, {_CARD})*(?!\w)|(?<=\(id: )[^ ()]+)"
_SEATS = re.compile(r'(?<=\d\)) \| (?=#\d+ "|")')
_HAND_MARK = re.compile(r'^"?-- (?:starting|ending) hand #\d', re.MULTILINE)
_MAX_TITLE_CHARS = 2_000
_GAME_ID = re.compile(r"poker_now_log_([\w-]+)")
_PAYS_OR_SHOWS = re.compile(r'".*" (?:paid|collected|shows)\b')
_STACK_IN_CENTS = re.compile(r'" \([\d,]+\.\d\d\)')
_NEW_ID = re.compile(r'" changed the ID from ([\w-]+) to ([\w-]+) because')


@final
class _Start(Event):
    """The first row of a hand. With a dead button there is no dealer."""

    def __init__(self, line: i64, dealer: str | None, fields: dict[str, Any]) -> None:
        super().__init__(line)
        self.dealer, self.fields = dealer, fields


@final
class _OwnCards(Event):
    """The cards of the log's owner, whom the row does not name."""

    def __init__(self, line: i64, cards: Cards) -> None:
        super().__init__(line)
        self.cards = cards


@final
class _BombPotBet(Event):
    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player, self.amount, self.all_in = line.player, line.money("to"), line.has("all_in")


@final
class _Award(Event):
    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player, self.amount = line.player, line.money("amount")
        self.run, self.cards = run_of(line), line.cards("own")


@final
class _End(Event):
    """The last row of a hand."""


def _read_cards(text: str) -> Cards:
    if re.search("[?\ufffdâ]", text):
        raise ValueError(
            "the cards have lost their suits; the file must be saved and read as UTF-8"
        )
    return read_cards(text.translate(_SUITS).replace("10", "T"))


def _start(line: Line) -> _Start:
    """Before mid-2020 the only game was no-limit hold'em, and the log did not say so."""
    game, structure = read_title(re.sub(r"\bHi\b(?!/)", "", line.text("title") or "Hold'em"))
    hand_id = line.text("code") or line.text("number")
    fields = {"hand_id": hand_id, "game": game, "structure": structure or "no-limit"}
    return _Start(line.number, line.player or None, fields)


def _board(street: int) -> Builder:
    return lambda line: Board(
        line.number, street, line.cards("cards"), line.cards("earlier"), run_of(line)
    )


_BUILDERS: dict[str, Builder] = STATEMENTS | {
    "hand_start": _start,
    "own_cards": lambda line: _OwnCards(line.number, line.cards("own")),
    "bomb_pot_bet": _BombPotBet,
    "flop_cards": _board(FLOP),
    "turn_cards": _board(TURN),
    "river_cards": _board(RIVER),
    "show_own": lambda line: Show(line.number, line.player, line.cards("own")),
    "award": _Award,
    "end": lambda line: _End(line.number),
}
_PARSER = LineParser(
    ShapeParser("pokernow.lark", _BUILDERS, Notation(cards=_CARDS_OR_ID, read_cards=_read_cards))
)


class PokerNow:
    name = "pokernow"
    family = "pokernow"
    hand_sign = re.compile(
        r'-- (?:starting|ending) hand #\d.{0,400}--"?(?:[,;\t|]|$)', re.MULTILINE
    )

    def recognises(self, head: str) -> bool:
        has_header = HEADER.search(head, 0, _MAX_TITLE_CHARS)
        return bool(has_header or _HAND_MARK.search(head))

    def split(self, file: str, chunks: Iterator[str]) -> Iterator[Record]:
        return split_log(self.name, file, chunks)

    def read(self, record: Record) -> list[Hand]:
        layout, *rest = json.loads(record.context)
        context = Context(Layout(*layout), *rest)
        game_id = _GAME_ID.search(record.file)
        draft = Draft(record, {"site": self.name, "table": game_id and game_id[1]})
        if too_big := size_problem(record):
            draft.problems.append(too_big)
        else:
            entries = _entries(record, context)
            _take(draft, self._statements(entries), entries, context.hero)
            _read_context(draft, context)
        return [draft.to_hand()]

    def _statements(self, entries: dict[int, str]) -> list[Any]:
        lines, texts = [], []
        for line, entry in entries.items():
            parts = _seats(entry) if entry.startswith(STACKS) else [entry]
            texts += parts
            lines += [line] * len(parts)
        text = _with_seated_ids("\n".join(texts))
        names = list(dict.fromkeys(PLAYER.findall(text)))
        parsed = _PARSER.parse(text, 0, names)
        for each in parsed:
            each.line = lines[each.line]
        return parsed


def _entries(record: Record, context: Context) -> dict[int, str]:
    """The hand's entries by line, oldest first."""
    rows, column = cells_of(record.text.split("\n"), context.layout), context.layout.entry
    return {
        line: "".join(rows[line - record.line][column : column + 1]).strip()
        for line in context.lines
    }


def _seats(stacks: str) -> list[str]:
    """Before mid-2020 the seats were listed in order, without their numbers."""
    seats = _SEATS.split(stacks.partition(":")[2].strip())
    return [seat if seat[:1] == "#" else f"#{n} {seat}" for n, seat in enumerate(seats, 1)]


def _with_seated_ids(text: str) -> str:
    """A player who logs in during a hand gets a new id, but is still the same player."""
    if "changed the ID" in text:
        for old, new in _NEW_ID.findall(text):
            if f' @ {old}" (' in text:
                text = text.replace(f' @ {new}"', f' @ {old}"')
    return text


def _take(draft: Draft, statements: list[Any], entries: dict[int, str], hero: str | None) -> None:
    events, fields = draft.events, draft.fields
    dealer, ended, boards = None, False, 1
    for each in statements:
        kind = type(each)
        if kind is Action:
            events.append(each)
        elif kind is Seat:
            draft.seats.append(each)
        elif kind is Problem:
            # The room has many notices, and one that comes between hands touches neither.
            between = (
                ended
                and each.rule == "unknown-line"
                and not _PAYS_OR_SHOWS.match(entries[each.line])
            )
            draft.problems.append(replace(each, harmless=between))
        elif kind is _Start:
            fields.update(each.fields)
            dealer = each.dealer
        elif kind is _OwnCards:
            events += [Dealt(each.line, hero, each.cards)] if hero else []
        elif kind is _BombPotBet:
            events.append(Post(each.line, each.player, "ante", each.amount, each.all_in))
            fields["ante"] = None
        elif kind is _Award:
            events += [Show(each.line, each.player, each.cards)] if each.cards else []
            events += [Showdown(each.line, each.run)] if boards > 1 else []
            events.append(Collect(each.line, each.player, each.amount, claims=each.claims))
        elif kind is _End:
            ended = True
        else:
            boards += kind is Board and each.run
            events.append(each)
    _place_button(draft, dealer)
    if "Dead Small Blind" in entries.values():
        # A newcomer may be dealt in between the button and the empty seat.
        fields["house_rules"] = (("small_blind_may_shift", True),)
    _balance_side_bets(draft)
    _mark_missing_ends(draft, entries, ended)


def _balance_side_bets(draft: Draft) -> None:
    """A bounty passes between players outside the pot, so its lines must cancel out."""
    deals = [event for event in draft.events if type(event) is CashOut]
    if not sum(deal.amount for deal in deals):
        return
    paid = -sum(deal.amount for deal in deals if deal.amount < 0)
    collected = sum(deal.amount for deal in deals if deal.amount > 0)
    message = f"{plain(paid)} is paid for a side bet, but {plain(collected)} is collected"
    rule: Literal["syntax", "incomplete-hand"] = "syntax" if collected else "incomplete-hand"
    draft.problems.append(Problem(deals[-1].line, rule, message))


def _place_button(draft: Draft, dealer: str | None) -> None:
    """The blinds place a dead button, but a bomb pot has none: there the first to act does."""
    numbers: dict[str | None, int] = {seat.player: seat.number for seat in draft.seats}
    draft.fields["button"] = numbers.get(dealer)
    if dealer is None and "ante" in draft.fields:
        first = next((each.player for each in draft.events if type(each) is Action), None)
        draft.fields["button"] = numbers.get(first, 1) - 1


def _mark_missing_ends(draft: Draft, entries: dict[int, str], ended: bool) -> None:
    first, last = next(iter(entries)), next(reversed(entries))
    if "hand_id" not in draft.fields and not entries[first].startswith(STARTS):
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
    _read_stakes(draft, context)


def _read_stakes(draft: Draft, context: Context) -> None:
    """The stakes as announced. Failing that, an earlier hand stands in for a short big blind."""
    fields = draft.fields
    in_cents = bool(_STACK_IN_CENTS.search(draft.record.text))
    for name, amount in context.stakes.items():
        fields.setdefault(name.replace(" ", "_"), _stake(amount, in_cents))
    posted = any(type(e) is Post and e.kind == "big-blind" and not e.all_in for e in draft.events)
    if not (posted or fields.get("big_blind")):
        fields["big_blind"] = _stake(context.last_big_blind or "", in_cents)
        fields["min_bet"] = None if fields["big_blind"] else CENT


def _stake(text: str, in_cents: bool) -> Money | None:
    """Turning cents on or off moves the point in every amount, with no announcement."""
    try:
        units = read_money(text.replace(".", ""))
    except ValueError:
        return None
    return (units // 100 if in_cents else units) or None


FORMATS = (PokerNow(),)
