"""From the fields of a PHH hand to seats and events."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, time, tzinfo
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from holdem_audit.formats.base import Record
from holdem_audit.formats.fields import (
    RAKE_ALLOWANCE,
    FieldError,
    amount,
    distinct_names,
    optional,
    required,
    shares,
    typed,
)
from holdem_audit.formats.phh_actions import read_actions
from holdem_audit.formats.positions import Positions, name_blinds
from holdem_audit.model.events import Collect, NetResult, PotTotal, Seat
from holdem_audit.model.games import MAX_PLAYERS, Structure
from holdem_audit.model.hand import Problem
from holdem_audit.model.money import ENDLESS_STACK, Money
from holdem_audit.parsing.draft import Draft
from holdem_audit.parsing.values import CURRENCY_OF_SIGN, zone_named

VARIANTS: dict[str, tuple[str, Structure]] = {
    "FT": ("holdem", "fixed-limit"),
    "NT": ("holdem", "no-limit"),
    "NS": ("short-deck", "no-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha-hi-lo", "fixed-limit"),
    "F7S": ("7-card-stud", "fixed-limit"),
    "F7S/8": ("7-card-stud-hi-lo", "fixed-limit"),
    "FR": ("razz", "fixed-limit"),
    "N2L1D": ("single-draw-2-7-lowball", "no-limit"),
    "F2L3D": ("triple-draw-2-7-lowball", "fixed-limit"),
    "FB": ("badugi", "fixed-limit"),
}
_ARRAY_PARTS = re.compile(
    r'''#[^\n]*|(\])|("""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*')''',
    re.DOTALL,
)
_INFINITY = Decimal("inf")


def line_of(record: Record, field: str) -> int:
    return record.line + record.text.count("\n", 0, _find(record.text, field))


def _find(text: str, field: str) -> int:
    """Where a field's value starts, or 0 if it is not there."""
    found = re.search(rf"""^[ \t]*["']?{field}["']?[ \t]*=""", text, re.MULTILINE)
    return found.end() if found else 0


