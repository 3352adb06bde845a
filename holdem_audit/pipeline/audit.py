"""Audit files and texts, a few hands at a time."""

import hashlib
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from holdem_audit.formats.base import Record, UnreadableFileError
from holdem_audit.formats.draft import Draft
from holdem_audit.formats.index import format_named
from holdem_audit.formats.registry import split_file
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.model.hand import Hand, Problem
from holdem_audit.model.result import Finding, Result, Severity, Verdict
from holdem_audit.model.stages import Staged, completed, run_abreast
from holdem_audit.pipeline.options import Options
from holdem_audit.rules.across_trace import trace_of
from holdem_audit.rules.across_watcher import Watcher
from holdem_audit.rules.judge import judging
from holdem_audit.sources.archives import ArchiveError
from holdem_audit.sources.files import Source, read_texts

OUR_FAULT = "holdem-audit failed on this hand"
# More hands than this no longer fit in the processor's cache together.
_ABREAST = 48


class FileProblem(NamedTuple):
    """Why a file gives no hands, or no more. A `passing` cause may be gone on the next try."""

    file: str
    line: int
    text: str
    severity: Severity
    passing: bool = False


Entry: TypeAlias = Record | FileProblem


def audit_source(source: Source, options: Options) -> Iterator[Result]:
    return audit_entries(entries_of(source, options), file_key(source.location), 1, options)


def audit_string(text: str, name: str, options: Options) -> Iterator[Result]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    key = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
    return audit_entries(_split(name, [text], options), key, 1, options)


def watched(results: Iterable[Result], options: Options) -> Iterator[Result]:
    """Add to each result its findings under the rules that look across hands."""
    watcher = Watcher(options.chosen)
    for result in results:
        found = watcher.see(trace_of(result))
        yield replace(result, findings=result.findings + found) if found else result


def entries_of(source: Source, options: Options) -> Iterator[Entry]:
    """Cut a file into hands without reading them, which any process can then do."""
    for name, chunks in read_texts(source, options.encoding):
        yield from _split(name, chunks, options)


def audit_entries(
    entries: Iterable[Entry], key: str, first_place: int, options: Options
) -> Iterator[Result]:
    placed = enumerate(entries, first_place)
    while group := list(islice(placed, _ABREAST)):
        results: list[list[Result]] = [[] for _ in group]
        run_abreast(
            _auditing(entry, f"{key}-{place}", options, own)
            for (place, entry), own in zip(group, results, strict=True)
        )
        yield from chain.from_iterable(results)


def audit_record(record: Record, hand_key: str, options: Options) -> list[Result]:
    results: list[Result] = []
    completed(_auditing(record, hand_key, options, results))
    return results


def _auditing(entry: Entry, hand_key: str, options: Options, results: list[Result]) -> Staged[None]:
    """Add the result for a record's hand, then one for any fragment of another that follows it."""
    if isinstance(entry, FileProblem):
        results.append(_without_hand(entry, options))
        return
    try:
        room = format_named(entry.format)
        hands = (
            (yield from room.reading(entry)) if isinstance(room, TextFormat) else room.read(entry)
        )
        for index, hand in enumerate(hands):
            yield
            key = f"{hand_key}.{index}" if index else hand_key
            results.append((yield from _judging(hand, key, options)))
    except Exception as error:
        # A bug of ours must not cost the other hands. The tests and the fuzzer raise this warning.
        message = f"{OUR_FAULT}; please report it as a bug ({type(error).__name__})"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
        draft = Draft(entry, problems=[Problem(entry.line, "syntax", message)])
        results[:] = [completed(_judging(draft.to_hand(), hand_key, options))]


def _judging(hand: Hand, hand_key: str, options: Options) -> Staged[Result]:
    house = options.rulebook.for_hand(hand)
    return judging(hand, hand_key, house, options.chosen, options.with_ledger)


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


def _split(name: str, chunks: Iterable[str], options: Options) -> Iterator[Entry]:
    """A file that fails halfway still gives the hands before that."""
    failures: list[Exception] = []
    line = 1

    def readable() -> Iterator[str]:
        try:
            yield from chunks
        except (OSError, UnicodeError) as error:
            failures.append(error)

    try:
        for record in split_file(name, readable(), options.input_format):
            line = record.line
            yield record
    except UnreadableFileError as error:
        if not failures:
            severity = Severity.ERROR if error.loses_hands else Severity.WARNING
            yield FileProblem(name, error.line, str(error), severity)
    for failure in failures:
        cause = getattr(failure, "strerror", None) or failure
        passing = not isinstance(failure, ArchiveError)
        yield FileProblem(name, line, f"the file cannot be read: {cause}", Severity.ERROR, passing)
