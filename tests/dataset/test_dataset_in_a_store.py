"""Datasets in an object store."""

import pytest
from command_line import run
from small_datasets import hands, write

import holdem_audit as ha


@pytest.fixture
def log(tmp_path):
    return write(tmp_path / "a.txt", hands(0, 3))


def test_a_policy_for_one_prefix_is_enough_to_export_prune_and_read(s3):
    s3.put({"team/logs/a.txt": hands(0, 2), "team/logs/b.txt": hands(2, 3)})
    logs, out = f"{s3.url}/team/logs", f"{s3.url}/team/out"
    with s3.allowing_only("team/"):
        assert ha.export(logs, out).hands == 3
    s3.client.delete_object(Bucket=s3.name, Key="team/logs/b.txt")
    with s3.allowing_only("team/"):
        assert ha.export(logs, out).hands == 3
        assert ha.export(logs, out, prune=True).hands == 2
        assert "2 hands: 2 legal" in run("check", out).stdout
    assert not [key for key in s3.keys() if "staging" in key]  # noqa: SIM118


def test_a_mistyped_bucket_is_not_created(s3, log):
    result = run("export", log, "-o", f"{s3.url}-typo/out")
    assert result.exit_code == 2 and "no such bucket" in result.stderr
    assert f"{s3.name}-typo" not in s3.buckets()


@pytest.mark.parametrize("trouble", ["refuses", "cannot be used"])
def test_a_store_in_trouble_is_named(trouble, s3, log):
    out = f"{s3.url}/out"
    ha.export(log, out)
    with s3.allowing_only("other/") if trouble == "refuses" else s3.unreachable():
        for words in (("export", log, "-o", out), ("stats", out), ("check", out)):
            result = run(*words)
            assert result.exit_code == 2 and trouble in result.stderr
        with pytest.raises(OSError, match=trouble):
            ha.read(out)
