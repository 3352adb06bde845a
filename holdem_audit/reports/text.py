"""Findings for people to read."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from holdem_audit.model.result import Finding, Severity
from holdem_audit.reports.assurance import assurance_lines
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.outcome import Outcome
from holdem_audit.reports.tally import Tally

Write: TypeAlias = Callable[[str], object]
# Takes text and what it is: a severity, "legal", "place" or "aside".
Paint: TypeAlias = Callable[[str, str], str]

_MANY_OF_ONE_RULE = 50


def unpainted(text: str, _: str) -> str:
    return text


class TextReport:
    def __init__(self, tally: Tally, write: Write, paint: Paint = unpainted) -> None:
        self._tally = tally
        self._write = write
        self._paint = paint
        self._wrote = False

    def add(self, outcome: Outcome) -> None:
        for finding in self._tally.add(outcome):
            self._write(finding_text(outcome, finding, self._paint))
            self._wrote = True

    def finish(self) -> None:
        self._write(("\n" if self._wrote else "") + summary_text(self._tally, self._paint))


def finding_text(outcome: Outcome, finding: Finding, paint: Paint = unpainted) -> str:
    source = outcome.quote(finding)
    place = paint(f"{visible(finding.file)}:{finding.line}:", "place")
    hand = f" {paint(f'[hand {visible(finding.hand_id)}]', 'aside')}" if finding.hand_id else ""
    rule = paint(f"{finding.rule}:", finding.severity)
    severity = "" if finding.severity is Severity.ERROR else f"({finding.severity}) "
    head = f"{place} {rule} {severity}{visible(finding.message)}{hand}\n"
    if source is None:
        return head
    return f"{head}{paint(f'{finding.line:>8} |', 'aside')} {visible(source)}\n"


def summary_text(tally: Tally, paint: Paint = unpainted) -> str:
    counts = tally.by_rule()
    rows = [
        (f"{found:,}", severity, rule, f"({omitted:,} not shown)" if omitted else "")
        for rule, severity, found, omitted in counts
    ]
    lines = [
        paint(line, count.severity)
        for line, count in zip(aligned(rows, right={0}), counts, strict=True)
    ]
    if tally.max_per_rule is None and any(count.found > _MANY_OF_ONE_RULE for count in counts):
        lines.append(paint("For less output, add --max-per-rule 5.", "aside"))
    lines += map(visible, tally.terms.sentences())
    if tally.hidden:
        lines.append(visible(tally.hidden.sentence()))
    lines += assurance_lines(tally.owed, tally.unverified)
    mood = Severity.ERROR if tally.failed or not (tally.hands or tally.summaries) else "legal"
    return "\n".join([*lines, paint(str(tally), mood), ""])


def aligned(rows: Sequence[Sequence[str]], right: set[int]) -> list[str]:
    """Lay rows out in columns, those numbered in `right` flush right."""
    if not rows:
        return []
    from rich.cells import cell_len

    cells = [[visible(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return padding + cell if column in right else cell + padding

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]
