import pytest
from shared_data import SAMPLES

from holdem_audit.formats.chat.records import without_chat
from holdem_audit.formats.index import CONTAINERS, TEXT_FORMATS, format_named
from holdem_audit.model.events import Remark
from holdem_audit.pipeline.entries import entries_in

SECRET = "call me on 5550199 at Larch Road"
SPOKEN = [
    '{name} said, "{secret}"',
    '{name} said "{secret}"',
    "{name}: {secret}",
    "Lurker (Observer): {secret}",
    'Lurker [observer] said, "{secret}"',
    "{secret}",
    '{name} said, "$123456789012345678901234 0.1234567 [As As] 2025/13/45 {secret}"',
    "{name}: $123456789012345678901234 0.1234567 [As As] 2025/13/45 {secret}",
    'Lurker said, "{name} wins the tournament, {secret}"',
    'Lurker said, "Al finished the tournament in 2nd place {secret}"',
    "Lurker: Al wins a ticket for winning {secret}",
]
# The sample, where to put something, and what to put after that.
HIDING_PLACES = [
    ("ohh.ohh", '"tournament": false,', f' "chat": [{{"name": "{SECRET}", "id": 5550199}}],'),
    ("ohh.ohh", '{"id": 0,', f' "note": "a \\" {SECRET}", "{SECRET}": 1,'),
    ("ohh.ohh", '"tournament": false,', f' "chat": "{SECRET}\n{SECRET}",'),
    ("phh.phhs", 'variant = "NT"', f" # {SECRET}"),
    ("phh.phhs", 'variant = "NT"', f'\n_chat = """\nplayers = ["{SECRET}"]\n{SECRET}"""'),
    ("phh.phhs", 'variant = "NT"', f'\naddress = "{SECRET}"\n_log = [\n["{SECRET}"],\n5550199]'),
    ("phh.phhs", 'variant = "NT"', f"\n{SECRET}"),
    ("phh.phhs", '"p3 f', f" # {SECRET}"),
    ("phh.phhs", '"p3 f",', f' "# {SECRET}", "p1 says {SECRET}",'),
    ("ipoker.xml", '<round no="0">', f'<chat player="{SECRET}">{SECRET}</chat>'),
    ("ipoker.xml", '<round no="0">', f"<!-- <cards>\n{SECRET} --><![CDATA[{SECRET}]]>"),
    ("ipoker.xml", '<action no="1"', f' actiontxt="{SECRET}"'),
    ("ipoker.xml", '<round no="0">', f'<chat text="{SECRET}'),
    ("acpc.log", "STATE:0", f" {SECRET}"),
]


def records_in(name, text=None):
    text = text or (SAMPLES / "formats" / name).read_text(encoding="utf-8")
    return [each for each in entries_in(name, [text], None) if hasattr(each, "format")]


def assert_kept_secret(record):
    shown = without_chat(record)
    assert "5550199" in record.text and "5550199" not in shown and "Larch" not in shown
    assert shown.count("\n") == record.text.count("\n")


FIRST = [records_in(path.name)[0] for path in sorted((SAMPLES / "formats").iterdir())]
IN_LINES = [record for record in FIRST if record.format in TEXT_FORMATS]


@pytest.mark.parametrize("record", IN_LINES, ids=lambda record: record.format)
def test_speech_goes_and_the_play_stays(record):
    hand = format_named(record.format).read(record)[0]
    name, lines, shown = hand.seats[0].player, record.text.split("\n"), without_chat(record)
    play = [each for each in (*hand.seats, *hand.events) if not isinstance(each, Remark)]
    assert all(hand.source_line(each.line) in shown for each in play if not each.inferred)
    said = [each.format(name=name, secret=SECRET) for each in SPOKEN]
    for place in (1, len(lines) // 2, len(lines)):
        assert_kept_secret(record._replace(text="\n".join(lines[:place] + said + lines[place:])))


@pytest.mark.parametrize(("name", "place", "added"), HIDING_PLACES)
def test_a_document_keeps_only_its_play(name, place, added):
    text = (SAMPLES / "formats" / name).read_text(encoding="utf-8")
    records = records_in(name, text.replace(place, place + added, 1))
    assert_kept_secret(next(each for each in records if SECRET in each.text))


def test_a_row_of_pokernow_that_is_not_play_goes():
    rows = (SAMPLES / "formats/pokernow.csv").read_text(encoding="utf-8").split("\n")
    place = next(index for index, row in enumerate(rows) if " folds" in row)
    rows.insert(place, rows[place].replace(" folds", f" says {SECRET}"))
    records = records_in("pokernow.csv", "\n".join(rows))
    assert_kept_secret(next(each for each in records if SECRET in each.text))


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_format_that_takes_a_whole_file_is_provided_for(name):
    record = next(each for each in FIRST if each.format == name)
    lines = zip(record.text.split("\n"), without_chat(record).split("\n"), strict=True)
    kept = [line == shown for line, shown in lines]
    assert sum(kept) > 0.8 * len(kept)
