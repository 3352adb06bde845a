"""Where everything is in an exported folder. Imports nothing heavy."""

import re
from typing import Literal

from holdem_audit.tables.names import EVERY_TABLE

VERSION = 2
TEXT = "source-text"
# Made from the text, so that the rules across hands need not audit every hand again.
INDEX = "index"
# What version 1 kept in place of an index. It is never read.
TRACES = "traces"
# In the order of publishing: a new hand is not visible before its other rows.
KINDS = (TEXT, INDEX, TRACES, *reversed(EVERY_TABLE))
STATE = ".holdem-audit"
LOCK = f"{STATE}/lock"

_OF_A_GENERATION = re.compile(r"(manifest|staging)-(\d+)(?:\.json)?")
_ENDINGS = {TEXT: ".jsonl.zst", INDEX: "", TRACES: ""}


class DatasetError(ValueError):
    """A folder is not a dataset that can be read or added to; the message says what to do."""


def folder_of(kind: str) -> str:
    return f"{STATE}/{kind}" if kind in (INDEX, TRACES) else kind


def part_path(kind: str, number: int, part_id: str) -> str:
    """Readers take a table's parts in the order of their names."""
    return f"{folder_of(kind)}/part-{number:08}-{part_id}{_ENDINGS.get(kind, '.parquet')}"


def manifest_path(generation: int) -> str:
    return f"{STATE}/manifest-{generation}.json"


def staging_path(generation: int) -> str:
    return f"{STATE}/staging-{generation}"


def staged_path(generation: int, kind: str, part_id: str) -> str:
    """Not named *.parquet, so that not even a recursive search finds it."""
    return f"{staging_path(generation)}/{part_id}.{kind}"


def generations(names: list[str], of: Literal["manifest", "staging"]) -> list[int]:
    matches = map(_OF_A_GENERATION.fullmatch, names)
    return sorted(int(match[2]) for match in matches if match and match[1] == of)


def too_new(name: str, version: object) -> DatasetError:
    cause = f"{name} is in version {version} of the format, which this release cannot read"
    return DatasetError(f"{cause}; upgrade holdem-audit")
