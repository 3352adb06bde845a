"""JUnit XML: a test case for each hand, and a failure for each illegal one."""

import tempfile
from collections import Counter
from html import escape

from holdem_audit.model.result import Finding, Verdict
from holdem_audit.reports.assurance import in_unit
from holdem_audit.reports.escaping import visible
from holdem_audit.reports.outcome import Outcome, fails
from holdem_audit.reports.tally import Tally
from holdem_audit.reports.text import Write, finding_text, summary_text

_CHUNK_CHARS = 1 << 20


class JunitReport:
    def __init__(self, tally: Tally, write: Write) -> None:
        self._tally = tally
        self._write = write
        self._tests = 0
        self._elements: Counter[str] = Counter()
        # The totals come first in the document, so the cases wait here until they are known.
        self._cases = tempfile.SpooledTemporaryFile(_CHUNK_CHARS, "w+", encoding="ascii")  # noqa: SIM115

    def add(self, outcome: Outcome) -> None:
        shown = self._tally.add(outcome)
        file, line, hand_id, verdict = outcome.file, outcome.line, outcome.hand_id, outcome.verdict
        if not verdict and not outcome.findings:
            return
        self._tests += 1
        name = (
            f"hand {hand_id} at line {line}"
            if hand_id
            else f"{'hand' if verdict else 'file'} at line {line}"
        )
        case = f"    <testcase{_attributes(classname=file, name=name, file=file, line=line)}"
        body = self._body(outcome, shown)
        self._cases.write(f"{case}>\n{body}    </testcase>\n" if body else f"{case}/>\n")

    def finish(self) -> None:
        totals = _attributes(
            name="holdem-audit",
            tests=self._tests,
            failures=self._elements["failure"],
            errors=self._elements["error"],
            skipped=self._elements["skipped"],
        )
        self._write('<?xml version="1.0" encoding="UTF-8"?>\n')
        self._write(f"<testsuites{totals}>\n  <testsuite{totals}>\n")
        with self._cases as cases:
            cases.seek(0)
            while chunk := cases.read(_CHUNK_CHARS):
                self._write(chunk)
        summary = _escaped(summary_text(self._tally))
        self._write(f"    <system-out>{summary}</system-out>\n")
        self._write("  </testsuite>\n</testsuites>\n")

    def _body(self, outcome: Outcome, shown: list[Finding]) -> str:
        details = _escaped("".join(finding_text(outcome, finding) for finding in shown))
        for name, amount in outcome.debts:
            details += _escaped(f"{visible(name)} is owed {in_unit(amount, outcome.unit)}\n")
        findings = outcome.findings
        failing = [each for each in findings if fails(each.severity, strict=self._tally.strict)]
        if failing:
            element = "error" if outcome.verdict in (None, Verdict.UNREADABLE) else "failure"
            self._elements[element] += 1
            cause = _attributes(type=failing[0].rule, message=failing[0])
            return f"      <{element}{cause}>{details}</{element}>\n"
        body = f"      <system-out>{details}</system-out>\n" if details else ""
        if outcome.verdict is Verdict.LEGAL:
            return body
        self._elements["skipped"] += 1
        accepted = outcome.accepted and f"accepted in the baseline: {outcome.accepted[0].rule}"
        reason = findings[0] if findings else accepted or outcome.verdict
        return f"      <skipped{_attributes(message=reason)}/>\n{body}"


def _attributes(**values: object) -> str:
    return "".join(f' {key}="{_escaped(visible(str(value)))}"' for key, value in values.items())


def _escaped(text: str) -> str:
    """ASCII is valid UTF-8 whatever the encoding of standard output."""
    return escape(text).encode("ascii", "xmlcharrefreplace").decode()
