"""The cards: one deck, the right number of them, and the same each time they are seen."""

from typing import Any

from holdem_audit.engine.table import Table
from holdem_audit.model.cards import HIDDEN, Cards, format_cards, known
from holdem_audit.model.events import Board, Dealt
from holdem_audit.model.games import BOARD_SIZE, STREET_NAMES
from holdem_audit.rules.base import Rule, Violation, violation_at

_GROUP = "Cards"


def is_routine_deal(table: Table) -> bool:
    """A quick test that most hands pass, and only those that break none of these rules."""
    game, board = table.game, table.boards[0]
    cards = list(board)
    for player in table.players:
        cards += player.cards
    if game.short_deck or len(table.boards) > 1 or len(set(cards)) != len(cards):
        return False
    for seen in table.sightings:
        if isinstance(seen, Board):
            street, new, earlier = seen.street, seen.cards, seen.earlier
            start, end = BOARD_SIZE[street - 1], BOARD_SIZE[street]
            if (
                board[start:end] != new
                or len(new) != end - start
                or (earlier and earlier != board[:start])
            ):
                return False
        elif seen.cards != table.by_name[seen.player].cards or len(seen.cards) != game.hole_cards:
            return False
    return True


def _card_count(table: Table, _: None) -> Violation | None:
    for seen in table.sightings:
        count = len(seen.cards)
        if type(seen) is Board:
            due = BOARD_SIZE[seen.street] - BOARD_SIZE[seen.street - 1]
            message, player = f"the {STREET_NAMES[seen.street]} has", None
            wrong = count != due
        else:
            due, player = table.game.hole_cards, getattr(seen, "player", None)
            message = f"{player} has"
            # A player may show only some cards.
            wrong = count > due or (count < due and type(seen) is Dealt)
        if wrong:
            message += f" {count} card{'s' * (count != 1)} where {due} should be"
            return violation_at(seen, message, player, str(due), str(count))
        if table.game.short_deck:
            for card in known(seen.cards):
                if card not in table.game.deck:
                    return violation_at(seen, f"a short deck has no {card}", player, None, card)
    return None


def _duplicate_card(table: Table, _: None) -> Violation | None:
    places: dict[str, tuple[int, str | None, int]] = {}
    for order, seen in enumerate(table.sightings):
        player = None if isinstance(seen, Board) else seen.player
        for card in seen.cards:
            first_line, first, first_order = places.get(card) or (0, None, -1)
            if first_order < 0:
                places[card] = seen.line, player, order
            elif card != HIDDEN and (player != first or player is None or order == first_order):
                again = "twice" if player == first else f"and also {_place(first)}"
                again += "" if seen.line == first_line else f" (line {first_line})"
                return violation_at(seen, f"{card} is {_place(player)} {again}", player, None, card)
    return None


def _place(player: str | None) -> str:
    return "on the board" if player is None else f"in {player}'s hand"


def _cards_changed(table: Table, _: None) -> Violation | None:
    held: dict[str, Cards] = {}
    boards: dict[int, Cards] = {}
    for seen in table.sightings:
        if isinstance(seen, Board):
            before = boards.get(seen.run, boards.get(0, ())[: BOARD_SIZE[seen.street - 1]])
            boards[seen.run] = before + seen.cards
            if seen.earlier and len(before) == len(seen.earlier) and set(before) != {*seen.earlier}:
                return _changed(seen, None, "the board was", before, seen.earlier)
        elif before := held.get(seen.player, ()):
            held[seen.player] += tuple(card for card in known(seen.cards) if card not in before)
            if len(held[seen.player]) > table.game.hole_cards >= len(seen.cards):
                return _changed(seen, seen.player, f"{seen.player} held", before, seen.cards)
        else:
            held[seen.player] = known(seen.cards)
    return None


def _changed(
    line: Board | Dealt | Any, player: str | None, held: str, before: Cards, now: Cards
) -> Violation:
    message = f"{held} {format_cards(before)}, and this line has {format_cards(now)}"
    return violation_at(line, message, player, " ".join(before), " ".join(now))


RULES = (
    Rule(
        name="card-count",
        group=_GROUP,
        summary="A player or a street has the wrong number of cards.",
        explanation="A player is dealt the game's number of hole cards, and may show some or all "
        "of them. The flop has three cards; the turn and the river one each. A short deck has "
        "no card below the six.",
        checks={"deck": _card_count},
    ),
    Rule(
        name="cards-changed",
        group=_GROUP,
        summary="Cards differ from what an earlier line gave.",
        explanation="A player shows the cards that they were dealt, and the board keeps its cards "
        "from street to street. Their order does not matter.",
        checks={"deck": _cards_changed},
    ),
    Rule(
        name="duplicate-card",
        group=_GROUP,
        summary="One card is in two places.",
        explanation="Every known card is compared: dealt, shown, mucked and on each board.",
        checks={"deck": _duplicate_card},
    ),
)
