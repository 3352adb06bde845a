"""Write parts out of sight, then make them the dataset in a way that survives a kill."""

import json
from contextlib import suppress
from typing import NamedTuple

from holdem_audit.tables.folder import DRAFT, Folder, busy
from holdem_audit.tables.layout import (
    STATE,
    TRACES,
    generations,
    manifest_path,
    staged_path,
    staging_path,
)
from holdem_audit.tables.manifest import Manifest, Part, Span, part_from_json, read_manifest
from holdem_audit.tables.names import TABLES

_RECEIPT = "json"


class Staging(NamedTuple):
    """Where the parts of a generation wait. They outlive a failed export, for the next to use."""

    folder: Folder
    generation: int

    def add(self, part_id: str, spans: list[Span], files: dict[str, bytes]) -> Part:
        part = Part(part_id, 0, {kind: len(content) for kind, content in files.items()}, spans)
        # The receipt comes last, and so vouches for the files.
        for kind, content in (files | {_RECEIPT: json.dumps(part).encode()}).items():
            self.folder.write(staged_path(self.generation, kind, part.id), content)
        return part

    def find(self, part_id: str) -> Part | None:
        try:
            receipt = self.folder.read(staged_path(self.generation, _RECEIPT, part_id))
            return part_from_json(json.loads(receipt))
        except (FileNotFoundError, ValueError):
            return None

    def read(self, part: Part, kind: str) -> bytes:
        """A part's file, whether or not it is in its place yet."""
        with suppress(FileNotFoundError):
            return self.folder.read(staged_path(self.generation, kind, part.id))
        return self.folder.read(part.path(kind))


def commit(folder: Folder, manifest: Manifest) -> None:
    """Once the manifest is written, whichever export comes next finishes what is left."""
    try:
        folder.write(manifest_path(manifest.generation), manifest.to_json(), only_new=True)
    except FileExistsError:
        raise busy(folder) from None
    try:
        publish(folder, manifest)
    except KeyboardInterrupt:
        publish(folder, manifest)
        raise


def publish(folder: Folder, manifest: Manifest) -> None:
    """Make the tables' folders agree with the manifest. Safe to repeat from any point."""
    state, generation = folder.names(STATE), manifest.generation
    *older, latest = generations(state, "manifest") or [generation]
    if latest != generation:
        raise busy(folder)
    # Only files that one of our own manifests lists are ever deleted.
    retired = {path for each in older for path in read_manifest(folder, each).paths()}
    retired -= manifest.paths()
    staging = staging_path(generation)
    waiting = {f"{staging}/{name}" for name in folder.names(staging)}
    # `hands` comes last, so that a hand is not visible before its other rows.
    for kind in (TRACES, *reversed(TABLES)):
        for part in manifest.parts:
            staged = staged_path(generation, kind, part.id)
            if kind in part.sizes and staged in waiting:
                folder.move(staged, part.path(kind))
    for path in sorted(retired):
        folder.remove(path)
    for each in generations(state, "staging"):
        if each <= generation:
            folder.remove(staging_path(each))
    for each in older:
        folder.remove(manifest_path(each))
    for name in state:
        if name.startswith("manifest-") and name.endswith(DRAFT):
            folder.remove(f"{STATE}/{name}")
