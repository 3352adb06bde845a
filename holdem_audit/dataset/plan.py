"""Decide what an export must read, and what has become of the files that it read before."""

import os
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache

from msgspec.structs import replace

from holdem_audit.dataset.choices import Ways, Wishes
from holdem_audit.dataset.manifest import Input, Manifest, Ranges
from holdem_audit.dataset.staging import id_of
from holdem_audit.model.result import Severity
from holdem_audit.pipeline.entries import FileProblem
from holdem_audit.pipeline.logs import file_key
from holdem_audit.sources.files import STDIN, Source, locate
from holdem_audit.sources.urls import is_url


class Plan:
    """`inputs` and `serials` are those of the manifest to be, and change as the export goes on.

    `roots` are the paths given, and `found` the keys of the inputs that are under them now.
    """

    def __init__(self, before: Manifest, roots: Sequence[str], is_stale: bool) -> None:
        self.inputs = {each.key: each for each in before.inputs}
        self.serials = dict(before.serials)
        self.found: set[str] = set()
        self.to_read: dict[str, Source] = {}
        # As they were, the files that are now to be read in another way.
        self.corrected: dict[str, Input] = {}
        self._roots = roots
        self._is_covered = _Coverage(roots)
        self._is_stale = is_stale
        self._mount_of = cache(_mount_of)
        self._at = {each.location: each for each in before.inputs}
        self._given_a_way = {
            os.path.basename(each.location): each for each in before.inputs if any(each.ways)
        }

    def add_files(self, sources: Sequence[Source], wishes: Wishes) -> None:
        """An encoding, a format or a zone is for the files that the dataset has not yet read well.

        The others keep their own, unless they are named one by one, or no other file can be meant.
        """
        earlier = [self._at.get(each.location) or self._moved_from(each) for each in sources]
        named = {locate(root)[1] for root in self._roots}
        # One in which a file had no hands was not meant for it.
        earlier = [each if each and each.had_hands else None for each in earlier]
        have_taken = any(old and wishes.ways.over(old.ways) == old.ways for old in earlier)
        is_for_all = not have_taken and all(each.location in self._at for each in sources)
        for source, old in zip(sources, earlier, strict=True):
            ways = wishes.ways
            if old and (is_for_all or old.problems or source.location in named):
                ways = ways.over(old.ways)
            elif old:
                # A file that has no zone yet loses nothing by getting one.
                ways = old.ways._replace(time_zone=old.time_zone or ways.time_zone)
            self._add_file(source, ways)

    def _add_file(self, source: Source, ways: Ways) -> None:
        old = self._at.get(source.location)
        old = old or Input(file_key(source.location), "", "", source.location)
        self.found.add(old.key)
        is_corrected = ways != old.ways
        # Another release may read what this one could not.
        is_due = is_corrected or (self._is_stale and old.problems)
        if old.stamp and old.stamp == source.stamp and not is_due:
            return
        serial = self.serials.setdefault(old.key, 0)
        if is_corrected and serial:
            self.corrected[old.key] = old
        self.to_read[old.key] = source
        self.inputs[old.key] = replace(
            old,
            name=source.name,
            path=locate(source.path)[0],
            **ways._asdict(),
            mount=self._mount_of(os.path.dirname(source.location)),
        )

    def add_dataset(self, name: str, stamp: str) -> Input | None:
        """The input to adopt its records as, or None if they have been."""
        path, location = locate(name)
        old = self._at.get(location)
        if old and old.stamp == stamp:
            self.found.add(old.key)
            return None
        key = id_of(location, stamp, len(self.serials))
        self.found.add(key)
        self.serials[key] = 0
        self.inputs[key] = Input(key, path, path, location, stamp, present=((0, 2**62),))
        return self.inputs[key]

    def note_what_is_missing(self) -> None:
        """Their hands stay. Knowing of it tells a file that has moved from one that was copied."""
        problems_met = (problem for key in self.to_read for problem in self.inputs[key].problems)
        met = {mark for problem in problems_met for mark in _marks_of(problem)}
        for key, each in self.inputs.items():
            if key not in self.found and self._is_missing(each):
                # Nothing can be done about an error in a file that is gone.
                problems = tuple(
                    problem._replace(severity=Severity.WARNING)
                    for problem in each.problems
                    if met.isdisjoint(_marks_of(problem))
                )
                self.inputs[key] = replace(
                    each, stamp=None, present=(), unread=(), problems=problems
                )

    def has_lost_an_error(self) -> bool:
        unseen = (each for key, each in self.inputs.items() if key not in self.found)
        return any(_has_error(each) and self._is_missing(each) for each in unseen)

    def to_prune(self, prune: bool, replace_all: bool) -> tuple[dict[str, Ranges], list[str]]:
        """The inputs that have lost records, each with those to spare; and any out of reach."""
        if not (prune or replace_all):
            return {}, []
        found = [self.inputs[key] for key in self.found]
        failed = {e.path for e in found if _has_error(e)}
        # A log is often rotated by adding to its name.
        failed |= {path[:at] for path in failed for at, sign in enumerate(path) if sign == "."}
        # A folder with nothing in it is most likely a mount that is away.
        empty = [root for root in self._roots if not any(map(_Coverage([root]), found))]
        is_unreadable = _Coverage([*(path for path in failed if path[-1] not in "/\\"), *empty])
        spared, passed_over = {}, []
        for key, each in self.inputs.items():
            if key in self.found:
                if each.has_gone and not is_unreadable(each):
                    spared[key] = each.present + each.unread
            elif not self._is_covered(each):
                if replace_all:
                    spared[key] = ()
            elif is_unreadable(each) or _is_away(each):
                passed_over.append(each.name)
            else:
                spared[key] = ()
        return spared, passed_over

    def final_inputs(self, held: set[str], pruned: dict[str, Ranges]) -> tuple[Input, ...]:
        """A file that is gone is forgotten once the dataset holds nothing of it."""
        kept = []
        for key, each in self.inputs.items():
            is_missing = key not in self.found and (key in pruned or each.stamp is None)
            if key in held or not is_missing or (each.problems and key not in pruned):
                kept.append(replace(each, has_gone=False) if key in pruned else each)
        return tuple(kept)

    def _moved_from(self, source: Source) -> Input | None:
        old = self._given_a_way.get(os.path.basename(source.location))
        return old if old and not self._exists(old) else None

    def _is_missing(self, known: Input) -> bool:
        if not known.location:
            return False
        return not _is_away(known) and (self._is_covered(known) or not self._exists(known))

    def _exists(self, known: Input) -> bool:
        """A store is not asked about a file that was not given."""
        location = known.location
        return location == STDIN or is_url(location) or os.path.lexists(location)


