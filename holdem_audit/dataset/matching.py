"""Bring together the records that may be of one hand. Each task takes a share of the hand ids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from holdem_audit.dataset.cut_short import (
    Place,
    Rereading,
    Successor,
    completed_elsewhere,
    completed_in_their_file,
)
from holdem_audit.dataset.decoded_anew import decoded_anew
from holdem_audit.dataset.index import Index, are_in, checksum, kin_of
from holdem_audit.dataset.job import Job
from holdem_audit.dataset.kindred import Candidate
from holdem_audit.dataset.manifest import Part, Ranges
from holdem_audit.dataset.parts import Change, FindingsWriter
from holdem_audit.dataset.ruling import rule_on
from holdem_audit.dataset.synopsis import Synopsis
from holdem_audit.model.json_bytes import json_bytes
from holdem_audit.pipeline.collector import collector_paused
from holdem_audit.pipeline.spool import Spool
from holdem_audit.rules.across.rules import DUPLICATE_HAND

# A share is unpacked in this many heaps, one at a time.
_HEAPS = 31


class Survey(NamedTuple):
    """The dataset as the tasks need it.

    `present` are the records that each input still has. Of the inputs in `spared`, which are being
    pruned, all other records are to go.
    """

    parts: Sequence[Part]
    present: dict[str, Ranges]
    spared: dict[str, Ranges]
    successors: dict[Place, Successor]


class Matched(NamedTuple):
    """`changes` are packed, by the place of their part."""

    changes: dict[int, bytes]
    notices: list[Part]
    hands_removed: int


_decoder = msgspec.json.Decoder(list[Candidate])


def find_successors(
    job: Job, parts: Sequence[Part], reread: dict[str, Rereading]
) -> dict[Place, Successor]:
    """For each record that a better reading of the same lines has overtaken, that reading."""
    found = completed_in_their_file(job, parts, reread) | decoded_anew(job, parts, reread)
    found |= completed_elsewhere(job, parts, "kin") | completed_elsewhere(job, parts, "previous")
    # It may have been overtaken in its turn.
    return {place: found.get(each.place, each) for place, each in found.items()}


def match_share(job: Job, survey: Survey, share: int, shares: int) -> Matched:
    reports = DUPLICATE_HAND.name in job.options().chosen
    changes: dict[int, list[Change]] = defaultdict(list)
    writer, removed = FindingsWriter(job), 0
    with collector_paused():
        for kindred in _kindred(job, survey, share, shares):
            ruling = rule_on(kindred, job.choices.rules_known)
            for part, change in ruling.changes:
                changes[part].append(change)
            writer.add(ruling.findings if reports else ())
            removed += ruling.hands_removed
    packed = {part: json_bytes(own) for part, own in changes.items()}
    return Matched(packed, writer.finish(), removed)


def _kindred(job: Job, survey: Survey, share: int, shares: int) -> Iterator[list[Candidate]]:
    """Only a record that shares its kin, has a role or is to go needs a closer look."""
    overtaken: dict[int, dict[int, Successor]] = defaultdict(dict)
    for (number, at), successor in survey.successors.items():
        overtaken[number][at] = successor

    def indexes() -> Iterator[tuple[int, Index, NDArray[np.uint32]]]:
        for number, part in enumerate(survey.parts):
            index = Index(job.staging, part)
            kins = index.columns["kin"].copy()
            for at, successor in overtaken[number].items():
                kins[at] = checksum(successor.kin)
            yield number, index, kins

    ours = [kins[kins % shares == share] for _, _, kins in indexes()]
    values, counts = np.unique(np.concatenate([np.empty(0, np.uint32), *ours]), return_counts=True)
    shared = values[counts > 1]
    with Spool[int]() as spool:
        for number, index, kins in indexes():
            is_doomed = _lacking(index, survey.spared)
            chosen = np.isin(kins, shared) | index.columns["has_role"] | is_doomed
            chosen &= kins % shares == share
            is_gone = _lacking(index, survey.present) if chosen.any() else chosen
            heaps = defaultdict(list)
            for each in index.synopses(chosen):
                flags = bool(is_gone[each.at]), bool(is_doomed[each.at])
                candidate = _candidate(number, each, overtaken[number].get(each.at), *flags)
                heaps[kins.item(each.at) // shares % _HEAPS].append(candidate)
            for heap, candidates in heaps.items():
                spool.add(heap, json_bytes(candidates))
        for heap in sorted(spool):
            by_kin = defaultdict(list)
            for piece in spool.pieces(heap):
                for candidate in _decoder.decode(piece):
                    by_kin[candidate.kin].append(candidate)
            yield from by_kin.values()


def _candidate(
    part: int, synopsis: Synopsis, successor: Successor | None, is_gone: bool, is_doomed: bool
) -> Candidate:
    kin, digest = (successor.kin, successor.digest) if successor else (kin_of(synopsis), None)
    return Candidate(part, synopsis, kin, digest, is_gone, is_doomed)


def _lacking(index: Index, ranges_of: dict[str, Ranges]) -> NDArray[np.bool_]:
    """Which records are of one of these inputs, and not in its ranges."""
    lacking = np.zeros(len(index.columns), bool)
    for number, key in enumerate(index.inputs):
        if key in ranges_of:
            own = index.columns["input"] == number
            lacking[own] = ~are_in(ranges_of[key], index.columns["serial"][own])
    return lacking
