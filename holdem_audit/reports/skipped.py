"""One warning for all the skipped lines of a shape, since a room's new line is in every hand."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from holdem_audit.reports.outcome import Outcome, counted
from holdem_audit.rules.skipping import SKIPPED

# Further shapes are reported line by line, which takes no memory.
_MAX_SHAPES = 1_000


class SkippedLines:
    """Holds these warnings back until their counts are known."""

    def __init__(self) -> None:
        self._first: dict[str, Outcome] = {}
        self._counts: Counter[str] = Counter()

    def take_from(self, outcome: Outcome) -> Outcome:
        kept = []
        for finding in outcome.findings:
            message = finding.message
            has_room = message in self._first or len(self._first) < _MAX_SHAPES
            if message.startswith(SKIPPED) and has_room:
                place = (outcome.hand_key, outcome.file, outcome.line, outcome.hand_id)
                self._first.setdefault(message, Outcome(*place, None, (finding,), outcome.text))
                self._counts[message] += 1
            else:
                kept.append(finding)
        outcome.findings = tuple(kept)
        return outcome

    def outcomes(self) -> Iterator[Outcome]:
        """The first line of each shape. Its hand has been counted, so it has no verdict."""
        for message, outcome in self._first.items():
            total = f"{SKIPPED}; {counted(self._counts[message], 'line')} of this shape in all"
            outcome.findings = (replace(outcome.findings[0], message=total),)
            yield outcome
