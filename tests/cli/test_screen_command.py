"""`holdem-audit screen` and `ha.screen`."""

import csv
import json

import pytest
from command_line import run
from scripted_hands import phhs
from shared_data import SAMPLES

import holdem_audit as ha

LOSER, WINNER = "=HYPERLINK(1)", "@Bo\x1b[2J"


@pytest.fixture(scope="module")
def dumping(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dumping")
    (folder / "log.phhs").write_text(phhs(["folds for a dollar"] * 20, LOSER, WINNER))
    ha.export(folder / "log.phhs", folder / "tables", jobs=1)
    return folder / "tables"


def test_json_and_the_function_give_the_same_leads(dumping):
    result = run("screen", dumping, "--format", "json")
    printed, frame = json.loads(result.stdout), ha.screen(dumping)
    [lead] = printed["leads"]
    assert result.exit_code == 0
    assert (lead["kind"], lead["players"]) == ("chip-dumping", [LOSER, WINNER])
    assert lead["hands"] == [str(number) for number in range(1, 11)]
    assert frame.to_dict("records") == printed["leads"]
    assert frame.attrs["summary"] == printed["summary"]


def test_names_stay_text_in_the_terminal(dumping):
    text = run("screen", dumping).stdout
    assert text.startswith("chip-dumping: =HYPERLINK(1) and @Bo\\x1b[2J")
    assert "\x1b" not in text
    assert "may have an innocent cause" in text


def test_names_stay_text_in_a_spreadsheet(dumping):
    [row] = csv.DictReader(run("screen", dumping, "--format", "csv").stdout.splitlines())
    assert row["players"] == "'=HYPERLINK(1);'@Bo\\x1b[2J"
    assert row["message"].startswith("'=")


def test_it_says_what_the_logs_cannot_show():
    result = run("screen", SAMPLES / "formats/ignition.txt", "--format", "json", "-j", 1)
    printed = json.loads(result.stdout)
    notes = " ".join(printed["summary"]["notes"])
    assert (result.exit_code, printed["leads"]) == (0, [])
    assert "too anonymous" in notes
    assert "too small to test for soft play" in notes


def test_it_needs_a_hand(tmp_path):
    (tmp_path / "empty.txt").write_text("")
    result = run("screen", tmp_path / "empty.txt")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no hand was found" in result.stderr
