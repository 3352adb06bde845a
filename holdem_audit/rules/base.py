"""What a rule is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from holdem_audit.engine.table import Table
from holdem_audit.model.events import Event
from holdem_audit.model.money import Money, plain
from holdem_audit.model.result import Severity


class Violation(NamedTuple):
    """A finding that does not yet know its hand. `severity` overrides the rule's."""

    line: int
    message: str
    player: str | None = None
    expected: str | None = None
    actual: str | None = None
    severity: Severity | None = None


Check: TypeAlias = Callable[[Table, Any], Violation | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """`checks` are keyed by the moments of the replay, then `deck`, `settle` and `summary`.

    After a rule that `halts` is broken, the betting and the pots can no longer be judged.
    """

    name: str
    group: str
    summary: str
    explanation: str
    severity: Severity = Severity.ERROR
    halts: bool = False
    checks: Mapping[str, Check] = field(default_factory=dict)


def violation_at(event: Event, message: str, *details: Any) -> Violation:
    return Violation(event.line, event.named_in(message), *details)


def wrong_amount(
    table: Table,
    line: Event | int,
    message: str,
    player: str | None,
    expected: Money,
    actual: Money,
) -> Violation:
    if isinstance(line, Event):
        message, line = line.named_in(message), line.line
    cents = table.hand.currency is not None
    return Violation(
        line, message, player, plain(expected, cents=cents), plain(actual, cents=cents)
    )


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
