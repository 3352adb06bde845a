"""Where everything is in an exported folder. Imports nothing heavy."""

import re
from typing import Literal, get_args

from holdem_audit.tables.names import SCHEMA_VERSION, MoneyType

# Kept beside each part, so that the rules across hands need not read an unchanged log again.
TRACES = "traces"
STATE = ".holdem-audit"
LOCK = f"{STATE}/lock"

_OF_A_GENERATION = re.compile(r"(manifest|staging)-(\d+)(?:\.json)?")


class DatasetError(ValueError):
    """A folder is not a dataset that can be read or added to; the message says what to do."""


def check_money(money: str) -> None:
    if money not in get_args(MoneyType):
        raise ValueError(f"money cannot be {money!r}; choose 'decimal' or 'float'")


def part_path(kind: str, number: int, part_id: str) -> str:
    """`kind` is a table or TRACES. Readers take a table's parts in the order of their names."""
    stem = f"part-{number:08}-{part_id}"
    return f"{STATE}/{TRACES}/{stem}" if kind == TRACES else f"{kind}/{stem}.parquet"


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
    return DatasetError(
        f"{name} is in version {version} of the format, and this release reads up to version "
        f"{SCHEMA_VERSION}; upgrade holdem-audit"
    )
