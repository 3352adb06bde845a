"""Put the times of a log that names no zone on the same clock as the others."""

from datetime import UTC, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from holdem_audit.parsing.values import zone_named


@cache
def time_zone_named(name: str) -> tzinfo:
    """A name of the IANA database, or one that rooms write. Raises ValueError for any other."""
    try:
        return zone_named(name) or ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        advice = "write one such as Europe/Paris, ET or UTC+2"
        raise ValueError(f"there is no time zone named {name!r}; {advice}") from None


def in_utc(moment: datetime | None, time_zone: str | None) -> datetime | None:
    """An hour that comes twice when the clocks go back is taken for the first."""
    if moment is None or time_zone is None or moment.tzinfo is not None:
        return moment
    try:
        return moment.replace(tzinfo=time_zone_named(time_zone)).astimezone(UTC)
    except OverflowError:
        return moment
