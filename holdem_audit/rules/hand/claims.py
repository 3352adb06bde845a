"""What a line says besides the chips and cards that it moves."""

from typing import final

from mypy_extensions import i64

from holdem_audit.engine.betting import Move
from holdem_audit.engine.descriptions import read_description
from holdem_audit.engine.ranking import are_distinct, describe, high_rank, rank_under
from holdem_audit.engine.seating import Player
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table, holds_big_blind
from holdem_audit.model.cards import Cards, format_cards, known
from holdem_audit.model.events import Board, Claim, Event, Post
from holdem_audit.model.money import Money
from holdem_audit.model.result import Severity
from holdem_audit.rules.base import Rule, Violation
from holdem_audit.rules.hand.base import HandRule, violation, wrong_amount
from holdem_audit.rules.hand.cards import GROUP


@final
class FalseClaim(HandRule):
    about = Rule(
        name="false-claim",
        group=GROUP,
        severity=Severity.WARNING,
        summary="A line says something that the play does not bear out.",
        explanation="This covers the first figure of a raise, a hand's description in English, a "
        "stated best five, a position in the summary, and a closing balance or total of bets. "
        "No chips depend on them, so they are reported only in a hand without an error. A best "
        "five with a card twice, or with a card that the player cannot use, is an error.",
        minor=True,
    )

    def on_post(self, table: Table, player: Player, post: Post) -> Violation | None:
        for claim in post.claims:
            small = table.blinds.small_amount
            if claim.kind == "dead-part" and small is not None and post.amount < player.stack:
                return _unless_equal(table, post, player, "dead blind", claim, small)
        return None

    def on_wager(self, table: Table, move: Move) -> Violation | None:
        for claim in move.event.claims:
            is_size = claim.kind == "raise-by" or claim.kind == "chips-added"
            said = claim.amount if is_size and not move.event.inferred else None
            if said is not None and not _is_raise_by(table, move, said):
                name, money = move.player.name, table.hand.money
                real = move.total - table.betting.bet
                message = (
                    f"{name} is said to raise by {money(said)}; "
                    f"from {money(table.betting.bet)} to {money(move.total)} is {money(real)}"
                )
                return wrong_amount(table, move.event, message, name, real, said)
        return None

    def on_summary(self, table: Table, settlement: Settlement) -> Violation | None:
        first: Violation | None = None
        for event in table.described:
            first = _worse(first, _false_claim(settlement, event, event.player))
        for seat in table.stated_seats:
            if seat.claims:
                first = _worse(first, _false_claim(settlement, seat, seat.player))
        return first


def _worse(first: Violation | None, second: Violation | None) -> Violation | None:
    if first is None or (second is not None and second.severity and not first.severity):
        return second
    return first


def _is_raise_by(table: Table, move: Move, said: Money) -> bool:
    """Rooms count from the bet, from the chips in front of its maker, or from the raiser's own."""
    start, betting = move.total - said, table.betting
    if start == betting.bet or start == move.player.wager:
        return True
    if betting.street > 0:
        return False
    ante = table.blinds.ante
    if start in (move.player.wager + ante, move.player.wager - ante):
        return True
    # A short big blind, or a caller's dead one, shifts what some rooms count from.
    blinds = [table.blinds.big] if table.blinds.big is not None else []
    top = max([player.wager for player in table.players])
    starts = [each.wager + each.dead for each in table.players if each.wager == top]
    return start == top or start in starts or any(start == each.wager for each in blinds)


def _false_claim(settlement: Settlement, event: Event, name: str) -> Violation | None:
    table = settlement.table
    player = table.by_name.get(name)
    if player is None:
        return None
    for claim in event.claims:
        found: Violation | None = None
        if claim.kind == "role":
            found = _false_role(table, event, player, claim.text)
        elif claim.kind == "hand":
            found = _false_five(settlement, event, player, claim) or _false_description(
                settlement, event, player, claim.text
            )
        elif claim.kind == "hole-cards":
            found = _false_hole_cards(table, event, player, claim)
        elif claim.kind == "balance" and not player.seat.inferred:
            balance = player.seat.stack + settlement.net_of(player)
            found = _unless_equal(table, event, player, "closing balance", claim, balance)
        elif claim.kind == "bets" and claim.amount and claim.amount != player.invested():
            bets = player.invested() + table.unreturned.get(player, 0)
            found = _unless_equal(table, event, player, "total of bets", claim, bets)
        if found is not None:
            return found
    return None


def _unless_equal(
    table: Table, event: Event, player: Player, what: str, claim: Claim, real: Money
) -> Violation | None:
    said, money = claim.amount, table.hand.money
    if said is None or said == real:
        return None
    message = f"{player.name}'s {what} is given as {money(said)}; it is {money(real)}"
    return wrong_amount(table, event, message, player.name, real, said)


