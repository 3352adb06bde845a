import re
from datetime import UTC, datetime, timedelta

import pytest
from command_line import run
from small_datasets import use_small_parts, write
from small_summaries import LAST_HAND

import holdem_audit as ha

START = datetime(2024, 7, 1, 20)


def hand(minute, *, zone=" UTC", hero="Ada", table="One"):
    """A cash hand, that many minutes after the start."""
    when = f"{START + timedelta(minutes=minute):%Y/%m/%d %H:%M:%S}{zone}"
    header = f"PokerStars Hand #9{minute:08}{len(hero)}: Hold'em No Limit (10/20) - {when}"
    body = re.sub(r".* the tournament.*\n", "", LAST_HAND.partition("\n")[2]).replace(
        "7402 1", table
    )
    dealt = {"Ada": "Dealt to Ada [Ah Ad]\n", "Bo": "Dealt to Bo [Kh Kd]\n", "": ""}[hero]
    return f"{header}\n{body}".replace("Dealt to Ada [Ah Ad]\n", dealt)


def sessions(folder):
    hands = ha.read(folder).hands
    return hands.groupby("session").size().to_dict()


def times(folder):
    hands = ha.read(folder).hands.sort_values("hand_id")
    return [(e.played_at.strftime("%H:%M"), e.time_zone_known) for e in hands.itertuples()]


def test_a_session_runs_across_tables_until_a_pause_of_over_half_an_hour(tmp_path, monkeypatch):
    use_small_parts(monkeypatch, 2_000)
    logs, out = tmp_path / "logs", tmp_path / "out"
    write(logs / "one.txt", "".join(map(hand, [0, 1, 2, 62, 63, 94])))
    write(logs / "others.txt", hand(3, hero="Bo") + hand(4, hero="", table="Three"))
    ha.export(logs, out)
    others = {"2024-07-01T20:03:00 pokerstars Bo": 1, "2024-07-01T20:04:00 pokerstars Three": 1}
    others["2024-07-01T21:34:00 pokerstars Ada"] = 1
    apart = {"2024-07-01T20:00:00 pokerstars Ada": 3, "2024-07-01T21:02:00 pokerstars Ada": 2}
    assert sessions(out) == others | apart
    bridge = write(logs / "two.txt", hand(32, table="Two"))
    ha.export(logs, out)
    assert sessions(out) == others | {"2024-07-01T20:00:00 pokerstars Ada": 6}
    assert "2024-07-01T20:00:00 pokerstars Ada" in run("stats", out, "--by", "session").stdout
    bridge.unlink()
    ha.export(logs, out, prune=True)
    assert sessions(out) == others | apart


@pytest.mark.parametrize(("zone", "hour"), [("Europe/Paris", 18), ("ET", 0), ("UTC+5", 15)])
def test_a_zone_is_for_the_times_that_name_none(zone, hour):
    own, named = ha.audit_text(hand(0, zone="") + hand(1), time_zone=zone)
    assert (own.hand.played_at.hour, own.hand.played_at.tzinfo) == (hour, UTC)
    assert named.hand.played_at == datetime(2024, 7, 1, 20, 1, tzinfo=UTC)


@pytest.mark.parametrize("zone", ["Mars/Olympus", "", "../x", "Europe"])
def test_an_unknown_zone_is_refused(zone):
    with pytest.raises(ValueError, match="no time zone named"):
        ha.audit_text("", time_zone=zone)


def test_a_zone_belongs_to_its_files(tmp_path):
    paris, out = write(tmp_path / "paris" / "a.txt", hand(0, zone="")), tmp_path / "out"
    ha.export(paris.parent, out)
    keys = list(ha.read(out).hands.hand_key)
    assert run("export", paris.parent, "-o", out, "--time-zone", "Europe/Paris").exit_code == 0
    assert (times(out), list(ha.read(out).hands.hand_key)) == ([("18:00", True)], keys)

    write(paris, hand(0, zone="") + hand(1, zone=""))
    ha.export([paris, write(tmp_path / "b.txt", hand(2, zone=""))], out, rules="book")
    expected = [("18:00", True), ("18:01", True), ("20:02", False)]
    assert times(out) == expected
    ha.export(paris.rename(paris.with_name("renamed.txt")), out)
    ha.export(out, tmp_path / "copy")
    assert times(out) == times(tmp_path / "copy") == expected
    assert sorted(each.hand.played_at.hour for each in ha.audit(out)) == [18, 18, 20]

    ha.export(paris.with_name("renamed.txt"), out, time_zone="UTC+1")
    assert times(out) == [("19:00", True), ("19:01", True), ("20:02", False)]
    assert "duplicate-hand" not in set(ha.read(out).findings.rule)


def test_copies_on_two_clocks_are_one_hand(tmp_path):
    out = tmp_path / "out"
    for name, zone in (("a", None), ("b", "ET")):
        ha.export(write(tmp_path / name, hand(0, zone="")), out, time_zone=zone)
    assert times(out) == [("00:00", True)]
