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
from holdem_audit.formats.text.format import TextFormat
from holdem_audit.formats.text.lines import LineParser
from holdem_audit.pipeline.audit import entries_of
from holdem_audit.pipeline.options import make_options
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
        for record in islice(entries_of(source, make_options()), per_file):
            room = all_formats().get(getattr(record, "format", None))
            if isinstance(room, TextFormat):
                afresh = LineParser(room.shape_parser(cache_size=0), room.before_name)
                cached = room.parse(record.text, record.line)
                assert cached == room.parse(record.text, record.line, afresh)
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
