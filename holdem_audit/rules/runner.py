"""Ask every rule at each of its hooks, and report one error for one fault."""

from typing import final

from mypy_extensions import i64

from holdem_audit.engine.betting import Move
from holdem_audit.engine.observer import Observer
from holdem_audit.engine.seating import Player
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Board, Event, Post, Return
from holdem_audit.model.result import Severity
from holdem_audit.rules.base import Rule, Violation
from holdem_audit.rules.hand.base import HandRule, has_hook


@final
class RuleSet:
    """Rules sorted by the hooks that they have."""

    def __init__(self, rules: list[HandRule]) -> None:
        self.on_event = _having("on_event", rules)
        self.on_stranger = _having("on_stranger", rules)
        self.on_post = _having("on_post", rules)
        self.on_posts_end = _having("on_posts_end", rules)
        self.on_action = _having("on_action", rules)
        self.on_wager = _having("on_wager", rules)
        self.on_round_end = _having("on_round_end", rules)
        self.on_board = _having("on_board", rules)
        self.on_return = _having("on_return", rules)
        self.on_cards = _having("on_cards", rules)
        self.on_settlement = _having("on_settlement", rules)
        self.on_summary = _having("on_summary", rules)


def _having(hook: str, rules: list[HandRule]) -> list[HandRule]:
    return [rule for rule in rules if has_hook(rule, hook)]


@final
class RuleRunner(Observer):
    """Judges one hand. No rule is ever skipped: an echo is heard, and then left out of `found`."""

    def __init__(self, rules: RuleSet) -> None:
        self.found: list[tuple[Rule, Violation]] = []
        self._rules = rules
        # What the rules say about the present event.
        self._heard: list[tuple[Rule, Violation]] = []
        self._faulty_street: i64 | None = None
        self._halted = False

    def on_event(self, table: Table, event: Event) -> None:
        for rule in self._rules.on_event:
            self._hear(rule, rule.on_event(table, event))
        self._report_play(table)

    def on_stranger(self, table: Table, event: Event, name: str) -> None:
        for rule in self._rules.on_stranger:
            self._hear(rule, rule.on_stranger(table, event, name))
        self._report_play(table)

    def on_post(self, table: Table, player: Player, post: Post) -> None:
        for rule in self._rules.on_post:
            self._hear(rule, rule.on_post(table, player, post))
        self._report_play(table)

    def on_posts_end(self, table: Table, event: Event) -> None:
        for rule in self._rules.on_posts_end:
            self._hear(rule, rule.on_posts_end(table, event))
        self._report_play(table)

    def on_action(self, table: Table, move: Move) -> None:
        for rule in self._rules.on_action:
            self._hear(rule, rule.on_action(table, move))
        if move.is_wager():
            for rule in self._rules.on_wager:
                self._hear(rule, rule.on_wager(table, move))
        self._report_play(table)

    def on_round_end(self, table: Table, event: Event) -> None:
        for rule in self._rules.on_round_end:
            self._hear(rule, rule.on_round_end(table, event))
        self._report_play(table)

    def on_board(self, table: Table, deal: Board) -> None:
        for rule in self._rules.on_board:
            self._hear(rule, rule.on_board(table, deal))
        self._report_play(table)

    def on_return(self, table: Table, event: Return) -> None:
        for rule in self._rules.on_return:
            self._hear(rule, rule.on_return(table, event))
        self._report_play(table)

    def judge_cards(self, table: Table) -> bool:
        """Whether the cards are sound. That does not depend on what became of the betting."""
        for rule in self._rules.on_cards:
            self._hear(rule, rule.on_cards(table))
        if not self._heard:
            return True
        self.found.append(min(self._heard, key=line_of))
        self._heard.clear()
        return False

    def judge_money(self, table: Table, settlement: Settlement) -> None:
        """A halt during play carries over, so these violations then count as its echoes."""
        for rule in self._rules.on_settlement:
            self._hear(rule, rule.on_settlement(table, settlement))
        self._report(None)
        for rule in self._rules.on_summary:
            self._hear(rule, rule.on_summary(table, settlement))
        self._report(None)

    def _hear(self, rule: HandRule, violation: Violation | None) -> None:
        if violation is not None:
            self._heard.append((type(rule).about, violation))

    def _report_play(self, table: Table) -> None:
        if self._heard:
            self._report(table.betting.street)

    def _report(self, street: i64 | None) -> None:
        """Report what was heard, up to the first error. `street` is None once play is over."""
        for rule, violation in self._heard:
            if self._halted:
                break
            if not is_error(rule, violation):
                self.found.append((rule, violation))
            elif street is not None and street == self._faulty_street:
                # A second fault in one betting round is most likely the first one's echo.
                self._halted = True
            else:
                self.found.append((rule, violation))
                self._halted, self._faulty_street = rule.halts, street
                break
        self._heard.clear()


def is_error(rule: Rule, violation: Violation) -> bool:
    return (violation.severity or rule.severity) is Severity.ERROR


def line_of(found: tuple[Rule, Violation]) -> int:
    return found[1].line
