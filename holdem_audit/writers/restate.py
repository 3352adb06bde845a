"""Restate an audited hand in plain events, whatever its room's way of telling it.

Every action has its kind and amount, unmatched bets go back, and each payment names its pot.
What was played, shown and paid stays as it was, faults included.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, cast

from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.payments import bets_left_in
from holdem_audit.engine.pots import build_pots
from holdem_audit.engine.showdown import showdown_orders
from holdem_audit.engine.table import Table
from holdem_audit.model.cards import known
from holdem_audit.model.events import (
    Action,
    ActionKind,
    Board,
    CashOut,
    Collect,
    Dealt,
    Event,
    HouseMoney,
    Muck,
    Post,
    PostKind,
    PotTotal,
    Return,
    Show,
    Showdown,
)
from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Award, Ledger, Step
from holdem_audit.model.money import CENT, Money
from holdem_audit.writers.base import play, player_of

_FAULTS_OF_TOTAL: Final = {"pot-total", "uncalled-bet"}


def restate(
    hand: Hand, ledger: Ledger, faults: set[str], house: HouseRules, new_house: HouseRules
) -> Hand:
    """`faults` are the rules that the hand breaks under `house`. `new_house` orders the shows."""
    table, steps = play(_of_those_dealt_in(hand, ledger), house)
    events = _betting(table, steps, returns_bets="uncalled-bet" not in faults)
    showdown = _showdown(table, None if "showdown-order" in faults else new_house)
    cash_outs = _cash_outs(table, ledger)
    awards = _with_forfeits(ledger, cash_outs)
    boards = sorted(table.boards) if showdown else [0]
    for run in boards:
        if showdown:
            events.append(Showdown(0, run))
            events += (each for each in showdown if run == 0 or isinstance(each, Show))
        paid = [award for award in awards if award.board == run + 1 or not showdown]
        paid.sort(key=lambda award: -award.pot)
        events += (Collect(0, award.player, award.won, award.pot) for award in paid if award.won)
    events += _other_shows(table)
    events += cash_outs
    events.append(_total(table, ledger, awards, is_misstated=bool(faults & _FAULTS_OF_TOTAL)))
    listed = [table.by_name[name].seat for name in ledger.names]
    return replace(
        hand,
        small_blind=ledger.small_blind or (table.small_post.amount if table.small_post else None),
        big_blind=ledger.big_blind,
        ante=ledger.ante or None,
        states_payments=True,
        button=_button(table),
        hero=ledger.names[min(ledger.heroes)] if ledger.heroes else None,
        seats=tuple(
            [seat if seat.status == "in" else replace(seat, status="in") for seat in listed]
        ),
        events=tuple(events),
        problems=(),
    )


def _of_those_dealt_in(hand: Hand, ledger: Ledger) -> Hand:
    """Chat and news may be of anyone, but a post or an action by a stranger is a fault to keep."""
    names = {None, *ledger.names}
    events = [
        event
        for event in hand.events
        if isinstance(event, (Action, Post, Collect)) or player_of(event) in names
    ]
    return hand if len(events) == len(hand.events) else replace(hand, events=tuple(events))


def _button(table: Table) -> int:
    """The log's own button, if it puts the players in the order in which they played."""
    first, last = table.players[0].seat.number, table.players[-1].seat.number
    stated = table.hand.button
    if stated is None or len(table.players) == 2:
        return last
    is_between = last <= stated < first if last < first else not first <= stated < last
    return stated if is_between else last


def _betting(table: Table, steps: list[Step], *, returns_bets: bool) -> list[Event]:
    events, pending = table.hand.events, iter(steps)
    returns_bets = returns_bets and not any(isinstance(event, Return) for event in events)
    opening: list[Event] = []
    rest: list[Event] = [e for e in events if isinstance(e, Dealt) and known(e.cards)]
    wagers: dict[str, Money] = {}
    started = False
    for event in events:
        if isinstance(event, (Post, Action)):
            step = next(pending)
            wagers[step.player] = step.to
            if isinstance(event, Action):
                kind = cast(ActionKind, step.action)
                rest.append(
                    Action(0, step.player, kind, step.amount, None, step.all_in, event.cards)
                )
                started = True
            elif event.amount or (event is table.small_post and not table.blinds.small_amount):
                size = event.amount if event.kind == "straddle" else step.amount
                post = Post(0, step.player, cast(PostKind, step.action), size, step.all_in)
                (rest if started else opening).append(post)
        elif isinstance(event, Board):
            if event.run == 0:
                rest += _unmatched(wagers) if returns_bets else ()
                wagers = {}
            rest.append(event)
            started = True
        elif isinstance(event, Return):
            rest.append(event)
        elif isinstance(event, HouseMoney):
            opening.append(event)
    return opening + rest + (_unmatched(wagers) if returns_bets else [])


