"""The tables' names and version, for code that must not wait for Arrow to load."""

from typing import Literal, TypeAlias

MoneyType: TypeAlias = Literal["decimal", "float"]

SCHEMA_VERSION = 1
# Those that `hand_key` joins.
TABLES = ("hands", "players", "actions", "pots", "findings")
TOURNAMENTS = "tournaments"
EVERY_TABLE = (*TABLES, TOURNAMENTS)