class _Coverage:
    """Whether an input is one of some paths, is inside one, or matches a pattern among them."""

    def __init__(self, paths: Sequence[str]) -> None:
        self._roots = {form for path in paths for form in locate(path)}
        self._insides = tuple(
            root.rstrip(slash) + slash for root in self._roots for slash in {"/", os.sep}
        )
        self._patterns = [root for root in self._roots if is_url(root) and set("*?[") & set(root)]

    def __call__(self, known: Input) -> bool:
        return any(
            form in self._roots or form.startswith(self._insides) or self._matches(form)
            for form in (known.path, known.location)
        )

    def _matches(self, url: str) -> bool:
        """Folder by folder, since a `*` does not reach past a slash."""
        names = url.split("/")
        return any(
            len(names) >= len(wanted) and all(map(fnmatchcase, names, wanted))
            for wanted in (pattern.rstrip("/").split("/") for pattern in self._patterns)
        )


def _marks_of(problem: FileProblem) -> set[tuple[int, str]]:
    """A file that has moved keeps its name, or its problem the words that this release has."""
    return {(problem.line, os.path.basename(problem.file)), (problem.line, problem.text)}


def _has_error(known: Input) -> bool:
    return any(problem.severity is Severity.ERROR for problem in known.problems)


def _is_away(known: Input) -> bool:
    return known.mount is not None and not os.path.ismount(known.mount)


def _mount_of(folder: str) -> str | None:
    parent = os.path.dirname(folder)
    if parent == folder or is_url(folder):
        return None
    return folder if os.path.ismount(folder) else _mount_of(parent)
