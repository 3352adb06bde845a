"""What is said of a hand's second record."""

from collections.abc import Iterator
from typing import NamedTuple

from holdem_audit.model.money import Money, format_money, plain
from holdem_audit.model.result import Severity
from holdem_audit.rules.across.duplicates import are_one_hand, has_room_wide_id
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.base import Violation


class _Figure(NamedTuple):
    """An amount as each of two records has it."""

    player: str | None
    words: str
    there: Money
    here: Money


def repeat_of(first: Trace, second: Trace, conflict: str | None) -> Violation:
    place = f"{first.file}:{first.line}"
    if not conflict:
        if first.heroes != second.heroes and first.finished and second.finished:
            return Violation(second.line, f"this is another player's view of the hand at {place}")
        return Violation(second.line, f"this hand was already read at {place}")
    message = f"the hand at {place} has the same id but {conflict}"
    figure = next((each for each in _figures(first, second) if each.there != each.here), None)
    if figure is None:
        return Violation(second.line, message, severity=Severity.WARNING)
    there, here = (format_money(each, second.currency) for each in (figure.there, figure.here))
    cents = second.currency is not None
    return Violation(
        second.line,
        f"{message}: {figure.words} {there} there and {here} here",
        figure.player,
        plain(figure.there, cents=cents),
        plain(figure.here, cents=cents),
        severity=Severity.ERROR,
    )


def _figures(first: Trace, second: Trace) -> Iterator[_Figure]:
    """Those that must agree: a room writes one account of a hand, whoever gets it."""
    is_comparable = first.finished and second.finished and len(first.stacks) == len(second.stacks)
    if not (is_comparable and has_room_wide_id(first) and are_one_hand(first, second)):
        return
    for verb, theirs, ours in (
        ("starts with", first.stacks, second.stacks),
        ("puts in", first.invested, second.invested),
        ("is paid", first.won, second.won),
    ):
        for player, there, here in zip(second.players, theirs, ours, strict=True):
            yield _Figure(player, f"{player} {verb}", there, here)
