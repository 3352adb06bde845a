"""The log of a room that is not read is one error, which names the room if it can."""

import pytest
from hand_texts import hand
from shared_data import SHARED

import holdem_audit as ha

PLAY = "Seat 1: Ilsa ($5)\nSeat 2: Rick ($5)\nIlsa calls $1\nRick checks\n\n"
HEADERS = {
    "Betfair": "***** Betfair Poker Hand History for Game 700000001 *****\nNL $1/$2 Texas Hold'em",
    "Cake": "Hand#7000000000000001 - Lisbon 1 -- $1/$2 NL Hold'em -- 2011/01/01 - 10:00:00",
    "Everest": "EverestPoker Game #7000000001: Table Oran - $1/$2 - No Limit Hold'em",
    "Everleaf": "***** Hand history for game #700000001 *****",
    "Merge": '<game id="70000001-1" starttime="20120101100000">',
    "Blue Parrot": "Blue Parrot Hand #77: Hold'em\nTable 'Cafe' 6-max Seat #1 is the button",
}
CLOSED = SHARED / "wider-corpus" / "closed-rooms"


def audit(tmp_path, text):
    path = tmp_path / "log.txt"
    path.write_text(text, encoding="utf-8")
    return list(ha.audit(path))


@pytest.mark.parametrize("room", HEADERS)
def test_a_whole_log_is_one_error(tmp_path, room):
    [result] = audit(tmp_path, f"{HEADERS[room]}\n{PLAY}" * 50)
    [finding] = result.findings
    assert (finding.rule, finding.severity) == ("unrecognised-file", "error")
    assert room in finding.message


@pytest.mark.parametrize("room", HEADERS)
def test_it_costs_no_hand_that_is_joined_to_it(tmp_path, room):
    known, unread = audit(tmp_path, f"{HEADERS[room]}\n{PLAY}" * 50 + hand())
    assert known.verdict == "legal"
    assert room in unread.findings[0].message


@pytest.mark.skipif(not CLOSED.is_dir(), reason="the wider corpus is absent")
def test_each_real_log_of_a_closed_room_is_one_error_that_names_it():
    files = [path for path in CLOSED.rglob("*") if path.is_file()]
    assert files
    for path in files:
        [result] = ha.audit(path)
        [finding] = result.findings
        room = path.relative_to(CLOSED).parts[0].removeprefix("poker")
        assert (finding.severity, room in finding.message.lower()) == ("error", True), path
