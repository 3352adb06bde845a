import hashlib
import json
import re
import shlex
from html import unescape
from pathlib import Path
from zipfile import ZipFile

import fsspec
import pytest
from command_line import run
from shared_data import SAMPLES
from small_hands import hand, illegal, unreadable

from holdem_audit.reports import dossier, html_report
from holdem_audit.reports.discretion import PublicNames


def report_on(*arguments):
    assert run("report", *arguments, "-o", "report.html").exit_code == 0
    return Path("report.html").read_text(encoding="utf-8")


def data_of(html):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', html)[1])


def test_it_says_what_it_left_out_and_stops_growing(log, monkeypatch):
    monkeypatch.setattr(dossier, "EXHIBIT_CHARS", 0)
    monkeypatch.setattr(html_report, "MAX_FILES", 1)
    other = log(unreadable(999), name="other.txt")
    flags = ("--max-per-rule", 8, "--ignore", "odd-chip", "--no-equity")
    few = report_on(log(*map(illegal, range(10))), other, *flags)
    many = report_on(log(*map(illegal, range(150))), other, *flags)
    data = data_of(many)
    assert (len(data["findings"]), len(data["hands"]), data["unlisted"]) == (9, 6, 142)
    for sentence in (
        "leaves out 142 min-raise",
        "3 listed findings cannot be opened",
        "leaves out 1 more",
        "These rules were not applied: odd-chip",
        "All-ins were not compared",
    ):
        assert sentence in many
    assert len(many) - len(few) < 15_000


def test_a_repeated_hand_is_won_once(log):
    (curve,) = data_of(report_on(log(hand(1), hand(1), hand(2))))["curves"]
    assert (curve["hands"], curve["money"][0]) == ([0, 1, 2], [0, 12, 24])


def test_winnings_are_drawn_in_the_order_played(log):
    newest_first = log(hand(2, raise_to=20).replace("12:00:00", "12:01:00"), hand(1))
    (curve,) = data_of(report_on(newest_first))["curves"]
    assert curve["money"][0] == [0, 12, 34]


def test_it_never_writes_over_a_log_or_without_a_hand(log):
    path = log(hand())
    for target, cause in ((path, "left as it is"), (".", "is a folder")):
        result = run("report", path, "-o", target)
        assert result.exit_code == 2 and cause in result.stderr
    assert Path(path).read_text() == hand()
    result = run("report", log("", name="empty.txt"), "-o", "report.html")
    assert result.exit_code == 2 and "empty" in result.stderr
    assert not Path("report.html").exists()


def test_writing_it_again_in_the_folder_of_logs_gives_the_same_file(log):
    log(illegal())
    assert report_on(".") == report_on(".")


def test_a_missing_path_is_owned_up_to(log):
    result = run("report", log(hand()), "gone.txt", "-o", "-")
    assert result.exit_code == 2
    assert "These paths could not be opened: gone.txt." in result.stdout


SHOWDOWN = """\
*** TURN *** [2c 7h Js] [3d]
Mia: checks
Odo: checks
*** RIVER *** [2c 7h Js 3d] [9s]
Mia: checks
Odo: checks
*** SHOW DOWN ***
Mia: shows [As Kd]
Odo: shows [Jd Qd]
Odo collected $46 from pot
*** SUMMARY ***
Total pot $46 | Rake $0
"""
CHAT = 'Pia said, "write to pia@example.org"\nOdo: raises'


def command_in(html):
    return shlex.split(unescape(re.search(r'id="command">(.*?)</pre>', html)[1]))[1:]


def checksums_in(html):
    lines = unescape(re.search(r'(?s)id="checksums">(.*?)</pre>', html)[1]).splitlines()
    return {line[66:]: line[:64] for line in lines}


def sha256(path):
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def test_no_chat_or_private_path_is_in_it_or_in_that_of_a_dataset(log, tmp_path):
    chatty = illegal().replace("Odo: raises", CHAT)
    log(chatty, unreadable().replace("juggles", "pia@example.org"), name="my client/in/a.txt")
    phh = (SAMPLES / "formats/phh.phhs").read_text().replace('"p3 f"', '"p3 x # pia@example.org"')
    log(phh, name="my client/in/b.phhs")
    log("# pia@example.org\nlimit-cap = 4\n", name="my client/club.toml")
    log('rules = "club.toml"\n', name="my client/holdem-audit.toml")
    private = tmp_path / "my client"
    with ZipFile(private / "in/c.zip", "w") as archive:
        archive.writestr(f"{private}/again.txt", chatty)
    flags = ("--config", private / "holdem-audit.toml", "--no-equity")
    run("export", private / "in", "-o", private / "tables")
    missing = run("report", private / "in", private / "gone.txt", *flags, "-o", "-").stdout
    assert "already read at logs/a.txt:1" in missing and "limit-cap = 4" in missing
    for html in (missing, report_on(private / "tables", *flags)):
        assert "Mia: raises $3 to $9" in html and "logs/a.txt:12" in html
        assert not [each for each in ("example.org", "my client", tmp_path.name) if each in html]
    assert report_on(private / "in", *flags, "--keep-chat").count("pia@example.org") >= 4


