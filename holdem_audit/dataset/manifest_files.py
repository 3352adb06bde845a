"""Read the manifest of a folder, whichever release wrote it."""

import json
import re
from collections import Counter, defaultdict
from typing import Any

import msgspec

from holdem_audit.dataset.choices import Choices
from holdem_audit.dataset.folder import Folder
from holdem_audit.dataset.layout import (
    STATE,
    TEXT,
    VERSION,
    DatasetError,
    generations,
    manifest_path,
    too_new,
)
from holdem_audit.dataset.manifest import Input, Manifest, Part
from holdem_audit.tables.names import EVERY_TABLE

_PART_NAME = re.compile(r"part-(\d{8})-([0-9a-f]{16})\.(?:parquet|jsonl\.zst)")
_UNKNOWN = Choices(rules_known=False)


def latest_manifest(folder: Folder) -> Manifest | None:
    found = generations(folder.names(STATE), "manifest")
    return read_manifest(folder, found[-1]) if found else None


def read_manifest(folder: Folder, generation: int) -> Manifest:
    path = manifest_path(generation)
    try:
        fields = json.loads(folder.read(path))
        if (version := fields["version"]) <= VERSION:
            return _from_version_1(fields) if version == 1 else msgspec.convert(fields, Manifest)
    except (ValueError, TypeError, LookupError, AttributeError):
        advice = f"delete {STATE}, and export this folder to a new one"
        raise DatasetError(f"{folder.name}/{path} is damaged; {advice}") from None
    raise too_new(folder.name, version)


def listed_manifest(folder: Folder) -> Manifest | None:
    """Stands in for the manifest of a dataset that was copied without it."""
    sizes: dict[tuple[int, str], dict[str, int]] = defaultdict(dict)
    for kind in (*EVERY_TABLE, TEXT):
        for name, size in folder.sizes(kind).items():
            if match := _PART_NAME.fullmatch(name):
                sizes[int(match[1]), match[2]][kind] = size
    if not sizes:
        return None
    found = [Part(part_id, own, number) for (number, part_id), own in sorted(sizes.items())]
    parts = tuple(part for part in found if TEXT in part.sizes or "hands" in part.sizes)
    notices = tuple(part for part in found if part.sizes.keys().isdisjoint((TEXT, "hands")))
    return Manifest(choices=_UNKNOWN, parts=parts, notices=notices)


def _from_version_1(fields: dict[str, Any]) -> Manifest:
    """It kept no text and no choices. Its files are read again, for their text, when next given."""
    parts: list[Part] = []
    notices: list[Part] = []
    serials: Counter[str] = Counter()
    for part_id, number, sizes, spans in fields["parts"]:
        verdicts: Counter[str] = Counter()
        for key, place, entries, _, _, _, counts in spans:
            serials[key] = max(serials[key], place + entries - 1)
            verdicts.update(counts)
        keys, hands = tuple(dict.fromkeys(span[0] for span in spans)), verdicts.total()
        weight = sum(span[3] for span in spans)
        part = Part(part_id, sizes, number, keys, hands, weight, dict(verdicts), 0, hands)
        (parts if spans else notices).append(part)
    inputs = tuple(
        Input(key, name, path, location, present=((1, serials[key] + 1),))
        for key, name, path, location, _ in fields["inputs"]
    )
    generation, last_number = int(fields["generation"]), int(fields["last_number"])
    return Manifest(
        1, generation, _UNKNOWN, "", last_number, inputs, dict(serials), (*parts,), (*notices,)
    )
