"""The lines of a JSON text on which its objects stand, which the parser does not keep."""

import re
from collections.abc import Iterator
from functools import cache

from holdem_audit.formats.fields import FieldError
from holdem_audit.model.hand import Problem
from holdem_audit.parsing.draft import Draft

_MOST_PROBLEMS = 10


class Places:
    """An object is found by a key that only its kind has, in the order of the text."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._lines: dict[str, Iterator[int]] = {}

    def next(self, key: str) -> int:
        """The line on which this key next appears."""
        if key not in self._lines:
            self._lines[key] = self._find(key)
        return next(self._lines[key])

    def blame(self, error: FieldError, line: int | None = None) -> None:
        """Record a wrong field as the hand's problem, at this line or else at its own."""
        self.report(Problem(line or next(self._find(error.name)), "syntax", str(error)))

    def report(self, problem: Problem) -> None:
        if len(self._draft.problems) < _MOST_PROBLEMS or self.is_readable():
            self._draft.problems.append(problem)

    def is_readable(self) -> bool:
        return all(problem.harmless for problem in self._draft.problems)

    def _find(self, key: str) -> Iterator[int]:
        text, line, position = self._draft.record.text, self._draft.record.line, 0
        for found in _key_pattern(key).finditer(text):
            line += text.count("\n", position, found.start())
            position = found.start()
            yield line
        while True:
            yield line


@cache
def _key_pattern(key: str) -> re.Pattern[str]:
    return re.compile(rf'"{key}"\s*:')
