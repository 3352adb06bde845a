"""A dataset remembers how it was made, and each file how it is read."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from command_line import run
from small_datasets import as_stored, content, hands, visible_files, write
from two_views import HAND
from written_hands import phh

import holdem_audit as ha

RUSSIAN = HAND.replace("Ada", "Яя").replace("555", "556")
STRICT = 'extends = "site"\nno-flop-no-drop = true\nrake-cap = 0\n'
RAKED = HAND.replace("collected $4", "collected $3").replace("($4)", "($3)").replace("e $0", "e $1")


@pytest.fixture
def logs(tmp_path):
    return write(tmp_path / "logs" / "a.txt", hands(0, 3) + RAKED).parent


def names(out):
    return set(ha.read(out).players.player)


def test_leaving_a_flag_out_changes_nothing(logs, tmp_path):
    out, rules = tmp_path / "out", write(tmp_path / "house.toml", STRICT)
    flags = ("--rules", rules, "--equity", "--money", "float", "--ignore", "min-raise")
    assert run("export", logs, "-o", out, *flags).stderr == ""
    before = visible_files(out)
    assert run("export", logs, "-o", out, *flags).stderr == ""
    assert run("export", logs, "-o", out).stderr == ""
    assert visible_files(out) == before

    write(logs / "b.txt", RAKED.replace("555", "777").replace("Lyra", "Vela"))
    assert run("export", logs, "-o", tmp_path / "fresh", *flags).exit_code == 0
    rules.unlink()
    assert ha.export(logs, out).verdicts["illegal"] >= 2
    assert as_stored(out) == as_stored(tmp_path / "fresh")
    assert pq.read_table(out / "players")["net"].type == pa.float64()


@pytest.mark.parametrize(
    ("flags", "options", "announced"),
    [
        (["--rules", "book"], {"rules": "book"}, "--rules changes from site to book"),
        (["--money", "float"], {"money": "float"}, "--money changes from decimal to float"),
        (["--equity"], {"equity": True}, "--equity changes from off to on"),
        (["--ignore", "rake"], {"ignore": "rake"}, "--ignore changes from none to rake"),
    ],
)
def test_a_change_is_announced_and_needs_no_log(flags, options, announced, logs, tmp_path):
    out = tmp_path / "out"
    ha.export(logs, out)
    ha.export(logs, tmp_path / "fresh", **options)
    shutil.rmtree(logs)
    result = run("export", out, "-o", out, *flags)
    assert result.exit_code == 0
    assert announced in result.stderr
    assert as_stored(out) == as_stored(tmp_path / "fresh")


def test_a_choice_can_be_taken_back(logs, tmp_path):
    out = tmp_path / "out"
    ha.export(logs, out, equity=True, ignore="rake", rules=write(tmp_path / "house.toml", STRICT))
    assert run("export", logs, "-o", out, "--no-equity", "--ignore", "", "--rules", "site").stderr
    ha.export(logs, tmp_path / "fresh")
    assert as_stored(out) == as_stored(tmp_path / "fresh")


def test_an_edited_rules_file_applies_when_it_is_given(logs, tmp_path):
    out, rules = tmp_path / "out", write(tmp_path / "house.toml", 'extends = "site"')
    ha.export(logs, out)
    assert not ha.export(logs, out, rules=rules).notes
    write(rules, 'extends = "site"\n[[rake]]\npercent = 25\n')
    assert ha.export(logs, out).verdicts["illegal"] == 1
    exported = ha.export(logs, out, rules=rules)
    assert not exported.verdicts["illegal"] and "house.toml have changed" in exported.notes[0]


def test_a_new_release_audits_the_text_again(logs, tmp_path, monkeypatch):
    ha.export(logs, tmp_path / "out")
    before = as_stored(tmp_path / "out")
    shutil.rmtree(logs)
    monkeypatch.setattr("holdem_audit.dataset.choices._digest_of_code", lambda: "another")
    files = visible_files(tmp_path / "out")
    assert not ha.export([], tmp_path / "out").notes
    assert visible_files(tmp_path / "out").keys() != files.keys()
    assert as_stored(tmp_path / "out") == before


def test_a_format_belongs_to_the_files_it_was_given_with(logs, tmp_path):
    out, bot = tmp_path / "out", write(tmp_path / "bot" / "1.phh", phh([9, 9], "AcAd 7h2s", "p2 f"))
    ha.export(logs, out)
    assert ha.export(bot.parent, out, input_format="phh").hands == 5
    assert ha.export([logs, bot], out, input_format="phh", prune=True).hands == 5
    write(logs / "a.txt", hands(0, 4) + RAKED)
    assert ha.export([logs, bot], out).hands == 6


def test_an_encoding_belongs_to_the_files_it_was_given_with(tmp_path):
    out, old = tmp_path / "out", tmp_path / "old" / "a.txt"
    ha.export(write(tmp_path / "new.txt", HAND.replace("Ada", "Zoë")), out)
    ha.export(write(old, RUSSIAN.encode("koi8_r")), out, encoding="koi8_r")
    assert names(out) == {"Zoë", "Яя", "Bo"}
    write(old, (RUSSIAN + RUSSIAN.replace("556", "557")).encode("koi8_r"))
    old.parent.rename(tmp_path / "renamed")
    assert ha.export([tmp_path / "renamed", tmp_path / "new.txt"], out, rules="book").hands == 3
    assert names(out) == {"Zoë", "Яя", "Bo"}


@pytest.mark.parametrize("edited", [HAND.replace("calls", "cxlls"), RAKED])
def test_a_new_encoding_is_no_excuse_for_an_edit(edited, tmp_path):
    out, log = tmp_path / "out", write(tmp_path / "a.txt", HAND)
    ha.export(log, out)
    before = as_stored(out)["players"]
    ha.export(write(log, edited), out, encoding="cp1252")
    assert as_stored(out)["players"] == before


def test_names_are_mended_by_giving_the_right_encoding(tmp_path):
    out, log = tmp_path / "out", write(tmp_path / "a.txt", RUSSIAN.encode("koi8_r"))
    ha.export(log, out, encoding="cp1252")
    ha.export(log, out, encoding="koi8_r")
    ha.export(log, tmp_path / "fresh", encoding="koi8_r")
    assert content(as_stored(out)) == content(as_stored(tmp_path / "fresh"))


def test_an_encoding_for_a_folder_is_for_its_new_files(tmp_path):
    logs, out = tmp_path / "logs", tmp_path / "out"
    write(logs / "a.txt", HAND.replace("Ada", "Zoë"))
    ha.export(logs, out)
    write(logs / "b.txt", RUSSIAN.encode("cp1251"))
    for _ in range(2):
        assert not ha.export(logs, out, encoding="cp1251").notes
        assert names(out) == {"Zoë", "Яя", "Bo"}
