"""`holdem-audit stats`."""

import csv
import io
import json
import re
import shutil
import statistics
from contextlib import closing

import pytest
from command_line import run
from hand_facts import facts_in
from shared_data import SAMPLES
from written_hands import Dealer, phh

import holdem_audit as ha
from holdem_audit.analysis import shelf
from holdem_audit.analysis.summary import Summary


def stats(*arguments, stdin=None):
    result = run("stats", *arguments, "--format", "json", stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def figures(report, *names):
    return [tuple(row[name] for name in names) for row in report["rows"]]


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    log = tmp_path_factory.mktemp("stats") / "hands.txt"
    assert run("generate", "--hands", 120, "--seed", 8, "-o", log).exit_code == 0
    log.write_text(log.read_text() + Dealer().hand().replace("Rake $0", "Rake $1") * 2)
    return log


def test_figures_by_player_for_a_sitting_worked_out_here():
    # Of 41 hands, Cy has the big blind and wins 10 in eleven, and has the small blind in ten.
    report = stats("-", stdin="".join(Dealer().hands(41)))
    assert report["summary"] == {"hands": 41, "illegal": 0, "repeated": 0, "without_outcome": 0}
    assert figures(report, "player", "unit", "hands", "net") == [
        ("Ada", "USD", 41, 0),
        ("Bo", "USD", 41, -10),
        ("Cy", "USD", 41, 10),
        ("Di", "USD", 41, 0),
    ]
    row, results = report["rows"][2], [0.5] * 11 + [-0.5] * 10 + [0] * 20
    rate, margin = 100 * 0.5 / 41, 196 * statistics.stdev(results) / 41**0.5
    found = [row[f"bb_per_100{end}"] for end in ("_low", "", "_high")]
    assert found == pytest.approx([rate - margin, rate, rate + margin], abs=1e-3)
    assert (row["vpip"], row["vpip_opportunities"], row["cbet"]) == (0, 30, None)


def test_positions_are_the_heros_unless_others_are_asked_for():
    log = "".join(Dealer().hands(5))
    by_position = ("-", "--by", "position")
    heros = [("CO", 1, 0), ("BTN", 2, 0), ("SB", 1, -10), ("BB", 1, 10)]
    names = ("position", "hands", "net")
    assert figures(stats(*by_position, stdin=log), *names) == heros
    assert figures(stats(*by_position, "--player", "Cy", stdin=log), *names)[-1] == ("BB", 2, 20)
    assert figures(stats(*by_position, "--everyone", stdin=log), *names)[-1] == ("BB", 5, 50)


def test_a_whole_table_has_no_interval():
    report = stats("-", "--by", "stake", "--everyone", stdin="".join(Dealer().hands(40)))
    found = figures(report, "stake", "hands", "net", "bb_per_100_low")
    assert found == [("10/20 no-limit holdem", 40, 0, None)]


@pytest.mark.parametrize("by", ["player", "stake", "position", "game", "site"])
def test_chips_and_currencies_are_never_added(by):
    dollars, euros, chips = (Dealer(first_id=n * 10**8).hand() for n in (1, 2, 3))
    euros = euros.replace("$", "€").replace("USD", "EUR")
    chips = chips.replace("$", "").replace(" USD", "")
    log = dollars + euros + chips + Dealer(tournament=True).hand()
    report = stats("-", "--by", by, "--player", "Cy", stdin=log)
    units = ["EUR", "USD", "chips", "tournament chips"]
    assert figures(report, "unit", "net") == [(unit, 10) for unit in units]


def test_every_hand_is_accounted_for(tmp_path):
    first, second, third = Dealer().hands(3)
    (tmp_path / "a.txt").write_text(first + second + first + third[: third.index("*** HOLE")])
    (tmp_path / "notes.txt").write_text("shopping list\n")
    result = run("stats", tmp_path)
    assert "Hands counted: 2. Repeats left out: 1. Left out as incomplete" in result.stdout
    assert "notes.txt:1: unrecognised-file" in result.stderr


@pytest.mark.parametrize("money", ["decimal", "float"])
def test_a_dataset_gives_what_its_logs_give(generated, tmp_path, money):
    ha.export(generated, tmp_path, money=money, equity=True)
    options = ("--by", "player", "--by", "stake", "--fairness")
    report = stats(generated, *options)
    assert report["summary"] == {"hands": 121, "illegal": 1, "repeated": 1, "without_outcome": 0}
    assert stats(tmp_path, *options) == report
    assert stats(tmp_path, generated, *options)["rows"] == report["rows"]


def test_rows_agree_with_the_players_table(generated):
    tables = ha.load(generated, equity=True)
    rows = tables.players.merge(tables.hands[["hand_key", "currency"]])
    hero = rows[(rows.player == "Hero") & (rows.currency == "USD")]
    report = stats(generated, "--equity", "--player", "Hero")
    (row,) = (row for row in report["rows"] if row["unit"] == "USD")
    assert row["hands"] == len(hero)
    assert row["all_in_expected_net"] == pytest.approx(hero.all_in_expected_net.sum())
    assert row["bb_per_100"] == pytest.approx(100 * hero.net_bb.mean(), abs=1e-3)
    assert row["pfr"] == pytest.approx(100 * hero.pfr.sum() / hero.pfr_opportunity.sum(), abs=1e-3)


def test_a_dataset_without_equity_has_it_worked_out_from_its_text(generated, tmp_path):
    ha.export(generated, tmp_path)
    assert stats(tmp_path, "--fairness") == stats(generated, "--fairness")
    shutil.rmtree(tmp_path / "source-text")
    result = run("stats", tmp_path, "--fairness")
    assert "export their logs with --equity" in result.stderr
    assert "Not tested: equity was not worked out." in result.stdout


def test_text_keeps_the_rows_with_the_most_hands():
    dealer = Dealer()
    log = dealer.hand()
    dealer.away.add("Bo")
    lines = run("stats", "-", "--top", 3, stdin=log + dealer.hand()).stdout.splitlines()
    assert lines[0] == "In USD"
    assert lines[1].split()[:5] == ["Player", "Site", "Hands", "Net", "bb/100"]
    assert [line.split()[0] for line in lines[2:5]] == ["Ada", "Cy", "Di"]
    assert lines[5].startswith("... and 1 more")
    assert len(stats("-", "--min-hands", 2, stdin=log + dealer.hand())["rows"]) == 3


def test_names_stay_text():
    log = Dealer().hand().replace("Bo", "=1+1").replace("Cy", "\x1b[2J")
    assert "\x1b" not in run("stats", "-", stdin=log).stdout
    rows = csv.DictReader(io.StringIO(run("stats", "-", "--format", "csv", stdin=log).stdout))
    assert {row["player"]: row["net"] for row in rows}["'=1+1"] == "-10.0"


def test_fairness_as_csv_is_the_table_of_tests(generated):
    result = run("stats", generated, "--fairness", "--format", "csv")
    row = next(csv.DictReader(io.StringIO(result.stdout)))
    assert (row["name"], row["sample"], row["unit"]) == ("Hero's cards: ranks", "242", "cards")
    assert 0 < float(row["p_value"]) <= float(row["adjusted_p_value"]) <= 1


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        (["nowhere"], None, 2, "nowhere"),
        (["-"], "hello\n", 2, "no hand was found"),
        (["-"], Dealer().hand().split("*** HOLE")[0], 2, "no hand could be replayed"),
        (["-", "nowhere"], Dealer().hand(), 2, "nowhere"),
        (["-", "--player", "Zed"], Dealer().hand(), 0, "no player is named 'Zed'"),
        (["-", "--by", "colour"], "", 2, "colour"),
        (["-", "--since", "yesterday"], "", 2, "--since cannot be 'yesterday'"),
        (["-", "--since", "2025-02-02", "--until", "2025-02-01"], "", 2, "is after"),
    ],
    ids=range(8),
)
def test_what_goes_wrong_is_named(arguments, stdin, code, message):
    result = run("stats", *arguments, stdin=stdin)
    assert result.exit_code == code
    assert message in result.stderr


