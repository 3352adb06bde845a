"""Every output says what is owed, what was not verified, and which rules were left out."""

import json
from xml.etree import ElementTree

import pytest
from command_line import run
from small_hands import cut_short, hand, illegal

import holdem_audit as ha

BOT_HAND = """\
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [100, 100]
actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 6", "p1 f"]
"""


def short_paid(number=5, **changes):
    return (
        hand(number, **changes)
        .replace("collected $22", "collected $19.50")
        .replace("($22)", "($19.50)")
    )


def in_chips(text):
    return text.replace(" USD", "").replace("$", "").replace("19.50", "15")


def as_json(*arguments):
    return json.loads(run("check", "--format", "json", *arguments).stdout)


@pytest.fixture
def logs(log):
    text = log(hand(), short_paid(), short_paid(6), in_chips(short_paid(7)), cut_short())
    return [text, log(BOT_HAND, name="bot.phh")]


@pytest.mark.parametrize("layout", ["text", "github", "junit"])
def test_the_last_lines(logs, layout):
    text = run("check", *logs, "--format", layout).stdout
    if layout == "junit":
        root = ElementTree.fromstring(text)
        assert "Mia is owed $2.50" in root.find(".//failure").text
        text = root.find("testsuite/system-out").text
    assert text.splitlines()[-3:] == [
        "Unverified: 2 no-payouts",
        "Owed to players: $5, 7 chips",
        "6 hands: 2 legal, 3 illegal, 1 incomplete",
    ]


def test_json(logs):
    output = as_json(*logs)
    assert output["owed"] == {"USD": 5, "chips": 7}
    assert {kind: count for kind, count in output["unverified"].items() if count} == {
        "no-payouts": 2
    }
    assert (output["settings_file"], output["rules_left_out"]) == (None, [])


def test_a_log_whose_payments_were_checked_says_nothing_more(log):
    assert run("check", log(hand())).stdout == "1 hand: 1 legal\n"
    assert as_json(log(hand()))["owed"] == {}


def test_a_hand_that_is_read_twice_is_owed_once(log):
    assert as_json(log(short_paid(), short_paid(), short_paid(6)))["owed"] == {"USD": 5}


def test_an_export_gives_what_its_logs_give(logs):
    run("export", *logs, "-o", "out")
    for key in ("owed", "unverified"):
        assert as_json("out")[key] == as_json(*logs)[key]


def test_the_report(log, logs):
    result = run("report", *logs, log(short_paid(8, name="<b>"), name="b.txt"), "-o", "-")
    owed = result.stdout.split('id="owed"')[1].split('id="unverified"')[0]
    assert all(part in owed for part in ("$7.50", "7 chips", "Mia", "$5", "&lt;b&gt;"))
    assert "no-payouts" in result.stdout.split('id="unverified"')[1].split("</section>")[0]


def test_one_hand_in_full(log):
    assert "Mia is owed $2.50." in run("show", log(short_paid())).stdout
    assert "(no-payouts)" in run("show", log(BOT_HAND)).stdout
    with pytest.raises(AssertionError, match=r"Owed to players: \$2.50"):
        ha.assert_legal(short_paid())


def test_an_inferred_rake_is_marked(log):
    raked = BOT_HAND + 'currency = "USD"\nfinishing_stacks = [98, 101.9]\n'
    assert "rake (inferred)" in run("show", log(raked)).stdout
    assert as_json(log(raked))["unverified"]["unstated-rake"] == 1


def test_a_settings_file_leaves_a_trace(log, monkeypatch):
    log('ignore = ["min-raise"]\nrules = "book"', name="holdem-audit.toml")
    log(illegal(), name="sub/log.txt")
    monkeypatch.chdir("sub")
    assert run("check", "log.txt").stdout.replace("\\", "/").splitlines() == [
        "Settings: ../holdem-audit.toml",
        "House rules: book",
        "Rules left out: min-raise",
        "1 hand: 1 legal",
    ]
    output = as_json("log.txt")
    assert output["settings_file"].endswith("holdem-audit.toml")
    assert (output["rules"], output["rules_left_out"]) == ("book", ["min-raise"])
    assert "holdem-audit.toml" in run("report", "log.txt", "-o", "-").stdout


def test_a_selection_is_named(log):
    assert (
        "Rules left out: all but min-bet, syntax"
        in run("check", log(hand()), "--select", "min-bet").stdout
    )
