import errno
import itertools
import os
import shutil
import signal
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from small_datasets import (
    as_stored,
    hands,
    in_order,
    unordered,
    use_small_parts,
    visible_files,
    write,
)

import holdem_audit as ha
from holdem_audit.dataset import export, parts
from holdem_audit.dataset.folder import open_folder


@pytest.fixture
def scene(tmp_path, monkeypatch):
    """Logs that have changed since `out` was exported, and what `out` should become."""
    use_small_parts(monkeypatch, 3_000)
    logs = tmp_path / "logs"
    write(logs / "a.txt", hands(0, 1))
    write(logs / "b.txt", hands(1, 2))
    ha.export(logs, tmp_path / "out")
    write(logs / "b.txt", hands(2, 5) + hands(0, 1))
    ha.export(logs, shutil.copytree(tmp_path / "out", tmp_path / "fresh"))
    return logs, tmp_path / "out", in_order(tmp_path / "fresh")


def fail_at(step, monkeypatch, failure, watched=((Path, "replace"), (Path, "unlink"))):
    """Call `failure` just before the export's so-manyth change to the disk."""
    steps = itertools.count()

    def watch(change):
        def changing(*args, **kwargs):
            if next(steps) == step:
                failure()
            return change(*args, **kwargs)

        return changing

    for owner, name in watched:
        monkeypatch.setattr(owner, name, watch(getattr(owner, name)))


def raising(error):
    def failure():
        raise error

    return failure


def assert_finishes(logs, out, expected):
    ha.export(logs, out)
    assert in_order(out) == expected
    assert unordered(as_stored(out)) == unordered(expected)
    assert sorted(os.listdir(out / ".holdem-audit")) == ["index", "lock", "manifest-2.json"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_any_point_leaves_the_old_dataset_or_the_new(scene, monkeypatch):
    logs, original, new = scene
    old, states = in_order(original), []
    for step in itertools.count(0, 7):
        out = shutil.copytree(original, original.with_name(f"out-{step}"))
        if not (child := os.fork()):
            try:
                fail_at(step, monkeypatch, lambda: os.kill(os.getpid(), signal.SIGKILL))
                ha.export(logs, out)
            finally:
                os._exit(0)
        if not os.waitpid(child, 0)[1]:
            break
        assert all(pq.read_metadata(path).num_columns for path in visible_files(out))
        if visible := [pq.read_table(path)["hand_id"] for path in (out / "hands").iterdir()]:
            ids = [each for column in visible for each in column.to_pylist()]
            assert len(ids) == len(set(ids))
        states.append([old, new].index(in_order(out)))
        assert_finishes(logs, out, new)
    assert states.count(0) > 2
    assert states.count(1) > 1


@pytest.mark.parametrize("step", [0, 8, 15])
def test_a_full_disk_changes_nothing_visible(step, scene, monkeypatch):
    logs, out, new = scene
    before = visible_files(out)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        fail_at(step, patch, raising(OSError(errno.ENOSPC, "No space left")), [(os, "fsync")])
        ha.export(logs, out)
    assert visible_files(out) == before
    assert not list(out.rglob("*.tmp"))
    assert_finishes(logs, out, new)


def test_ctrl_c_while_parts_are_moved_in_lets_the_move_finish(scene, monkeypatch):
    logs, out, new = scene
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        folder = type(open_folder(out))
        fail_at(5, patch, raising(KeyboardInterrupt()), [(folder, "move")])
        ha.export(logs, out)
    assert unordered(as_stored(out)) == unordered(new)


def test_the_next_export_reuses_what_an_interrupted_one_finished(scene, monkeypatch):
    logs, out, new = scene
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        fail_at(0, patch, raising(KeyboardInterrupt()), [(export, "commit")])
        ha.export(logs, out)
    fail_at(0, monkeypatch, raising(AssertionError("audited again")), [(parts, "Assembly")])
    assert_finishes(logs, out, new)


def test_a_second_export_is_refused_while_the_first_runs(scene, monkeypatch):
    logs, out, new = scene

    def second():
        with pytest.raises(OSError, match="another export"):
            ha.export(logs, out, money="float")

    fail_at(0, monkeypatch, second, [(export, "commit")])
    assert_finishes(logs, out, new)


@pytest.mark.parametrize("rivals", [["float"], ["decimal", "float"]])
def test_without_locks_the_first_export_to_finish_wins(rivals, scene, monkeypatch, tmp_path):
    logs, url = scene[0], f"memory://{tmp_path.name}"

    def others():
        for money in rivals:
            ha.export(logs, url, money=money)

    fail_at(0, monkeypatch, others, [(export, "commit")])
    with pytest.raises(OSError, match="another export"):
        ha.export(logs, url, rules="book")
    assert len(ha.read(url).hands) == 4
    assert not ha.export(logs, url, rules="site", money="float").notes