def test_in_an_anonymous_room_only_the_hero_is_one_person():
    dealer = Dealer(players=2)
    log = dealer.hand().replace("Ada", "Dealer").replace("Bo", "Big Blind")
    log += dealer.hand().replace("Bo", "Dealer").replace("Ada", "Big Blind")
    report = stats("-", stdin=log)
    assert figures(report, "player", "hands") == [("Hero", 2)]
    assert report["left_out"]["anonymous_seats"] == 2
    assert figures(stats("-", "--by", "site", "--everyone", stdin=log), "net") == [(0,)]


def test_a_hand_that_does_not_give_the_small_blind_keeps_its_stake():
    (facts,) = facts_in(Dealer().hand())
    with closing(Summary(["stake"])) as summary:
        summary.add(facts)
        summary.add(facts._replace(small_blind=None))
        found = [(row.group, row.hands) for row in summary.rows()]
    assert found == [({"stake": "10/20 no-limit holdem"}, 2)]


def test_groups_that_do_not_fit_in_memory_give_the_same_rows(generated, monkeypatch):
    report = stats(generated, "--by", "player,position")
    monkeypatch.setattr(shelf, "_MOST_IN_MEMORY", 3)
    assert stats(generated, "--by", "player,position") == report


def test_the_hands_counted_are_those_in_the_rows():
    watched = "".join(Dealer(first_id=10**8).hands(3))
    log = re.sub("Dealt to.*\n", "", watched) + "".join(Dealer().hands(2))
    report = stats("-", "--by", "position", stdin=log)
    assert report["summary"]["hands"] == sum(row["hands"] for row in report["rows"]) == 2
    assert report["left_out"]["without_player"] == 3
    text = run("stats", "-", "--by", "position", stdin=log).stdout
    assert "Hands counted: 2. Left out for lack of the hero" in text


def dated(*times):
    hands = zip(Dealer().hands(len(times)), times, strict=True)
    return "".join(re.sub(r"\d{4}/.* ET", f"{time} UTC", hand) for hand, time in hands)


