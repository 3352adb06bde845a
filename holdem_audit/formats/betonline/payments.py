"""Who was paid what. Each pot has a line, and a winner's line has only the last pot they won."""

from itertools import combinations

from holdem_audit.formats.betonline.seating import UNKNOWN_PLAYER
from holdem_audit.formats.inference.asides import as_note
from holdem_audit.formats.inference.chips import set_winnings_aside
from holdem_audit.formats.inference.unmatched import chips_matched
from holdem_audit.model.events import (
    Action,
    Board,
    Claim,
    Collect,
    Event,
    PotTotal,
    Return,
    SeatSummary,
)
from holdem_audit.model.games import MAX_PLAYERS
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import CENT, Money
from holdem_audit.parsing.draft import Draft


def restate_payments(draft: Draft) -> None:
    pots = _join_pot_lines(draft)
    summaries = [event for event in draft.events if isinstance(event, SeatSummary)]
    payments = [Collect(each.line, each.player, each.won[0]) for each in summaries if any(each.won)]
    if len(pots) > 1 and len(payments) <= MAX_PLAYERS:
        payments += _place_in_pots(draft, pots, payments)
    unpaid: int = sum(pots) - sum([payment.amount for payment in payments])
    unlisted = _live(draft) - {each.player for each in summaries}
    if not draft.is_readable() or not draft.events:
        return
    last = draft.events[-1].line
    if unpaid > 0 and unlisted == {UNKNOWN_PLAYER}:
        payments.append(Collect(last, UNKNOWN_PLAYER, unpaid, inferred=True))
    elif unlisted and (unpaid > 0 or not pots):
        message = f"the summary does not say what {min(unlisted)} won"
        draft.problems.append(Problem(last, "incomplete-hand", message))
    for summary in summaries:
        if len([each for each in payments if each.player == summary.player]) > 1:
            set_winnings_aside(summary)
    draft.events += payments


def _join_pot_lines(draft: Draft) -> list[Money]:
    """The pots after rake, main pot first. Their lines become one total."""
    events = draft.events
    lines = [event for event in events if isinstance(event, PotTotal)]
    if not lines:
        return []
    matched: Money = sum(chips_matched(draft).values())
    pots = _without_repeats(lines, matched)
    amounts: list[Money] = [pot.total or 0 for pot in reversed(pots)]
    main = pots[-1]
    rake: Money = main.rake or 0
    total = PotTotal(main.line, sum(amounts) + rake, rake, inferred=len(pots) > 1)
    if sum(amounts) + rake < matched and _may_understate_rake(draft, pots):
        total.total, total.rake, total.inferred = None, None, True
    for line in lines:
        if line is main and not total.inferred:
            events[events.index(line)] = total
        else:
            line.claims += (Claim("rake", line.rake),)
            joined: list[Event] = [total] if line is main else []
            place = events.index(line)
            events[place : place + 1] = [as_note(line, Claim("pot", line.total)), *joined]
    return amounts


def _without_repeats(lines: list[PotTotal], matched: Money) -> list[PotTotal]:
    """A pot's line may be written twice. Only the chips put in tell that from two equal pots."""
    distinct: dict[tuple[int | None, int | None], PotTotal] = {}
    for line in lines:
        distinct.setdefault((line.total, line.rake), line)
    if sum([line.total or 0 for line in lines]) <= matched:
        return lines
    return list(distinct.values())


def _may_understate_rake(draft: Draft, pots: list[PotTotal]) -> bool:
    """A client of 2012 gives the main pot's rake alone, and none without a showdown.

    It also has no line for an uncalled bet.
    """
    if not draft.fields.get("currency") or any(isinstance(e, Return) for e in draft.events):
        return False
    has_flop = any(isinstance(event, Board) for event in draft.events)
    return len(pots) > 1 or (has_flop and pots[0].rake == 0)


def _place_in_pots(draft: Draft, pots: list[Money], stated: list[Collect]) -> list[Collect]:
    """Number the stated payments, and infer the others.

    Whoever wins a pot has also won each further pot that they have a part in.
    """
    matched = chips_matched(draft)
    levels: list[int] = sorted({matched[name] for name in _live(draft)})
    waiting = sorted(stated, key=lambda payment: int(matched.get(payment.player, 0)))
    inferred: list[Collect] = []
    winners: list[Collect] = []
    for place, pot in enumerate(pots):
        level = levels[min(place, len(levels) - 1)] if levels else 0
        winners = [each for each in winners if matched.get(each.player, 0) >= level]
        if not winners:
            winners = _takers(pot, waiting)
            waiting = [each for each in waiting if each not in winners]
            for each in winners:
                each.pot = place
            continue
        share: Money = pot // CENT // len(winners) * CENT
        for each in winners:
            amount = pot - share * (len(winners) - 1) if each is winners[0] else share
            inferred.append(Collect(each.line, each.player, amount, place, inferred=True))
    return [] if waiting else inferred


def _takers(pot: Money, payments: list[Collect]) -> list[Collect]:
    """The fewest payments that make up the pot. Those of the shortest stacks are tried first."""
    for ways in range(1, len(payments) + 1):
        for shares in combinations(payments, ways):
            if sum([each.amount for each in shares]) == pot:
                return list(shares)
    return []


def _live(draft: Draft) -> set[str]:
    folded = {e.player for e in draft.events if isinstance(e, Action) and e.kind == "fold"}
    return {seat.player for seat in draft.seats if seat.status != "out"} - folded
