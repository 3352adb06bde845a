"""Whatever takes logs takes an exported folder, with no log left."""

import json
import pickle
import re
import shutil

import duckdb
import pandas as pd
import pytest
from command_line import run
from shared_data import SAMPLES
from small_datasets import as_stored, content, hands, ids_in, ids_of, write
from two_views import HAND

import holdem_audit as ha
from holdem_audit.tables.names import TABLES

RULES = ("--rules", SAMPLES / "house-rules.toml")
COMMANDS = {
    "check": ("--format", "json"),
    "stats": ("--format", "json", "--equity"),
    "convert": ("--to", "ohh"),
    "show": ("--hand", "900000555"),
    "report": ("-o", "-"),
}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """A dataset of every sample, and what each command said of the logs before they went."""
    root = tmp_path_factory.mktemp("scene")
    logs, out = root / "logs", root / "out"
    for name in ("formats", "illegal"):
        shutil.copytree(SAMPLES / name, logs / name)
    write(logs / "chat.txt", HAND.replace("Bo: checks", 'Bo: checks\nBo said, "my secret"'))
    write(logs / "notes.txt", "not a log, and private")
    said = {name: run(name, logs, *RULES, *flags) for name, flags in COMMANDS.items()}
    ha.export(logs, out, rules=RULES[1])
    tables = ha.load(logs, rules=RULES[1])
    shutil.rmtree(logs)
    return out, said, tables


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_says_of_the_dataset_what_it_said_of_the_logs(command, scene):
    out, said, _ = scene
    results = run(command, out, *COMMANDS[command]), said[command]
    # A report gives the checksums of what it was made from.
    ours, theirs = (re.sub('(?s)id="repeat".*?</section>', "", each.stdout) for each in results)
    assert (results[0].exit_code, ours) == (results[1].exit_code, theirs)


def test_so_do_the_functions(scene):
    out, _, tables = scene
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(ha.load(out), name), getattr(tables, name))
    results = [result for result in ha.audit(out) if result.hand]
    assert [(r.hand_key, r.verdict) for r in results] == list(
        zip(tables.hands.hand_key, tables.hands.verdict, strict=True)
    )
    with pytest.raises(AssertionError, match="min-raise"):
        ha.assert_legal(out)


def test_other_rules_can_be_tried_without_changing_the_dataset(scene, tmp_path):
    lenient = tmp_path / "lenient.toml"
    lenient.write_text("no-flop-no-drop = false")
    out, said, tables = scene
    illegal = json.loads(said["check"].stdout)["summary"]["illegal"]
    result = run("check", out, "--rules", lenient, "--format", "json")
    assert json.loads(result.stdout)["summary"]["illegal"] < illegal
    assert (ha.load(out, rules=lenient).hands.verdict == "illegal").sum() < illegal
    assert ha.read(out).hands.equals(tables.hands)


def test_the_text_is_in_one_place_and_holds_only_hands(scene):
    out = scene[0]
    texts = duckdb.sql(f"SELECT text FROM read_json('{out}/source-text/*.jsonl.zst')").fetchall()
    assert any("my secret" in text for (text,) in texts)
    assert not any("private" in text for (text,) in texts)
    assert "my secret" not in repr(as_stored(out))
    for path in (path for path in out.rglob("*") if path.is_file() and path.stat().st_size):
        assert b"my secret" not in path.read_bytes() or path.parent.name == "source-text"
        assert not path.read_bytes().startswith(pickle.PROTO)


def test_datasets_merge_into_one_and_again_as_they_grow(tmp_path):
    log, first, second, both = (tmp_path / name for name in ("a.txt", "first", "second", "both"))
    ha.export(write(log, hands(0, 4)), first)
    ha.export(write(log, hands(3, 6)), second)
    assert ha.export([first, second], both).hands == len(ha.load([first, second]).hands) == 6
    assert ha.export([first, second], both).files_read == 0
    ha.export(write(log, hands(6, 8)), second)
    ha.export([first, second, log], both)
    assert ids_in(both) == ids_of(0, 8)
    assert ha.read(both).hands.hand_key.is_unique


def test_datasets_with_different_rules_need_a_choice(tmp_path):
    ha.export(write(tmp_path / "a.txt", hands(0, 1)), tmp_path / "first", rules="book")
    ha.export(write(tmp_path / "b.txt", hands(1, 2)), tmp_path / "second")
    result = run("check", tmp_path / "first", tmp_path / "second")
    assert result.exit_code == 2 and "different rules" in result.stderr
    assert run("check", tmp_path / "first", tmp_path / "second", "--rules", "site").exit_code == 0


def test_a_copy_without_the_hidden_folder_opens_and_can_be_exported(tmp_path):
    ha.export(write(tmp_path / "a.txt", hands(0, 3) + hands(2, 3)), tmp_path / "out")
    before = as_stored(tmp_path / "out")
    shutil.rmtree(tmp_path / "out" / ".holdem-audit")
    result = run("check", tmp_path / "out")
    assert "3 hands: 3 legal" in result.stdout and "--rules" in result.stderr
    ha.export(tmp_path / "out", tmp_path / "new")
    assert content(as_stored(tmp_path / "new")) == content(before)


def test_a_folder_of_datasets_is_read_and_one_among_logs_is_named(tmp_path):
    for number in (0, 1):
        log = write(tmp_path / f"{number}.txt", hands(number, number + 1))
        ha.export(log, tmp_path / "all" / str(number))
    assert len(ha.load(tmp_path / "all").hands) == 2
    write(tmp_path / "all" / "new.txt", hands(2, 3))
    assert run("check", tmp_path / "all").stderr.count("exported folder among logs") == 2
    assert len(ha.export(tmp_path / "all", tmp_path / "out").notes) == 2


def test_no_output_replaces_a_file_of_a_dataset(tmp_path):
    ha.export(write(tmp_path / "a.txt", HAND), tmp_path / "out")
    (part,) = (tmp_path / "out" / "source-text").iterdir()
    before = part.read_bytes()
    assert run("convert", tmp_path / "out", "--to", "phh", "-o", part).exit_code == 2
    assert part.read_bytes() == before
