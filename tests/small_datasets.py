"""Small logs and exported datasets, for the tests of sources, tables and exports."""

import re
from functools import cache
from itertools import islice

import pyarrow.parquet as pq

from holdem_audit.dataset.opening import open_dataset
from holdem_audit.dataset.reading import whole_table
from holdem_audit.generator.hands import deal_hands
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
    monkeypatch.setattr("holdem_audit.dataset.update.MIN_PART_WEIGHT", weight)
    monkeypatch.setattr("holdem_audit.dataset.update.MAX_PART_WEIGHT", 3 * weight)


def in_order(folder, money="decimal"):
    """Every row, as `read` orders them."""
    dataset = open_dataset(folder)
    return {name: whole_table(dataset, name, money).to_pylist() for name in TABLES}


def as_stored(folder):
    """Every row, as any other reader of the folders sees them."""
    return {name: pq.read_table(folder / name).to_pylist() for name in TABLES}


def unordered(tables):
    return {name: sorted(map(repr, rows)) for name, rows in tables.items()}


def content(tables, *, findings=True):
    """The rows without what says where they came from, each under its hand's id."""
    ids = {row["hand_key"]: row["hand_id"] for row in tables["hands"]}
    place = ("file", "line", "message")
    return unordered(
        {
            name: [
                {k: v for k, v in row.items() if k not in place}
                | {"hand_key": row["hand_key"] and ids[row["hand_key"]]}
                for row in rows
            ]
            for name, rows in tables.items()
            if findings or name != "findings"
        }
    )


def ids_in(folder):
    """The id of each row of `hands`, as any reader of the folder sees them."""
    return sorted(pq.read_table(folder / "hands")["hand_id"].to_pylist(), key=str)


def ids_of(start, stop):
    return sorted(re.findall(r"Hand #(\d+)", hands(start, stop)))


def visible_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.parquet")}
