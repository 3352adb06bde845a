"""Decide what an export must read, and what it can keep from the one before."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from holdem_audit.pipeline.audit import file_key
from holdem_audit.pipeline.batches import Feed
from holdem_audit.pipeline.entries import Entry
from holdem_audit.sources.files import PART_FILE, STDIN, Source, find_sources, locate
from holdem_audit.tables.folder import Folder
from holdem_audit.tables.layout import STATE, TRACES, DatasetError
from holdem_audit.tables.manifest import Input, Manifest, Part
from holdem_audit.tables.names import TABLES
from holdem_audit.tables.spans import digest_entries


class Holding(NamedTuple):
    """One span of a part."""

    part: Part
    at: int


class Plan(NamedTuple):
    """`inputs` is the dataset to be. Those not in `to_read` keep all their `holdings`."""

    inputs: list[Input]
    to_read: dict[str, Source]
    holdings: dict[str, list[Holding]]
    dropped: list[Input]
    is_up_to_date: bool


def make_plan(
    folder: Folder,
    before: Manifest,
    recipe: str,
    paths: Sequence[str],
    sources: Sequence[Source],
    replace: bool,
) -> Plan:
    """The dataset mirrors `paths`, and keeps what came from elsewhere unless told to `replace`."""
    whole = _whole_parts(folder, before)
    old = before.inputs if whole else []
    broken = {span.key for part in before.parts if part.id not in whole for span in part.spans}
    holdings: dict[str, list[Holding]] = defaultdict(list)
    for part in before.parts if before.recipe == recipe else ():
        for at, span in enumerate(part.spans):
            if span.key not in broken:
                holdings[span.key].append(Holding(part, at))
    for own in holdings.values():
        own.sort(key=lambda holding: holding.part.spans[holding.at].place)

    found = {file_key(source.location): source for source in sources}
    is_covered = _Coverage(paths)
    others = {each.key for each in old if not (replace or each.key in found or is_covered(each))}
    unchanged = {
        each.key: each
        for each in old
        if each.key in holdings
        and (each.key in others or (each.stamp and each.stamp == _stamp(found.get(each.key))))
    }
    to_read = {key: source for key, source in found.items() if key not in unchanged}
    stale = (each for each in old if each.key in others and each.key not in unchanged)
    to_read |= {each.key: _found_again(folder, each) for each in stale}

    # The files of `paths` take the place of the first that they had before.
    first = next((at for at, each in enumerate(old) if each.key not in others), len(old))
    keys = [
        *(each.key for each in old[:first]),
        *found,
        *(each.key for each in old[first:] if each.key in others),
    ]
    paths_before = {each.key: each.path for each in old if each.key in others}
    inputs = [
        unchanged.get(key) or _input_of(key, to_read[key], paths_before.get(key)) for key in keys
    ]
    dropped = [each for each in old if each.key not in found and each.key not in others]
    is_intact = before.recipe == recipe and len(whole) == len(before.parts)
    is_up_to_date = is_intact and not to_read and inputs == before.inputs
    return Plan(inputs, to_read, holdings, dropped, is_up_to_date)


def skip_known(
    source: Source, entries: Iterator[Entry], holdings: list[Holding]
) -> tuple[list[Holding], Feed]:
    """The holdings for the start of a file that is as it was, and the rest of that file."""
    place = 1
    for index, (part, at) in enumerate(holdings):
        span = part.spans[at]
        head = list(islice(entries, span.entries))
        if digest_entries(head) != span.digest:
            return holdings[:index], Feed(source, place, chain(head, entries))
        place += span.entries
    return holdings, Feed(source, place, entries)


class _Coverage:
    """Whether an input is, or is inside, one of some paths."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._roots = {form for path in paths for form in locate(path)}
        self._insides = tuple(
            root.rstrip(slash) + slash for root in self._roots for slash in {"/", os.sep}
        )

    def __call__(self, known: Input) -> bool:
        forms = (known.path, known.location)
        return any(form in self._roots or form.startswith(self._insides) for form in forms)


def _stamp(source: Source | None) -> str | None:
    return source.stamp if source else None


def _input_of(key: str, source: Source, path: str | None) -> Input:
    return Input(key, source.name, path or source.path, source.location, source.stamp)


def _found_again(folder: Folder, known: Input) -> Source:
    try:
        if known.location != STDIN:
            (source,) = find_sources([known.location])
            return source._replace(name=known.name, location=known.location)
    except (OSError, ValueError):
        pass
    raise DatasetError(
        f"{folder.name} holds hands from {known.name}, which must be read again because the "
        "rules, options or release have changed or a part is missing, but cannot be found; "
        "export to a new folder, or drop those hands with --replace"
    )


def _whole_parts(folder: Folder, before: Manifest) -> set[str]:
    """The ids of the parts whose files are all there. Somebody may have deleted some."""
    sizes = {
        f"{place}/{name}": size
        for place in (*TABLES, f"{STATE}/{TRACES}")
        for name, size in folder.sizes(place).items()
    }
    if not before.generation and any(PART_FILE.search(path) for path in sizes):
        raise DatasetError(
            f"{folder.name} holds an export without its {STATE} folder, so adding to it would "
            "double its hands; export to a new folder"
        )
    return {
        part.id
        for part in before.parts
        if all(sizes.get(part.path(kind)) == size for kind, size in part.sizes.items())
    }
