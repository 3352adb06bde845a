"""Summaries have the promises that hands have."""

import shutil

import pytest
from small_datasets import hands, use_small_parts, write
from small_summaries import HEADS_UP, LAST_HAND, results, stars, winamax

import holdem_audit as ha

EARLY = stars("1: Ada (Iceland), still playing", "2: Bo (Peru),")
FINAL = {"Ada": (1, 4.2), "Bo": (2, -5)}
ODILE = winamax("You finished in 7th place", "You won 20€")


@pytest.fixture
def logs(tmp_path):
    return write(tmp_path / "logs" / "a.txt", stars(*HEADS_UP)).parent


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def nets(folder):
    return results(ha.read(folder), "place", "net")


def test_a_summary_outlives_its_file_until_it_is_pruned(logs, out):
    assert ha.export(logs, out).summaries == 1
    write(logs / "a.txt", ODILE)
    ha.export(logs, out, rules="book")
    assert nets(out) == FINAL | {"Odile": (7, 15)}
    assert ha.export(logs, out, prune=True).hands_removed == 0
    assert nets(out) == {"Odile": (7, 15)}


def test_a_copy_is_no_second_entry_and_no_repeated_hand(logs, out):
    for name in "ab":
        write(logs / f"{name}.txt", ODILE)
        assert ha.export(logs, out).summaries == 1
    assert (nets(out), len(ha.read(out).findings)) == ({"Odile": (7, 15)}, 0)


@pytest.mark.parametrize("texts", [(EARLY, stars(*HEADS_UP)), (stars(*HEADS_UP), EARLY)])
def test_the_final_summary_counts_whichever_came_first(texts, logs, out):
    for text in texts:
        write(logs / "a.txt", text)
        ha.export(logs, out)
    assert (nets(out), len(ha.read(out).findings)) == (FINAL, 0)


def test_a_summary_that_was_half_written_leaves_no_trace(logs, out):
    for end in ("You pla", "place\n", "won 2", "20€\n"):
        write(logs / "a.txt", "".join(ODILE.partition(end)[:2]))
        exported = ha.export(logs, out)
    assert (nets(out), len(ha.read(out).findings), exported.summaries) == ({"Odile": (7, 15)}, 0, 1)


def test_hands_join_a_summary_of_another_export_and_part(logs, out, monkeypatch):
    use_small_parts(monkeypatch)
    monkeypatch.setattr("holdem_audit.dataset.update.RECORDS_PER_FOLLOW", 4)
    ha.export(logs, out)
    write(logs / "b.txt", hands(0, 9) + LAST_HAND.replace("$9.20", "$9.90"))
    ha.export(logs, out)
    assert results(ha.read(out), "is_hero") == {"Ada": (True,), "Bo": (False,)}
    shutil.rmtree(logs)
    assert [e.rule for each in ha.audit(out) for e in each.findings] == ["tournament-mismatch"]


def test_a_format_that_leaves_a_summary_unread_does_not_remove_it(logs, out):
    write(logs / "a.txt", hands(0, 1) + ODILE)
    ha.export(logs, out)
    write(logs / "a.txt", hands(0, 1) + ODILE + hands(1, 2))
    ha.export(logs / "a.txt", out, input_format="pokerstars", prune=True)
    assert nets(out) == {"Odile": (7, 15)}
    found = ha.audit(logs, input_format="pokerstars")
    assert ["left unread" in each.message for result in found for each in result.findings] == [True]


def test_a_deleted_table_is_made_again(logs, out):
    ha.export(logs, out)
    shutil.rmtree(out / "tournaments")
    ha.export([], out)
    assert nets(out) == FINAL


@pytest.mark.parametrize("lost", [["source-text"], ["source-text", ".holdem-audit"]])
def test_the_rows_outlast_the_text(lost, logs, out, tmp_path):
    write(logs / "b.txt", hands(0, 2))
    ha.export(logs, out)
    for name in lost:
        shutil.rmtree(out / name)
    assert nets(out) == FINAL
    ha.export(out, tmp_path / "copy", money="float")
    ha.export(write(tmp_path / "c.txt", ODILE), tmp_path / "copy")
    assert nets(tmp_path / "copy") == FINAL | {"Odile": (7, 15)}
    ha.export(logs, tmp_path / "copy")
    assert nets(tmp_path / "copy") == FINAL | {"Odile": (7, 15)}


def test_the_rows_outlast_the_text_in_their_own_folder(logs, out, tmp_path):
    ha.export(logs, out)
    shutil.rmtree(out / "source-text")
    for rules in ("book", "site"):
        ha.export(write(tmp_path / "c.txt", ODILE), out, rules=rules)
        assert nets(out) == FINAL | {"Odile": (7, 15)}
    ha.export(tmp_path / "c.txt", out, replace=True)
    assert nets(out) == {"Odile": (7, 15)}
