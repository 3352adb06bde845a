"""Which house rules apply to a hand: its room's profile, the book's, or a user's own."""

import tomllib
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from holdem_audit.engine.house import HouseRules
from holdem_audit.model.hand import Hand
from holdem_audit.profiles.rake.rows import ceiling_of, take_schedule
from holdem_audit.profiles.settings import house_rules, of_the_log, read_settings, suggest

FORMAT_VERSION = 1
_FOLDER = Path(__file__).parent


class _Era(NamedTuple):
    before: date
    house: HouseRules


@dataclass(frozen=True)
class Rulebook:
    """`base` is a profile's name, or "site" for each hand's own room; `changes` amend it."""

    base: str
    changes: tuple[tuple[str, Any], ...] = ()
    _eras: dict[Any, list[_Era]] = field(default_factory=dict, compare=False, repr=False)

    def for_hand(self, hand: Hand) -> HouseRules:
        key = hand.site, hand.house_rules
        eras = self._eras.get(key) or self._eras.setdefault(key, self._build(*key))
        if len(eras) > 1 and hand.played_at and (day := hand.played_at.date()) < eras[-2].before:
            return next(era.house for era in eras if day < era.before)
        return eras[-1].house

    def _build(self, site: str | None, stated: tuple[tuple[str, Any], ...]) -> list[_Era]:
        room = site if site in profile_names() else "book"
        of_log = of_the_log(_profile(room)[-1][1])
        base, changes = room if self.base == "site" else self.base, dict(stated + self.changes)
        schedules = (changes.pop("rake", ()), ceiling_of(base))
        changes["rake_schedules"] = tuple(filter(None, schedules))
        return [
            _Era(before, house_rules(of_log | settings | changes))
            for before, settings in _profile(base)
        ]


@cache
def profile_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


def load_rulebook(choice: str) -> Rulebook:
    """`choice` is "site", a profile's name or a TOML file. Raises ValueError if it is wrong."""
    names = ("site", *profile_names())
    if choice in names:
        return Rulebook(choice)
    if not choice.endswith(".toml") and not Path(choice).is_file():
        raise ValueError(f"{choice!r} is no profile or TOML file; {suggest(choice, names)}")
    try:
        return parse_rulebook(Path(choice).read_text(encoding="utf-8-sig"), choice)
    except OSError as error:
        raise ValueError(f"{choice}: {error.strerror}") from None
    except UnicodeError as error:
        raise ValueError(f"{choice}: {error}") from None


def parse_rulebook(text: str, name: str) -> Rulebook:
    """The rules in the text of a house-rules file."""
    names = ("site", *profile_names())
    try:
        table = tomllib.loads(text, parse_float=Decimal)
        version, base = table.pop("version", FORMAT_VERSION), table.pop("extends", "site")
        if version != FORMAT_VERSION:
            raise ValueError(f"version {version!r} is unknown; this release reads version 1")
        if base not in names:
            raise ValueError(f"extends cannot be {base!r}; {suggest(base, names)}")
        rake = {"rake": rows} if (rows := take_schedule(table)) else {}
        return Rulebook(base, tuple(sorted((read_settings(table) | rake).items())))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"), parse_float=Decimal)


@cache
def _profile(name: str) -> list[tuple[date, dict[str, Any]]]:
    """A profile's settings by era, oldest first. An era also has those of the eras after it."""
    table = _read_toml(_FOLDER / f"{name}.toml")
    past = sorted(table.pop("era", []), key=lambda era: era["before"], reverse=True)
    eras = [(date.max, read_settings(table))]
    for era in past:
        eras.insert(0, (era.pop("before"), eras[0][1] | read_settings(era)))
    return eras
