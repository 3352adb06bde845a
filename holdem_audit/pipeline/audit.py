"""Audit files and texts, one hand at a time."""

import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace

from holdem_audit.formats.base import Record
from holdem_audit.formats.index import format_named
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.result import Finding, Result, Verdict
from holdem_audit.parsing.draft import Draft
from holdem_audit.pipeline.entries import Entry, FileProblem, entries_in, entries_of
from holdem_audit.pipeline.options import Options
from holdem_audit.rules.across.trace import trace_of
from holdem_audit.rules.across.watcher import Watcher
from holdem_audit.rules.judge import judge
from holdem_audit.sources.files import Source

OUR_FAULT = "holdem-audit failed on this hand"


def audit_source(source: Source, options: Options) -> Iterator[Result]:
    entries = entries_of(source, options.encoding, options.input_format)
    return audit_entries(entries, file_key(source.location), 1, options)


def audit_string(text: str, name: str, options: Options) -> Iterator[Result]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    key = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
    return audit_entries(entries_in(name, [text], options.input_format), key, 1, options)


def watched(results: Iterable[Result], options: Options) -> Iterator[Result]:
    """Add to each result its findings under the rules that look across hands."""
    watcher = Watcher(options.chosen)
    for result in results:
        found = watcher.see(trace_of(result))
        yield replace(result, findings=result.findings + found) if found else result


def audit_entries(
    entries: Iterable[Entry], key: str, first_place: int, options: Options
) -> Iterator[Result]:
    for place, entry in enumerate(entries, first_place):
        if isinstance(entry, FileProblem):
            yield _without_hand(entry, options)
        else:
            yield from audit_record(entry, f"{key}-{place}", options)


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


def _judged(hand: Hand, hand_key: str, options: Options) -> Result:
    house = options.rulebook.for_hand(hand)
    return judge(hand, hand_key, house, options.chosen, with_ledger=options.with_ledger)


def file_key(location: str) -> str:
    """The start of every `hand_key` in a file; the hand's place in the file completes it."""
    return hashlib.blake2b(os.fsencode(location), digest_size=8).hexdigest()


def _without_hand(problem: FileProblem, options: Options) -> Result:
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
