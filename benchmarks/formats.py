"""Compare each format's CPU time per action with PokerStars'.

    python benchmarks/formats.py CORPUS

The formats take turns, a few hands at a time, so that a machine whose speed varies treats them
alike. Every hand is audited once beforehand, which leaves out Lark's first sight of each shape.
"""

import argparse
import gc
import time
from collections import Counter, defaultdict
from pathlib import Path

from holdem_audit.formats.base import Record
from holdem_audit.formats.index import format_named
from holdem_audit.model.events import Action
from holdem_audit.pipeline.audit import audit_entries
from holdem_audit.pipeline.entries import entries_of
from holdem_audit.pipeline.options import make_options
from holdem_audit.sources.files import find_sources

TURNS = 12
HANDS_A_TURN = 144


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path, help="real logs of every format")
    options = make_options(with_ledger=False)
    records = defaultdict(list)
    for source in find_sources([parser.parse_args().corpus]):
        for entry in entries_of(source):
            if isinstance(entry, Record):
                records[format_named(entry.format).family].append(entry)
    samples = {
        family: own[:: max(1, len(own) // (TURNS * HANDS_A_TURN))]
        for family, own in records.items()
    }
    actions: Counter[str] = Counter()
    for family, sample in samples.items():
        for result in audit_entries(sample, "", 1, options):
            actions[family] += sum(type(event) is Action for event in result.hand.events)
    gc.disable()
    seconds: dict[str, float] = defaultdict(float)
    for turn in range(TURNS):
        for family, sample in samples.items():
            start = time.process_time()
            for _ in audit_entries(sample[turn::TURNS], "", 1, options):
                pass
            seconds[family] += time.process_time() - start
    cost = {family: seconds[family] / actions[family] for family in samples}
    for family in sorted(cost, key=cost.__getitem__):
        ratio = cost[family] / cost["pokerstars"]
        print(f"{family:11}{cost[family] * 1e6:5.0f} microseconds an action, {ratio:.1f} x")


if __name__ == "__main__":
    main()
