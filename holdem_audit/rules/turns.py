"""Who may act, and when the next street may come."""

from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Action, Board, Collect, Dealt, Event, Muck, Post, Return, Show
from holdem_audit.model.games import BOARD_SIZE, STREET_NAMES
from holdem_audit.rules.base import Rule, Violation, violation_at, wrong_amount

_GROUP = "Turn"
_ACTIONS = ("fold", "check", "call", "bet", "raise")


def _not_dealt_in(table: Table, event: Action | Post | Dealt | Show | Muck) -> Violation | None:
    if event.player in table.by_name:
        return None
    return violation_at(event, f"{event.player} is not in this hand", event.player)


def _inactive_player(table: Table, action: Action) -> Violation | None:
    player = table.by_name.get(action.player)
    if player is None:
        return _not_dealt_in(table, action)
    if player.folded_on is not None:
        reason = "after folding"
    elif player.stack > 0 or (
        action.kind == "fold" and table.house.forced_all_in_may_fold and not player.decided
    ):
        return None
    else:
        reason = "while all-in"
    return violation_at(action, f"{action.player} {action.kind}s {reason}", action.player)


def _turn_order(table: Table, action: Action) -> Violation | None:
    betting, player = table.betting, table.by_name.get(action.player)
    if player is None or player is betting.to_act or player.stack <= 0:
        return None
    acts = f"{action.player} {action.kind}s"
    if due := betting.to_act:
        message = f"{acts} out of turn; it is {due.name}'s turn"
        return violation_at(action, message, action.player, due.name, action.player)
    if table.round_open and betting.may_act_unasked(player):
        return None
    over = "everyone else has folded" if betting.live < 2 else "the betting round is over"
    return violation_at(action, f"{acts} when {over}", action.player, None, action.player)


def _check_facing_bet(table: Table, action: Action) -> Violation | None:
    betting, player = table.betting, table.by_name.get(action.player)
    if player is None or player.wager >= betting.bet or not betting.owed_to_cover(player):
        return None
    owed, money = betting.owed(player), table.hand.money
    message = f"{action.player} checks facing a bet of {money(betting.bet)}, owing {money(owed)}"
    return wrong_amount(table, action, message, action.player, owed, 0)


def _late_post(table: Table, post: Post) -> Violation | None:
    if not table.started:
        return None
    return violation_at(post, f"{post.player} posts after the betting has begun", post.player)


def _round_unfinished(table: Table, event: Event) -> Violation | None:
    due = table.betting.to_act
    if due is None:
        return None
    what = "the hand ends"
    if type(event) is Board:
        what = f"the {STREET_NAMES[event.street]} is dealt"
    elif type(event) is Return:
        what = "a bet is returned"
    return violation_at(event, f"{what} while {due.name} has yet to act", due.name, due.name)


def _street_out_of_place(table: Table, deal: Board) -> Violation | None:
    name = STREET_NAMES[deal.street]
    if table.betting.live < 2 and not table.house.board_may_follow_last_fold:
        return violation_at(deal, f"the {name} is dealt after all but one player have folded")
    dealt = table.street_of_run.get(deal.run, deal.street - 1 if deal.run else 0)
    if deal.street == dealt + 1:
        return None
    if deal.street <= dealt:
        return violation_at(deal, f"the {name} is dealt after the {STREET_NAMES[dealt]}")
    due = STREET_NAMES[dealt + 1]
    return violation_at(deal, f"the {name} is dealt before the {due}", None, due, name)


def _board_unfinished(table: Table, settlement: Settlement) -> Violation | None:
    if table.betting.live < 2 or settlement.is_computed:
        return None
    for run in table.boards:
        dealt = table.street_of_run.get(run, 0)
        if dealt < len(BOARD_SIZE) - 1:
            line = settlement.payments[0].line if settlement.payments else settlement.last_line
            due, count = STREET_NAMES[dealt + 1], table.betting.live
            return Violation(line, f"the hand ends before the {due}, with {count} players still in")
    return _paid_before_river(table) if table.payments else None


def _paid_before_river(table: Table) -> Violation | None:
    """A side pot may be settled early, but the last payment waits for the first board."""
    for event in reversed(table.hand.events):
        if type(event) is Collect:
            break
        if type(event) is Board and not event.run:
            name = STREET_NAMES[event.street]
            return violation_at(event, f"the {name} is dealt after the pot is paid")
    return None


RULES = (
    Rule(
        name="inactive-player",
        group=_GROUP,
        summary="A player acts who has folded, is all-in or was not dealt in.",
        explanation="Only a player who holds cards and has chips can act. Some rooms fold an "
        "absent player whom a forced bet has put all-in; their profiles allow it.",
        halts=True,
        checks={"post": _not_dealt_in, "cards": _not_dealt_in}
        | dict.fromkeys(_ACTIONS, _inactive_player),
    ),
    Rule(
        name="turn-order",
        group=_GROUP,
        summary="A player acts out of turn.",
        explanation="Before the flop, action starts left of the big blind or the last straddle; "
        "afterwards, left of the button. It goes clockwise until everyone has acted and matched "
        "the bet. The big blind has the option to raise a pot that was only called.",
        checks=dict.fromkeys(_ACTIONS, _turn_order),
    ),
    Rule(
        name="check-facing-bet",
        group=_GROUP,
        summary="A player checks while owing chips.",
        explanation="Facing a bet, a player must call, raise or fold.",
        halts=True,
        checks={"check": _check_facing_bet},
    ),
    Rule(
        name="street-order",
        group=_GROUP,
        summary="A street comes too early, out of order or not at all.",
        explanation="The flop, turn and river come in order, each once the betting round before "
        "it is over. The board is dealt to the end if two players remain, and no further if "
        "only one does.",
        halts=True,
        checks={
            "post": _late_post,
            "close": _round_unfinished,
            "board": _street_out_of_place,
            "settle": _board_unfinished,
        },
    ),
)
