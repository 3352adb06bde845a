"""One fault gives one error, and a small fault hides no large one."""

from collections import Counter
from collections.abc import Sequence

from holdem_audit.engine.doubt import Doubt
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Action, Event, Post
from holdem_audit.model.money import MAX_AMOUNT
from holdem_audit.model.result import Severity
from holdem_audit.rules.base import POTS, Rule, Violation

Found = tuple[Rule, Violation]


class EchoFilter:
    """Hears every violation of one hand in turn, and passes on those that are no echo."""

    def __init__(self) -> None:
        self._halted = False
        # A round in which anything else that is wrong may follow from the first fault.
        self._upset_street: int | None = None
        # By betting round. The echoes of one line in a round are all about the same chips.
        self._missing: Counter[int] = Counter()
        self._extra: Counter[int] = Counter()
        self._players_in_doubt: dict[str, int] = {}
        self._accused: set[str | None] = set()
        # By how many chips each reported fault of the pot was wrong.
        self._gaps: set[int | None] = set()

    def doubt(self) -> Doubt | None:
        if not self._halted:
            return None
        missing, extra = (min(each.total(), MAX_AMOUNT) for each in (self._missing, self._extra))
        return Doubt(missing, extra, dict(self._players_in_doubt))

    def of_play(self, heard: Sequence[Found], table: Table, event: Event) -> list[Found]:
        """Of what the rules say about one event, the warnings and the first error."""
        errors = [each for each in heard if is_error(*each)]
        kept = [] if self._halted else [each for each in heard if not is_error(*each)]
        if not errors:
            return kept
        rule, first = errors[0]
        street = table.betting.street
        if street != self._upset_street and (not self._halted or self._is_new(rule, first)):
            kept.append(errors[0])
            self._halted |= any(each.halts for each, _ in errors)
            if rule.group == POTS:
                self._gaps.add(first.gap)
        else:
            self._halted = True
        if first.gap is None or not rule.halts:
            self._upset_street = street
        for rule, violation in errors:
            self._accused.add(violation.player)
            # The replay keeps a wrong return out of the pot.
            if rule.group != POTS:
                self._add_doubt(rule, violation, table, event, errors[0][0])
        return kept

    def of_money(self, heard: Sequence[Found]) -> list[Found]:
        """The pots are judged after any fault, and the rest only while nothing has halted."""
        kept = []
        for rule, violation in heard:
            if violation.gap in self._gaps if rule.group == POTS else self._halted:
                continue
            kept.append((rule, violation))
            if is_error(rule, violation):
                self._halted |= rule.halts
                if rule.group == POTS and violation.gap is not None:
                    self._gaps.add(violation.gap)
        return kept

    def _is_new(self, rule: Rule, violation: Violation) -> bool:
        """Whether it moves more chips than all the faults before it can account for."""
        in_doubt = max(self._missing.total(), self._extra.total())
        is_larger = violation.gap is not None and violation.gap > in_doubt
        # A wrong stack goes on echoing in its owner's wagers, each time by more.
        own_echo = violation.player in self._accused and rule.group != POTS
        return rule.halts and is_larger and not own_echo

    def _add_doubt(
        self, rule: Rule, violation: Violation, table: Table, event: Event, first: Rule
    ) -> None:
        """`first` is the first of the rules that the event breaks."""
        gap, street = violation.gap, table.betting.street
        if gap is not None:
            # A wager that is too low also leaves as much of another player's unmatched. One
            # that is out of turn is most likely early, or there twice.
            is_ante = isinstance(event, Post) and event.kind == "ante"
            missing = 0 if first is not rule and not first.halts else gap if is_ante else 2 * gap
            extra = 2 * gap if violation.is_too_much else 0
            if isinstance(event, Action) and table.house.log.unreturned_bet != "left-out":
                # Such a log counts the unmatched part of a wrong wager too.
                extra = max(extra, gap if event.kind == "call" else _chips_of(event))
        elif rule.halts:
            # A line may be missing, or this one may not belong here.
            player = table.by_name.get(violation.player or "")
            top = max(table.betting.bet, *[each.wager for each in table.players])
            owed = top if player is None else top - player.wager
            own = _chips_of(event)
            if street == 0 and table.betting.full_bets == 0:
                own = max(own, table.betting.big_blind)
            missing, extra = 2 * max(owed, own), 2 * own
            if violation.player is not None:
                self._players_in_doubt[violation.player] = street
        else:
            return
        self._missing[street] = max(self._missing[street], missing)
        self._extra[street] = max(self._extra[street], extra)


def _chips_of(event: Event) -> int:
    if isinstance(event, Action):
        return event.to or event.amount
    return event.amount if isinstance(event, Post) else 0


def is_error(rule: Rule, violation: Violation) -> bool:
    return (violation.severity or rule.severity) is Severity.ERROR
