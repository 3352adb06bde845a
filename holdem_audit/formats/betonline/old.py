"""Read the hands of BetOnline's earlier client, which wrote down what it saw at the table."""

import re
from typing import Any, Final

from holdem_audit.formats.betonline import OLD
from holdem_audit.formats.betonline.payments import restate_payments
from holdem_audit.formats.betonline.seating import JOINS, LEAVES, settle_seats
from holdem_audit.formats.betonline.silences import fill_silences
from holdem_audit.formats.inference.asides import set_fold_street_aside
from holdem_audit.formats.inference.runouts import UNSEEN_BOARD, streets_after
from holdem_audit.formats.inference.stakes import read_limit_stakes
from holdem_audit.formats.inference.unmatched import return_unmatched_ante
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Action,
    Board,
    Claim,
    Dealt,
    Event,
    Marker,
    Post,
    Remark,
    SeatSummary,
    Show,
    Showdown,
    SummaryBoard,
)
from holdem_audit.model.games import MAX_PLAYERS, PREFLOP
from holdem_audit.model.money import Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.format import Parse, TextFormat
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.shapes import Statement
from holdem_audit.parsing.statements import Details
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_cards, read_time

_CARD: Final = r"(?:10|[2-9TJQKA])[cdhsCDHS]"
_CARDS: Final = rf"(?:(?<=\[)|(?<=shows )){_CARD}(?: {_CARD})*(?= ?\]|$)"
_SUITS: Final = str.maketrans("CDHS", "cdhs")
# These skins number their seats against the play, and their summaries differ too.
_ACTION_SKINS: Final = ("ActionPoker", "Gear Poker")
_GLUED_SEAT: Final = re.compile(r"(?:(?<=Blind\) )|(?<=Button\) )) *(?=Seat \d+: )")
_HI_LO_TABLE: Final = re.compile(r"\b(?:Hi[ /-]?Lo|H/L)\b", re.I)
# The client writes Windows' name for the player's zone. These are hours from UTC in winter.
_ZONE: Final = re.compile(r"(.+) (Standard|Daylight|Summer) Time")
_WINTER_HOURS: Final = {
    "Hawaiian": -10,
    "Alaskan": -9,
    "Pacific": -8,
    "Mountain": -7,
    "US Mountain": -7,
    "Central": -6,
    "Eastern": -5,
    "US Eastern": -5,
    "Atlantic": -4,
    "GMT": 0,
    "W. Europe": 1,
    "Central Europe": 1,
    "Central European": 1,
    "Romance": 1,
    "FLE": 2,
    "GTB": 2,
}


def _read_cards(text: str) -> Cards:
    return read_cards(text.replace("10", "T").translate(_SUITS))


def _zone(name: str) -> str:
    named = _ZONE.fullmatch(name)
    if named is None or named[1] not in _WINTER_HOURS:
        return name
    return f"UTC{_WINTER_HOURS[named[1]] + (named[2] != 'Standard'):+}"


def _header(line: Line) -> Details:
    """A tournament's header keeps the first level's stakes, so only the posts tell the blinds."""
    game, structure = read_title(line.text("title"))
    tournament = line.optional_text("tournament_id")
    fields: dict[str, Any] = {
        "hand_id": line.text("hand_id"),
        "played_at": read_time(line.integers("time"), _zone(line.text("zone"))),
        "game": game,
        "structure": structure,
        "tournament_id": tournament,
        "currency": None if tournament else line.currency("low") or "USD",
    }
    details = Details(line.number, fields)
    if tournament and line.has("low"):
        details.claims = (Claim("stakes", line.money("low")), Claim("stakes", line.money("high")))
    elif line.has("low"):
        fields["small_blind"], fields["big_blind"] = line.money("low"), line.money("high")
    return details


def _table_line(line: Line) -> Details:
    """In a player's first hand at a table, the button's seat may be any large number."""
    table, button = line.text("table"), line.optional_integer("button")
    fields: dict[str, Any] = {
        "table": table[1:-1] if table.startswith("'") else table,
        "max_seats": line.optional_integer("max_seats"),
    }
    if line.has("play_money"):
        fields["currency"] = None
    details = Details(line.number, fields)
    if button is None or button < MAX_PLAYERS:
        fields["button"] = button
    else:
        details.claims = (Claim("button", text=str(button)),)
    return details


def _post_ante(line: Line) -> Event:
    """Without an ante, every seat still gets this line, dealt in or not."""
    if not (amount := line.money("amount")):
        return Marker(line.number, "note", claims=(Claim("ante", 0, text=line.player),))
    return Post(line.number, line.player, "ante", amount, line.has("all_in"))


def _post_now(line: Line) -> Post:
    amount, all_in = line.money("amount"), line.has("all_in")
    return Post(line.number, line.player, "big-blind", amount, all_in, "", not line.has("amount"))


def _post_dead(line: Line) -> Post:
    """The amount is only the live part. `_complete_posts` adds the dead one."""
    return Post(line.number, line.player, "both-blinds", line.money("amount"), line.has("all_in"))


def _dealt(line: Line) -> Event:
    if line.has("cards"):
        return Dealt(line.number, line.player, line.cards("cards"))
    return Details(line.number, {"hero": line.player})


