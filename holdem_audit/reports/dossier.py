"""Gather what the HTML report shows, in bounded memory however many hands there are."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from holdem_audit.analysis.facts import HandFacts
from holdem_audit.analysis.fairness.report import Fairness
from holdem_audit.analysis.winnings import Winnings
from holdem_audit.model.result import Finding, Result, Verdict
from holdem_audit.pipeline.audit import audit_items
from holdem_audit.pipeline.driver import Audited
from holdem_audit.pipeline.logs import Item
from holdem_audit.pipeline.options import Options
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.exhibit import Exhibit
from holdem_audit.reports.outcome import Batch, Outcome, every_outcome
from holdem_audit.reports.tally import Tally

# Past this size, only the first few findings of each rule still get their hand.
EXHIBIT_CHARS = 2_000_000
_ALWAYS_EXHIBITED = 5
_NO_ROOM = "no room"


class Digest(NamedTuple):
    """A batch of hands. Only those that may be listed come whole, in `flagged`."""

    batch: Batch
    rooms: list[str]
    days: set[date]
    flagged: dict[str | None, Result]


class Listing(NamedTuple):
    """A row of the list; `entry` tells the replayer where to open."""

    finding: Finding
    room: str
    entry: dict[str, Any]


@dataclass(slots=True)
class Counts:
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    findings: int = 0


def digest(max_per_rule: int, results: Iterable[Result]) -> Digest:
    results = list(results)
    batch, tally = every_outcome(results), Tally(max_per_rule=max_per_rule)
    return Digest(
        batch,
        [(each.hand and each.hand.site) or _NO_ROOM for each in results],
        {each.hand.played_at.date() for each in results if each.hand and each.hand.played_at},
        {
            result.hand_key: result
            for result, outcome in zip(results, batch.outcomes.values(), strict=True)
            if tally.add(outcome)
        },
    )


class Dossier:
    def __init__(self, options: Options, max_per_rule: int, equity: bool) -> None:
        self._options = options
        self.equity = equity
        self.tally = Tally(max_per_rule=max_per_rule)
        self.rooms: defaultdict[str, Counts] = defaultdict(Counts)
        self.files: defaultdict[str, Counts] = defaultdict(Counts)
        self.days: set[date] = set()
        # What is owed, by unit, room and player.
        self.creditors: Counter[tuple[str, str, str]] = Counter()
        self.listed: list[Listing] = []
        self.exhibits: list[dict[str, Any]] = []
        self.without_exhibit = 0
        self.winnings = Winnings()
        self.fairness = Fairness()
        self._exhibited: Counter[str] = Counter()
        self._exhibit_chars = 0

    def count(self, facts: HandFacts) -> None:
        """Each hand once, however many records it has."""
        self.winnings.add(facts)
        self.fairness.add(facts)

    def add(self, audited: Audited[Digest]) -> None:
        digested, across, items = audited
        self.days |= digested.days
        outcomes = digested.batch.with_findings(across, items)
        for outcome, room in zip(outcomes, digested.rooms, strict=True):
            if outcome.verdict:
                for counts in (self.rooms[room], self.files[outcome.file]):
                    counts.verdicts[outcome.verdict] += 1
                    counts.findings += len(outcome.findings)
            elif outcome.findings:
                self.files[outcome.file].findings += len(outcome.findings)
            if shown := self.tally.add(outcome):
                self._list(outcome, room, shown, digested.flagged.get(outcome.hand_key), items)
            for player, amount in outcome.debts:
                self.creditors[outcome.unit, room, player] += amount

    def _list(
        self,
        outcome: Outcome,
        room: str,
        shown: list[Finding],
        result: Result | None,
        items: list[Item],
    ) -> None:
        about: dict[str, Any] = {"title": visible(outcome.file)}
        exhibit = None
        if outcome.verdict and self._has_space_for(shown):
            result = result or self._audit_again(outcome, items)
            exhibit = Exhibit(outcome, result)
            about = {"hand": len(self.exhibits)}
            self.exhibits.append(exhibit.data)
            self._exhibit_chars += len(json.dumps(exhibit.data))
            self._exhibited.update(finding.rule for finding in shown)
        elif outcome.verdict:
            self.without_exhibit += len(shown)
            command = f"holdem-audit show {visible(outcome.file)} --line {outcome.line}"
            about["note"] = f"The hand is left out to keep this file small. To see it: {command}"
        for finding in shown:
            entry = {"rule": finding.rule, "severity": finding.severity, "line": finding.line}
            place = exhibit.place_of(finding) if exhibit else {}
            self.listed.append(Listing(finding, room, entry | about | place))

    def _has_space_for(self, findings: list[Finding]) -> bool:
        rare = any(self._exhibited[finding.rule] < _ALWAYS_EXHIBITED for finding in findings)
        return rare or self._exhibit_chars < EXHIBIT_CHARS

    def _audit_again(self, outcome: Outcome, items: list[Item]) -> Result | None:
        """A worker cannot know that a hand will be flagged by comparison with another."""
        own = [item for item in items if item[0] == outcome.hand_key]
        return next(audit_items(own, self._options, []), None)