def _unmatched(wagers: dict[str, Money]) -> list[Event]:
    bets = sorted([0, 0, *wagers.values()])
    second, top = bets[-2], bets[-1]
    return [Return(0, name, top - second) for name, bet in wagers.items() if bet == top > second]


def _showdown(table: Table, new_house: HouseRules | None) -> list[Show | Muck]:
    """A show or a muck by each player left in. Rooms list them in orders of their own."""
    if table.betting.live < 2:
        return []
    stated = {event.player: event for event in table.reveals.values()}
    names = [*stated, *(player.name for player in table.players if player.name not in stated)]
    if new_house:
        table.house, house = new_house, table.house
        orders = showdown_orders(table, build_pots(table, table.betting.pot))
        table.house = house
        choices = [[player.name for player in order] for order in orders]
        names = choices[0] if choices and names not in choices else names
    paid = {event.player for event, _ in table.payments}
    reveals: list[Show | Muck] = []
    for player in map(table.by_name.__getitem__, names):
        event = stated.get(player.name)
        if player.folded_on is not None:
            continue
        if player.mucked:
            reveals.append(Muck(0, player.name, (event and event.cards) or player.cards))
        elif event and len(known(event.cards)) >= len(player.cards):
            reveals.append(Show(0, player.name, event.cards))
        elif player.cards:
            reveals.append(Show(0, player.name, player.cards))
        elif paid and player.name not in paid and not table.betting_is_over():
            reveals.append(Muck(0, player.name))
    return reveals


def _other_shows(table: Table) -> Iterator[Show]:
    """Cards seen outside a showdown: those of a player who folded, or who was not called."""
    seen = {e.player for e in table.sightings if isinstance(e, (Dealt, Action)) and known(e.cards)}
    shown = {event.player: event.cards for event in table.sightings if isinstance(event, Show)}
    for player in table.players:
        if table.betting.live < 2 or player.folded_on is not None:
            cards = shown.get(player.name, () if player.name in seen else player.cards)
            if known(cards):
                yield Show(0, player.name, known(cards))


def _cash_outs(table: Table, ledger: Ledger) -> list[CashOut]:
    """The log's cash-outs, or else those that it passes off as winnings."""
    return table.cash_outs or [
        CashOut(0, ledger.names[place], amount, True)
        for place, amount in enumerate(ledger.cash_outs)
        if amount
    ]


def _with_forfeits(ledger: Ledger, cash_outs: list[CashOut]) -> list[Award]:
    """Give each winner who cashed out the share that the room kept, as the targets state it."""
    cashed_out = {event.player for event in cash_outs if event.forfeits_pot}
    awards = list(ledger.awards)
    kept = [i for i, award in enumerate(awards) if award.player in cashed_out and not award.won]
    if not kept:
        return awards
    # The products need more than 64 bits.
    left: int = (ledger.total_pot or 0) - (ledger.rake or 0) - (ledger.fees or 0)
    left -= sum(award.won for award in awards)
    weights: dict[int, int] = {
        index: awards[index].amount
        // sum(
            (each.pot, each.board) == (awards[index].pot, awards[index].board) for each in awards
        )
        for index in kept
    }
    for index in kept:
        share = left * weights[index] // (sum(weights.values()) or 1)
        share -= share % int(CENT) if len(weights) > 1 else 0
        awards[index] = replace(awards[index], won=share)
        left -= share
        del weights[index]
    return awards


def _total(table: Table, ledger: Ledger, awards: list[Award], *, is_misstated: bool) -> PotTotal:
    total = ledger.total_pot
    if is_misstated and table.stated and table.stated.total is not None:
        total = table.stated.total - sum(bets_left_in(table).values())
    pots = [0] * (max((award.pot for award in awards), default=0) + 1)
    for award in awards:
        pots[award.pot] += award.won
    listed = tuple(pots) if len(pots) > 1 else ()
    return PotTotal(0, total, ledger.rake or 0, ledger.fees or 0, pots=listed)