def _false_role(table: Table, event: Event, player: Player, role: str) -> Violation | None:
    blinds = table.blinds
    if role == "(button)":
        is_true = player is table.players[-1] or player.seat.number == table.hand.button
        is_true = is_true or (len(table.players) == 2 and player is blinds.small)
    elif role == "(small blind)":
        is_true = player is blinds.small or _has_posted_blind(table, player, 0)
    elif role == "(big blind)":
        is_true = player is blinds.big or _has_posted_blind(table, player, 1)
    else:
        return None if role == role.lower() else _false_role(table, event, player, role.lower())
    if is_true:
        return None
    return violation(event, f"the summary calls {player.name} the {role[1:-1]}", player.name)


def _has_posted_blind(table: Table, player: Player, place: i64) -> bool:
    """Out of position, or by their place in a hand without blinds. The small one's is 0."""
    if table.blinds.big is None:
        return True
    own = [post for post in table.posts if post.player == player.name and post.kind != "ante"]
    return any(holds_big_blind(post) if place else post.kind != "big-blind" for post in own)


def _false_hole_cards(table: Table, event: Event, player: Player, claim: Claim) -> Violation | None:
    if len(player.cards) < table.game.hole_cards:
        return None
    for cards in claim.card_runs:
        if not set(known(cards)) <= set(player.cards):
            said, held = format_cards(cards), format_cards(player.cards)
            return violation(event, f"{player.name} holds {held}, not {said}", player.name)
    return None


def _false_description(
    settlement: Settlement, event: Event, player: Player, text: str
) -> Violation | None:
    description = read_description(text)
    if description is None:
        return None
    table, ranker = settlement.table, settlement.ranker
    real: i64 = 0
    for run in table.boards:
        if ranker.knows(player, run):
            real = ranker.rank(player, run)
            if description.fits(real):
                return None
    for board in _earlier_boards(settlement, player, event):
        rank = high_rank(table.game, table.house, player.cards, board)
        if description.fits(rank):
            return None
        real = real or rank
    if not real or player.folded_on == 0 or _precedes_the_board(table, event):
        return None
    said = text.strip("()[] ").removeprefix("with ")
    message = f'{player.name}\'s {format_cards(player.cards)} makes {describe(real)}, not "{said}"'
    return violation(event, message, player.name, describe(real), said)


def _precedes_the_board(table: Table, event: Event) -> bool:
    return not any(isinstance(each, Board) and each.line < event.line for each in table.sightings)


def _is_early(table: Table, event: Event) -> bool:
    return any(isinstance(each, Board) and each.line > event.line for each in table.sightings)


def _earlier_boards(settlement: Settlement, player: Player, event: Event) -> list[Cards]:
    """Those by which a hand may be described that saw no showdown, or was shown before it."""
    table, game = settlement.table, settlement.table.game
    if player.folded_on is None and table.betting.live > 1 and not _is_early(table, event):
        return []
    board = table.boards[0]
    if len(player.cards) != game.hole_cards or not settlement.ranker.cards_are_sound:
        return []
    sizes = [game.board_before(street + 1) for street in range(game.last_street, 0, -1)]
    starts = [board[:size] for size in sizes if size <= len(board)]
    return [start for start in starts if are_distinct(player.cards + start)]


def _false_five(
    settlement: Settlement, event: Event, player: Player, claim: Claim
) -> Violation | None:
    table = settlement.table
    for cards in claim.card_runs if settlement.ranker.cards_are_sound else ():
        five = known(cards)
        if (flaw := _flaw_of(table, player, five)) is not None:
            message = f"{player.name}'s best hand is given as {format_cards(cards)}, {flaw}"
            return violation(event, message, player.name, None, " ".join(cards), Severity.ERROR)
        if len(five) == 5 and not _may_be_best(settlement, player, five):
            message = f"{player.name}'s best hand is not {format_cards(five)}"
            return violation(event, message, player.name, None, " ".join(five))
    return None


def _flaw_of(table: Table, player: Player, five: Cards) -> str | None:
    if len(set(five)) < len(five):
        return "which has a card twice"
    if len(player.cards) == table.game.hole_cards:
        for card in five:
            if card not in player.cards and all(card not in each for each in table.boards.values()):
                return f"but {card} is neither theirs nor on the board"
    return None


def _may_be_best(settlement: Settlement, player: Player, five: Cards) -> bool:
    """Under any of the game's rankings, on any board."""
    table, ranker = settlement.table, settlement.ranker
    runs = [run for run in table.boards if ranker.knows(player, run)]
    if len(runs) < len(table.boards) or player.folded_on is not None:
        return True
    for place, ranking in enumerate(table.game.rankings):
        rank = rank_under(ranking, table.game, table.house, five[:2], five[2:])
        if any(rank == ranker.rank(player, run, place) for run in runs):
            return True
    return False
