"""Text that is not read as a hand either holds none, or is an error."""

import pytest
from hand_texts import hand

import holdem_audit as ha

LETTER = "Dear Sir, he calls and checks on us, and raises the rent.\n"
OTHER_ROOM = """Round 77 at the Blue Parrot
seat 1 - Ilsa 100
seat 2 - Rick 100
Ilsa calls 1
Rick checks
"""


def audit(tmp_path, text):
    path = tmp_path / "log.txt"
    path.write_text(text, encoding="utf-8")
    return list(ha.audit(path))


def errors(results):
    findings = [finding for result in results for finding in result.findings]
    return [(each.line, each.message) for each in findings if each.severity == "error"]


@pytest.mark.parametrize(
    "preamble", ["A line of notes\n" * 200_000, "x" * 3_000_000 + "\n"], ids=["lines", "one line"]
)
def test_a_hand_is_read_after_any_amount_of_other_text(tmp_path, preamble):
    [result] = audit(tmp_path, preamble + hand())
    assert (result.verdict, result.hand.line) == ("legal", preamble.count("\n") + 1)


@pytest.mark.parametrize("repeats", [1, 50_000])
def test_a_file_that_is_plainly_no_log_is_a_warning(tmp_path, repeats):
    [result] = audit(tmp_path, LETTER * repeats)
    assert [(each.rule, each.severity) for each in result.findings] == [
        ("unrecognised-file", "warning")
    ]


@pytest.mark.parametrize("above", [0, 150_000])
@pytest.mark.parametrize("below", [0, 150_000])
def test_hands_of_an_unknown_room_are_an_error_wherever_they_are(tmp_path, above, below):
    notes = "A line of notes\n"
    [(line, message)] = errors(audit(tmp_path, notes * above + OTHER_ROOM + notes * below))
    assert line == above + 2
    assert "no header of a known format" in message


@pytest.mark.parametrize(
    "text",
    [
        OTHER_ROOM + hand(),
        OTHER_ROOM + "A line of notes\n" * 150_000 + hand(),
        hand() + "\n\n" + OTHER_ROOM,
        hand(2).partition("\n")[2] + "A line of notes\n" * 150_000 + hand(),
    ],
    ids=["above", "far above", "below", "without a header"],
)
def test_hands_that_are_skipped_are_an_error_and_cost_no_other(tmp_path, text):
    results = audit(tmp_path, text)
    assert [each.hand.hand_id for each in results if each.verdict == "legal"] == ["4101"]
    assert errors(results)
