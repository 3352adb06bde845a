import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command_line import run
from shared_data import SAMPLES
from small_hands import hand, illegal, unreadable

BOT_HAND = """\
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, {stack}]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 cbr 3", "p1 f", "p2 f"]
"""


def accept(*arguments):
    result = run("check", *arguments, "--baseline", "accepted.json", "--update-baseline")
    assert result.exit_code == 0
    return Path("accepted.json").read_text(encoding="utf-8")


def check(*arguments):
    """The exit code, the rule and hand of each finding shown, and how many were hidden."""
    result = run("check", *arguments, "--baseline", "accepted.json", "--format", "json")
    found = json.loads(result.stdout)
    shown = [(each["rule"], each["hand_id"]) for each in found["findings"]]
    return result.exit_code, shown, found["baseline"]["accepted"]


def test_accepted_findings_are_hidden_and_counted(log):
    accept(log(illegal(1), unreadable(2)))
    result = run("check", "log.txt", "--baseline", "accepted.json", "--strict")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Baseline: 2 accepted findings hidden by accepted.json",
        "2 hands: 1 illegal, 1 unreadable",
    ]
    assert (
        "1 no longer found" in run("check", log(illegal(1)), "--baseline", "accepted.json").stdout
    )


@pytest.mark.parametrize(
    "moved",
    [
        hand(7) + illegal(1),
        illegal(1).replace("\n", "\r\n"),
        illegal(1).replace("Odo: raises", 'Pia said, "hello"\nOdo: raises'),
    ],
    ids=["shifted", "line endings", "chat"],
)
def test_it_survives_a_move(log, moved):
    accept(log(illegal(1)))
    assert check(log(moved, name="new folder/other.txt")) == (0, [], 1)


@pytest.mark.parametrize(
    ("alike", "hand_id"),
    [(illegal(2), "9000000002"), (illegal(1).replace("2025/05/06", "2025/06/06"), "9000000001")],
    ids=["another id", "the same id"],
)
def test_the_same_words_about_another_hand_are_new(log, alike, hand_id):
    accept(log(illegal(1)))
    assert check(log(alike)) == (1, [("min-raise", hand_id)], 0)


def test_hands_without_ids_are_told_apart_and_counted(log):
    accept(log(BOT_HAND.format(stack=100), name="a.phh"))
    same, other = (log(BOT_HAND.format(stack=n), name=f"{n}.phh") for n in (100, 101))
    assert check(same) == (0, [], 1)
    assert check(other) == (1, [("min-raise", None)], 0)
    assert check("a.phh", same) == (1, [("min-raise", None)], 1)


def test_findings_across_hands_survive_another_order(log):
    later = hand(4, table="Ash").replace("12:00:00", "12:01:00").replace("($100", "($90")
    texts = [illegal(1), illegal(1), hand(2), hand(2, raise_to=11), hand(3, table="Ash"), later]
    files = [log(text, name=f"{number}.txt") for number, text in enumerate(texts)]
    written = accept(*files)
    rules = {each["rule"] for each in json.loads(written)["findings"]}
    assert rules >= {"min-raise", "duplicate-hand", "stack-continuity"}
    assert check(*reversed(files))[:2] == (0, [])
    assert accept(*reversed(files)) == written


def test_a_dataset_stands_in_for_its_logs(log):
    shutil.copytree(SAMPLES / "illegal", "logs")
    log("", name="logs/empty.txt")
    count = sum(each.get("count", 1) for each in json.loads(accept("logs"))["findings"])
    run("export", "logs", "-o", "tables")
    assert count > 10 and check("tables", "--strict") == (0, [], count)


def test_a_new_finding_adds_one_line_and_no_path(log, tmp_path):
    before = accept(tmp_path / log(illegal(1), illegal(3), illegal(3)))
    after = accept(tmp_path / log(illegal(3), illegal(3), illegal(2), illegal(1)))
    (added,) = set(after.splitlines()) - set(before.splitlines())
    assert '"hand": "9000000002", "rule": "min-raise"' in added and "Mia raises to $9" in added
    assert json.loads(after)["version"] == 1 and "log.txt" not in after


def test_an_update_keeps_what_it_did_not_look_for(log):
    written = accept(log(illegal(1)))
    assert accept("log.txt", "--ignore", "min-raise") == written
    assert json.loads(accept(log(hand(1))))["findings"] == []


def test_junit_and_github_hide_them_too(log):
    accept(log(illegal(1)))
    flags = (log(illegal(1), illegal(2)), "--baseline", "accepted.json", "--format")
    suite = ElementTree.fromstring(run("check", *flags, "junit").stdout)
    assert (suite.get("failures"), suite.get("skipped")) == ("1", "1")
    assert run("check", *flags, "github").stdout.count("::error") == 1


def test_it_may_live_among_the_logs(log):
    log(illegal(1))
    accept(".")
    assert check(".", "--strict") == (0, [], 1)


@pytest.mark.parametrize(
    ("content", "paths", "cause"),
    [
        (hand(), ["log.txt"], "this is not a baseline"),
        ('{"version": 2}', ["log.txt"], "has version 2"),
        ('{"version": 1, "findings": [{"rule": 3}]}', ["log.txt"], "this is not a baseline"),
        ('{"version": 1, "findings": []}', ["log.txt", "gone.txt"], "left as it is"),
        ('{"version": 1, "findings": []}', ["empty.txt"], "no hand was found"),
    ],
    ids=["a log", "newer", "damaged", "missing input", "no hands"],
)
def test_it_is_not_written_over_in_doubt(log, content, paths, cause):
    log(illegal()), log("", name="empty.txt"), log(content, name="accepted.json")
    result = run("check", *paths, "--baseline", "accepted.json", "--update-baseline")
    assert result.exit_code == 2 and cause in result.stderr
    assert Path("accepted.json").read_text() == content


@pytest.mark.parametrize("flags", [["--baseline", "none.json"], ["--update-baseline"]])
def test_a_missing_baseline_is_an_error(log, flags):
    result = run("check", log(hand()), *flags)
    assert result.exit_code == 2 and "--update-baseline" in result.stderr
