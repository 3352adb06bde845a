"""Turn results into the rows of the five tables."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Final, final

import pyarrow as pa

from holdem_audit.analysis.names import lasting_names
from holdem_audit.analysis.players import analyse_players
from holdem_audit.analysis.spots import spots_in
from holdem_audit.model.result import Finding, Result
from holdem_audit.profiles.rulebook import Rulebook
from holdem_audit.tables.columns.every_table import add_rows, new_tables
from holdem_audit.tables.columns.hands import HandRow
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.schemas import to_arrow

# Each column passes over the waiting hands, so they should fit in the processor's cache.
_MOST_WAITING: Final = 64


@final
class Rows:
    def __init__(self, rulebook: Rulebook, money: MoneyType, equity: bool) -> None:
        self._rulebook = rulebook
        self._money: MoneyType = money
        self._equity = equity
        self._tables = new_tables(money)
        self._hands: list[HandRow] = []
        self._findings: list[Finding] = []

    def add(self, result: Result, identity: str | None) -> None:
        hand, ledger, findings = result.hand, result.ledger, result.findings
        if hand is None:
            self.add_findings(findings)
            return
        spots = [] if ledger is None else spots_in(ledger, hand.cap)
        players = analyse_players(result, spots, self._rulebook.for_hand(hand), equity=self._equity)
        row = HandRow(hand, result, identity, players, spots)
        if hand.anonymous and ledger is not None:
            names = lasting_names(ledger, hand.hand_id or result.hand_key or "")
            row.rename(names)
            findings = tuple([_renamed(finding, names) for finding in findings])
        self._hands.append(row)
        self._findings += findings
        if len(self._hands) >= _MOST_WAITING:
            self._write_waiting()

    def add_findings(self, findings: Iterable[Finding]) -> None:
        self._findings.extend(findings)

    def to_tables(self) -> dict[str, pa.Table]:
        self._write_waiting()
        return {name: to_arrow(name, table, self._money) for name, table in self._tables.items()}

    def _write_waiting(self) -> None:
        add_rows(self._tables, self._hands, self._findings)
        self._hands, self._findings = [], []


def _renamed(finding: Finding, names: dict[str, str]) -> Finding:
    return replace(finding, player=names.get(finding.player or "", finding.player))
