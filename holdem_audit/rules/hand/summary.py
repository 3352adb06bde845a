"""A hand's summary, against the hand itself."""

from typing import final

from holdem_audit.engine.prizes import shares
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
        explanation="The summary's board, folds, winnings and cash-outs must be those of the lines "
        "above it. A wrong round for a fold, a wrong seat, and a showdown for a player who folded "
        "are warnings.",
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
            player = table.by_name.get(seat.player)
            if player is None:
                found = _paid_stranger(seat)
            else:
                found = _seat_mismatch(settlement, seat, player) or _wrong_seat(seat, player)
            if found is not None:
                if found.severity is None:
                    return found
                warning = warning or found
        return _net_mismatch(table, settlement) or warning


def _paid_stranger(seat: SeatSummary) -> Violation | None:
    if not any(seat.won):
        return None
    return violation(seat, f"the summary pays {seat.player}, who is not in this hand", seat.player)


def _seat_mismatch(settlement: Settlement, seat: SeatSummary, player: Player) -> Violation | None:
    table, name = settlement.table, seat.player
    for claim in seat.claims:
        said = claim.amount if claim.kind == "cash-out" else None
        if said is not None and (found := _cash_out_mismatch(settlement, seat, said)) is not None:
            return found
    if seat.bet is not None:
        put_in = player.invested() + table.unreturned.get(player, 0)
        if seat.bet != put_in:
            money = table.hand.money
            message = f"the summary says that {name} bet {money(seat.bet)}, not {money(put_in)}"
            return wrong_amount(table, seat, message, name, put_in, seat.bet)
    if seat.folded:
        return _fold_mismatch(table, seat, player)
    if seat.won:
        if name in settlement.cashed_out:
            return _forfeit_mismatch(table, settlement, seat)
        if (found := _winnings_mismatch(table, settlement, seat)) is not None:
            return found
    elif seat.mucked and table.betting.live > 1 and settlement.paid_to(name) > 0:
        return _warning(seat, f"the summary says that {name} mucked, who is paid")
    if player.folded_on is not None and seat.won and not table.house.log.folds_count_as_lost:
        return _warning(seat, f"the summary says that {name} lost a showdown, who folded")
    return None


def _wrong_seat(seat: SeatSummary, player: Player) -> Violation | None:
    said = seat.number
    if said is None or said == player.seat.number or player.seat.inferred:
        return None
    message = f"the summary puts {seat.player} in seat {said}, not {player.seat.number}"
    return _warning(seat, message)


def _warning(seat: SeatSummary, message: str) -> Violation:
    return violation(seat, message, seat.player, None, None, Severity.WARNING)


def _forfeit_mismatch(table: Table, settlement: Settlement, seat: SeatSummary) -> Violation | None:
    """The summary gives what the cards of a player who cashed out went on to win."""
    is_price = sum(seat.won) == settlement.cashed_by(table.by_name[seat.player])
    if is_price or not settlement.is_decided() or len(table.boards) > 1:
        return None
    share = shares(settlement.prizes, settlement.unit).get(seat.player, 0)
    said, odd_chips = sum(seat.won), settlement.unit * len(settlement.prizes)
    if share - settlement.taken - odd_chips <= said <= share + odd_chips:
        return None
    money = table.hand.money
    message = f"the summary says that {seat.player}'s cards won {money(said)}, not {money(share)}"
    return _warning(seat, message + (" before rake" if settlement.taken else ""))


def _cash_out_mismatch(settlement: Settlement, seat: SeatSummary, said: Money) -> Violation | None:
    """The summary may add up what a player got and what they paid, or add their winnings."""
    table, won = settlement.table, settlement.paid_to(seat.player)
    own = [event.amount for event in table.cash_outs if event.player == seat.player]
    got, paid = sum([each for each in own if each > 0]), -sum([each for each in own if each < 0])
    if said in (got, paid, abs(got - paid), won + got - paid) or said in own or -said in own:
        return None
    money, real = table.hand.money, got or paid
    message = f"the summary gives {seat.player}'s cash-out as {money(said)}, not {money(real)}"
    return wrong_amount(table, seat, message, seat.player, real, said)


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
    if table.cash_outs:
        # It may count a side bet in, or call a tie lost that a cash-out had to make up for.
        extra = settlement.cashed_by(table.by_name[name])
        if extra > 0 and said in (0, paid + extra):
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
