"""Workflow commands, which GitHub Actions turns into an annotation on each line."""

import os
from pathlib import Path

from holdem_audit.reports.escaping import visible
from holdem_audit.reports.outcome import Outcome, fails
from holdem_audit.reports.tally import Tally
from holdem_audit.reports.text import Write, summary_text

_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


class GithubReport:
    def __init__(self, tally: Tally, write: Write) -> None:
        self._tally = tally
        self._write = write

    def add(self, outcome: Outcome) -> None:
        for finding in self._tally.add(outcome):
            failing = fails(finding.severity, strict=self._tally.strict)
            level = "error" if failing else finding.severity
            file = visible(_in_repository(finding.file)).translate(_PROPERTY)
            # The job's log shows only the message, so it names the place as well.
            message = "\n".join(map(visible, filter(None, [str(finding), outcome.quote(finding)])))
            properties = f"file={file},line={finding.line},title={finding.rule}"
            self._write(f"::{level} {properties}::{message.translate(_MESSAGE)}\n")

    def finish(self) -> None:
        self._write(summary_text(self._tally))


def _in_repository(file: str) -> str:
    """GitHub looks for a file from the repository's root, wherever the step runs."""
    root = os.environ.get("GITHUB_WORKSPACE")
    path = Path(os.path.abspath(file))
    if root and path.is_relative_to(root) and os.path.isfile(path):
        return path.relative_to(root).as_posix()
    return file.replace(os.sep, "/")
