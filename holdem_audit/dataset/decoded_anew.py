"""Find the records that a new reading of the same line of the same file has overtaken."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from holdem_audit.dataset.cut_short import Place, Rereading, Successor, successor_at
from holdem_audit.dataset.index import Index, member_of
from holdem_audit.dataset.job import Job
from holdem_audit.dataset.manifest import Part
from holdem_audit.dataset.synopsis import Synopsis
from holdem_audit.rules.across.duplicates import difference

# A line, and the name of its file.
_Line: TypeAlias = tuple[int, int]


def decoded_anew(
    job: Job, parts: Sequence[Part], reread: dict[str, Rereading]
) -> dict[Place, Successor]:
    """Those that are now decoded in another way, and those that had neither text nor id."""
    old: dict[_Line, list[tuple[Place, Synopsis]]] = defaultdict(list)
    for number, part in enumerate(parts):
        keys = reread.keys() & part.inputs
        if keys or part.without_text:
            index = Index(job.staging, part)
            chosen = index.columns["is_blank"].copy()
            for key in keys:
                chosen |= reread[key].are_gone(index, key) & index.columns["has_accents"]
            for each in index.synopses(chosen):
                old[_line_of(each)].append(((number, each.at), each))
    found, lines = {}, list({line for line, _ in old})
    for number, part in enumerate(parts if old else ()):
        index = Index(job.staging, part)
        for each in index.synopses(np.isin(index.columns["line"], lines)):
            for place, earlier in old.get(_line_of(each), ()):
                # Another release may find an id where the first found none.
                if earlier.trace.hand_id not in (None, each.trace.hand_id):
                    continue
                if _reads_anew(each, earlier, reread):
                    found[place] = successor_at((number, each.at), each)
    return found


def _reads_anew(new: Synopsis, old: Synopsis, reread: dict[str, Rereading]) -> bool:
    same_input = new.filing.input == old.filing.input
    if not old.filing.digest:
        # Its file may have moved since.
        return bool(new.filing.digest) and (same_input or not new.trace.finished)
    if old.trace.hand_id != new.trace.hand_id or old.trace.tournament_id != new.trace.tournament_id:
        return False
    if not same_input or new.filing.serial < reread[new.filing.input].first_new:
        return False
    if new.trace.finished < old.trace.finished or new.is_garbled > old.is_garbled:
        return False
    if not reread[new.filing.input].in_another_way:
        # As a file grows, its encoding becomes clearer.
        return new.ascii_checksum == old.ascii_checksum
    # Decoding changes names. Anything more is an edit.
    return difference(replace(old.trace, players=new.trace.players), new.trace) is None


def _line_of(synopsis: Synopsis) -> _Line:
    trace = synopsis.trace
    return trace.line, member_of(trace.file)