@pytest.mark.parametrize(
    ("folders", "file", "shown"),
    [
        (["in"], "in/a.txt", "in/a.txt"),
        (["../in"], "../in/may/a.txt", "logs/may/a.txt"),
        (["logs", "/srv/in/"], "/srv/in/a.txt", "logs-2/a.txt"),
        ([], "C:\\Users\\pia\\a.txt", "a.txt"),
        (["s3://key@bucket/in"], "s3://key@bucket/in/a.txt", "logs/a.txt"),
        ([], "https://token@example.org/in/a.txt?key=secret", "a.txt"),
        ([], "https://token@example.org", "file"),
    ],
)
def test_public_names(folders, file, shown):
    assert PublicNames(folders, [file]).of(file) == shown


def test_files_of_one_name_stay_apart():
    files = ["/a/x.txt", "/b/x.txt"]
    assert list(map(PublicNames([], files).of, files)) == ["x.txt", "logs/x.txt"]


def test_its_command_repeats_it_elsewhere(log, tmp_path, monkeypatch):
    file = log(illegal(), hand(5), name="in/my log.txt")
    log('limit-cap = 4\n[[rake]]\npercent = 4.5\ncap = "3 bb"\n', name="club.toml")
    log('rules = "club.toml"\nignore = ["odd-chip"]\n', name="holdem-audit.toml")
    html = report_on(tmp_path / "in", "--hand", "#9000000005")
    assert checksums_in(html) == {"logs/my log.txt": sha256(file)}
    log(Path(file).read_text(), name="other/logs/my log.txt")
    log(unescape(re.search(r'(?s)"house-rules">(.*?)</pre>', html)[1]), name="other/club.toml")
    monkeypatch.chdir("other")
    assert run(*command_in(html)).exit_code == 0
    again = Path("again.html").read_text(encoding="utf-8")
    assert (data_of(again), command_in(again)) == (data_of(html), command_in(html))


def test_the_checksums_of_a_stream_and_of_a_dataset(log):
    html = run("report", "-", "-o", "-", stdin=illegal()).stdout
    assert checksums_in(html) == {"<stdin>": sha256(log(illegal()))} and "-" in command_in(html)
    run("export", "log.txt", "-o", "tables")
    sums = checksums_in(report_on("tables", "--no-equity"))
    assert any("source-text" in name for name in sums) and sums == {n: sha256(n) for n in sums}


def test_the_checksum_of_a_url_and_of_a_file_that_grew(log, tmp_path, monkeypatch):
    fsspec.filesystem("memory").pipe(f"/{tmp_path.name}/a.txt", illegal().encode())
    html = report_on(f"memory://{tmp_path.name}", "--no-equity")
    assert checksums_in(html) == {"logs/a.txt": sha256(log(illegal()))}
    assert tmp_path.name not in html
    monkeypatch.setattr(dossier, "without_chat", lambda record: log(illegal(), hand()))
    assert "log.txt changed during the audit" in report_on("log.txt", "--no-equity")


def test_a_suggested_command_works_on_a_path_with_a_space(log, monkeypatch):
    monkeypatch.setattr(dossier, "EXHIBIT_CHARS", 0)
    html = report_on(log(*map(illegal, range(6)), name="my logs/Pia's.txt"))
    command = shlex.split(data_of(html)["findings"][-1]["command"])
    assert run(*command[1:]).stdout.startswith("Hand 9000000005")


def test_a_chosen_hand_must_be_there(log):
    result = run("report", log(hand()), "--hand", "7", "-o", "report.html")
    assert result.exit_code == 2 and "no hand has the id 7" in result.stderr
    assert not Path("report.html").exists()


def test_a_lead_comes_with_its_hands(log):
    run("generate", "--hands", 300, "--regulars", 6, "--cheat", "chip-dumping", "-o", "room.txt")
    html = report_on("room.txt", "--no-equity")
    buttons = re.findall(r'data-hand="(\d+)">(\d+)<', html.partition("chip-dumping: ")[2])
    hands = data_of(html)["hands"]
    assert buttons and all(hand_id in hands[int(place)]["title"] for place, hand_id in buttons)


def test_starting_hands_and_winnings_at_showdown(log):
    shown = hand(2).replace("Odo: folds", "Odo: calls $12").partition("Uncalled")[0] + SHOWDOWN
    html = report_on(log(hand(1), shown), "--no-equity")
    assert 'data-dealt="2" data-played="2" data-net="-5.0"><b>AKo</b>' in html
    net, _, at_showdown = data_of(html)["curves"][0]["money"]
    assert (net, at_showdown) == ([0, 12, -10], [0, 0, -22])
