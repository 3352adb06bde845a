"""Small logs and exported datasets, for the tests of sources, tables and exports."""

from functools import cache
from itertools import islice

import pyarrow.parquet as pq

from holdem_audit.generator.hands import deal_hands
from holdem_audit.tables.dataset import read_tables
from holdem_audit.tables.names import TABLES
from holdem_audit.writers.pokerstars import write_pokerstars


@cache
def _texts():
    return [write_pokerstars(hand) for hand in islice(deal_hands(6), 120)]


def hands(start, stop):
    return "".join(_texts()[start:stop])


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def use_small_parts(monkeypatch, weight=6_000):
    """About four hands to a part."""
    monkeypatch.setattr("holdem_audit.tables.export.MIN_PART_WEIGHT", weight)
    monkeypatch.setattr("holdem_audit.tables.export.MAX_PART_WEIGHT", 3 * weight)


def in_order(folder, money="decimal"):
    """Every row, as `read` orders them, repeats included."""
    return {name: table.to_pylist() for name, table in read_tables(folder, money).items()}


def as_stored(folder):
    """Every row, as any other reader of the folders sees them."""
    return {name: pq.read_table(folder / name).to_pylist() for name in TABLES}


def unordered(tables):
    return {name: sorted(map(repr, rows)) for name, rows in tables.items()}


def visible_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.parquet")}
