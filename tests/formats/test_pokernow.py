import csv
import io
import random
from datetime import UTC, datetime

import pytest
from room_samples import first_finding, nets
from shared_data import SAMPLES

import holdem_audit as ha

PATH = SAMPLES / "formats" / "pokernow.csv"
LOG = PATH.read_text(encoding="utf-8")
HEADER, *ROWS = csv.reader(io.StringIO(LOG))
INES, OTTO, YUSUF = "Ines @ k3Tq9xWb2a", "Big Otto @ Zp-71mLc_e", "Yusuf @ 8vNd04RsHy"
ERROR_VALUES = ["#NAME?", "#¿NOMBRE?", "#NOM ?", "#ИМЯ?", "#VALUE!", "#ERROR!", "#N/A", "#DIV/0!"]
ERROR_VALUES += ["Err:501", "Fehler:509", "Erreur:510", "#名前?"]
NETS = [
    {INES: "2", OTTO: "-1.5", YUSUF: "-0.5"},
    {INES: "0.05", OTTO: "-0.1", YUSUF: "0.05"},
    {INES: "0.75", OTTO: "0.75", YUSUF: "-1.5"},
    {INES: "2.75", OTTO: "-1.25", YUSUF: "-1.5"},
]


def saved(rows, header=HEADER, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([header, *rows])
    return out.getvalue()


def edited(changes):
    text = LOG
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return ha.audit_text(text)


def audit_entries(*entries):
    """Audit one hand from its entries, oldest first, in which <A> stands for a player."""
    texts = [entry.replace("<", '"').replace(">", ' @ id0"') for entry in entries]
    rows = [[text, f"2020-05-01T10:00:{n:02}.000Z"] for n, text in enumerate(texts)]
    (result,) = ha.audit_text(saved(rows[::-1], ["entry", "at"]))
    return result


def rounded(rows):
    return [[entry, at, f"{int(order):.5E}"] for entry, at, order in rows]


def with_marks_as(value):
    return [[value.format(e) if e[:2] == "--" else e, *rest] for e, *rest in ROWS]


def test_the_sample_is_read_oldest_first():
    results = ha.audit_text(LOG)
    assert [result.findings for result in results] == [()] * 4
    assert [nets(result) for result in results] == NETS
    hand = results[0].hand
    assert (hand.hand_id, hand.hero, hand.big_blind) == ("q7m2xk9d4tba", INES, 5000)
    assert hand.played_at == datetime(2025, 5, 17, 18, 30, 9, 222000, UTC)


def test_antes_that_start_in_the_middle_of_a_game_are_posted_and_counted():
    first, second, *_ = ha.audit_text(LOG)
    assert (first.ledger.ante, second.ledger.ante) == (0, 1000)
    assert [step.action for step in second.ledger.steps[:3]] == ["ante"] * 3
    assert second.ledger.total_pot == 391_000


def test_a_bomb_pot_has_two_boards_and_no_blinds():
    result = ha.audit_text(LOG)[2]
    assert (result.hand.game, len(result.ledger.boards)) == ("omaha5", 2)
    assert [(award.board, award.player) for award in result.ledger.awards] == [(1, INES), (2, OTTO)]


@pytest.mark.parametrize(
    "text",
    [
        saved(ROWS),
        saved(ROWS, delimiter=";"),
        saved(ROWS, delimiter="\t"),
        saved(ROWS, quoting=csv.QUOTE_ALL),
        saved(ROWS[::-1]),
        saved(sorted(ROWS, key=lambda row: row[1])),
        saved(rounded(ROWS)),
        saved(rounded(ROWS[::-1])),
        saved([[n, *row[::-1]] for n, row in enumerate(ROWS)], ["", *HEADER[::-1]]),
        "Friday's game,,\n,,\n" + LOG + ",,\n\n",
        LOG.partition("\n")[2],
        saved(with_marks_as("={}")),
        saved(with_marks_as("'{}")),
    ],
    ids=lambda text: "",
)
def test_a_spreadsheet_changes_nothing(text):
    results = ha.audit_text(text)
    assert [result.findings for result in results] == [()] * 4
    assert [nets(result) for result in results] == NETS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved(sorted(ROWS)), "sorted by something other than time"),
        (saved(random.Random(1).sample(ROWS, len(ROWS))), "sorted by something other than time"),
        (saved(rounded(sorted(ROWS, key=lambda row: row[1]))), "order column has lost its digits"),
        *[(saved(with_marks_as(value)), "formulas") for value in ERROR_VALUES],
        (LOG.encode("cp1252", "replace").decode("cp1252"), "lost their suits"),
        (LOG.encode().decode("cp1252", "replace"), "lost their suits"),
    ],
    ids=lambda text: text if len(text) < 50 else "",
)
def test_a_spoilt_file_is_refused_with_the_cause(text, cause):
    results = ha.audit_text(text)
    assert {result.verdict for result in results} == {"unreadable"}
    assert all(cause in result.findings[0].message for result in results)


def test_joined_logs_are_read_apart():
    assert [nets(result) for result in ha.audit_text(LOG + LOG)] == NETS * 2


@pytest.mark.parametrize(
    "name",
    ["folds", "1", "10♥", "a, b", "a @ b", 'say "hi"', "x | #2", "(5)", "Flop:", "Big Otto", "--"],
)
def test_awkward_names_are_kept_whole(name):
    results = ha.audit_text(saved([[e.replace("Ines", name), *rest] for e, *rest in ROWS]))
    assert [result.findings for result in results] == [()] * 4
    assert [nets(r)[f"{name} @ k3Tq9xWb2a"] for r in results] == [each[INES] for each in NETS]


