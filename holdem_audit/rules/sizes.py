"""How much a player may call, bet or raise."""

from collections.abc import Callable

from holdem_audit.engine.replay import chips_added, live_and_dead
from holdem_audit.engine.seating import Player
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Action, Post
from holdem_audit.model.games import PREFLOP, STREET_NAMES
from holdem_audit.model.money import Money
from holdem_audit.rules.base import Check, Rule, Violation, wrong_amount

_GROUP = "Size"
# Why a total is wrong, and what it should have been.
_Objection = tuple[str, Money] | None


def _over_stack(table: Table, event: Action | Post) -> Violation | None:
    player = table.by_name.get(event.player)
    if player is None:
        return None
    if isinstance(event, Action):
        added = chips_added(player, event)
    else:
        live, dead = live_and_dead(table, player, event)
        added = live + dead
    if added == player.stack or (added < player.stack and not event.all_in):
        return None
    covers = added < player.stack and player.wager + added >= table.betting.reach(player)
    if covers and table.house.wager_may_stop_at_cover:
        return None
    money = table.hand.money
    if added > player.stack:
        message = f"{event.player} puts in {money(added)} with only {money(player.stack)} left"
    else:
        message = f"{event.player} is marked all-in for {money(added)} of {money(player.stack)}"
    return wrong_amount(table, event, message, event.player, player.stack, added)


def _call_amount(table: Table, action: Action) -> Violation | None:
    betting, player = table.betting, table.by_name.get(action.player)
    if player is None:
        return None
    added, owed = chips_added(player, action), betting.owed(player)
    if added == owed or added == betting.owed_to_cover(player) > 0:
        return None
    money = table.hand.money
    why = f"bet of {money(betting.bet)}"
    why += f" less {money(player.wager)} already in" if player.wager else ""
    if owed < betting.bet - player.wager:
        why = "all that is left"
    owes = f"the call is {money(owed)} ({why})" if owed else "there is nothing to call"
    message = f"{action.player} calls {money(added)}; {owes}"
    return wrong_amount(table, action, message, action.player, owed, added)


def _on_total(objection: Callable[[Table, Player, Money], _Objection]) -> Check:
    """Make a check of a bet or raise from a judgement of the total that it reaches."""

    def check(table: Table, action: Action) -> Violation | None:
        player = table.by_name.get(action.player)
        if player is None:
            return None
        total = player.wager + chips_added(player, action)
        if not (found := objection(table, player, total)):
            return None
        verb = "bets" if action.kind == "bet" else "raises to"
        message = f"{action.player} {verb} {table.hand.money(total)}; {found[0]}"
        return wrong_amount(table, action, message, action.player, found[1], total)

    return check


def _is_excused(table: Table, player: Player, total: Money) -> bool:
    """Whether a short wager is all that the player has, or all that anyone could match."""
    betting = table.betting
    return total == player.wager + player.stack or (
        table.house.wager_may_stop_at_cover and betting.bet < total >= betting.reach(player)
    )


def _only_calls(table: Table, player: Player) -> bool:
    """Whether no opponent could match any part of a raise, in a room that then allows it."""
    return (
        table.house.unmatchable_raise_is_call and table.betting.reach(player) <= table.betting.bet
    )


def _reopen(table: Table, player: Player, total: Money) -> _Objection:
    betting, money = table.betting, table.hand.money
    if player.acted_at is None or betting.is_open_to(player) or _only_calls(table, player):
        return None
    growth = money(betting.bet - player.acted_at)
    needed = f"a full raise of {money(betting.increment)}"
    if betting.structure == "fixed-limit" and table.house.short_limit_all_in != "full-bet":
        needed = f"half a bet of {money(betting.increment)}"
    reason = f"the bet has grown by {growth} since they acted, less than {needed}"
    if betting.bet - player.acted_at >= betting.increment:
        reason = "nobody has made a full raise since they acted"
    return f"they may only call or fold, as {reason}", betting.bet


def _too_small(table: Table, player: Player, total: Money) -> _Objection:
    betting, money = table.betting, table.hand.money
    least = betting.min_to()
    if total >= least or betting.structure == "fixed-limit" or _is_excused(table, player, total):
        return None
    step = least - betting.bet
    if not betting.bet or least == betting.min_bet:
        why = "the big blind" if least == betting.big_blind else "two big blinds"
    elif step == betting.big_blind:
        why = f"bet of {money(betting.bet)} plus the big blind of {money(step)}"
    else:
        why = f"bet of {money(betting.bet)} plus the last raise of {money(step)}"
    return f"the minimum is {money(least)} ({why})", least


