"""What a report keeps of each result."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from holdem_audit.formats.base import Record
from holdem_audit.model.hand import Hand, line_of
from holdem_audit.model.money import Money
from holdem_audit.model.result import Finding, Result, Severity, Verdict
from holdem_audit.pipeline.logs import Filed, Item, text_of
from holdem_audit.reports.escaping import visible
from holdem_audit.rules.across.rules import DUPLICATE_HAND

# A format that puts a whole hand on one line would otherwise fill the screen.
MAX_QUOTE_CHARS = 200
_MAX_LINES = 600
_TEXT_CHARS = 20_000


class Outcome(Struct, gc=False):
    """Quick to send between processes, since only a hand with findings brings its text.

    It has no verdict if it is about a file without hands, or a hand that its batch has counted.
    `debts` are the players who were paid too little, each with the amount in the hand's `unit`.
    `accepted` are the findings that a baseline took out of `findings`.
    """

    hand_key: str | None
    file: str
    line: int
    hand_id: str | None
    verdict: Verdict | None
    findings: tuple[Finding, ...]
    text: str
    unverified: tuple[str, ...] = ()
    unit: str = ""
    debts: tuple[tuple[str, Money], ...] = ()
    accepted: tuple[Finding, ...] = ()

    @property
    def is_repeat(self) -> bool:
        return any(each.rule == DUPLICATE_HAND.name for each in self.findings + self.accepted)

    def quote(self, finding: Finding) -> str | None:
        """The line that a finding is about."""
        source = line_of(self.text, finding.line - self.line)
        return clipped(source) if source else None

    def lines(self) -> list[tuple[int, str]]:
        """The hand's numbered lines, fit to print; of a huge hand, those near its first finding."""
        lines = list(enumerate(self.text.rstrip().split("\n"), self.line))
        centre = self.findings[0].line - self.line if self.findings else 0
        start = max(0, min(centre - _MAX_LINES // 2, len(lines) - _MAX_LINES))
        limit = max(MAX_QUOTE_CHARS, _TEXT_CHARS // len(lines))
        kept = lines[start : start + _MAX_LINES]
        return [(number, visible(clipped(line.rstrip(), limit))) for number, line in kept]


def outcome_of(result: Result) -> Outcome:
    hand, findings = result.hand, result.findings
    if hand is None:
        file, line = (findings[0].file, findings[0].line) if findings else ("", 1)
        return Outcome(None, file, line, None, None, findings, "")
    place = (result.hand_key, hand.file, hand.line, hand.hand_id)
    text = hand.text if findings else ""
    outcome = Outcome(*place, result.verdict, findings, text, tuple(result.unverified))
    if result.verdict is Verdict.ILLEGAL and (ledger := result.ledger):
        owed = zip(ledger.names, [each or 0 for each in ledger.owed], strict=True)
        outcome.unit = _unit_of(hand)
        # In an anonymous room, the same name in another hand is another person.
        whose = f" in hand {hand.hand_id}" if hand.anonymous and hand.hand_id else ""
        outcome.debts = tuple((name + whose, amount) for name, amount in owed if amount > 0)
    return outcome


def _unit_of(hand: Hand) -> str:
    return "tournament chips" if hand.tournament_id else hand.currency or "chips"


class Batch(NamedTuple):
    """Results, by their place among `keys`. Those that have no outcome are legal, and only counted.

    `unverified` has what these left unchecked.
    """

    keys: list[str | None]
    outcomes: dict[int, Outcome]
    unverified: Counter[str]

    @property
    def only_counted(self) -> int:
        return len(self.keys) - len(self.outcomes)

    def with_findings(self, across: list[Finding], items: list[Item]) -> list[Outcome]:
        """The outcomes in order, with the findings that came from comparing hands."""
        outcomes = dict(self.outcomes)
        if across:
            places = {key: place for place, key in enumerate(self.keys)}
            by_key: dict[str | None, Item] = {item[0]: item for item in items}
            for finding in across:
                place, item = places[finding.hand_key], by_key.get(finding.hand_key)
                outcome = outcomes.setdefault(place, _bare_outcome(finding, item))
                outcome.findings += (finding,)
                outcome.text = outcome.text or (text_of(item).rstrip() if item else "")
        return [outcomes[place] for place in sorted(outcomes)]


def record_in(item: Item) -> Record | None:
    entry = item[1].record if isinstance(item[1], Filed) else item[1]
    return entry if isinstance(entry, Record) else None


def _bare_outcome(finding: Finding, item: Item | None) -> Outcome:
    record = item and record_in(item)
    line = record.line if record else finding.line
    return Outcome(finding.hand_key, finding.file, line, finding.hand_id, None, (), "")


def every_outcome(results: Iterable[Result]) -> Batch:
    outcomes = list(map(outcome_of, results))
    return Batch([each.hand_key for each in outcomes], dict(enumerate(outcomes)), Counter())


def notable_outcomes(results: Iterable[Result]) -> Batch:
    """Nearly every hand is legal and has no finding, and counting it is all that it costs."""
    keys: list[str | None] = []
    outcomes: dict[int, Outcome] = {}
    unverified: list[str] = []
    legal = Verdict.LEGAL
    for result in results:
        if result.verdict is legal and not result.findings:
            unverified += result.unverified
        else:
            outcomes[len(keys)] = outcome_of(result)
        keys.append(result.hand_key)
    return Batch(keys, outcomes, Counter(unverified))


def clipped(text: str, limit: int = MAX_QUOTE_CHARS) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def fails(severity: Severity, *, strict: bool) -> bool:
    return severity is Severity.ERROR or (strict and severity is Severity.WARNING)


def counted_summaries(count: int) -> str:
    return f"{count:,} tournament {'summary' if count == 1 else 'summaries'}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
