import json
import re
from statistics import stdev

import pytest
from command_line import run
from small_summaries import HEADS_UP, LAST_HAND, pacific, stars, winamax

PRIZES = [0, 0, 12, 0, 30, 0, 0, 9, 0, 0, 0, 15]
LOG = "".join(
    winamax("You finished in 9th place", f"You won {prize}€" * bool(prize), number=number)
    for number, prize in enumerate(PRIZES, 7500)
)
LOG += winamax("You finished in ... place", number=7599) + stars(*HEADS_UP)


def stats(*options, log=LOG):
    return run("stats", "-", "--tournaments", *options, stdin=log)


def test_the_figures_of_a_buy_in():
    (row,) = json.loads(stats("--format", "json").stdout)["rows"]
    margin = 2.201 * stdev(PRIZES) / len(PRIZES) ** 0.5 / 5 * 100
    assert row == {
        "currency": "EUR",
        "buy_in": 5,
        "entries": 13,
        "unknown_net": 1,
        "cost": 60,
        "prizes": 66,
        "net": 6,
        "roi": 10,
        "itm": 33.33,
        "roi_low": -100,
        "roi_high": pytest.approx(10 + margin, abs=0.2),
    }


def test_text_says_what_it_leaves_out():
    text = stats().stdout
    assert "In EUR, for the hero" in text and "leaves out 1 result" in text


def test_other_players_and_dates():
    lines = stats("--by", "player", "--until", "2024-03-02", "--format", "csv").stdout.splitlines()
    assert [line.split(",")[:8] for line in lines[1:]] == [
        ["Ada", "pokerstars", "USD", "5.0", "1", "5.0", "9.2", "4.2"],
        ["Bo", "pokerstars", "USD", "5.0", "1", "5.0", "0.0", "-5.0"],
    ]


def test_a_freeroll_that_paid_nothing_counts_with_those_that_paid():
    won = pacific("Buy-In: Free", "Ada finished 9/664 and won $2\n")
    lost = pacific("Buy-In: Free", "Ada finished 500/664\n").replace("7701", "7702")
    (row,) = json.loads(stats("--by", "day", "--format", "json", log=won + lost).stdout)["rows"]
    assert [row[key] for key in ("day", "currency", "entries", "itm")] == [None, "USD", 2, 50]


@pytest.mark.parametrize(("options", "count"), [((), 1), (("--since", "2024-03-05"), 0)])
def test_it_counts_the_tournaments_that_were_played_and_have_no_result(options, count):
    unfinished = re.sub(r".* (finished|wins) the tournament.*\n", "", LAST_HAND)
    log = LOG + unfinished.replace("#7402", "#7403")
    summary = json.loads(stats(*options, "--format", "json", log=log).stdout)["summary"]
    assert summary["without_result"] == count
    assert ("no summary or finish: 1 tournament" in stats(*options, log=log).stdout) == bool(count)


def test_the_players_of_one_tournament_have_no_interval():
    losers = [f"{place}: P{place} (Peru)," for place in range(2, 13)]
    log = stars("1: Ada (Iceland), $55.20 (100%)", *losers, pool="$55.20 USD")
    (row,) = json.loads(stats("--format", "json", log=log).stdout)["rows"]
    assert (row["entries"], row["roi"], row["roi_low"]) == (12, -8, None)


def test_it_says_where_to_find_what_is_missing():
    assert "only in their summaries" in stats(log="").stderr
    assert "add --tournaments" in run("stats", "-", stdin=LOG).stderr


def test_summaries_alone_are_checked_and_exported(tmp_path):
    checked = run("check", "-", stdin=LOG)
    assert (checked.exit_code, checked.stdout) == (0, "0 hands; 14 tournament summaries\n")
    assert run("check", "-", stdin=LOG.replace("$9.20 (", "$8.20 (")).exit_code == 1
    assert "14 tournament summaries" in run("export", "-", "-o", tmp_path, stdin=LOG).stdout


def test_the_report_has_the_results_and_the_faults(tmp_path):
    page = tmp_path / "report.html"
    assert run("report", "-", "-o", page, stdin=LOG.replace("$9.20 (", "$8.20 (")).exit_code == 0
    text = page.read_text(encoding="utf-8")
    cells = re.findall(r'<td class="number">([^<]*)', text.partition('id="tournaments"')[2])
    assert cells[:6] == ["5", "13", "60", "66", "6", "10.0%"]
    assert "add up to $8.20" in text
