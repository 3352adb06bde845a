"""The outcome of an audit."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import final

from holdem_audit.model.hand import Hand
from holdem_audit.model.ledger import Ledger
from holdem_audit.model.money import to_decimal
from holdem_audit.model.value import Value


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    INCOMPLETE = "incomplete"
    UNSUPPORTED = "unsupported"


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTICE = "notice"


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """One thing wrong at one line. The fields are the columns of the `findings` table."""

    hand_key: str | None
    hand_id: str | None
    file: str
    line: int
    rule: str
    severity: Severity
    player: str | None = None
    expected: str | None = None
    actual: str | None = None
    message: str

    def __str__(self) -> str:
        hand = f" [hand {self.hand_id}]" if self.hand_id else ""
        return f"{self.file}:{self.line}: {self.rule}: {self.message}{hand}"


@final
@dataclass(init=False, repr=False, eq=False)
class Result(Value):
    """A hand with its verdict. A file that holds no hand gives one result whose `hand` is None."""

    hand: Hand | None
    verdict: Verdict
    findings: tuple[Finding, ...]
    hand_key: str | None
    ledger: Ledger | None

    def __init__(
        self,
        hand: Hand | None,
        verdict: Verdict,
        findings: tuple[Finding, ...],
        hand_key: str | None = None,
        ledger: Ledger | None = None,
    ) -> None:
        self.hand, self.verdict, self.findings = hand, verdict, findings
        self.hand_key, self.ledger = hand_key, ledger

    def __repr__(self) -> str:
        return self.described(without=("ledger",))

    @property
    def nets(self) -> dict[str, Decimal]:
        """The change in each player's stack; empty if the hand was not replayed to its end."""
        accounts = self.ledger.accounts if self.ledger else ()
        return {each.player: to_decimal(each.net) for each in accounts if each.net is not None}
