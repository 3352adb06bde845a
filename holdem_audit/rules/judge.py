"""Give a hand its verdict."""

from holdem_audit.engine.accounts import write_ledger
from holdem_audit.engine.house import HouseRules
from holdem_audit.engine.replay import Replay
from holdem_audit.engine.seating import seat_players
from holdem_audit.engine.settlement import Settlement
from holdem_audit.engine.table import Table
from holdem_audit.model.events import Marker
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.ledger import Ledger
from holdem_audit.model.result import Finding, Result, Severity, Verdict
from holdem_audit.rules.base import Rule, Violation
from holdem_audit.rules.catalogue import RULES
from holdem_audit.rules.referee import Referee

_VERDICT_OF_PROBLEM = {
    "unsupported-game": Verdict.UNSUPPORTED,
    "syntax": Verdict.UNREADABLE,
    "unknown-line": Verdict.UNREADABLE,
    "incomplete-hand": Verdict.INCOMPLETE,
}


def judge(
    hand: Hand, hand_key: str, house: HouseRules, chosen: frozenset[str], *, with_ledger: bool
) -> Result:
    """Rules that are not `chosen` report nothing, but a hand that was not read is never legal."""
    problems = list(hand.problems)
    found: list[tuple[Rule, Violation]] = []
    ledger = None
    if _verdict_on_text(problems) in (Verdict.LEGAL, Verdict.INCOMPLETE):
        referee = Referee(chosen)
        ledger = _replay(hand, house, referee, problems, with_ledger)
        found = referee.found
    if not found and not problems:
        return Result(hand, Verdict.LEGAL, (), hand_key, ledger)
    verdict = _verdict_on_text(problems)
    if any((each.severity or rule.severity) is Severity.ERROR for rule, each in found):
        verdict = Verdict.ILLEGAL
    found += [_as_violation(problem) for problem in problems if problem.rule in chosen]
    found.sort(key=lambda pair: pair[1].line)
    findings = tuple(finding_in(hand, hand_key, rule, violation) for rule, violation in found)
    return Result(hand, verdict, findings, hand_key, ledger)


def finding_in(hand: Hand, hand_key: str | None, rule: Rule, violation: Violation) -> Finding:
    return Finding(
        hand_key=hand_key,
        hand_id=hand.hand_id,
        file=hand.file,
        line=violation.line,
        rule=rule.name,
        severity=violation.severity or rule.severity,
        player=violation.player,
        expected=violation.expected,
        actual=violation.actual,
        message=violation.message,
    )


def _verdict_on_text(problems: list[Problem]) -> Verdict:
    if not problems:
        return Verdict.LEGAL
    rules = {problem.rule for problem in problems if not problem.harmless}
    return next((v for rule, v in _VERDICT_OF_PROBLEM.items() if rule in rules), Verdict.LEGAL)


def _as_violation(problem: Problem) -> tuple[Rule, Violation]:
    severity = Severity.WARNING if problem.harmless else None
    return RULES[problem.rule], Violation(problem.line, problem.message, severity=severity)


def _replay(
    hand: Hand, house: HouseRules, referee: Referee, problems: list[Problem], with_ledger: bool
) -> Ledger | None:
    """Replay as far as the log allows, and add to `problems` whatever it turns out to lack."""
    whole = not problems or all(problem.harmless for problem in problems)
    cancelled = [e for e in hand.events if type(e) is Marker and e.kind == "cancelled"]
    if cancelled:
        problems[:] = [problem for problem in problems if problem.harmless]
        problems.append(Problem(cancelled[0].line, "incomplete-hand", "the hand was cancelled"))
    players = seat_players(hand, house)
    if lacking := _lacking(hand, len(players)):
        if whole and not cancelled:
            problems.append(Problem(hand.line, "incomplete-hand", lacking))
        return None
    table = Table(hand, house, players)
    if cancelled:
        return write_ledger(table, None, None, cancelled=True)
    replay = Replay(table, referee.look, [] if with_ledger else None)
    replay.play()
    if whole and not (hand.states_payments or table.stated_nets) and replay.is_unfinished():
        last = hand.events[-1]
        problems.append(Problem(last.line, "incomplete-hand", last.named_in("the play stops here")))
        whole = False
    if whole:
        replay.finish()
    sound = referee.cards_are_sound(table)
    settlement = Settlement(table, cards_are_sound=sound) if whole else None
    if settlement:
        if not settlement.is_routine():
            referee.look("settle", table, settlement)
        referee.look("summary", table, settlement)
        if settlement.is_computed and not settlement.is_decided():
            message = "the log gives neither the payments nor the cards that decide them"
            last = hand.events[-1]
            problems.append(Problem(last.line, "incomplete-hand", last.named_in(message)))
            settlement = None
    return write_ledger(table, replay.steps, settlement)


def _lacking(hand: Hand, player_count: int) -> str | None:
    if hand.game is None or hand.structure is None:
        return "the log does not say which game and betting structure this is"
    if player_count < 2:
        return "the hand has fewer than two players"
    return None if hand.events else "the hand has no play"
