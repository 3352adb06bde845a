"""Apply the across-hands rules to a stream of hands, in flat memory."""

from collections import OrderedDict

from holdem_audit.model.result import Finding
from holdem_audit.rules.across.duplicates import Register
from holdem_audit.rules.across.rules import DUPLICATE_HAND
from holdem_audit.rules.across.sitting import Sitting
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.base import Rule, Violation

# Far more tables than a player sits at; a whole room's logs may need it.
MAX_TABLES = 4096


class Watcher:
    """Takes traces in input order. Each finding belongs to the hand just given."""

    def __init__(self, chosen: frozenset[str]) -> None:
        self._chosen = chosen
        self._register = Register()
        self._sittings: OrderedDict[tuple[str | None, ...], Sitting] = OrderedDict()

    def see(self, trace: Trace | None) -> tuple[Finding, ...]:
        if trace is None:
            return ()
        if not trace.players:
            self._interrupt(trace)
        # A repeated hand still moves its table on, so that logs may overlap.
        found = self._follow(trace) if trace.people else []
        if repeat := self._register.enter(trace):
            found = [(DUPLICATE_HAND, repeat)]
        if not found:
            return ()
        return tuple([_finding(trace, *each) for each in found if each[0].name in self._chosen])

    def _interrupt(self, trace: Trace) -> None:
        """After a hand that could not be read, the next one has nothing to follow from."""
        self._sittings.pop((trace.site, trace.tournament_id, trace.table or trace.file), None)
        latest = next(reversed(self._sittings), None)
        if trace.tournament_id and latest and latest[:2] == (trace.site, trace.tournament_id):
            del self._sittings[latest]

    def _follow(self, trace: Trace) -> list[tuple[Rule, Violation]]:
        place = trace.table or trace.file
        if trace.tournament_id and trace.hero is not None:
            # In a tournament the hero's stack is followed from table to table.
            place = trace.people[trace.hero]
        key, sittings = (trace.site, trace.tournament_id, place), self._sittings
        if sitting := sittings.get(key):
            sittings.move_to_end(key)
            return sitting.follow(trace)
        sittings[key] = Sitting(trace)
        if len(sittings) > MAX_TABLES:
            sittings.popitem(last=False)
        return []


def _finding(trace: Trace, rule: Rule, violation: Violation) -> Finding:
    return Finding(
        hand_key=trace.hand_key,
        hand_id=trace.hand_id,
        file=trace.file,
        line=violation.line,
        rule=rule.name,
        severity=violation.severity or rule.severity,
        player=violation.player,
        expected=violation.expected,
        actual=violation.actual,
        message=violation.message,
    )
