"""Make the Parquet parts of a dataset: from hands, from other parts, or from findings.

Arrow is imported only where a part is made, since the process that hands out work needs none.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from holdem_audit.model.result import Finding
from holdem_audit.pipeline.audit import audit_entries
from holdem_audit.pipeline.batches import Stretch, weight_of
from holdem_audit.pipeline.collector import collector_paused
from holdem_audit.rules.across.duplicates import identity
from holdem_audit.rules.across.trace import Trace, trace_of
from holdem_audit.tables.layout import TRACES, DatasetError
from holdem_audit.tables.manifest import Part, Span
from holdem_audit.tables.names import TABLES
from holdem_audit.tables.recipe import Recipe
from holdem_audit.tables.spans import digest_entries, digest_of, dump_plain, load_plain, pack_traces
from holdem_audit.tables.staging import Staging

# Rows are Python objects only this long, however large the part.
_HANDS_AT_A_TIME = 2_000


class PartWriter(NamedTuple):
    """All that a worker needs. A part's number is given when it joins the dataset."""

    staging: Staging
    recipe: Recipe
    recipe_digest: str

    def from_hands(self, stretches: list[Stretch]) -> Part:
        """The id is that of the work, so what an interrupted export has done is not done again."""
        from holdem_audit.tables.parquet import Gathered

        if self.recipe.digest() != self.recipe_digest:
            raise DatasetError("a worker has another release of holdem-audit than this program")
        digests = [digest_entries(stretch.entries) for stretch in stretches]
        part_id = digest_of(self.recipe_digest, digests, [stretch[:2] for stretch in stretches])
        if staged := self.staging.find(part_id):
            return staged
        gathered = Gathered(self.recipe)
        spans, packed, hands = [], [], 0
        with collector_paused():
            for (key, place, entries), digest in zip(stretches, digests, strict=True):
                before = gathered.counts()
                verdicts: Counter[str] = Counter()
                traces: list[Trace] = []
                for result in audit_entries(entries, key, place, self.recipe.options):
                    trace = trace_of(result)
                    gathered.rows.add(result, identity(trace) if trace else None)
                    if trace:
                        traces.append(trace)
                        verdicts[result.verdict] += 1
                    if (hands := hands + 1) % _HANDS_AT_A_TIME == 0:
                        gathered.convert()
                rows = [now - then for now, then in zip(gathered.counts(), before, strict=True)]
                weight = sum(map(weight_of, entries))
                spans.append(Span(key, place, len(entries), weight, digest, rows, dict(verdicts)))
                packed.append(pack_traces(traces))
            files = gathered.to_files() | {TRACES: dump_plain(packed)}
        return self.staging.add(part_id, spans, files)

    def from_parts(self, choices: Sequence[tuple[Part, set[int]]]) -> Part:
        """One part with the spans that have these indexes in these parts."""
        from holdem_audit.tables.parquet import from_parquet, to_parquet

        spans, packed, pieces = [], [], defaultdict(list)
        for part, chosen in choices:
            traces = load_plain(self.staging.read(part, TRACES))
            spans += [part.spans[at] for at in sorted(chosen)]
            packed += [traces[at] for at in sorted(chosen)]
            for index, table in enumerate(TABLES):
                if table in part.sizes:
                    whole, offset = from_parquet(self.staging.read(part, table)), 0
                    for at, span in enumerate(part.spans):
                        if at in chosen and span.rows[index]:
                            pieces[table].append(whole.slice(offset, span.rows[index]))
                        offset += span.rows[index]
        files = {table: to_parquet(own) for table, own in pieces.items()}
        return self.staging.add(_new_id(), spans, files | {TRACES: dump_plain(packed)})

    def from_findings(self, findings: Sequence[Finding], empty: Sequence[str] = ()) -> Part:
        """The `empty` tables get a file without rows, since readers need one for the columns."""
        from holdem_audit.tables.parquet import to_parquet
        from holdem_audit.tables.rows import Rows

        rows = Rows(self.recipe.options.rulebook, self.recipe.money, self.recipe.equity)
        rows.add_findings(findings)
        tables = rows.to_tables().items()
        files = {name: to_parquet([each]) for name, each in tables if len(each) or name in empty}
        return self.staging.add(_new_id(), [], files)


def _new_id() -> str:
    return os.urandom(8).hex()
