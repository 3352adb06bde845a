"""Audit hands in batches, here or in other processes, and give the outcomes in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from holdem_audit.model.result import Finding, Result
from holdem_audit.pipeline.audit import audit_entries, file_key
from holdem_audit.pipeline.collector import collector_paused
from holdem_audit.pipeline.entries import Entry, entries_of
from holdem_audit.pipeline.options import Options
from holdem_audit.pipeline.packed import Packed
from holdem_audit.pipeline.workers import Workers
from holdem_audit.rules.across.trace import Trace, trace_of
from holdem_audit.rules.across.watcher import Watcher
from holdem_audit.sources.files import Source

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")
Digest: TypeAlias = Callable[[Iterator[Result]], T]

BATCH_WEIGHT = 400_000
# A hand costs about this many characters' worth of work, however short its text.
_HAND_WEIGHT = 300


class Progress(NamedTuple):
    """How far a run has come. The bytes are estimates, and a stream's total is 0."""

    hands: int
    done_bytes: int
    total_bytes: int


class Stretch(NamedTuple):
    """Consecutive entries of the file with this key; `place` counts a file's entries from 1."""

    key: str
    place: int
    entries: list[Entry]


class Batch(NamedTuple):
    """`progress` is how far the run will have come when this batch is done."""

    stretches: list[Stretch]
    weight: int
    progress: Progress


class Feed(NamedTuple):
    """A source's entries from `place` on."""

    source: Source
    place: int
    entries: Iterable[Entry]


def map_batches(
    sources: Sequence[Source],
    options: Options,
    digest: Digest[T],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Iterator[T]:
    """Give `digest(results)` for each batch of a few hundred hands, in the order of the input.

    `digest` runs where the hands were audited, so it and its value must be picklable, and it
    must be importable by name. Batches are cut the same for any number of jobs.
    """
    work = partial(_digest_batch, digest, options)
    return _map_stretches(sources, options, work, jobs, executor, on_progress)


def watch_batches(
    sources: Sequence[Source],
    options: Options,
    digest: Digest[T],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    on_progress: Callable[[Progress], None] | None = None,
) -> Iterator[tuple[T, list[Finding]]]:
    """As `map_batches`, with each batch's findings under the rules that look across hands."""
    watcher = Watcher(options.chosen)
    work = partial(_digest_and_trace_batch, digest, options)
    for value, traces in _map_stretches(sources, options, work, jobs, executor, on_progress):
        yield value, [found for trace in traces for found in watcher.see(trace)]


def run_batches(
    work: Callable[[list[Stretch]], T],
    batches: Iterable[Batch],
    workers: Workers,
    on_progress: Callable[[Progress], None] | None,
) -> Iterator[T]:
    tasks = (
        (partial(_with_progress, work, batch.stretches, batch.progress), batch.weight)
        for batch in batches
    )
    for value, progress in workers.run(tasks):
        yield value
        if on_progress:
            on_progress(progress)


def cut_batches(
    feeds: Iterable[Feed], total_bytes: int, weight_after: Callable[[int], int]
) -> Iterator[Batch]:
    """`weight_after` gives the weight of the next batch from that of all those before it."""
    stretches: list[Stretch] = []
    hands = done_bytes = weight = past_weight = 0
    full = weight_after(0)
    for source, first_place, entries in feeds:
        key, stretch, characters = file_key(source.location), None, 0
        for place, entry in enumerate(entries, first_place):
            if stretch is None:
                stretches.append(stretch := Stretch(key, place, []))
            stretch.entries.append(entry)
            hands += 1
            characters += len(entry.text)
            weight += weight_of(entry)
            if weight >= full:
                reached = done_bytes + min(characters, source.size)
                yield Batch(stretches, weight, Progress(hands, reached, total_bytes))
                past_weight += weight
                stretches, stretch, weight, full = [], None, 0, weight_after(past_weight)
        done_bytes += source.size
    if stretches:
        yield Batch(stretches, weight, Progress(hands, done_bytes, total_bytes))


def weight_of(entry: Entry) -> int:
    return len(entry.text) + _HAND_WEIGHT


def _with_progress(
    work: Callable[[list[Stretch]], T], stretches: list[Stretch], progress: Progress
) -> tuple[T, Progress]:
    return work(stretches), progress


def _map_stretches(
    sources: Sequence[Source],
    options: Options,
    work: Callable[[list[Stretch]], T],
    jobs: int | None,
    executor: "Executor | None",
    on_progress: Callable[[Progress], None] | None,
) -> Iterator[T]:
    feeds = (
        Feed(source, 1, entries_of(source, options.encoding, options.input_format))
        for source in sources
    )
    batches = cut_batches(feeds, sum(source.size for source in sources), lambda _: BATCH_WEIGHT)
    with Workers(jobs, executor, short_tasks=True) as workers:
        yield from run_batches(work, batches, workers, on_progress)


def _results(stretches: list[Stretch], options: Options) -> Iterator[Result]:
    return chain.from_iterable(
        audit_entries(entries, key, place, options) for key, place, entries in stretches
    )


def _digest_batch(digest: Digest[T], options: Options, stretches: list[Stretch]) -> T:
    with collector_paused():
        return digest(_results(stretches, options))


def _digest_and_trace_batch(
    digest: Digest[T], options: Options, stretches: list[Stretch]
) -> tuple[T, list[Trace]]:
    traces: Packed[Trace] = Packed()

    def traced() -> Iterator[Result]:
        for result in _results(stretches, options):
            if trace := trace_of(result):
                traces.append(trace)
            yield result

    with collector_paused():
        return digest(traced()), traces
