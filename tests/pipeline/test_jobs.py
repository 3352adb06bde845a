import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from command_line import run
from small_datasets import as_stored, hands, unordered, use_small_parts, write

import holdem_audit as ha
from holdem_audit.dataset import update
from holdem_audit.pipeline import driver, pool, workers


@pytest.fixture
def logs(tmp_path, monkeypatch):
    use_small_parts(monkeypatch)
    monkeypatch.setattr(driver, "BATCH_WEIGHT", 6_000)
    write(tmp_path / "logs" / "a.txt", hands(0, 30) + hands(3, 5))
    write(tmp_path / "logs" / "b.txt", "")
    write(tmp_path / "logs" / "c.txt", hands(29, 32) + hands(32, 33).replace("folds", "fxlds"))
    return tmp_path / "logs"


@pytest.fixture
def expected(logs, tmp_path):
    ha.export(logs, tmp_path / "alone", jobs=1)
    return as_stored(tmp_path / "alone")


def test_a_small_input_starts_no_pool(logs, monkeypatch):
    monkeypatch.setattr(pool, "process_pool", None)
    assert len(ha.load(logs, jobs=8).hands) > 30


def test_an_export_to_memory_stays_in_this_process(logs, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "POOL_WEIGHT", 1)
    assert ha.export(logs / "c.txt", f"memory://{tmp_path.name}", jobs=2).hands == 4


def test_any_executor_gives_the_same_results_and_tables(logs, expected, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        results = list(ha.audit(logs, executor=threads))
        ha.export(logs, tmp_path / "out", executor=threads)
    assert results == list(ha.audit(logs))
    assert as_stored(tmp_path / "out") == expected
    found = sorted(finding.message for result in results for finding in result.findings)
    assert found == sorted(row["message"] for row in expected["findings"])
    assert sum("already read" in message for message in found) >= 2


def test_workers_need_not_see_the_logs(logs, expected, tmp_path, monkeypatch):
    monkeypatch.setattr("holdem_audit.dataset.cutting.find_sources", lambda paths: [])
    with ThreadPoolExecutor(2) as threads:
        ha.export(logs, tmp_path / "out", executor=threads)
    assert as_stored(tmp_path / "out") == expected


def test_load_sends_an_executor_all_that_it_needs(logs):
    class Elsewhere(ThreadPoolExecutor):
        def submit(self, call, task):
            sent.append(task)
            return super().submit(call, task)

    sent = []
    with Elsewhere(2) as threads:
        assert ha.load(logs, executor=threads).players.equals(ha.load(logs).players)
    assert sent and not any(b"holdem-audit-" in task for task in sent)


def test_sharing_out_the_work_across_hands_changes_no_row(logs, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(update, "RECORDS_PER_MATCH", 10)
    monkeypatch.setattr(update, "RECORDS_PER_FOLLOW", 10)
    ha.export(logs, tmp_path / "out")
    assert unordered(as_stored(tmp_path / "out")) == unordered(expected)


def test_tasks_are_taken_only_a_little_ahead():
    taken = []

    def tasks():
        for number in range(1_000):
            taken.append(number)
            yield partial(abs, number), 1

    with ThreadPoolExecutor(2) as threads:
        assert next(workers.run_in_order(tasks(), 2, threads)) == 0
    assert len(taken) < 10


def test_this_process_shares_short_tasks_and_a_failure_keeps_its_place():
    calls = [os.getpid] * 10 + [partial(int, "no number"), os.getpid]
    pids = []
    two = workers.Workers(2, None, short_tasks=True)
    with two, pytest.raises(ValueError, match="no number"):
        pids.extend(two.run((call, workers.POOL_WEIGHT) for call in calls))
    assert len(pids) == 10
    assert len(set(pids)) == 2
    assert os.getpid() in pids[1:]


UNGUARDED = """\
import multiprocessing, sys
import holdem_audit as ha
from holdem_audit.pipeline import workers
from holdem_audit.dataset import update

print("ran")
multiprocessing.set_start_method("spawn")
workers.POOL_WEIGHT = update.MIN_PART_WEIGHT = 6_000
ha.export(*sys.argv[1:], jobs=2)
assert "lark" not in sys.modules, "the workers audit the hands"
"""


def test_a_pool_runs_from_an_unguarded_script_and_gives_the_same_tables(logs, expected, tmp_path):
    command = [sys.executable, write(tmp_path / "script.py", UNGUARDED), logs, tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (done.stdout, done.stderr) == ("ran\n", "")
    assert as_stored(tmp_path / "out") == expected


def test_a_dead_worker_is_an_error_and_not_a_hang():
    with pytest.raises(OSError, match="worker process died"):
        list(workers.run_in_order([(partial(os._exit, 1), workers.POOL_WEIGHT)], 2, None))


BUSY = """\
import functools, os, timeit
from holdem_audit.pipeline import workers

spin = functools.partial(timeit.timeit, "time.sleep(0.01)", "import time", number=10**6)
tasks = [(call, workers.POOL_WEIGHT) for call in (os.getpid, spin, spin, spin)]
try:
    for pid in workers.run_in_order(tasks, 2, None):
        print(pid, flush=True)
except KeyboardInterrupt:
    pass
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_busy_workers_stop_with_their_parent(stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BUSY], **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.send_signal(getattr(signal, stop))
        # The pipes close only when every worker has gone too.
        _, errors = parent.communicate(timeout=300)
    assert stop == "SIGKILL" or not errors


def test_dask_gives_the_same_tables_though_a_worker_is_killed(
    logs, expected, tmp_path, monkeypatch
):
    distributed = pytest.importorskip("distributed")
    counted, victims = update.Update._counted, []

    def count_and_kill(self, parts):
        for part in counted(self, parts):
            yield part
            if victims:
                os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    monkeypatch.setattr(update.Update, "_counted", count_and_kill)
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    ) as cluster:
        victims += [nanny.pid for nanny in cluster.workers.values()]
        address = cluster.scheduler_address
        result = run("export", logs, "-o", tmp_path / "out", "--scheduler", address)
    assert (result.exit_code, victims) == (0, [])
    assert as_stored(tmp_path / "out") == expected


@pytest.mark.parametrize("wrong", [{"jobs": 0}, {"money": "cents"}, {"rules": "nobody's"}])
def test_a_wrong_choice_is_refused_before_anything_is_written(wrong, logs, tmp_path):
    with pytest.raises(ValueError, match=str(*wrong.values())):
        ha.export(logs, tmp_path / "out", **wrong)
    assert not (tmp_path / "out").exists()
