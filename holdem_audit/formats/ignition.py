"""Ignition, Bovada and Bodog: cash, Zone Poker and tournaments."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from holdem_audit.formats.ignition_boards import TableCards, place_boards
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unfinished import doubt_last_winnings
from holdem_audit.formats.stars_style import Price
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.plans import Builder
from holdem_audit.formats.text.shapes import Notation
from holdem_audit.formats.text.statements import STATEMENTS, Details
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Collect,
    Dealt,
    Marker,
    Post,
    PostKind,
    PotTotal,
    Remark,
    Seat,
    SeatSummary,
    Show,
)
from holdem_audit.model.games import MAX_PLAYERS, Structure
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import CENT, Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_time

_BUTTON, _SMALL_BLIND, _BIG_BLIND = "Dealer", "Small Blind", "Big Blind"
_SEAT_LINE = r"Seat \d+: (?:Dealer|Small Blind|Big Blind|UTG)[^(\n]*\(\S+ in chips\)"
_CARD = "[2-9TJQKA][cdhs]"
_STRUCTURE_IN_FILE_NAME = re.compile(r" - (?:NL|PL|FL) -")
# The only stakes whose big blind is not twice the small.
_UNEVEN_STAKES = {2 * CENT: 5 * CENT, 10 * CENT: 25 * CENT}
# Limit tables with a small bet of 10 cents may have a big bet of 25.
_UNEVEN_BETS = re.compile(r"Big [Bb]lind\S*(?: in)? \$0\.10\b.*?: Bets \$0\.25\b", re.DOTALL)
_SMALL_BLIND_ALONE: dict[str, PostKind] = {"big-blind": "small-blind", "both-blinds": "dead-blind"}


class _HeroSeat(NamedTuple):
    line: int
    player: str
    number: int
    stack: Money


def _header(
    hand_id: str,
    table: str,
    title: str,
    time: tuple[int, ...],
    zone: str | None = None,
    fast_fold: bool = False,
    tournament: str | None = None,
    speed: str = "",
    blind_list: tuple[Price, ...] = (),
) -> Details:
    title = title.replace("ZonePoker", "").replace("_HL", " HiLo").replace("7CARD", "7 Card Stud")
    game, structure = read_title(title.replace("1 on 1", ""))
    fields = {
        "hand_id": hand_id,
        "played_at": read_time(time, zone),
        "game": game,
        "structure": structure or read_title(speed)[1],
        "table": table,
        "tournament_id": tournament,
        "fast_fold": fast_fold,
    }
    return Details(0, fields | (_stakes(blind_list).fields if blind_list else {}))


def _stakes(blind_list: tuple[Price, ...]) -> Details:
    return Details(0, {"small_blind": blind_list[0][0], "big_blind": blind_list[1][0]})


def _set_dealer(player: str | None = None, button: int | None = None) -> Details:
    """When the next player declines the big blind, it falls to the button, which then moves on."""
    return Details(0, {"button": None if player == _BIG_BLIND else button})


def _seat(seat: int, player: str, stack: Money, hero: bool = False) -> Seat | _HeroSeat:
    return (_HeroSeat if hero else Seat)(0, player, seat, stack)


def _seat_summary(
    player: str, amount: Money = 0, low: Money = 0, own: Cards = (), **said: Any
) -> Any:
    won = (amount + low,) if amount or low or own else ()
    return _by("seat_summary")(player, **({"cards": own, "won_list": won} | said))


def _by(statement: str, **fixed: Any) -> Builder:
    """A shared builder, given the position that stands for the player's name."""
    build = STATEMENTS[statement]

    def with_player(player: str, **fields: Any) -> Any:
        event = build(**fixed, **fields)
        return replace(event, player=player)

    return with_player


_OF_A_PLAYER = ["post_ante", "post_small_blind", "post_big_blind", "post_both_blinds", "dealt"]
_OF_A_PLAYER += ["fold", "check", "call", "bet", "raise", "uncalled", "muck", "collect"]
_OF_A_PLAYER += ["win_bounty", "news"]
_BUILDERS: dict[str, Builder] = {
    "header": _header,
    "table_info": _stakes,
    "seat_line": _seat,
    "set_dealer": _set_dealer,
    # Zone Poker's summary is often empty, so its heading alone ends the hand.
    "summary": lambda: PotTotal(0, None),
    "post_live": _by("post_big_blind"),
    "all_in": _by("wager", all_in=True),
    "all_in_raise": _by("raise", all_in=True),
    "table_cards": lambda cards: TableCards(0, cards),
    "best_hand": lambda player, cards=(): Show(0, player, cards),
    "seat_summary": _seat_summary,
}
_BUILDERS |= {statement: _by(statement) for statement in _OF_A_PLAYER}


