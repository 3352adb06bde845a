"""Find the records that a better reading of the same lines has overtaken.

Their ids cannot tell: a header may be cut in half, a name decoded wrongly, or there is no id.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from holdem_audit.dataset.index import Index, Summary, member_of
from holdem_audit.dataset.job import Job
from holdem_audit.dataset.manifest import Part
from holdem_audit.dataset.source_text import read_text
from holdem_audit.rules.across.duplicates import difference, unique_id

# The share of an unreadable record's words that a mended one still has.
_ALIKE = 0.9
_MOST_COMPARED = 100

# A part's place in the dataset, and a record's in the part.
Place: TypeAlias = tuple[int, int]
# A line, the name of its file, and the id of the hand there.
_Line: TypeAlias = tuple[int, int, str | None]


class Successor(NamedTuple):
    place: Place
    kin: str
    digest: str


class _Reading(NamedTuple):
    place: Place
    summary: Summary
    text: str


def find_successors(
    job: Job, parts: Sequence[Part], misread_before: dict[str, int]
) -> dict[Place, Successor]:
    found = _cut_short(job, parts, "kin") | _cut_short(job, parts, "previous")
    found |= _on_the_same_line(job, parts, misread_before)
    # A better reading may have been overtaken in its turn.
    return {place: found.get(each.place, each) for place, each in found.items()}


def _cut_short(
    job: Job, parts: Sequence[Part], shared: Literal["kin", "previous"]
) -> dict[Place, Successor]:
    """Compare each record that is not whole, or that ended its file, with those that share this."""
    suspects = [np.empty(0, np.uint32)]
    for part in parts:
        columns = Index(job.staging, part).columns
        suspects.append(columns[shared][columns["may_be_cut"]])
    wanted, pairs = np.unique(np.concatenate(suspects)), [np.empty((0, 2), np.uint64)]
    for part in parts:
        columns = Index(job.staging, part).columns
        own = columns[np.isin(columns[shared], wanted)]
        pairs.append(np.stack([own[shared].astype(np.uint64), own["content"]], axis=1))
    values, counts = np.unique(np.unique(np.concatenate(pairs), axis=0)[:, 0], return_counts=True)
    with_other_texts = values[counts > 1]

    readings = defaultdict(list)
    for number, part in enumerate(parts if len(with_other_texts) else ()):
        index = Index(job.staging, part)
        if chosen := index.summaries(np.isin(index.columns[shared], with_other_texts)):
            texts = {each.filing.key: each.text for each in read_text(job.staging, part)}
            for each in chosen:
                if text := texts.get(each.filing.key):
                    group = each.kin() if shared == "kin" else each.filing.previous
                    readings[group].append(_Reading((number, each.at), each, text.strip()))
    return {place: to for own in readings.values() for place, to in _overtaken(own).items()}


def _overtaken(readings: list[_Reading]) -> dict[Place, Successor]:
    def quality(each: _Reading) -> tuple[object, ...]:
        whole = each.summary.trace.finished
        return whole, len(_without_stub(each.text)), -len(each.text), each.summary.filing.digest

    found = {}
    best: list[_Reading] = []
    for reading in sorted(readings, key=quality, reverse=True):
        if better := next((each for each in best if _gives_way(reading, each)), None):
            found[reading.place] = _successor(better.place, better.summary)
        elif len(best) < _MOST_COMPARED and not (best and best[-1].text == reading.text):
            best.append(reading)
    return found


def _gives_way(old: _Reading, new: _Reading) -> bool:
    trace = old.summary.trace
    if old.text == new.text or (trace.finished and not old.summary.filing.ended_file):
        return False
    if new.text.startswith(_without_stub(old.text)):
        return True
    if trace.players or unique_id(trace) or not new.summary.trace.finished:
        return False
    words = Counter(old.text.split())
    return (words & Counter(new.text.split())).total() >= _ALIKE * words.total()


def _without_stub(text: str) -> str:
    """A file that is cut within a hand's first words leaves them to the hand before."""
    hand, gap, last = text.rpartition("\n\n")
    return hand.rstrip() if gap and "\n" not in last.strip() else text


def _on_the_same_line(
    job: Job, parts: Sequence[Part], misread_before: dict[str, int]
) -> dict[Place, Successor]:
    """For records that were decoded in another way, and those with neither text nor id."""
    old: dict[_Line, list[tuple[Place, Summary]]] = defaultdict(list)
    for number, part in enumerate(parts):
        misread = misread_before.keys() & part.inputs
        if misread or part.without_text:
            index = Index(job.staging, part)
            chosen = index.columns["is_blank"].copy()
            for key in misread:
                chosen |= index.of_input(key) & (index.columns["serial"] < misread_before[key])
            for each in index.summaries(chosen):
                old[_line_of(each)].append(((number, each.at), each))
    found, lines = {}, list({line for line, _, _ in old})
    for number, part in enumerate(parts if old else ()):
        index = Index(job.staging, part)
        for each in index.summaries(np.isin(index.columns["line"], lines)):
            for place, earlier in old.get(_line_of(each), ()):
                if _reads_anew(each, earlier, misread_before):
                    found[place] = _successor((number, each.at), each)
    return found


def _reads_anew(new: Summary, old: Summary, misread_before: dict[str, int]) -> bool:
    same_input = new.filing.input == old.filing.input
    if not old.filing.digest:
        # Its file may have moved since.
        return bool(new.filing.digest) and (same_input or not new.trace.finished)
    if not same_input or new.filing.serial < misread_before[new.filing.input]:
        return False
    # Decoding changes names. Anything more is an edit.
    renamed = replace(old.trace, players=new.trace.players)
    return new.trace.finished >= old.trace.finished and difference(renamed, new.trace) is None


def _successor(place: Place, summary: Summary) -> Successor:
    return Successor(place, summary.kin(), summary.filing.digest)


def _line_of(summary: Summary) -> _Line:
    trace = summary.trace
    return trace.line, member_of(trace.file), trace.hand_id
