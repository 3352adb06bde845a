"""What a report keeps of each result, and its running counts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from holdem_audit.model.hand import line_of
from holdem_audit.model.result import Finding, Result, Severity, Verdict
from holdem_audit.pipeline.logs import Item, text_of
from holdem_audit.pipeline.packed import Packed
from holdem_audit.reports.escaping import visible

# A format that puts a whole hand on one line would otherwise fill the screen.
MAX_QUOTE_CHARS = 200
_MAX_LINES = 600
_TEXT_CHARS = 20_000
_BY_GRAVITY = list(Severity)


class Outcome(Struct, gc=False):
    """Quick to send between processes, since only a hand with findings brings its text.

    It has no verdict if it is about a file without hands.
    """

    hand_key: str | None
    file: str
    line: int
    hand_id: str | None
    verdict: Verdict | None
    findings: tuple[Finding, ...]
    text: str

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
    text = hand.text if findings else ""
    return Outcome(
        result.hand_key, hand.file, hand.line, hand.hand_id, result.verdict, findings, text
    )


def outcomes_of(results: Iterable[Result]) -> list[Outcome]:
    return Packed(map(outcome_of, results))


def add_findings(outcomes: list[Outcome], findings: list[Finding], items: list[Item]) -> None:
    """Give each hand the findings that came from comparing it with others."""
    if findings:
        by_key = {each.hand_key: each for each in outcomes}
        texts: dict[str | None, str] = {item[0]: text_of(item) for item in items}
        for finding in findings:
            outcome = by_key[finding.hand_key]
            outcome.findings += (finding,)
            outcome.text = outcome.text or texts.get(finding.hand_key, "").rstrip()


def clipped(text: str, limit: int = MAX_QUOTE_CHARS) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def fails(severity: Severity, *, strict: bool) -> bool:
    return severity is Severity.ERROR or (strict and severity is Severity.WARNING)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class RuleCount(NamedTuple):
    rule: str
    severity: Severity
    found: int
    omitted: int


class Tally:
    """Counts every verdict and finding, and lets at most `max_per_rule` of a kind through."""

    def __init__(self, *, strict: bool = False, max_per_rule: int | None = None) -> None:
        self.strict = strict
        self.max_per_rule = max_per_rule
        self.verdicts: Counter[Verdict] = Counter()
        self._found: Counter[tuple[str, Severity]] = Counter()

    def add(self, outcome: Outcome) -> list[Finding]:
        """Returns the findings to show."""
        if outcome.verdict:
            self.verdicts[outcome.verdict] += 1
        shown = []
        for finding in outcome.findings:
            kind = (finding.rule, finding.severity)
            self._found[kind] += 1
            if self.max_per_rule is None or self._found[kind] <= self.max_per_rule:
                shown.append(finding)
        return shown

    @property
    def hands(self) -> int:
        return self.verdicts.total()

    @property
    def failed(self) -> bool:
        return any(fails(severity, strict=self.strict) for _, severity in self._found)

    def by_rule(self) -> list[RuleCount]:
        """The gravest first, then the most frequent."""
        limit = self.max_per_rule
        counts = [
            RuleCount(*kind, found, 0 if limit is None else max(0, found - limit))
            for kind, found in self._found.items()
        ]
        return sorted(counts, key=lambda c: (_BY_GRAVITY.index(c.severity), -c.found, c.rule))

    def summary(self) -> dict[str, int]:
        return {"hands": self.hands} | {each.value: self.verdicts[each] for each in Verdict}

    def __str__(self) -> str:
        verdicts = (f"{self.verdicts[each]:,} {each}" for each in Verdict if self.verdicts[each])
        return f"{counted(self.hands, 'hand')}: {', '.join(verdicts)}" if self.hands else "0 hands"
