"""Everything besides the logs that decides what the rows are."""

import hashlib
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from holdem_audit.pipeline.options import Options
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.spans import digest_of


class Recipe(NamedTuple):
    options: Options
    money: MoneyType = "decimal"
    equity: bool = False

    def digest(self) -> str:
        options = self.options
        rules = (options.rulebook.base, options.rulebook.changes, sorted(options.chosen))
        reading = (options.encoding, options.input_format)
        return digest_of(_digest_of_code(), rules, reading, self.money, self.equity)


@cache
def _digest_of_code() -> str:
    """A version number would miss an edited profile, or an install from version control."""
    digest = hashlib.sha256()
    for package in ("holdem_audit", "holdem_audit.grammar"):
        for path in sorted(Path(import_module(package).__path__[0]).rglob("*")):
            if path.suffix in (".py", ".toml", ".lark"):
                digest.update(path.read_bytes())
    return digest.hexdigest()
