"""Audit logs in batches, here or in other processes, and give the outcomes in order."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from holdem_audit.formats.base import Record
from holdem_audit.model.result import Finding, Result
from holdem_audit.pipeline.audit import audit_items
from holdem_audit.pipeline.collector import collector_paused
from holdem_audit.pipeline.logs import Item, Log, Merged, Repeat
from holdem_audit.pipeline.options import Options
from holdem_audit.pipeline.workers import Task, Workers
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.across.watcher import Watcher

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
Digest: TypeAlias = Callable[[Iterator[Result]], T]

BATCH_WEIGHT = 400_000
# A hand costs about this many characters' worth of work, however short its text.
HAND_WEIGHT = 300


class Progress(NamedTuple):
    """How far a run has come. The bytes are an estimate."""

    hands: int
    done_bytes: int


def audit_batches(
    logs: Sequence[Log],
    options: Options,
    digest: Digest[T],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Iterator[tuple[T, list[Finding]]]:
    """For each batch of a few hundred hands: `digest(results)`, and the findings across hands.

    `digest` runs where the hands were audited, so it and its value must be picklable, and it
    must be importable by name. Batches are cut the same for any number of jobs.
    """
    watcher = Watcher(options.chosen)
    with Workers(jobs, executor, short_tasks=True) as workers:
        for value, traces, progress in workers.run(_tasks(logs, options, digest)):
            yield value, [found for trace in traces for found in watcher.see(trace)]
            if on_progress:
                on_progress(progress)


def audit_logs(
    logs: Sequence[Log], options: Options, jobs: int | None = 1, executor: "Executor | None" = None
) -> Iterator[Result]:
    """Every result in order, with its findings across hands."""
    for results, across in audit_batches(logs, options, _listed, jobs=jobs, executor=executor):
        found = defaultdict(list)
        for finding in across:
            found[finding.hand_key].append(finding)
        for result in results:
            more = found.get(result.hand_key)
            yield replace(result, findings=(*result.findings, *more)) if more else result


def _listed(results: Iterator[Result]) -> list[Result]:
    return list(results)


def _tasks(
    logs: Sequence[Log], options: Options, digest: Digest[T]
) -> Iterator[Task[tuple[T, list[Trace], Progress]]]:
    batch: list[Item] = []
    hands = done_bytes = weight = 0
    for log in logs:
        characters = 0
        for item in log.items:
            batch.append(item)
            size = _size(item)
            characters += size
            weight += size + HAND_WEIGHT
            if weight >= BATCH_WEIGHT:
                hands += len(batch)
                progress = Progress(hands, done_bytes + min(characters, log.size))
                yield partial(_audit_batch, batch, options, digest, progress), weight
                batch, weight = [], 0
        done_bytes += log.size
    if batch:
        progress = Progress(hands + len(batch), done_bytes)
        yield partial(_audit_batch, batch, options, digest, progress), weight


def _size(item: Item) -> int:
    entry = item[1]
    if isinstance(entry, Record):
        return len(entry.text)
    return len(entry.record.text) if isinstance(entry, Merged | Repeat) else 0


def _audit_batch(
    batch: list[Item], options: Options, digest: Digest[T], progress: Progress
) -> tuple[T, list[Trace], Progress]:
    traces: list[Trace] = []
    with collector_paused():
        return digest(audit_items(batch, options, traces)), traces, progress
