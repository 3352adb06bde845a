"""Parsing by shape must read what parsing each line afresh does, whatever the players' names."""

from decimal import Decimal
from itertools import islice

import pytest
from hand_texts import hand
from hypothesis import given, settings
from hypothesis import strategies as st
from shared_data import CORPUS, SAMPLES, needs_corpus

import holdem_audit as ha
from holdem_audit.formats.index import all_formats
from holdem_audit.parsing.format import TextFormat
from holdem_audit.pipeline.entries import entries_of
from holdem_audit.sources.files import find_sources

AWKWARD_NAMES = [
    *("folds", "1", "3", "10", "As", "Ah 7c", "Seat 1", "Seat", "a: b", "a", "pot", "Board"),
    *("Odile", "Odile 2", "dile", "Mr. X", "$4", "(button)", "x (y)", "[ME]", "%s", "***", "Ace"),
    *("raises $2 to", "collected", "Dealt to", "No Limit", "said,", "Total pot", "玩家", "O'Neil"),
]


def assert_read_whole(a, b, c):
    [result] = ha.audit_text(hand(a=a, b=b, c=c))
    assert (result.verdict, result.findings) == ("legal", ())
    assert result.nets == {a: Decimal("16.50"), b: -1, c: -17}


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_is_kept_whole_in_any_seat(name):
    assert_read_whole(name, "Bram", "Cleo")
    assert_read_whole("Bram", name, "Cleo")
    assert_read_whole("Cleo", "Bram", name)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(AWKWARD_NAMES), min_size=3, max_size=3, unique=True))
def test_awkward_names_can_share_a_table(names):
    assert_read_whole(*names)


def compare_with_uncached(paths, per_file):
    compared = 0
    for source in find_sources(paths):
        for record in islice(entries_of(source), per_file):
            room = all_formats().get(getattr(record, "format", None))
            if isinstance(room, TextFormat):
                cached = room.read(record)
                room.shapes.forget()
                assert cached == room.read(record)
                compared += 1
    return compared


def test_cached_and_uncached_parsing_agree_on_the_samples():
    assert compare_with_uncached([SAMPLES], per_file=5) > 40


@needs_corpus
def test_cached_and_uncached_parsing_agree_on_real_hands():
    assert compare_with_uncached([CORPUS / "pokerstars" / "edge"], per_file=1) > 100


def test_cards_in_the_place_of_a_number_are_not_read_by_its_plan():
    assert ha.audit_text(hand())[0].verdict == "legal"
    [result] = ha.audit_text(hand().replace("[Qc Qd]", "[12]"))
    assert [finding.rule for finding in result.findings] == ["unknown-line"]


@pytest.mark.parametrize(
    ("line", "lookalike"),
    [
        ("Dealt to Odile [As Kd]", "Dealt to Odile [Ad cK]"),
        ("Dealt to Odile [As Kd]", "Dealt to Odile [A1 Kd]"),
        ("Board [Ah 7c 2d 9s 3h]", "Boarc [Ah 7c 2d 9s 3h]"),
        ("*** TURN *** [Ah 7c 2d] [9s]", "*** AURN *** [Ah 7c 2d] [9s]"),
    ],
)
def test_a_line_with_the_outline_of_a_known_one_is_still_checked(line, lookalike):
    assert ha.audit_text(hand())[0].verdict == "legal"
    [result] = ha.audit_text(hand().replace(line, lookalike))
    assert [finding.rule for finding in result.findings] == ["unknown-line"]


@pytest.mark.parametrize("name", ["\ufdd0", "a\ufdd1b", "\udcf5", "x\ud800", "\xf5\xff"])
def test_no_name_passes_for_a_placeholder_or_a_mask(name):
    assert_read_whole(name, "Bram", "Cleo")


def test_values_are_found_after_indents_and_wide_characters():
    text = hand().replace("$", "€").replace("'Larkspur'", "'Ærø 12'").replace("\n", "\n\xa0\t ")
    text = text.replace("\xa0\t Seat", "  Seat")
    [result] = ha.audit_text(text)
    assert (result.verdict, result.hand.table) == ("legal", "Ærø 12")
    assert result.nets["Odile"] == Decimal("16.50")


def test_a_line_with_hundreds_of_values_is_read():
    [result] = ha.audit_text(hand().replace("[Ah 7c 2d] [9s]", "[Ah] " * 900 + "[9s]"))
    [turn] = [event for event in result.hand.events if getattr(event, "cards", ()) == ("9s",)]
    assert turn.earlier == ("Ah",) * 900


def test_the_time_that_a_header_does_not_go_by_must_still_be_whole_numbers():
    both = "22:00:05 UTC [2024/07/01 18:00:05 ET]"
    assert ha.audit_text(hand().replace("18:00:05 ET", both))[0].verdict == "legal"
    [result] = ha.audit_text(hand().replace("18:00:05 ET", both.replace("00:05 ET", "00.05 ET")))
    assert [finding.rule for finding in result.findings] == ["syntax"]
