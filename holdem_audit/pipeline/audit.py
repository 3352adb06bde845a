"""Audit what logs are cut into, one hand at a time."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace

from msgspec import structs

from holdem_audit.formats.base import Record
from holdem_audit.formats.index import format_named
from holdem_audit.model.games import GAMES
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.result import Finding, Result, Verdict
from holdem_audit.model.sight import Sight, with_sight
from holdem_audit.parsing.draft import Draft
from holdem_audit.pipeline.entries import FileProblem
from holdem_audit.pipeline.logs import Filed, Item, log_in_text
from holdem_audit.pipeline.options import Options
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.across.tracing import trace_of
from holdem_audit.rules.judge import judge

OUR_FAULT = "holdem-audit failed on this hand"


def audit_items(items: Iterable[Item], options: Options, traces: list[Trace]) -> Iterator[Result]:
    """The results in order. On the way, `traces` gains what the rules across hands need."""
    for key, entry in items:
        if isinstance(entry, Record):
            for result in audit_record(entry, key, options):
                traces.append(trace_of(result))
                yield result
        elif isinstance(entry, FileProblem):
            yield without_hand(entry, options)
        elif isinstance(entry, Filed):
            first, *fragments = audit_record(entry.record, key, options)
            if entry.is_counted:
                # The dataset has followed its tables already.
                traces.append(structs.replace(trace_of(first), people=()))
                first = seen_by_all(first, entry.sight, options)
                yield replace(first, findings=first.findings + entry.across)
            yield from fragments
        else:
            yield entry


def audit_string(text: str, name: str, options: Options) -> Iterator[Result]:
    """Each hand on its own, without the rules across hands."""
    return audit_items(log_in_text(text, name, options).items, options, [])


def audit_record(record: Record, hand_key: str, options: Options) -> list[Result]:
    """The result for a record's hand, then one for any fragment of another that follows it."""
    try:
        return [
            _judged(hand, f"{hand_key}.{index}" if index else hand_key, options)
            for index, hand in enumerate(format_named(record.format).read(record))
        ]
    except Exception as error:
        # A bug of ours must not cost the other hands. The tests and the fuzzer raise this warning.
        message = f"{OUR_FAULT}; please report it as a bug ({type(error).__name__})"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
        draft = Draft(record, problems=[Problem(record.line, "syntax", message)])
        return [_judged(draft.to_hand(), hand_key, options)]


def without_hand(problem: FileProblem, options: Options) -> Result:
    finding = Finding(
        hand_key=None,
        hand_id=None,
        file=problem.file,
        line=problem.line,
        rule="unrecognised-file",
        severity=problem.severity,
        message=problem.text,
    )
    return Result(None, Verdict.UNREADABLE, (finding,) if finding.rule in options.chosen else ())


def _judged(hand: Hand, hand_key: str, options: Options) -> Result:
    house = options.rulebook.for_hand(hand)
    return judge(hand, hand_key, house, options.chosen, with_ledger=options.with_ledger)


def seen_by_all(result: Result, sight: Sight | None, options: Options) -> Result:
    """The result with what the hand's other views saw."""
    hand, ledger = result.hand, result.ledger
    if not (sight and hand and hand.game and ledger and result.hand_key):
        return result
    merged = with_sight(hand, ledger, sight, GAMES[hand.game].hole_cards)
    return _judged(merged, result.hand_key, options)
