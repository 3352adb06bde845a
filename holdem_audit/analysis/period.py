"""The stretch of time that `--since` and `--until` choose."""

from datetime import UTC, date, datetime, timedelta
from math import inf
from typing import NamedTuple

_DAY = timedelta(days=1).total_seconds()


class Period(NamedTuple):
    """In seconds since 1970, with both ends."""

    first: float = -inf
    last: float = inf

    def holds(self, seconds: int | None) -> bool:
        """A hand without a time is only in the period that has no ends."""
        return self == Period() if seconds is None else self.first <= seconds <= self.last


def read_period(since: str | None, until: str | None) -> Period:
    """A date alone stands for its whole day. Raises ValueError, naming the option."""
    period = Period(
        -inf if since is None else _read_time("--since", since).first,
        inf if until is None else _read_time("--until", until).last,
    )
    if period.first > period.last:
        raise ValueError(f"--since {since} is after --until {until}")
    return period


def _read_time(option: str, text: str) -> Period:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        examples = "2025-03-31 or 2025-03-31T18:00"
        raise ValueError(f"{option} cannot be {text!r}; give a date, as {examples}") from None
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    try:
        date.fromisoformat(text)
    except ValueError:
        return Period(seconds, seconds)
    return Period(seconds, seconds + _DAY - 1)
