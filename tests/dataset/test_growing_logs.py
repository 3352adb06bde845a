"""A log that was exported while it was being written leaves no trace of the cut."""

import random

import pytest
from shared_data import SAMPLES
from small_datasets import as_stored, content, write
from two_views import HAND
from written_hands import phh

import holdem_audit as ha

FORMATS = sorted(path.name for path in (SAMPLES / "formats").iterdir() if path.suffix != ".game")
ACCENTED = HAND.replace("Ada", "Žofie") + HAND.replace("555", "556").replace("Lyra", "Пава")


def exported_at_each(stages, name, tmp_path):
    for stage in stages:
        ha.export(write(tmp_path / name, stage), tmp_path / "out")
    ha.export(tmp_path / name, tmp_path / "fresh")
    return [content(as_stored(tmp_path / each), findings=False) for each in ("out", "fresh")]


@pytest.mark.parametrize("name", FORMATS)
def test_in_any_format(name, tmp_path):
    whole = (SAMPLES / "formats" / name).read_bytes()
    cuts = sorted(random.Random(name).sample(range(1, len(whole)), 2))
    grown, fresh = exported_at_each([*(whole[:cut] for cut in cuts), whole], name, tmp_path)
    assert grown == fresh


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_within_a_character(encoding, tmp_path):
    whole = ACCENTED.encode(encoding)
    cut = len(ACCENTED[: ACCENTED.index("Пава") + 1].encode(encoding)) - 1
    grown, fresh = exported_at_each([whole[:cut], whole], "a.txt", tmp_path)
    assert grown == fresh


def test_when_more_text_shows_the_encoding(tmp_path):
    first = HAND.replace("Ada", "Юг")
    later = HAND.replace("555", "556").replace("Ada", "Александр").replace("Bo", "Василиса")
    stages = [text.encode("cp1251") for text in (first, first + later)]
    grown, fresh = exported_at_each(stages, "a.txt", tmp_path)
    assert grown == fresh


def test_hands_that_differ_only_in_their_last_line_are_two(tmp_path):
    for number, play in enumerate(("p2 f", "p2 cbr 6, p1 f")):
        text = phh([9, 9], "AcAd 7h2s", play).replace("\nactions", "\n\nactions")
        write(tmp_path / "logs" / f"{number}.phh", text)
    assert ha.export(tmp_path / "logs", tmp_path / "out").hands == 2


def test_many_equal_hands_without_ids_are_added_once(tmp_path):
    one, log = phh([9, 9], "", "p2 f"), tmp_path / "bot.phhs"
    for count in (1_100, 1_200):
        write(log, "".join(f"[{number}]\n{one}" for number in range(count)))
        assert ha.export(log, tmp_path / "out").hands == count