@pytest.mark.parametrize(
    ("changes", "place", "rule"),
    [
        ({'Lc_e"" calls 1.50"': 'Lc_e"" calls 1.25"'}, 0, "call-amount"),
        ({"raises to 1.50": "raises to 0.75"}, 0, "min-raise"),
        ({"collected 3.50": "collected 3.49"}, 0, "payout-amount"),
        ({"Your hand is K♠": "Your hand is K♦"}, 0, "duplicate-card"),
        ({"shows a A♥, A♣": "shows a A♥, A♠"}, 1, "cards-changed"),
        ({"[2♦]": "[2♥]", "3♣, 2♦": "3♣, 2♥"}, 1, "wrong-winner"),
        ({"from 0.00 to 0.10": "from 0.00 to 0.20"}, 1, "ante-amount"),
        ({"bets 1.00": "bets 0.25"}, 2, "min-bet"),
        ({"bets 1.00": "bets 4.75"}, 2, "pot-limit"),
        ({"raises to 18.05": "raises to 18.05 and go all in"}, 3, "over-stack"),
    ],
)
def test_faults(changes, place, rule):
    result = edited(changes)[place]
    assert result.verdict == "illegal"
    assert [finding.rule for finding in result.findings if finding.severity == "error"] == [rule]


def test_a_finding_points_at_its_row():
    (finding,) = edited({"collected 3.50": "collected 3.49"})[0].findings
    assert "collected 3.50" in LOG.split("\n")[finding.line - 1]


@pytest.mark.parametrize(
    "changes",
    [
        {'bets 17.40 and go all in"': "bets 17.40 and go"},
        {"-- starting hand #2": "starting"},
        {"-- ending hand #2 --": "ending 2"},
        {'Player stacks: #1 ""Ines @ k3Tq9xWb2a"" (52.00)': "Player sta"},
        {"All players in hand choose to run it twice.": "The pot is doubled to 80."},
    ],
)
def test_one_damaged_hand_costs_no_other(changes):
    assert [result.verdict == "legal" for result in edited(changes)] == [True, False, True, True]


def test_a_side_bet_must_balance():
    (finding,) = edited({"collected 2.00 from the": "collected 3.00 from the"})[3].findings
    assert finding.message == "2 is paid for a side bet, but 3 is collected"


def test_an_unknown_notice_between_hands_is_a_warning():
    result = edited({"quits the game with a stack of 16.55": "waves goodbye"})[3]
    assert first_finding(result) == ("legal", "unknown-line")


def test_a_log_cut_at_either_end_accuses_nobody():
    for cut in range(1, len(ROWS), 2):
        for rows in (ROWS[cut:], ROWS[:cut]):
            results = [result for result in ha.audit_text(saved(rows)) if result.hand]
            verdicts = [result.verdict for result in results if result.verdict != "legal"]
            assert verdicts in ([], ["incomplete"])


def test_a_small_blind_tops_up_to_a_missed_big_blind_and_a_raise_stops_at_cover():
    result = audit_entries(
        "-- starting hand #7  (No Limit Texas Hold'em) (dead button) --",
        "Player stacks: #2 <A> (500) | #5 <B> (30) | #6 <C> (25)",
        "<A> posts a small blind of 10",
        "<B> posts a big blind of 20",
        "<A> posts a missing small blind of 10",
        "<A> posts a missed big blind of 20",
        "<C> folds",
        "<A> raises to 30 and go all in",
        "<B> folds",
        "Uncalled bet of 10 returned to <A>",
        "<A> collected 50 from pot",
        "-- ending hand #7 --",
    )
    assert result.findings == ()
    assert nets(result) == {"A @ id0": "20", "B @ id0": "-20", "C @ id0": "0"}


def test_a_bomb_pot_with_a_dead_button_and_a_dead_blind():
    result = audit_entries(
        "-- starting hand #8  (Pot Limit Omaha Hi/Lo (8 or Better)) (dead button) --",
        "Player stacks: #2 <A> (500) | #5 <B> (300) | #6 <C> (250)",
        "<C> posts a missing small blind of 10",
        "<B> posts a bet of 60 (bomb pot bet)",
        "<C> calls 60 (bomb pot bet)",
        "<A> calls 60 (bomb pot bet)",
        "Flop:  [2♣, 7♦, J♠]",
        "<B> bets 20",
        "<C> folds",
        "<A> folds",
        "Uncalled bet of 20 returned to <B>",
        "<B> collected 190 from pot",
        "-- ending hand #8 --",
    )
    assert (result.hand.game, result.findings) == ("omaha-hi-lo", ())
    assert nets(result) == {"A @ id0": "-60", "B @ id0": "130", "C @ id0": "-70"}


def test_the_wording_of_2020():
    result = audit_entries(
        "-- starting hand #3 (dealer: <A>) --",
        "Players stacks: <A> (1000) | <B> (400)",
        "<A> posts a small blind of 10",
        "<B> posts a big blind of 20",
        "<A> calls with 20",
        "<B> checks",
        "flop:  [2♣, 7♦, J♠]",
        "<B> raises with 40",
        "<A> folds",
        "<B> gained 80",
        "-- ending hand #3 --",
    )
    assert result.findings == ()
    assert nets(result) == {"A @ id0": "-20", "B @ id0": "20"}


def test_a_player_keeps_their_seat_through_a_new_id():
    login = 'The player "Ines @ new" changed the ID from k3Tq9xWb2a to new because of a login.'
    place = next(n for n, row in enumerate(ROWS) if "raises to 18.05" in row[0])
    later = [[entry.replace("k3Tq9xWb2a", "new"), *rest] for entry, *rest in ROWS[:place]]
    result = ha.audit_text(saved([*later, [login, *ROWS[place][1:]], *ROWS[place:]]))[3]
    assert (result.findings, nets(result)) == ((), NETS[3])
