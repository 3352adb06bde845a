"""What every rule has, whether it judges one hand or compares several."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from holdem_audit.model.result import Severity

# The group of the rules that judge the money whatever became of the betting.
POTS: Final = "Pots"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    """After a rule that `halts` is broken, what follows in the hand may be its echo.

    The warnings of a `minor` rule are left out of a hand that has an error.
    """

    name: str
    group: str
    summary: str
    explanation: str
    severity: Severity = Severity.ERROR
    halts: bool = False
    minor: bool = False


class Violation(NamedTuple):
    """A finding that does not yet know its hand. `severity` overrides the rule's.

    `underpaid` is what the fault cost `player`, or with no player the winners of the pot, beyond
    any wrong payment from the pot. It counts toward what they are owed. `gap` is by how many
    chips an amount is wrong, and `is_too_much` which way.
    """

    line: int
    message: str
    player: str | None = None
    expected: str | None = None
    actual: str | None = None
    severity: Severity | None = None
    underpaid: int = 0
    gap: int | None = None
    is_too_much: bool = False
