import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from command_line import run
from small_hands import LINES_PER_HAND, RAISE_LINE, cut_short, hand, illegal, unreadable

MARKUP = '<b a="1">&amp;%0A'
CONTROLS = "M\x1b[2J\x07\u202ea"


def as_json(*arguments, **more):
    result = run("check", "--format", "json", *arguments, **more)
    return result.exit_code, json.loads(result.stdout)


@pytest.mark.parametrize(
    ("text", "flags", "code"),
    [
        (hand(), [], 0),
        (hand(), ["--strict"], 0),
        (illegal(), [], 1),
        (illegal(), ["--max-per-rule", 0], 1),
        (illegal(), ["--ignore", "min-raise"], 0),
        (illegal(), ["--select", "min-bet"], 0),
        (illegal(), ["--select", "min-bet,min-raise"], 1),
        (illegal(), ["--select", "min-bet", "--select", "min-raise"], 1),
        (unreadable(), [], 1),
        (unreadable(), ["--select", "min-bet"], 1),
        (unreadable(), ["--select", "min-bet", "--ignore", "unknown-line"], 0),
        (cut_short(), ["--select", "min-bet"], 0),
        (cut_short(), ["--select", "min-bet", "--strict"], 1),
        (cut_short(), [], 0),
        (cut_short(), ["--strict"], 1),
        (hand() + hand(), ["--strict"], 0),
        (hand() + hand(raise_to=12), [], 1),
        (hand() + hand(raise_to=12), ["--strict"], 1),
        ("", [], 2),
    ],
    ids=lambda value: "text" if isinstance(value, str) else str(value),
)
@pytest.mark.parametrize("layout", ["text", "json", "junit", "github"])
def test_exit_code(log, layout, text, flags, code):
    assert run("check", log(text), "--format", layout, *flags).exit_code == code


def test_text_gives_the_finding_its_line_and_the_counts(log):
    result = run("check", log(hand(), illegal()))
    line = LINES_PER_HAND + RAISE_LINE
    head, source, _, by_rule, summary = result.stdout.splitlines()
    assert head.startswith(f"log.txt:{line}: min-raise: Mia raises to $9; the minimum is $10")
    assert head.endswith("[hand 9000000002]")
    assert source.strip() == f"{line} | Mia: raises $3 to $9"
    assert by_rule.split() == ["1", "error", "min-raise"]
    assert summary == "2 hands: 1 legal, 1 illegal"
    assert result.stderr == ""


def test_a_finding_across_hands_quotes_its_line(log):
    lines = run("check", log(hand(), hand())).stdout.splitlines()
    assert lines[0].startswith(f"log.txt:{LINES_PER_HAND + 1}: duplicate-hand: (notice) ")
    assert "| PokerStars Hand #9000000001" in lines[1]


def test_json_counts_each_verdict_and_has_the_columns_of_the_table(log):
    _, output = as_json(log(hand(), illegal(), cut_short(), unreadable()), log("", name="e.txt"))
    counts = {"legal": 1, "illegal": 1, "unreadable": 1, "incomplete": 1, "unsupported": 0}
    assert output["summary"] == {"hands": 4, **counts}
    rules = ["min-raise", "incomplete-hand", "unknown-line", "unrecognised-file"]
    assert [finding["rule"] for finding in output["findings"]] == rules
    assert output["by_rule"] == dict.fromkeys(rules, 1)
    first = output["findings"][0]
    assert first.pop("hand_key") and first.pop("message")
    assert first == {
        "hand_id": "9000000002",
        "file": "log.txt",
        "line": LINES_PER_HAND + RAISE_LINE,
        "rule": "min-raise",
        "severity": "error",
        "player": "Mia",
        "expected": "10",
        "actual": "9",
    }


def test_one_fault_in_many_hands_can_be_cut_short_without_hiding_another(log):
    path = log(*map(illegal, range(60)), unreadable(99))
    assert "--max-per-rule" in run("check", path).stdout
    text = run("check", path, "--max-per-rule", 2).stdout
    assert text.count(": min-raise:") == 2
    assert "(58 not shown)" in text and ": unknown-line:" in text
    assert len(as_json(path)[1]["findings"]) == 61
    _, short = as_json(path, "--max-per-rule", 2)
    assert (len(short["findings"]), short["omitted"], short["summary"]["illegal"]) == (3, 58, 60)