def _part_glued_seats(parse: Parse, text: str, first_line: int) -> list[Statement]:
    """A summary line that ends with a position lacks its line break."""
    if not text.lstrip().startswith(_ACTION_SKINS) or not _GLUED_SEAT.search(text):
        return parse(text, first_line)
    parts = [_GLUED_SEAT.split(line) for line in text.split("\n")]
    origins = [number for number, line in enumerate(parts, first_line) for _ in line]
    statements = parse("\n".join([part for line in parts for part in line]), first_line)
    for statement in statements:
        statement.line = origins[statement.line - first_line]
    return statements


def _finish(draft: Draft) -> None:
    is_action_skin = draft.record.text.lstrip().startswith(_ACTION_SKINS)
    if is_action_skin:
        _restate_action_skin(draft)
    if "game" in draft.fields:
        _name_the_game(draft)
    read_limit_stakes(draft)
    _complete_posts(draft)
    settle_seats(draft)
    fill_silences(draft)
    _deal_the_rest(draft, UNSEEN_BOARD if is_action_skin else ())
    return_unmatched_ante(draft)
    restate_payments(draft)


def _restate_action_skin(draft: Draft) -> None:
    """Folds are put a street late, and a winner shows a best hand and not the hole cards."""
    last = MAX_PLAYERS - 1
    for seat in draft.seats:
        seat.claims += (Claim("seat", text=str(seat.number)),)
        seat.number, seat.inferred = max(0, last - seat.number), True
    if draft.fields.get("button") is not None:
        draft.fields["button"] = last - draft.fields["button"]
    numbers = {seat.player: seat.number for seat in draft.seats}
    for event in draft.events:
        if isinstance(event, SeatSummary):
            event.number, event.inferred = numbers.get(event.player), True
            set_fold_street_aside(event)
            if len(event.cards) == len(UNSEEN_BOARD):
                event.claims += (Claim("hand", card_runs=(event.cards,)),)
                event.cards = ()


def _name_the_game(draft: Draft) -> None:
    """The header says "Hold'em" of Omaha too, and often nothing of the betting."""
    fields = draft.fields
    hands = [e.cards for e in draft.events if isinstance(e, (Dealt, Show, SeatSummary)) and e.cards]
    table = fields.get("table") or ""
    is_omaha = all(len(cards) == 4 for cards in hands) if hands else "(Hi" in table
    if fields["game"] == "holdem" and is_omaha:
        fields["game"] = "omaha-hi-lo" if _HI_LO_TABLE.search(table) else "omaha"
    if fields["structure"] is None:
        fields["structure"] = "pot-limit" if "omaha" in fields["game"] else "no-limit"


def _complete_posts(draft: Draft) -> None:
    posts = [event for event in draft.events if isinstance(event, Post)]
    small = [post.amount for post in posts if post.kind == "small-blind"]
    big = [post.amount for post in posts if post.kind == "big-blind"]
    big_blind: Money = draft.fields.get("big_blind") or (big[0] if big else 0)
    small_blind: Money = draft.fields.get("small_blind") or (small[0] if small else big_blind // 2)
    for post in posts:
        if post.kind == "both-blinds":
            post.claims += (Claim("live-part", post.amount),)
            post.kind = "both-blinds" if post.amount else "dead-blind"
            post.amount, post.inferred = post.amount + small_blind, True
        elif post.inferred:
            post.amount = big_blind


def _deal_the_rest(draft: Draft, unstated: Cards) -> None:
    """The streets after an all-in are only in the summary, and some skins lack even that."""
    events = draft.events
    played = [index for index, event in enumerate(events) if isinstance(event, (Action, Board))]
    boards = [event for event in events if isinstance(event, Board)]
    folded = {e.player for e in events if isinstance(e, Action) and e.kind == "fold"}
    live = [seat for seat in draft.seats if seat.status != "out" and seat.player not in folded]
    stated = [event for event in events if isinstance(event, SummaryBoard)]
    for index in range(played[-1] if played else 0, len(events) if len(live) > 1 else 0):
        event = events[index]
        if isinstance(event, (Show, Showdown)) or (
            isinstance(event, Marker) and event.kind == "summary"
        ):
            seen = tuple([card for board in boards for card in board.cards])
            board = seen + (stated[0].cards if stated else unstated)[len(seen) :]
            line = stated[0].line if stated else event.line
            events[index:index] = streets_after(
                boards[-1].street if boards else PREFLOP, board, line
            )
            return


FORMATS = (
    TextFormat(
        OLD,
        opening=rf"(?:{'|'.join(OLD.signs)})(?:\.[a-z]+)?(?: Poker)? Game #",
        landmark=r"Table (?:'.*-Max,|[^'].* \((?:Real|Play) Money\)) Seat #\d+ is the button",
        in_landmark="is the button",
        seat=r"Seat \d+: (.+) \([\d.,]+ in [Cc]hips\)",
        after_seats="\n*** HOLE CARDS",
        builders={
            "header": _header,
            "table_line": _table_line,
            "post_ante": _post_ante,
            "post_now": _post_now,
            "post_dead": _post_dead,
            "dealt": _dealt,
            "show": lambda line: Show(line.number, line.player, line.cards("bare_cards")),
            "leaves": lambda line: Remark(line.number, line.player, "news", LEAVES),
            "joins": lambda line: Remark(line.number, line.player, "news", JOINS),
        },
        notation=Notation(cards=_CARDS, read_cards=_read_cards),
        mend=_part_glued_seats,
        finish=_finish,
    ),
)
