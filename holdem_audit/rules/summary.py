"""A hand's summary, against the hand itself."""

from holdem_audit.engine.accounts import outcome_of
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.cards import format_cards
from holdem_audit.model.events import SeatSummary
from holdem_audit.model.games import STREET_NAMES
from holdem_audit.model.result import Severity
from holdem_audit.rules.base import Rule, Violation, wrong_amount


def _summary_mismatch(table: Table, settlement: Settlement) -> Violation | None:
    for stated in table.stated_boards:
        dealt = table.boards.get(stated.run, ())
        if stated.cards != dealt and sorted(stated.cards) != sorted(dealt):
            message = (
                f"the summary's board is {format_cards(stated.cards)}; "
                f"the cards dealt were {format_cards(dealt)}"
            )
            return Violation(stated.line, message, None, " ".join(dealt), " ".join(stated.cards))
    doubt = None
    by_name = table.by_name
    for seat in table.stated_seats:
        name, street, bet = seat.player, seat.folded_on, seat.bet
        player = by_name.get(name)
        if street is not None and bet is None and player and street == player.folded_on:
            continue
        if violation := _seat_mismatch(table, settlement, seat):
            if violation.severity is None:
                return violation
            doubt = doubt or violation
    return _net_mismatch(table, settlement) or doubt


def _seat_mismatch(table: Table, settlement: Settlement, seat: SeatSummary) -> Violation | None:
    name, player = seat.player, table.by_name.get(seat.player)
    if player is None:
        if not any(seat.won):
            return None
        return Violation(seat.line, f"the summary pays {name}, who is not in this hand", name)
    if seat.bet is not None:
        put_in = player.committed + player.dead + table.unreturned.get(player, 0)
        if seat.bet != put_in:
            money = table.hand.money
            message = f"the summary says that {name} bet {money(seat.bet)}, not {money(put_in)}"
            return wrong_amount(table, seat.line, message, name, put_in, seat.bet)
    if seat.folded:
        if player.folded_on is None:
            return Violation(seat.line, f"the summary says that {name} folded, who did not", name)
        if seat.folded_on is not None and seat.folded_on != player.folded_on:
            said, real = STREET_NAMES[seat.folded_on], STREET_NAMES[player.folded_on]
            message = f"the summary puts {name}'s fold in the {said} round, not the {real} round"
            return Violation(seat.line, message, name, real, said, Severity.WARNING)
    elif seat.won and not any(deal.player == name for deal in table.cash_outs):
        said_won, paid = sum(seat.won), settlement.paid.get(name, 0)
        some_boards = len(seat.won) < len(table.boards) and said_won <= paid
        if said_won not in (paid, paid + settlement.left_in.get(name, 0)) and not some_boards:
            money = table.hand.money
            message = (
                f"the summary says that {name} won {money(said_won)}, not the {money(paid)} paid"
            )
            return wrong_amount(table, seat.line, message, name, paid, said_won)
    return None


def _net_mismatch(table: Table, settlement: Settlement) -> Violation | None:
    if not table.hand.states_payments:
        return None
    for stated in table.stated_nets:
        player = table.by_name.get(stated.player)
        net = outcome_of(settlement, player)[-1] if player else 0
        if stated.net != net:
            money = table.hand.money
            message = (
                f"the summary changes {stated.player}'s stack by {money(stated.net)}; "
                f"the play changes it by {money(net)}"
            )
            return wrong_amount(table, stated.line, message, stated.player, net, stated.net)
    return None


RULES = (
    Rule(
        name="summary-mismatch",
        group="Cards",
        summary="The summary contradicts the hand.",
        explanation="The summary's board, folds and winnings must be those of the lines above it. "
        "A fold that is only put in the wrong round is a warning.",
        checks={"summary": _summary_mismatch},
    ),
)
