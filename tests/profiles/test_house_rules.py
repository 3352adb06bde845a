"""House-rules files. What each switch does is tested in rules/cases/ and with its room."""

import pytest
from hand_texts import hand

import holdem_audit as ha
from holdem_audit.profiles.rulebook import profile_names

# A file as the first format version has it. It must open in every later release.
VERSION_1 = """\
version = 1
extends = "book"
limit-cap = 3
min-raise = "double-the-bet"
chip-unit = 0.25
rake-percent = 3
rake-cap = 3
no-flop-no-drop = true
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_version_1_file_opens(tmp_path, encoding):
    path = tmp_path / "club.toml"
    path.write_text(VERSION_1, encoding=encoding, newline="\r\n")
    [finding] = ha.audit_text(hand(), rules=path)[0].findings
    assert (finding.rule, finding.expected, finding.actual) == ("rake", "1.25", "1.50")


@pytest.mark.parametrize("name", profile_names())
def test_every_profile_can_judge_any_hand(name):
    assert ha.audit_text(hand(), rules=name)[0].verdict == "legal"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("limit_cap = 3", "no house rule named 'limit_cap'; did you mean 'limit-cap'"),
        ('odd-chip = "left-of-buton"', "did you mean 'left-of-button'"),
        ('limit-cap = "4"', "whole number"),
        ("limit-cap = -1", "whole number"),
        ('no-flop-no-drop = "yes"', "true or false"),
        ("rake-percent = 101", "from 0 to 100"),
        ("rake-cap = nan", "number of 0 or more"),
        ("chip-unit = 0.00001", "decimal places"),
        ('extends = "pokerstar"', "did you mean 'pokerstars'"),
        ("version = 2", "this release reads version 1"),
        ("limit-cap = ", "line 1"),
    ],
)
def test_a_wrong_key_or_value_is_named(tmp_path, content, message):
    path = tmp_path / "club.toml"
    path.write_text(content + "\n")
    with pytest.raises(ValueError, match=f"club.toml: .*{message}"):
        ha.audit_text(hand(), rules=path)