class PhhHand:
    def __init__(self, draft: Draft, table: dict[str, Any]) -> None:
        self.draft = draft
        self.table = table
        self.count = 0

    def read(self) -> None:
        draft, table = self.draft, self.table
        self._describe()
        if draft.is_unsupported():
            return
        positions = self._seat_players()
        self._post_forced_bets(positions)
        read_actions(draft, positions, required(table, "actions", list), self._action_lines())
        nets, winnings = self._nets(), self._winnings()
        was_paid = winnings or any(each.net > 0 for each in nets)
        if not positions.is_over() and not was_paid:
            last = draft.events[-1].line if draft.events else self._line("actions")
            message = "the actions stop before the hand is over"
            draft.problems.append(Problem(last, "incomplete-hand", message))
            return
        draft.fields["states_payments"] = bool(winnings)
        draft.events += winnings
        if "_rake" in table and (nets or winnings):
            draft.events.append(PotTotal(self._line("_rake"), None, self._amount("_rake")))
        draft.events += nets

    def _describe(self) -> None:
        table, fields = self.table, self.draft.fields
        fields["hand_id"] = optional(table, "hand", str) or fields.get("hand_id")
        variant = required(table, "variant", str)
        if variant not in VARIANTS:
            raise FieldError("variant", f"must be one of {', '.join(VARIANTS)}, not {variant:.20}")
        fields["game"], fields["structure"] = VARIANTS[variant]
        sign = optional(table, "currency_symbol", str)
        fields.update(
            played_at=self._time(),
            table=optional(table, "table", str),
            max_seats=optional(table, "seat_count", int),
            currency=optional(table, "currency", str) or CURRENCY_OF_SIGN.get(sign or ""),
            tournament_id=optional(table, "_tournament", str),
            hero=optional(table, "_hero", str),
            fast_fold=bool(optional(table, "_fast_fold", bool)),
        )

    def _time(self) -> datetime | None:
        table = self.table
        year, month, day = (optional(table, name, int) for name in ("year", "month", "day"))
        clock = table.get("time", time())
        if type(clock) is not time:
            raise FieldError("time", "must be a time of day, such as 21:30:00, without quotes")
        if not (year and month and day):
            return None
        try:
            moment = datetime.combine(datetime(year, month, day), clock, self._zone())
            return moment.astimezone(UTC) if moment.tzinfo else moment
        except (ValueError, OverflowError) as error:
            raise FieldError("day", f"and the rest of the date are impossible: {error}") from None

    def _zone(self) -> tzinfo | None:
        """The standard takes a time for UTC, unless it names a zone or a whole place."""
        table = self.table
        if name := table.get("time_zone"):
            try:
                return ZoneInfo(str(name))
            except (KeyError, ValueError, OSError):
                return zone_named(str(name))
        if "time_zone_abbreviation" in table:
            return zone_named(str(table["time_zone_abbreviation"]))
        is_local = table.keys() >= {"city", "region", "country"} or table.get("_time_zone_unknown")
        return None if is_local or "time" not in table else UTC

    def _seat_players(self) -> Positions:
        draft = self.draft
        self.count = len(required(self.table, "starting_stacks", list))
        if not 2 <= self.count <= MAX_PLAYERS:
            raise FieldError("starting_stacks", f"must have 2 to {MAX_PLAYERS} entries")
        stacks = [
            ENDLESS_STACK if value == _INFINITY else amount("starting_stacks", value)
            for value in self._array("starting_stacks")
        ]
        if not all(stacks):
            raise FieldError("starting_stacks", "cannot hold a stack of 0")
        given = self._array("players") if "players" in self.table else [""] * self.count
        names = distinct_names([typed("players", name, str) for name in given])
        numbers = self._seat_numbers()
        line = self._line("starting_stacks")
        draft.seats += (Seat(line, *each) for each in zip(names, numbers, stacks, strict=True))
        draft.fields["button"] = numbers[-1]
        return Positions(names, stacks)

    def _seat_numbers(self) -> list[int]:
        """The order of the players decides the play, so seats that run another way are dropped."""
        if "seats" in self.table:
            numbers = [typed("seats", number, int) for number in self._array("seats")]
            lowest = numbers.index(min(numbers))
            if numbers[lowest:] + numbers[:lowest] == sorted(set(numbers)):
                return numbers
            message = "seats do not run clockwise, so the players are numbered by position"
            self.draft.problems.append(Problem(self._line("seats"), "syntax", message, True))
        return list(range(1, self.count + 1))

    def _post_forced_bets(self, positions: Positions) -> None:
        draft, table, fields = self.draft, self.table, self.draft.fields
        # Heads-up, both arrays are in reverse order.
        order = -1 if self.count == 2 else 1
        antes = [amount("antes", value) for value in self._array("antes")[::order]]
        name = "blinds_or_straddles"
        blinds = [amount(name, value, signed=True) for value in self._array(name)[::order]]
        if fields["structure"] == "fixed-limit":
            fields.update(min_bet=self._amount("small_bet"), big_bet=self._amount("big_bet"))
        else:
            fields["min_bet"] = self._amount("min_bet")
        named = name_blinds(draft, blinds)
        positions.post_antes(draft, self._line("antes"), antes)
        positions.post_blinds(draft, self._line(name), named)
        house: list[tuple[str, Any]] = [("unreturned_bet", "either")]
        if not optional(table, "ante_trimming_status", bool):
            house.append(("short_ante_wins_all_antes", True))
        if fields["currency"] or "venue" in table or "winnings" in table:
            house.append(RAKE_ALLOWANCE)
        fields["house_rules"] = tuple(house)

    def _nets(self) -> list[NetResult]:
        name, seats = "finishing_stacks", self.draft.seats
        if name not in self.table or any(seat.stack == ENDLESS_STACK for seat in seats):
            return []
        line, ends = self._line(name), zip(seats, shares(name, self._array(name)), strict=True)
        return [NetResult(line, seat.player, stack - seat.stack) for seat, stack in ends]

    def _winnings(self) -> list[Collect]:
        name = "winnings"
        if name not in self.table:
            return []
        line, won = self._line(name), shares(name, self._array(name))
        if min(won) < 0:
            raise FieldError(name, "cannot be negative: they are the pots collected, not the nets")
        paid = zip(self.draft.seats, won, strict=True)
        return [Collect(line, seat.player, chips) for seat, chips in paid if chips]

    def _action_lines(self) -> Iterator[int]:
        text = self.draft.record.text
        position, line = _find(text, "actions"), self._line("actions")
        for part in _ARRAY_PARTS.finditer(text, position):
            if part[1]:
                break
            if part[2]:
                line += text.count("\n", position, part.start())
                position = part.start()
                yield line
        while True:
            yield line

    def _array(self, name: str) -> list[Any]:
        values = required(self.table, name, list)
        if len(values) != self.count:
            raise FieldError(name, f"has {len(values)} entries for {self.count} players")
        return values

    def _amount(self, name: str) -> Money:
        return amount(name, self.table.get(name))

    def _line(self, field: str) -> int:
        return line_of(self.draft.record, field)