def _pot_limit(table: Table, player: Player, total: Money) -> _Objection:
    betting, money = table.betting, table.hand.money
    if betting.structure != "pot-limit" or total <= (most := betting.pot_limit_to(player)):
        return None
    if _only_calls(table, player):
        return None
    why = "the pot"
    if betting.bet:
        call = betting.bet - player.wager
        pot = betting.pot + betting.blind_shortfall
        why = f"bet of {money(betting.bet)} plus the pot of {money(pot)}"
        why += f" and the call of {money(call)}"
    return f"the maximum is {money(most)} ({why})", most


def _limit_cap(table: Table, player: Player, total: Money) -> _Objection:
    betting = table.betting
    if betting.structure != "fixed-limit" or betting.limit_totals():
        return None
    counting = ", counting the big blind" if betting.street == PREFLOP else ""
    return f"the betting is capped at {table.house.limit_cap} bets{counting}", betting.bet


def _limit_size(table: Table, player: Player, total: Money) -> _Objection:
    betting, money = table.betting, table.hand.money
    if betting.structure != "fixed-limit":
        return None
    totals = betting.limit_totals()
    if not totals or total in totals or (total < totals[-1] and _is_excused(table, player, total)):
        return None
    when = (
        "before the flop" if betting.street == PREFLOP else f"on the {STREET_NAMES[betting.street]}"
    )
    allowed = " or ".join(map(money, totals))
    return f"it must be {allowed} ({when} each bet is {money(betting.increment)})", totals[0]


def _on_wagers(objection: Callable[[Table, Player, Money], _Objection]) -> dict[str, Check]:
    return dict.fromkeys(("bet", "raise"), _on_total(objection))


RULES = (
    Rule(
        name="over-stack",
        group=_GROUP,
        summary="A player puts in more than they have.",
        explanation="Nobody can wager more than their stack, or in a cap game more than the cap. "
        "A player who is marked all-in must have nothing left.",
        halts=True,
        checks=dict.fromkeys(("post", "call", "bet", "raise"), _over_stack),
    ),
    Rule(
        name="call-amount",
        group=_GROUP,
        summary="A call is the wrong size.",
        explanation="A call brings the player's total to the current bet, or takes all that they "
        "have. After a short big blind the full blind is still owed, unless no opponent could "
        "match it.",
        halts=True,
        checks={"call": _call_amount},
    ),
    Rule(
        name="reopen",
        group=_GROUP,
        summary="A player raises when the betting was not reopened to them.",
        explanation="A player who has acted may raise again only if the bet has since grown by a "
        "full raise, or in fixed limit by half a bet. Several short all-ins add up.",
        checks={"raise": _on_total(_reopen)},
    ),
    Rule(
        name="min-bet",
        group=_GROUP,
        summary="A bet is below the minimum.",
        explanation="In no-limit and pot-limit a bet is at least the big blind, unless it is "
        "all-in.",
        checks={"bet": _on_total(_too_small)},
    ),
    Rule(
        name="min-raise",
        group=_GROUP,
        summary="A raise is below the minimum.",
        explanation="In no-limit and pot-limit a raise adds at least the largest full bet or raise "
        "of the round, unless it is all-in. After a short all-in, that amount is added to the "
        "all-in total.",
        checks={"raise": _on_total(_too_small)},
    ),
    Rule(
        name="pot-limit",
        group=_GROUP,
        summary="A bet or raise is more than the pot.",
        explanation="The most that a player can raise to is the current bet, plus all the chips "
        "in the middle, plus their own call. Antes and dead blinds count, rake is not deducted, "
        "and before the flop short blinds count as full.",
        checks=_on_wagers(_pot_limit),
    ),
    Rule(
        name="limit-cap",
        group=_GROUP,
        summary="A fixed-limit round has too many raises.",
        explanation="A round holds a limited number of bets, of which the big blind is the first. "
        "The number, and whether it holds heads-up, are house rules.",
        checks={"raise": _on_total(_limit_cap)},
    ),
    Rule(
        name="limit-size",
        group=_GROUP,
        summary="A fixed-limit bet or raise is the wrong size.",
        explanation="Each bet or raise is one small bet before and on the flop, and one big bet "
        "afterwards. An all-in of half a bet or more counts as a full one; a smaller all-in may "
        "be completed.",
        checks=_on_wagers(_limit_size),
    ),
)
