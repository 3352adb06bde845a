"""The tables' names and version, for code that must not wait for Arrow to load."""

from typing import Literal, TypeAlias

MoneyType: TypeAlias = Literal["decimal", "float"]

SCHEMA_VERSION = 1
TABLES = ("hands", "players", "actions", "pots", "findings")