def _finish(draft: Draft) -> None:
    _seat_players(draft)
    _read_forced_bets(draft)
    place_boards(draft)
    _read_ending(draft)
    doubt_last_winnings(draft)
    fields = draft.fields
    if not draft.problems and not any(
        type(e) in (Collect, PotTotal) for e in reversed(draft.events)
    ):
        message = "the log gives no result for this hand"
        draft.problems.append(Problem(draft.events[-1].line, "incomplete-hand", message))
    if not fields.get("tournament_id"):
        fields["currency"] = "USD" if "($" in draft.record.text else None
    if fields.get("game") and not fields["structure"]:
        fields["structure"] = _unstated_structure(draft)
    if fields.get("small_blind"):
        read_limit_stakes(draft)
    if fields.get("structure") == "fixed-limit" and _UNEVEN_BETS.search(draft.record.text):
        fields["big_bet"] = 25 * CENT


def _unstated_structure(draft: Draft) -> Structure | None:
    """Later tournament headers name no structure, which only the file's name still gives."""
    named = _STRUCTURE_IN_FILE_NAME.search(draft.record.file)
    usual = "NL" if draft.fields["game"] == "holdem" else "PL"
    return read_title(named[0] if named else usual)[1]


def _seat_players(draft: Draft) -> None:
    """A listed player of whom the hand says nothing more is sitting out."""
    seats, events, playing = draft.seats, [], set()
    for event in draft.events:
        if type(event) is _HeroSeat:
            draft.fields["hero"] = event.player
            seats.append(Seat(*event))
            continue
        events.append(event)
        if type(event) is not Remark:
            playing.add(getattr(event, "player", None))
    draft.events = events
    seats.sort(key=lambda seat: seat.line)
    seats[:] = [seat if seat.player in playing else replace(seat, status="away") for seat in seats]
    if not draft.fields.get("tournament_id"):
        return
    # Since 2016 a tournament's "seat" numbers the entrant, but the list is in the table's order.
    numbers = [seat.number for seat in seats]
    if numbers != sorted(numbers) or max(numbers, default=0) > MAX_PLAYERS:
        seats[:] = [replace(seat, number=number) for number, seat in enumerate(seats, 1)]
    draft.fields["button"] = next((seat.number for seat in seats if seat.player == _BUTTON), None)


def _read_forced_bets(draft: Draft) -> None:
    """Before the deal, "All-in" stands for any post, and "Posts chip" for either blind."""
    events = draft.events
    deal = next((index for index, event in enumerate(events) if _is_deal(event)), len(events))
    posts = [event for event in events[:deal] if type(event) is Post]
    anted = {post.player for post in posts if post.kind == "ante"}
    small = next((post for post in posts if post.kind == "small-blind"), None)
    big = next((p.amount for p in posts if (p.player, p.kind) == (_BIG_BLIND, "big-blind")), 0)
    for index, event in enumerate(events[:deal]):
        if type(event) is Action and event.kind == "wager":
            owes_ante = anted and event.player not in anted
            kind = "ante" if owes_ante else _blind_of(event.player, small)
            events[index] = Post(event.line, event.player, kind, event.amount, all_in=True)
        elif type(event) is Post and event.amount < big and event.kind in _SMALL_BLIND_ALONE:
            events[index] = replace(event, kind=_SMALL_BLIND_ALONE[event.kind])
    if small and not big and not draft.fields.get("big_blind"):
        draft.fields["big_blind"] = _UNEVEN_STAKES.get(small.amount)


def _is_deal(event: Any) -> bool:
    return type(event) is Dealt or (type(event) is Marker and event.kind == "deal")


def _blind_of(position: str, small: Post | None) -> PostKind:
    is_small = position == _SMALL_BLIND or (position == _BUTTON and small is None)
    return "small-blind" if is_small else "big-blind"


def _read_ending(draft: Draft) -> None:
    """A show lists the best five cards, so those that are not on the board are the player's."""
    events = draft.events
    board: set[str] = set()
    side_pots = False
    # Zone Poker and tournaments often put a fold in the wrong round.
    rounds_are_loose = draft.fields.get("fast_fold") or draft.fields.get("tournament_id")
    for index, event in enumerate(events):
        kind = type(event)
        if kind is Board:
            board.update(event.cards)
        elif kind is Show:
            own = dict.fromkeys(card for card in event.cards if card not in board)
            events[index] = replace(event, cards=tuple(own))
        elif kind is Collect:
            side_pots = side_pots or event.pot is not None
            if side_pots and event.pot is None:
                events[index] = replace(event, pot=0)
        elif kind is SeatSummary and rounds_are_loose and event.folded:
            events[index] = SeatSummary(event.line, event.player, event.number, folded=True)
        elif kind is PotTotal and event.total is None:
            events[index] = Marker(event.line, "summary")


FORMATS = (
    TextFormat(
        name="ignition",
        family="ignition",
        site="ignition",
        grammar="ignition.lark",
        opening=r"(?:Ignition|Bovada|Bodog)[\w.]*(?: [A-Za-z]+)? Hand #",
        # Whatever line stands above the first seat.
        landmark=rf"(?!Seat \d|Table Info)\S.*\n\s*(?:Table Info.*\n\s*)?{_SEAT_LINE}",
        landmark_offset=0,
        # There are no names to mask.
        seat=r"(?!)",
        builders=_BUILDERS,
        notation=Notation(cards=rf"(?<=[\[-]){_CARD}(?: +{_CARD})*(?= *[\]-])"),
        finish=_finish,
    ),
)
