import gzip
import re

import chardet
import pytest
from command_line import run
from hand_texts import hand
from small_datasets import write

from holdem_audit.formats.base import Record
from holdem_audit.pipeline.entries import FileProblem, entries_of
from holdem_audit.sources.expansion import CHUNK_BYTES
from holdem_audit.sources.files import find_sources

PLAIN = re.sub(r"[^\0-\x7f]", "e", hand()) + "\n"
LONG = PLAIN * (3 * CHUNK_BYTES // len(PLAIN))


def with_name(name):
    return PLAIN.replace("Bram", name)


def read(tmp_path, content, encoding=None):
    [source] = find_sources([write(tmp_path / "log.txt", content)])
    entries = list(entries_of(source, encoding))
    text = "".join(each.text for each in entries if type(each) is Record)
    return text, [each for each in entries if type(each) is FileProblem]


@pytest.mark.parametrize("before", ["", LONG, LONG + "\0" * 300], ids=["early", "late", "padded"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José", "cp1252"), ("Jürgen", "cp1252"), ("Дмитрий", "cp1251"), ("José", "utf-8")],
)
def test_the_first_accent_may_come_anywhere(before, name, encoding, tmp_path, monkeypatch):
    calls, detect = [], chardet.detect
    monkeypatch.setattr(chardet, "detect", lambda *a, **k: calls.append(a) or detect(*a, **k))
    text, problems = read(tmp_path, (before + with_name(name) + LONG).encode(encoding))
    assert (text.count(name), problems, len(calls)) == (PLAIN.count("Bram"), [], 1)


@pytest.mark.parametrize("shift", range(4))
def test_the_first_accent_may_straddle_two_chunks(shift, tmp_path):
    text = with_name("Br€m")
    title = "x" * (CHUNK_BYTES - text.index("€") - 1 - shift) + "\n"
    assert read(tmp_path, (title + text).encode()) == (text, [])


def test_a_damaged_archive_keeps_the_text_that_was_read_before_looking_ahead(tmp_path):
    whole = gzip.compress((with_name("José") + LONG).encode()[:CHUNK_BYTES], 0)
    text, [problem] = read(tmp_path, whole[:-4])
    assert ("José" in text, "cut short" in problem.text) == (True, True)


ACCENTED = with_name("José")
GARBLED = {
    "cp1252 after utf-8": ((ACCENTED + LONG).encode(), ACCENTED.encode("cp1252") * 3),
    "utf-8 after cp1252": ((ACCENTED + LONG).encode("cp1252"), ACCENTED.encode() * 3),
}


@pytest.mark.parametrize("case", GARBLED)
def test_garbled_names_are_one_warning_for_the_file(case, tmp_path):
    first, second = GARBLED[case]
    _, [problem] = read(tmp_path, first + second)
    line = first.count(b"\n") + ACCENTED[: ACCENTED.index("é")].count("\n") + 1
    assert (problem.line, problem.severity, problem.passing) == (line, "warning", False)
    assert "--encoding" in problem.text
    result = run("check", tmp_path / "log.txt", "--ignore", "duplicate-hand")
    assert (result.exit_code, "unreadable" in result.stdout) == (0, False)
    assert result.stdout.count("--encoding") == 1


def test_two_code_pages_close_together_are_reported(tmp_path):
    _, [problem] = read(tmp_path, ACCENTED.encode() + ACCENTED.encode("cp1252"))
    assert "names may be wrong" in problem.text


@pytest.mark.parametrize(
    "before", ["My hands of July\n" * 20, PLAIN, LONG], ids=["title", "short", "long"]
)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("utf-8", "utf-16"),
        ("utf-8", "utf-16-be"),
        ("utf-16", "utf-8"),
        ("utf-16-be", "cp1252"),
        ("utf-16-le", "utf-16-be"),
    ],
)
def test_a_change_of_width_is_an_error(before, first, second, tmp_path):
    _, problems = read(tmp_path, before.encode(first) + PLAIN.encode(second))
    assert (problems[0].severity, "the encoding changes" in problems[0].text) == ("error", True)
    # In a short file, chardet may take the second encoding for the file's own.
    assert problems[0].line == before.count("\n") + 1 or before is not LONG


def test_an_archive_joined_to_a_log_is_an_error(tmp_path):
    _, [problem] = read(tmp_path, PLAIN.encode() + gzip.compress(PLAIN.encode(), mtime=0))
    assert (problem.severity, "an archive is joined" in problem.text) == ("error", True)


def test_long_chat_in_another_script_is_no_change_of_encoding(tmp_path):
    chat = f'Bram said, "{"ありがとう上手ですね" * 30}{"спасибо" * 30}"\n'
    assert read(tmp_path, (PLAIN + chat).encode("utf-16"))[1] == []


def test_a_program_with_wide_strings_in_it_is_only_binary(tmp_path):
    _, [problem] = read(
        tmp_path, b"MZ" * 100 + bytes(200) + "All rights reserved".encode("utf-16-le")
    )
    assert (problem.severity, problem.text) == ("warning", "the file is binary, not text")


def test_a_replacement_character_of_the_file_s_own_is_not_blamed_on_the_encoding(tmp_path):
    _, [problem] = read(tmp_path, with_name("Jos\ufffd").encode())
    assert (problem.severity, "an earlier program" in problem.text) == ("warning", True)
    assert "--encoding" not in problem.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("after", ["", PLAIN], ids=["at the end", "between hands"])
def test_a_stretch_that_a_crash_zeroed_is_an_error(after, encoding, tmp_path):
    text, [problem] = read(tmp_path, (PLAIN + "\0" * 4096 + after).encode(encoding))
    assert text == PLAIN + after
    assert (problem.line, problem.severity) == (PLAIN.count("\n") + 1, "error")
    assert "crash" in problem.text


def test_the_zeros_may_straddle_two_chunks(tmp_path):
    title = "x" * (CHUNK_BYTES - len(PLAIN) - 301) + "\n"
    _, [problem] = read(tmp_path, (title + PLAIN + "\0" * 600).encode())
    assert "crash" in problem.text


def test_a_file_that_a_crash_left_all_zeros_is_an_error(tmp_path):
    _, [problem] = read(tmp_path, bytes(4096))
    assert (problem.severity, "crash" in problem.text) == ("error", True)
