"""Follow each table through the dataset. Each task takes a share of the tables."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from holdem_audit.dataset.index import SECTIONS, Index, Summary
from holdem_audit.dataset.job import Job
from holdem_audit.dataset.manifest import Part
from holdem_audit.dataset.parts import FindingsWriter
from holdem_audit.model.json_bytes import json_bytes
from holdem_audit.pipeline.collector import collector_paused
from holdem_audit.pipeline.spool import Spool
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.across.watcher import Follower

# The hands that one export took from one file: the input's key, the file and the generation.
_Run = tuple[str, str, int]
_decoder = msgspec.json.Decoder(list[Trace])


def follow_share(job: Job, parts: Sequence[Part], share: int, shares: int) -> list[Part]:
    """Files are taken in the order of their first hands, so their names make no difference."""
    follower, writer = Follower(job.options().chosen), FindingsWriter(job)
    starts: dict[tuple[int, _Run], tuple[object, ...]] = {}
    with Spool[tuple[int, _Run]]() as spool, collector_paused():
        for part in parts:
            index = Index(job.staging, part)
            for section in range(share, SECTIONS, shares):
                runs = defaultdict(list)
                for each in index.section(section):
                    if each.filing.digest:
                        runs[each.filing.input, each.trace.file, each.filing.generation].append(
                            each
                        )
                for run, own in runs.items():
                    start = min(_moment(own[0]), _moment(own[-1]))
                    starts[section, run] = min(start, starts.get((section, run), start))
                    spool.add((section, run), json_bytes([t for each in own for t in each.traces]))
        for key in sorted(starts, key=lambda key: (key[0], starts[key])):
            for piece in spool.pieces(key):
                for trace in _decoder.decode(piece):
                    if found := follower.see(trace):
                        writer.add(found)
    return writer.finish()


def _moment(summary: Summary) -> tuple[object, ...]:
    hand_id = summary.trace.hand_id or ""
    return summary.trace.seconds or 0, len(hand_id), hand_id, summary.filing.digest
