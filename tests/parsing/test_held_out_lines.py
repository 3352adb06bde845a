"""Take each kind of line out of each room's grammar in turn, as if the room had just added it."""

from collections import defaultdict
from contextlib import contextmanager
from itertools import islice

import pytest
from shared_data import CORPUS, SAMPLES, needs_corpus

from holdem_audit.formats.index import TEXT_FORMATS, format_named
from holdem_audit.pipeline.audit import audit_record
from holdem_audit.pipeline.entries import entries_of
from holdem_audit.pipeline.options import make_options
from holdem_audit.sources.files import find_sources

OPTIONS = make_options()
HARMLESS = {"chat", "news", "note"}


@contextmanager
def with_builders(shapes, builders):
    usual, shapes.builders = shapes.builders, builders
    shapes.forget()
    try:
        yield
    finally:
        shapes.builders = usual
        shapes.forget()


def hands_by_kind(room, records):
    """For each kind of line, the legal hands that have one, with their results."""
    kinds, found = set(), defaultdict(list)

    def noting(kind, build):
        return lambda line: kinds.add(kind) or build(line)

    builders = {kind: noting(kind, build) for kind, build in room.shapes.builders.items()}
    with with_builders(room.shapes, builders):
        for record in records:
            kinds.clear()
            result = audit_record(record, "key", OPTIONS)[0]
            for kind in kinds if result.verdict == "legal" else ():
                found[kind].append((record, result))
    return found


def held_out(paths, per_file, per_kind):
    """Each kind, with a hand's result before and after the grammar has lost that kind."""
    records = defaultdict(list)
    for source in find_sources(paths):
        for entry in islice(entries_of(source), per_file):
            if getattr(entry, "format", None) in TEXT_FORMATS:
                records[entry.format].append(entry)
    for name in records:
        room = format_named(name)
        for kind, hands in hands_by_kind(room, records[name]).items():
            others = {each: build for each, build in room.shapes.builders.items() if each != kind}
            hands = hands[:: 1 + len(hands) // per_kind]
            with with_builders(room.shapes, others):
                after = [audit_record(record, "key", OPTIONS)[0] for record, _ in hands]
            yield from ((kind, old, new) for (_, old), new in zip(hands, after, strict=True))


def holds_a_value(result):
    return any(not (each.shape or each.harmless) for each in result.hand.problems)


@pytest.mark.parametrize(
    ("paths", "per_kind", "least_kept"),
    [
        pytest.param([SAMPLES / "formats"], 2, 10, id="samples"),
        pytest.param(sorted(CORPUS.glob("[8fw]*/edge")), 3, 5, id="real", marks=needs_corpus),
    ],
)
def test_a_harmless_kind_changes_no_verdict_and_no_kind_changes_a_net(paths, per_kind, least_kept):
    kept = 0
    for kind, before, after in held_out(paths, 3, per_kind):
        place = f"{kind} at {before.hand.file}:{before.hand.line}"
        assert after.verdict != "illegal", place
        if after.verdict == "legal":
            assert after.nets == before.nets, place
        if kind in HARMLESS and not holds_a_value(after):
            assert after.verdict == "legal", place
            kept += 1
    assert kept >= least_kept
