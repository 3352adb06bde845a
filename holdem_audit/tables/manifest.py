"""The record of what a dataset holds. An export takes effect when it writes the next one."""

import json
import re
from typing import Any, NamedTuple

from holdem_audit.tables.folder import Folder
from holdem_audit.tables.layout import (
    STATE,
    TRACES,
    DatasetError,
    generations,
    manifest_path,
    part_path,
    too_new,
)
from holdem_audit.tables.names import SCHEMA_VERSION, TABLES


class Input(NamedTuple):
    """An exported file. `path` keeps the links that `location` resolves.

    `stamp` changes with the file's content, and is None if the file must be read every time.
    """

    key: str
    name: str
    path: str
    location: str
    stamp: str | None


class Span(NamedTuple):
    """The rows that `entries` consecutive hands of one input, from `place` on, have in a part."""

    key: str
    place: int
    entries: int
    weight: int
    digest: str
    # By table, in the order of TABLES.
    rows: list[int]
    verdicts: dict[str, int]


class Part(NamedTuple):
    """A file in each table for which it has rows; `sizes` lists them.

    A part without spans holds findings across hands, or stands for a table that has no rows.
    """

    id: str
    number: int
    sizes: dict[str, int]
    spans: list[Span]

    def path(self, kind: str) -> str:
        return part_path(kind, self.number, self.id)

    def rows_of(self, table: str, start: int, stop: int) -> tuple[int, int]:
        """The offset and the number of the rows that `spans[start:stop]` have in a table."""
        index = TABLES.index(table)
        counts = [span.rows[index] for span in self.spans[:stop]]
        return sum(counts[:start]), sum(counts[start:])


class Manifest(NamedTuple):
    """`recipe` sums up the rules, options and code that made the rows. Inputs are in order."""

    generation: int
    recipe: str
    last_number: int
    inputs: list[Input]
    parts: list[Part]

    def paths(self) -> set[str]:
        return {part.path(kind) for part in self.parts for kind in part.sizes}

    def to_json(self) -> bytes:
        return json.dumps({"version": SCHEMA_VERSION, **self._asdict()}).encode()


NOTHING_YET = Manifest(0, "", 0, [], [])


def latest_manifest(folder: Folder) -> Manifest:
    found = generations(folder.names(STATE), "manifest")
    return read_manifest(folder, found[-1]) if found else NOTHING_YET


def read_manifest(folder: Folder, generation: int) -> Manifest:
    path = manifest_path(generation)
    try:
        fields = json.loads(folder.read(path))
        if (version := fields.pop("version")) <= SCHEMA_VERSION:
            fields["inputs"] = [Input(*each) for each in fields["inputs"]]
            fields["parts"] = [part_from_json(each) for each in fields["parts"]]
            return Manifest(**fields)
    except (ValueError, TypeError, LookupError, AttributeError):
        advice = "export to a new folder"
        raise DatasetError(f"{folder.name}/{path} is damaged; {advice}") from None
    raise too_new(folder.name, version)


def part_from_json(fields: list[Any]) -> Part:
    part_id, number, sizes, spans = fields
    # These become paths that an export may delete.
    if not re.fullmatch("[0-9a-f]{16}", part_id) or not set(sizes) <= {*TABLES, TRACES}:
        raise ValueError("not a part")
    return Part(part_id, int(number), sizes, [Span(*each) for each in spans])
