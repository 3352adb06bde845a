"""What a hand's record carries from the rest of its log."""

from typing import NamedTuple

import msgspec

from holdem_audit.model.json_bytes import json_bytes


class Layout(NamedTuple):
    """What separates the cells, and which of them holds what."""

    delimiter: str = ","
    entry: int = 0
    at: int = 1
    order: int = 2


class Context(msgspec.Struct, array_like=True):
    """`lines` are the hand's, oldest first. `stakes` are those that the log last announced."""

    layout: Layout
    lines: list[int]
    at: str
    stakes: dict[str, str]
    last_big_blind: str | None
    hero: str | None
    misplaced_line: int | None


def pack(context: Context) -> str:
    return json_bytes(context).decode()


unpack = msgspec.json.Decoder(Context).decode
