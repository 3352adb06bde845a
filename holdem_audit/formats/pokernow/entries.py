"""The entries of a hand's rows, read with the grammar."""

import re
from typing import Any, Final, final

from mypy_extensions import i64

from holdem_audit.formats.pokernow.log import PLAYER
from holdem_audit.formats.pokernow.rows import STACKS
from holdem_audit.model.cards import Cards
from holdem_audit.model.events import (
    Board,
    Event,
    Show,
)
from holdem_audit.model.games import FLOP, RIVER, TURN
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.parser import LineParser
from holdem_audit.parsing.shapes import Builder, ShapeParser, Statement
from holdem_audit.parsing.statements import STATEMENTS, run_of
from holdem_audit.parsing.titles import read_title
from holdem_audit.parsing.values import read_cards

_SUITS: Final = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", ",": None, "\ufe0f": None})
# Besides the suits, what is left of them in a file that was saved or opened in another encoding.
_CARD: Final = r"(?:10|[2-9TJQKA])(?:[♣♦♥♠]\ufe0f?|[cdhs]\b|[?\ufffd]+|â..?(?<![,.\])]))"
_CARDS_OR_ID: Final = rf"(?<=[ \[])(?:{_CARD}(?:, {_CARD})*(?!\w)|(?<=\(id: )[^ ()]+)"
_SEATS: Final = re.compile(r'(?<=\d\)) \| (?=#\d+ "|")')
_NEW_ID: Final = re.compile(r'" changed the ID from ([\w-]+) to ([\w-]+) because')


@final
class Start(Event):
    """The first row of a hand. With a dead button there is no dealer."""

    def __init__(self, line: i64, dealer: str | None, fields: dict[str, Any]) -> None:
        super().__init__(line)
        self.dealer, self.fields = dealer, fields


@final
class OwnCards(Event):
    """The cards of the log's owner, whom the row does not name."""

    def __init__(self, line: i64, cards: Cards) -> None:
        super().__init__(line)
        self.cards = cards


@final
class BombPotBet(Event):
    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player, self.amount, self.all_in = line.player, line.money("to"), line.has("all_in")


@final
class Award(Event):
    def __init__(self, line: Line) -> None:
        super().__init__(line.number)
        self.player, self.amount = line.player, line.money("amount")
        self.run, self.cards = run_of(line), line.cards("own")


@final
class End(Event):
    """The last row of a hand."""


def _read_cards(text: str) -> Cards:
    if re.search("[?\ufffdâ]", text):
        raise ValueError(
            "the cards have lost their suits; the file must be saved and read as UTF-8"
        )
    return read_cards(text.translate(_SUITS).replace("10", "T"))


def _start(line: Line) -> Start:
    """Before mid-2020 the only game was no-limit hold'em, and the log did not say so."""
    game, structure = read_title(re.sub(r"\bHi\b(?!/)", "", line.text("title") or "Hold'em"))
    hand_id = line.text("code") or line.text("number")
    fields = {"hand_id": hand_id, "game": game, "structure": structure or "no-limit"}
    return Start(line.number, line.player or None, fields)


def _board(street: int) -> Builder:
    return lambda line: Board(
        line.number, street, line.cards("cards"), line.cards("earlier"), run_of(line)
    )


_BUILDERS: dict[str, Builder] = STATEMENTS | {
    "hand_start": _start,
    "own_cards": lambda line: OwnCards(line.number, line.cards("own")),
    "bomb_pot_bet": BombPotBet,
    "flop_cards": _board(FLOP),
    "turn_cards": _board(TURN),
    "river_cards": _board(RIVER),
    "show_own": lambda line: Show(line.number, line.player, line.cards("own")),
    "award": Award,
    "end": lambda line: End(line.number),
}
_PARSER: Final = LineParser(
    ShapeParser("pokernow.lark", _BUILDERS, Notation(cards=_CARDS_OR_ID, read_cards=_read_cards))
)


def read_entries(entries: dict[int, str]) -> list[Statement]:
    """A statement for each entry, by line, and one for each seat in the row of stacks."""
    lines: list[int] = []
    texts: list[str] = []
    for line, entry in entries.items():
        for text in _seats(entry) if entry.startswith(STACKS) else [entry]:
            texts.append(text)
            lines.append(line)
    text = _with_seated_ids("\n".join(texts))
    statements = _PARSER.parse(text, 0, list(dict.fromkeys(PLAYER.findall(text))))
    for each in statements:
        each.line = lines[each.line]
    return statements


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
