"""Find the records that were cut short or unreadable, and have since been read better.

Their ids cannot tell: a header may be cut in half or lost, or there is no id.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from holdem_audit.dataset.index import Index, are_in, kin_of
from holdem_audit.dataset.job import Job
from holdem_audit.dataset.manifest import Part, Ranges
from holdem_audit.dataset.source_text import read_text
from holdem_audit.dataset.synopsis import Synopsis
from holdem_audit.rules.across.duplicates import difference, unique_id

# The share of an unreadable record's words that a mended one still has.
_ALIKE = 0.9
_MOST_COMPARED = 100

# A part's place in the dataset, and a record's in the part.
Place: TypeAlias = tuple[int, int]


class Successor(NamedTuple):
    place: Place
    kin: str
    digest: str


class Rereading(NamedTuple):
    """Of a file that this export has read again: the first serial that is new, and what it has."""

    first_new: int
    present: Ranges
    in_another_way: bool

    def are_gone(self, index: Index, key: str) -> NDArray[np.bool_]:
        return index.of_input(key) & ~are_in(self.present, index.columns["serial"])

    def are_new(self, index: Index, key: str) -> NDArray[np.bool_]:
        return index.of_input(key) & (index.columns["serial"] >= self.first_new)


class _Reading(NamedTuple):
    place: Place
    synopsis: Synopsis
    text: str


def successor_at(place: Place, synopsis: Synopsis) -> Successor:
    return Successor(place, kin_of(synopsis), synopsis.filing.digest)


def completed_elsewhere(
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

    groups = defaultdict(list)
    for number, part in enumerate(parts if len(with_other_texts) else ()):
        index = Index(job.staging, part)
        chosen = np.isin(index.columns[shared], with_other_texts)
        for each in _readings(job, number, part, index.synopses(chosen)):
            key = kin_of(each.synopsis) if shared == "kin" else each.synopsis.filing.previous
            groups[key].append(each)
    return {place: to for own in groups.values() for place, to in _overtaken(own).items()}


def completed_in_their_file(
    job: Job, parts: Sequence[Part], reread: dict[str, Rereading]
) -> dict[Place, Successor]:
    """A piece of a hand that has left its file, and whose lines are all in one that has come."""
    pieces: dict[str, list[_Reading]] = defaultdict(list)
    for number, part in enumerate(parts):
        if keys := reread.keys() & part.inputs:
            index = Index(job.staging, part)
            gone = np.any([reread[key].are_gone(index, key) for key in keys], axis=0)
            suspects = index.synopses(gone & index.columns["may_be_cut"])
            unfinished = [each for each in suspects if not each.trace.finished]
            for each in _readings(job, number, part, unfinished):
                pieces[each.synopsis.filing.input].append(each)
    found = {}
    for number, part in enumerate(parts):
        if keys := pieces.keys() & part.inputs:
            index = Index(job.staging, part)
            new = np.any([reread[key].are_new(index, key) for key in keys], axis=0)
            for each in _readings(job, number, part, index.synopses(new)):
                for piece in pieces[each.synopsis.filing.input][-_MOST_COMPARED:]:
                    if piece.place not in found and _is_piece_of(piece, each):
                        found[piece.place] = successor_at(each.place, each.synopsis)
    return found


def _readings(job: Job, number: int, part: Part, synopses: list[Synopsis]) -> Iterator[_Reading]:
    texts = {r.filing.key: r.text for r in read_text(job.staging, part)} if synopses else {}
    for each in synopses:
        if text := texts.get(each.filing.key):
            # A cut may fall within a character.
            yield _Reading((number, each.at), each, text.rstrip("\ufffd\n").strip())


def _overtaken(readings: list[_Reading]) -> dict[Place, Successor]:
    def quality(each: _Reading) -> tuple[object, ...]:
        synopsis = each.synopsis
        size = len(_without_stub(each))
        return synopsis.trace.finished, size, -synopsis.size, synopsis.filing.digest

    found = {}
    best: list[_Reading] = []
    for reading in sorted(readings, key=quality, reverse=True):
        if better := next((each for each in best if _gives_way(reading, each)), None):
            found[reading.place] = successor_at(better.place, better.synopsis)
        elif len(best) < _MOST_COMPARED and not (best and best[-1].text == reading.text):
            best.append(reading)
    return found


def _gives_way(old: _Reading, new: _Reading) -> bool:
    trace, filing, other = old.synopsis.trace, old.synopsis.filing, new.synopsis.trace
    if filing.digest == new.synopsis.filing.digest or (trace.finished and not filing.ended_file):
        return False
    if trace.is_summary or other.is_summary:
        return trace.is_summary == other.is_summary and new.text.startswith(old.text)
    if unique_id(trace) and unique_id(trace) == unique_id(other):
        return new.text.startswith(_without_stub(old))
    if new.text.startswith(old.text):
        return not (trace.finished and difference(trace, other))
    if trace.players or unique_id(trace) or not other.finished:
        return False
    words = Counter(old.text.split())
    return (words & Counter(new.text.split())).total() >= _ALIKE * words.total()


def _is_piece_of(piece: _Reading, whole: _Reading) -> bool:
    hand_id, other_id = piece.synopsis.trace.hand_id or "", whole.synopsis.trace.hand_id or ""
    if len(piece.text) >= len(whole.text) or not other_id.startswith(hand_id):
        return False
    # Summaries share most of their lines, so only the start of one is a piece of it.
    if piece.synopsis.trace.is_summary or whole.synopsis.trace.is_summary:
        return whole.synopsis.trace.is_summary and whole.text.startswith(piece.text)
    return all(line.strip() in whole.text for line in piece.text.split("\n"))


def _without_stub(reading: _Reading) -> str:
    """A file that is cut within a hand's first words leaves them to the hand before."""
    hand, gap, last = reading.text.rpartition("\n\n")
    is_stub = gap and "\n" not in last.strip() and unique_id(reading.synopsis.trace)
    return hand.rstrip() if is_stub else reading.text
