"""The entries of a hand's rows, read with the grammar."""

import re
from functools import lru_cache
from typing import Any, Final, final

from mypy_extensions import i64

from holdem_audit.formats.pokernow.rows import STACKS, STARTS, name_in, seats_in
from holdem_audit.model.cards import DECK, Cards
from holdem_audit.model.events import Board, Event, Show
from holdem_audit.model.games import FLOP, RIVER, TURN, Structure
from holdem_audit.parsing.line import Line
from holdem_audit.parsing.notation import Notation
from holdem_audit.parsing.parser import LineParser
from holdem_audit.parsing.shapes import Builder, ShapeParser, Statement
from holdem_audit.parsing.statements import STATEMENTS, run_of
from holdem_audit.parsing.titles import read_title

_SUIT_SIGNS: Final = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_CARDS: Final = {
    rank + suit: card
    for card in DECK
    for rank in {card[0], card[0].replace("T", "10")}
    for suit in (card[1], _SUIT_SIGNS[card[1]], f"{_SUIT_SIGNS[card[1]]}\ufe0f")
}
# Besides the suits, what is left of them in a file that was saved or opened in another encoding.
_CARD: Final = r"(?:10|[2-9TJQKA])(?:[♣♦♥♠]\ufe0f?|[cdhs]\b|[?\ufffd]+|â..?(?<![,.\])]))"
_CARD_RUN: Final = rf"(?<=[ \[]){_CARD}(?:, {_CARD})*(?!\w)"
_PLAYER: Final = re.compile(r'"(.{1,200}? @ [\w-]+)"(?![^ .)])')
_HAND_ID: Final = re.compile(r"(-- starting hand #\d+) +\(id: ([^ ()]+)\)")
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
    """Read cards such as `10♠, A♥`."""
    cards: list[str] = []
    for spelling in text.split(", "):
        card = _CARDS.get(spelling)
        if card is None:
            raise ValueError(
                "the cards have lost their suits; the file must be saved and read as UTF-8"
            )
        cards.append(card)
    return tuple(cards)


@lru_cache(maxsize=64)
def _game(title: str) -> tuple[str, Structure]:
    """Before mid-2020 the only game was no-limit hold'em, and the log did not say so."""
    game, structure = read_title(re.sub(r"\bHi\b(?!/)", "", title or "Hold'em"))
    return game, structure or "no-limit"


def _start(line: Line) -> Start:
    game, structure = _game(line.text("title"))
    fields = {"hand_id": line.text("number"), "game": game, "structure": structure}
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
    ShapeParser("pokernow.lark", _BUILDERS, Notation(cards=_CARD_RUN, read_cards=_read_cards))
)


def read_entries(lines: list[int], entries: list[str]) -> list[Statement]:
    """A statement for each entry, at its line, and one for each seat in the row of stacks."""
    places: list[int] = []
    texts: list[str] = []
    names: list[str] = []
    hand_id = ""
    for index, entry in enumerate(_with_seated_ids(entries)):
        if entry.startswith(STACKS):
            for seat in seats_in(entry):
                texts.append(seat)
                places.append(lines[index])
                names.append(name_in(seat))
            continue
        if entry.startswith(STARTS) and (found := _HAND_ID.match(entry)):
            # With its id, each hand would start with a shape of its own.
            hand_id, entry = found[2], found[1] + entry[found.end() :]
        texts.append(entry)
        places.append(lines[index])
    statements = _PARSER.parse("\n".join(texts), 0, _with_the_unseated(names, texts))
    for each in statements:
        each.line = places[each.line]
        if hand_id and isinstance(each, Start):
            each.fields["hand_id"] = hand_id
    return statements


def _with_the_unseated(seated: list[str], texts: list[str]) -> list[str]:
    """A name is known by its quotes and its id, so news of anyone can be read."""
    names = [name for name in seated if " @ " in name]
    for text in texts:
        start: i64 = text.find('"') + 1
        if start and not any(_is_quoted_at(text, start, name) for name in names):
            names += [name for name in _PLAYER.findall(text) if name not in names]
    return names


def _is_quoted_at(text: str, start: i64, name: str) -> bool:
    end: i64 = start + len(name)
    return end < len(text) and text[end] == '"' and text[start:end] == name


def _with_seated_ids(entries: list[str]) -> list[str]:
    """A player who logs in during a hand gets a new id, but is still the same player."""
    for entry in entries.copy():
        change = _NEW_ID.search(entry) if entry.startswith("The player") else None
        if change is not None and any(f' @ {change[1]}" (' in each for each in entries):
            entries = [each.replace(f' @ {change[2]}"', f' @ {change[1]}"') for each in entries]
    return entries
