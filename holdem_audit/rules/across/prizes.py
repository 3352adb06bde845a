"""Audit a tournament's summaries: each on its own, and against each other and the hands."""

from collections.abc import Iterable, Iterator

from holdem_audit.model.money import CENT, WHOLE, format_money, plain
from holdem_audit.model.result import Finding, Severity
from holdem_audit.model.tournament import Price, Standing, Sum
from holdem_audit.rules.across.rules import PRIZE_POOL, TOURNAMENT_MISMATCH
from holdem_audit.rules.across.tournament import Mention, Source, Tournament
from holdem_audit.rules.base import Violation

# One table starts when it is full, so nobody comes late and moves those who are out down the list.
_ONE_TABLE = 10


def faults_in(summary: Source, chosen: frozenset[str]) -> list[Finding]:
    found = []
    for line, rule, message, severity in summary.bulletin.problems:
        found.append(_finding(summary, rule, Violation(line, message, severity=severity)))
    found += [_finding(summary, PRIZE_POOL.name, each) for each in _check_pool(summary)]
    return [each for each in found if each.rule in chosen]


def mismatches_in(tournament: Tournament, chosen: frozenset[str]) -> Iterator[Finding]:
    if TOURNAMENT_MISMATCH.name not in chosen:
        return
    best: dict[str, Source] = {}
    for summary in tournament.summaries:
        first = best.setdefault(summary.bulletin.part, summary)
        found = [*_check_buy_in(tournament, summary), *_check_finishes(tournament, summary)]
        for violation in found or _check_against(tournament, summary, first):
            yield _finding(summary, TOURNAMENT_MISMATCH.name, violation)


def _check_pool(summary: Source) -> Iterator[Violation]:
    bulletin = summary.bulletin
    if not (bulletin.shared_out and (pool := bulletin.prize_pool)):
        return
    prizes = [prize for each in bulletin.standings for prize in each.prizes or ()]
    paid = _cash(prizes, pool.unit)
    if not paid:
        # What a ticket takes from the pool is not stated, and a cancelled tournament pays nothing.
        return
    # Each share is rounded to a cent, or to a chip.
    smallest = CENT if any((each.amount or 0) % WHOLE for each in prizes) else WHOLE
    smallest = CENT if pool.unit in ("USD", "EUR", "GBP") else smallest
    if all(abs(paid - total) >= smallest * len(prizes) for total in bulletin.shared_out):
        total = bulletin.shared_out[0]
        message = (
            f"the prizes of tournament {summary.tournament_id} add up to "
            f"{format_money(paid, pool.unit)}, but its pool is {format_money(total, pool.unit)}"
        )
        yield Violation(bulletin.pool_line, message, None, *_figures(total, paid, pool.unit))


def _check_buy_in(tournament: Tournament, summary: Source) -> Iterator[Violation]:
    ours = summary.bulletin.buy_in
    priced = [each for each in tournament.hands if each.bulletin.buy_in]
    if not (ours and ours.total and priced):
        return
    theirs = priced[0].bulletin.buy_in or Price(None)
    if not theirs.total or theirs.unit not in (None, ours.unit):
        return
    # Either may leave out the part that goes to the bounty.
    if not {ours.total, ours.total - ours.bounty} & {theirs.total, theirs.total - theirs.bounty}:
        here, there = (format_money(total, ours.unit) for total in (ours.total, theirs.total))
        message = f"the buy-in is {here} here, but {there} in {_named(priced[0])}"
        figures = _figures(theirs.total, ours.total, ours.unit)
        yield Violation(summary.bulletin.buy_in_line, message, None, *figures)


def _check_finishes(tournament: Tournament, summary: Source) -> Iterator[Violation]:
    """A player's last finish in the hands is one of their entries, unless the summary is older."""
    for player, entries in tournament.listed_in(summary).items():
        finishes = tournament.finishes_of(player)
        if not finishes or len(finishes) > len(entries) or not all(map(tournament.is_out, entries)):
            continue
        found = [_contradiction(summary, player, entry, finishes[-1]) for entry in entries]
        yield from filter(None, found[:1] if all(found) else ())


def _check_against(tournament: Tournament, summary: Source, first: Source) -> Iterator[Violation]:
    """Two final summaries cannot differ. The first player on whom they do stands for all."""
    if summary is first or not summary.bulletin.is_final:
        return
    theirs = tournament.listed_in(first)
    for player, entries in tournament.listed_in(summary).items():
        for entry, other in zip(entries, theirs.get(player, ()), strict=False):
            if violation := _contradiction(summary, player, entry, Mention(first, other)):
                yield violation
                return


def _contradiction(
    summary: Source, player: str | None, entry: Standing, mention: Mention
) -> Violation | None:
    bulletin, (source, other) = summary.bulletin, mention
    prizes = (*(entry.prizes or ()), *(other.prizes or ()))
    unit = prizes[0].unit if prizes else None
    here, there = (_cash(each.prizes, unit) for each in (entry, other))
    # All who win a seat may be given first place, or the places at which they stood.
    if not (entry.place and other.place) or any(each.is_ticket for each in prizes):
        return None
    # Those who go out in one hand with equal stacks share their places.
    tied = sum(each.place == other.place for each in source.bulletin.standings)
    if not other.place <= entry.place < other.place + tied:
        is_one_table = 0 < (bulletin.entrants or 0) <= _ONE_TABLE
        # Until the money, a player may come back, and late entries push the places down.
        is_settled = here or (bulletin.is_final and (there or entry.place < other.place))
        if not (is_settled or (is_one_table and bulletin.is_final)):
            return None
        message = f"{player} finishes in place {entry.place} here, but {other.place} in "
        return Violation(
            entry.line, message + _named(source), player, str(other.place), str(entry.place)
        )
    # A hand does not always mention a prize, and a summary has no fractions of a play chip.
    if here is None or there is None or not (there or source.bulletin.is_summary):
        return None
    if abs(here - there) < (1 if unit else WHOLE):
        return None
    ours, theirs = format_money(here, unit), format_money(there, unit)
    message = f"{player} wins {ours} here, but {theirs} in {_named(source)}"
    return Violation(entry.line, message, player, *_figures(there, here, unit))


def _cash(prizes: Iterable[Sum] | None, unit: str | None) -> int | None:
    """None unless all of it is known to be cash in this unit."""
    amounts = [None if each.is_ticket else each.amount_in(unit) for each in prizes or ()]
    return None if prizes is None or None in amounts else sum(filter(None, amounts))


def _named(source: Source) -> str:
    what = "the summary" if source.bulletin.is_summary else f"hand {source.hand_id}"
    return f"{what} at {source.file}:{source.line}"


def _figures(expected: int, actual: int, unit: str | None) -> tuple[str, str]:
    return plain(expected, cents=unit is not None), plain(actual, cents=unit is not None)


def _finding(summary: Source, rule: str, violation: Violation) -> Finding:
    return Finding(
        hand_key=None,
        hand_id=None,
        file=summary.file,
        line=violation.line,
        rule=rule,
        severity=violation.severity or Severity.ERROR,
        player=violation.player,
        expected=violation.expected,
        actual=violation.actual,
        message=violation.message,
    )
