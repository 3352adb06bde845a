"""A dataset that an earlier release wrote must open whole. Never rewrite the stored ones."""

from pathlib import Path

import pyarrow.parquet as pq
import pytest

import holdem_audit as ha

DATASETS = sorted((Path(__file__).parent / "stored").iterdir())


@pytest.mark.parametrize("dataset", DATASETS, ids=lambda path: path.name)
@pytest.mark.parametrize("table", ["hands", "players", "actions", "pots", "findings"])
def test_a_stored_dataset_keeps_its_rows_and_columns(dataset, table):
    stored = pq.read_table(dataset / table)
    frame = getattr(ha.read(dataset), table)
    assert set(frame.columns) >= set(stored.column_names)
    assert frame["hand_key"].tolist() == stored["hand_key"].to_pylist() != []


def test_version_1_keeps_its_values():
    tables = ha.read(DATASETS[0], exact=True)
    assert tables.hands["verdict"].tolist() == ["legal"] * 5 + ["illegal"]
    assert tables.findings[["rule", "line"]].to_numpy().tolist() == [["min-raise", 10]]
    assert tables.players["net"].tolist()[:4] == [429, -104, -182, -143]


def test_a_hand_keeps_the_identity_it_was_stored_with():
    stored = ha.read(DATASETS[0]).hands
    root = Path(__file__).parent.parent
    fresh = ha.load([root / file for file in stored["file"].unique()]).hands
    assert fresh["identity"].tolist() == stored["identity"].tolist()
