"""Bring an exported dataset up to date with some logs."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from holdem_audit.model.result import Finding, Verdict
from holdem_audit.pipeline.batches import Feed, Progress, cut_batches, run_batches
from holdem_audit.pipeline.entries import Entry, FileProblem, entries_of
from holdem_audit.pipeline.workers import Workers
from holdem_audit.rules.across.watcher import Watcher
from holdem_audit.sources.files import Source
from holdem_audit.tables.folder import busy, open_folder
from holdem_audit.tables.layout import LOCK, TRACES, DatasetError, check_money
from holdem_audit.tables.manifest import Manifest, Part, latest_manifest
from holdem_audit.tables.names import TABLES
from holdem_audit.tables.outcomes import Exported
from holdem_audit.tables.parts import PartWriter
from holdem_audit.tables.plan import Holding, Plan, make_plan, skip_known
from holdem_audit.tables.recipe import Recipe
from holdem_audit.tables.spans import load_plain, unpack_traces
from holdem_audit.tables.staging import Staging, commit, publish

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A part is one task: small enough to share out evenly, and large enough to be worth a file.
MIN_PART_WEIGHT = 2_000_000
MAX_PART_WEIGHT = 8_000_000
_SHARES = 24
_MAX_SMALL_PARTS = 8
_FINDINGS_PER_PART = 50_000


def export_sources(
    paths: Sequence[str],
    sources: Sequence[Source],
    output: str | os.PathLike[str],
    recipe: Recipe,
    *,
    replace: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    on_progress: Callable[[Progress], None] | None = None,
    on_problem: Callable[[FileProblem], None] | None = None,
) -> Exported:
    """`sources` are the files found under `paths`."""
    check_money(recipe.money)
    folder, digest = open_folder(output), recipe.digest()
    workers = Workers(1 if folder.is_private else jobs, executor)
    with folder.locked(LOCK), workers:
        manifest = latest_manifest(folder)
        publish(folder, manifest)
        plan = make_plan(folder, manifest, digest, paths, sources, replace)
        if not plan.is_up_to_date:
            writer = PartWriter(Staging(folder, manifest.generation + 1), recipe, digest)
            try:
                manifest = _Update(manifest, plan, writer, workers, on_problem).run(on_progress)
            except FileNotFoundError as error:
                if latest_manifest(folder).generation != manifest.generation:
                    raise busy(folder) from None
                cause = "a part that was written is not there; can every worker reach this folder?"
                raise DatasetError(f"{folder.name}: {cause}") from error
            commit(folder, manifest)
    verdicts = Counter({verdict.value: 0 for verdict in Verdict})
    for part in manifest.parts:
        for span in part.spans:
            verdicts.update(span.verdicts)
    read = len(plan.to_read)
    unchanged = len(plan.inputs) - read
    return Exported(verdicts.total(), dict(verdicts), read, unchanged, len(plan.dropped))


def _weight(total: int) -> int:
    return min(max(total // _SHARES, MIN_PART_WEIGHT), MAX_PART_WEIGHT)


class _Update:
    """Puts kept spans and new ones in the order of the inputs, and watches them go by."""

    def __init__(
        self,
        before: Manifest,
        plan: Plan,
        writer: PartWriter,
        workers: Workers,
        on_problem: Callable[[FileProblem], None] | None,
    ) -> None:
        self._plan = plan
        self._writer = writer
        self._workers = workers
        self._on_problem = on_problem
        self._last_number = before.last_number
        self._inputs = {each.key: each for each in plan.inputs}
        self._rank = {key: rank for rank, key in enumerate(self._inputs)}
        # The reading runs ahead of the workers, and leaves here the spans that need no work.
        self._kept: deque[Holding] = deque()
        self._parts: dict[str, Part] = {}
        self._live: dict[str, set[int]] = defaultdict(set)
        self._watcher = Watcher(writer.recipe.options.chosen)
        self._notices: list[Finding] = []
        self._notice_parts: list[Part] = []
        self._traces_of = lru_cache(maxsize=_MAX_SMALL_PARTS * 2)(self._read_traces)

    def run(self, on_progress: Callable[[Progress], None] | None) -> Manifest:
        total = sum(source.size for source in self._plan.to_read.values())
        batches = cut_batches(self._feeds(), total, lambda done: _weight(max(total, done)))
        for part in run_batches(self._writer.from_hands, batches, self._workers, on_progress):
            self._add(part)
        while self._kept:
            self._take(self._kept.popleft())
        parts = self._tidied()
        filled = {kind for part in (*parts, *self._notice_parts) for kind in part.sizes}
        empty = [table for table in TABLES if table not in filled]
        if self._notices or empty:
            self._write_notices(empty)
        parts += map(self._numbered, self._notice_parts)
        staging, _, digest = self._writer
        inputs = list(self._inputs.values())
        return Manifest(staging.generation, digest, self._last_number, inputs, parts)

    def _feeds(self) -> Iterator[Feed]:
        for key in list(self._inputs):
            holdings = self._plan.holdings.get(key, [])
            if source := self._plan.to_read.get(key):
                holdings, feed = skip_known(source, self._entries(key, source), holdings)
                self._kept += holdings
                yield feed
            else:
                self._kept += holdings

    def _add(self, part: Part) -> None:
        part = self._numbered(part)
        for at in range(len(part.spans)):
            new = Holding(part, at)
            while self._kept and self._order(self._kept[0]) < self._order(new):
                self._take(self._kept.popleft())
            self._take(new)

    def _entries(self, key: str, source: Source) -> Iterator[Entry]:
        options = self._writer.recipe.options
        for entry in entries_of(source, options.encoding, options.input_format):
            if isinstance(entry, FileProblem):
                if entry.passing:
                    self._inputs[key] = self._inputs[key]._replace(stamp=None)
                if self._on_problem:
                    self._on_problem(entry)
            yield entry

    def _order(self, holding: Holding) -> tuple[int, int]:
        span = holding.part.spans[holding.at]
        return self._rank[span.key], span.place

    def _take(self, holding: Holding) -> None:
        part, at = holding
        self._parts[part.id] = part
        self._live[part.id].add(at)
        for trace in unpack_traces(self._traces_of(part.id)[at]):
            self._notices += self._watcher.see(trace)
            if len(self._notices) >= _FINDINGS_PER_PART:
                self._write_notices([])

    def _write_notices(self, empty_tables: list[str]) -> None:
        write = partial(self._writer.from_findings, self._notices, empty_tables)
        self._notice_parts += self._workers.run([(write, 0)])
        self._notices = []

    def _read_traces(self, part_id: str) -> list[bytes]:
        packed: list[bytes] = load_plain(self._writer.staging.read(self._parts[part_id], TRACES))
        return packed

    def _tidied(self) -> list[Part]:
        """Rewrite the parts that have lost spans, and join the small ones once they are many."""
        weights, loose = {}, set()
        for part in self._parts.values():
            live = [part.spans[at] for at in self._live[part.id]]
            weights[part.id] = sum(span.weight for span in live)
            if len(live) < len(part.spans):
                loose.add(part.id)
        small = [part_id for part_id, weight in weights.items() if weight < MIN_PART_WEIGHT]
        if len(small) > _MAX_SMALL_PARTS:
            loose.update(small)
        parts = [part for part in self._parts.values() if part.id not in loose]
        groups: list[list[tuple[Part, set[int]]]] = []
        room = 0
        for part in self._parts.values():
            if part.id in loose:
                if weights[part.id] > room:
                    groups.append([])
                    room = MAX_PART_WEIGHT
                groups[-1].append((part, self._live[part.id]))
                room -= weights[part.id]
        tasks = ((partial(self._writer.from_parts, group), 0) for group in groups)
        parts += map(self._numbered, self._workers.run(tasks))
        return sorted(parts, key=lambda part: part.number)

    def _numbered(self, part: Part) -> Part:
        self._last_number += 1
        return part._replace(number=self._last_number)