@pytest.mark.parametrize(
    ("flags", "kinds"),
    [
        ([], [None, "failure", "skipped", "error"]),
        (["--strict"], [None, "failure", "failure", "error"]),
        (["--max-per-rule", 0], [None, "failure", "skipped", "error"]),
    ],
)
def test_junit_has_a_case_per_hand(log, flags, kinds):
    path = log(hand(), illegal(), cut_short(), unreadable())
    root = ElementTree.fromstring(run("check", path, "--format", "junit", *flags).stdout_bytes)
    cases = root.findall("testsuite/testcase")
    assert [case[0].tag if len(case) else None for case in cases] == kinds
    assert cases[1][0].get("type") == "min-raise"
    for totals in (root, root[0]):
        counts = [int(totals.get(key)) for key in ("tests", "failures", "errors", "skipped")]
        assert counts == [4, *map(kinds.count, ("failure", "error", "skipped"))]


@pytest.mark.parametrize(
    ("name", "shown"), [(MARKUP, MARKUP), ("Жук ♠", "Жук ♠"), (CONTROLS, r"M\x1b[2J\x07\u202ea")]
)
def test_names_stay_text(log, name, shown):
    path = log(illegal(name=name))
    utf8 = ("--encoding", "utf-8")
    root = ElementTree.fromstring(run("check", path, "--format", "junit", *utf8).stdout_bytes)
    failure = root.find(".//failure")
    assert f"{shown} raises" in failure.get("message") and f"{shown}: raises" in failure.text
    for command in ("check", "show"):
        text = run(command, path, *utf8).stdout
        assert f"{shown}: raises" in text and "\x1b" not in text and "\u202e" not in text
    assert as_json(path, *utf8)[1]["findings"][0]["player"] == name


def test_github_annotates_the_line_and_escapes_it(log):
    path = log(illegal(name=MARKUP), cut_short(), name="a,b%.txt")
    error, warning, *_ = run("check", path, "--format", "github").stdout.splitlines()
    assert error.startswith(f"::error file=a%2Cb%25.txt,line={RAISE_LINE},title=min-raise::")
    assert error.endswith('%0A<b a="1">&amp;%250A: raises $3 to $9')
    assert warning.startswith("::warning ")


def test_github_names_files_from_the_root_of_the_repository(log, monkeypatch):
    log(illegal(), name="engine/log.txt")
    monkeypatch.setenv("GITHUB_WORKSPACE", os.getcwd())
    monkeypatch.chdir("engine")
    assert "file=engine/log.txt," in run("check", "log.txt", "--format", "github").stdout


def test_standard_input(log):
    code, output = as_json("-", stdin=illegal().replace("\n", "\r\n").encode("utf-16"))
    finding = output["findings"][0]
    assert (code, finding["file"], finding["line"]) == (1, "<stdin>", RAISE_LINE)


def test_a_missing_path_costs_no_other(log):
    result = run("check", "nowhere.txt", log(illegal()))
    assert result.exit_code == 2
    assert "nowhere.txt: no such file" in result.stderr
    assert "1 hand: 1 illegal" in result.stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (bytes(range(256)) * 9, "binary"), (b"Dear diary,\n", "no hand history")],
    ids=["empty", "binary", "unrelated"],
)
def test_without_a_hand_the_cause_is_named(log, content, cause):
    Path("log.txt").write_bytes(content)
    result = run("check", "log.txt")
    assert result.exit_code == 2 and cause in result.stdout and "no hand was found" in result.stderr
    assert as_json("log.txt")[1]["summary"]["hands"] == 0
    assert run("check", "log.txt", log(hand(), name="good.txt")).exit_code == 0


def test_json_is_whole_when_nothing_exists(log):
    code, output = as_json("nowhere")
    assert (code, output["findings"], output["summary"]["hands"]) == (2, [], 0)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--select", "min-rase"], "did you mean min-raise"),
        (["--select", "min-raise", "--ignore", "min-raise"], "no rule"),
        (["--rules", "bok"], "did you mean 'book'"),
        (["--rules", "house.toml"], "house.toml: No such file"),
        (["--encoding", "klingon"], "klingon"),
        (["--input-format", "stars"], "pokerstars"),
        (["--jobs", 0], "--jobs"),
        (["--format", "xml"], "junit"),
    ],
)
def test_bad_usage(log, flags, message):
    result = run("check", log(hand()), *flags)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_an_exported_dataset_is_checked_like_its_logs(log):
    assert run("export", log(hand()), "-o", "out").exit_code == 0
    result = run("check", "out")
    assert result.exit_code == 0 and "1 hand: 1 legal" in result.stdout