DATED = dated("2025/01/31 23:59:59", "2025/02/01 00:00:00", "2025/02/01 18:30:00")


@pytest.mark.parametrize(
    ("options", "hands"),
    [
        ("--since 2025-02-01", 2),
        ("--until 2025-01-31", 1),
        ("--since 2025-02-01 --until 2025-02-01", 2),
        ("--until 2025-02-01T18:00", 2),
        ("--since 2025-02-01T19:30+01:00", 1),
        ("--since 2026-01-01", 0),
    ],
)
def test_dates_choose_the_hands_with_both_ends(options, hands):
    report = stats("-", *options.split(), stdin=DATED)
    assert (report["summary"]["hands"], report["left_out"]["outside_period"]) == (hands, 3 - hands)


@pytest.mark.parametrize(
    ("by", "rows"),
    [
        ("day", [("2025-01-31", 1), ("2025-02-01", 2)]),
        ("month", [("2025-01", 1), ("2025-02", 2)]),
        ("table-size", [(6, 3)]),
    ],
)
def test_rows_by_time_and_table(by, rows):
    assert figures(stats("-", "--by", by, stdin=DATED), by.replace("-", "_"), "hands") == rows


def test_starting_hands_come_highest_first():
    holes = ["2c 7d", "Kd Ac", "As Ks", "Ah Ad", "Kh Ah"]
    hands = zip(Dealer().hands(5), holes, strict=True)
    log = "".join(re.sub(r"\[.. ..\]", f"[{hole}]", hand) for hand, hole in hands)
    found = figures(stats("-", "--by", "starting-hand", stdin=log), "starting_hand", "hands")
    assert found == [("AA", 1), ("AKs", 2), ("AKo", 1), ("72o", 1)]


def test_aggression_and_winnings_with_and_without_showdown():
    play = "p2 cc, p1 cc, 2h7sTd, p1 cc, p2 cbr 2, p1 cbr 6, p2 cc, 3c, p1 cbr 8, "
    shown = play + "p2 cc, Jd, p1 cc, p2 cc, p1 sm KsKd, p2 sm AsAd"
    log = phh([200] * 2, "", play + "p2 f", number=1) + phh([200] * 2, "", shown, number=2)
    report = stats("-", stdin=log)
    assert figures(report, "showdown_net", "non_showdown_net") == [(-16, 8), (16, -8)]
    names = [f"{street}_aggression" for street in ("flop", "turn", "river")]
    assert figures(report, *names) == [(100, 100, None), (50, 0, None)]
    names = ["flop_aggression_opportunities", "flop_aggression_factor"]
    assert figures(report, *names) == [(2, None), (4, 1)]


def test_rake_includes_fees():
    log = SAMPLES / "formats" / "ggpoker.txt"
    hands = ha.load(log).hands.query("currency == 'USD'")
    row = stats(log, "--by", "site", "--everyone")["rows"][0]
    assert row["fees_in_rake"] == pytest.approx(hands.fees.sum()) != 0
    assert row["rake"] == pytest.approx(hands.rake.sum() + hands.fees.sum())


def test_an_inferred_rake_is_marked_and_counted_as_unverified():
    log = phh([200] * 2, "", "p2 cbr 20, p1 cc, 2h7sTd, p1 cbr 9, p2 f")
    log += "currency = 'USD'\nfinishing_stacks = [219, 180]\n"
    report = stats("-", stdin=log)
    assert figures(report, "rake", "rake_inferred") == [(0.5, True)] * 2
    assert report["unverified"]["unstated-rake"] == 1
    text = run("stats", "-", stdin=log).stdout
    assert "*0.50" in text and "* Partly inferred" in text


def test_what_is_owed_is_given_for_each_player_and_in_all():
    log = phh([200] * 2, "", "p2 cbr 20, p1 cc, 2h7sTd, p1 cbr 9, p2 f")
    log += "finishing_stacks = [180, 220]\n"
    report = stats("-", stdin=log)
    assert (figures(report, "owed"), report["owed"]) == ([(40,), (-40,)], {"chips": 40})
    assert "Owed to players: 40 chips" in run("stats", "-", stdin=log).stdout


def test_groupings_combine_with_commas_and_a_wrong_one_is_named(tmp_path):
    (log := tmp_path / "hands.txt").write_text(run("generate", "--hands", 20).stdout)
    assert stats(log, "--by", "position,stake") == stats(log, "--by", "position", "--by", "stake")
    result = run("stats", log, "--by", "stakes")
    assert result.exit_code == 2 and "did you mean 'stake'?" in result.stderr


def test_logs_beside_their_export_are_counted_once_and_new_ones_too(tmp_path):
    first, second, third = Dealer().hands(3)
    (tmp_path / "a.txt").write_text(first + second)
    ha.export(tmp_path, tmp_path)
    assert stats(tmp_path)["summary"]["repeated"] == 0
    (tmp_path / "b.txt").write_text(third)
    assert stats(tmp_path)["summary"]["hands"] == 3
