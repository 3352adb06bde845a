"""A hand's summary, against the hand itself."""

from typing import final

from holdem_audit.engine.seating import Player
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.cards import format_cards
from holdem_audit.model.events import SeatSummary
from holdem_audit.model.money import Money
from holdem_audit.model.result import Severity
from holdem_audit.rules.base import Rule, Violation
from holdem_audit.rules.hand.base import HandRule, violation, wrong_amount
from holdem_audit.rules.hand.cards import GROUP


@final
class SummaryMismatch(HandRule):
    about = Rule(
        name="summary-mismatch",
        group=GROUP,
        summary="The summary contradicts the hand.",
        explanation="The summary's board, folds and winnings must be those of the lines above it. "
        "A fold that is only put in the wrong round is a warning.",
    )

    def on_summary(self, table: Table, settlement: Settlement) -> Violation | None:
        for board in table.stated_boards:
            dealt = table.boards.get(board.run, ())
            if board.cards != dealt and sorted(board.cards) != sorted(dealt):
                message = (
                    f"the summary's board is {format_cards(board.cards)}; "
                    f"the cards dealt were {format_cards(dealt)}"
                )
                return violation(board, message, None, " ".join(dealt), " ".join(board.cards))
        warning: Violation | None = None
        for seat in table.stated_seats:
            if (found := _seat_mismatch(table, settlement, seat)) is not None:
                if found.severity is None:
                    return found
                warning = warning or found
        return _net_mismatch(table, settlement) or warning


def _seat_mismatch(table: Table, settlement: Settlement, seat: SeatSummary) -> Violation | None:
    name, player = seat.player, table.by_name.get(seat.player)
    if player is None:
        if not any(seat.won):
            return None
        return violation(seat, f"the summary pays {name}, who is not in this hand", name)
    if seat.bet is not None:
        put_in = player.invested() + table.unreturned.get(player, 0)
        if seat.bet != put_in:
            money = table.hand.money
            message = f"the summary says that {name} bet {money(seat.bet)}, not {money(put_in)}"
            return wrong_amount(table, seat, message, name, put_in, seat.bet)
    if seat.folded:
        return _fold_mismatch(table, seat, player)
    if seat.won and not any(event.player == name for event in table.cash_outs):
        return _winnings_mismatch(table, settlement, seat)
    return None


def _fold_mismatch(table: Table, seat: SeatSummary, player: Player) -> Violation | None:
    name, said, real = seat.player, seat.folded_on, player.folded_on
    if real is None:
        return violation(seat, f"the summary says that {name} folded, who did not", name)
    if said is None or said == real:
        return None
    said_round, real_round = table.street_name(said), table.street_name(real)
    message = (
        f"the summary puts {name}'s fold in the {said_round} round, not the {real_round} round"
    )
    return violation(seat, message, name, real_round, said_round, Severity.WARNING)


def _winnings_mismatch(table: Table, settlement: Settlement, seat: SeatSummary) -> Violation | None:
    name, paid = seat.player, settlement.paid_to(seat.player)
    said: Money = 0
    for amount in seat.won:
        said += amount
    some_boards = len(seat.won) < len(table.boards) and said <= paid
    if said == paid or said == paid + settlement.left_in.get(name, 0) or some_boards:
        return None
    money = table.hand.money
    message = f"the summary says that {name} won {money(said)}, not the {money(paid)} paid"
    return wrong_amount(table, seat, message, name, paid, said)


def _net_mismatch(table: Table, settlement: Settlement) -> Violation | None:
    if not table.hand.states_payments:
        return None
    for stated in table.stated_nets:
        player = table.by_name.get(stated.player)
        net: Money = 0 if player is None else settlement.net_of(player)
        if stated.net != net:
            money = table.hand.money
            message = (
                f"the summary changes {stated.player}'s stack by {money(stated.net)}; "
                f"the play changes it by {money(net)}"
            )
            return wrong_amount(table, stated, message, stated.player, net, stated.net)
    return None
