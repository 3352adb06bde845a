import bz2
import errno
import gzip
import io
import lzma
import os
import sys
import tarfile
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import fsspec
import pytest
from command_line import run
from small_datasets import hands, write

import holdem_audit as ha
from holdem_audit.pipeline.entries import entries_of
from holdem_audit.sources import expansion
from holdem_audit.sources.files import find_sources

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TEXT = hands(0, 3).encode()
COMPRESSORS = {"gzip": gzip, "bzip2": bz2, "xz": lzma, "zstd": zstd}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content, mode="w:gz", **fields):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        info = tarfile.TarInfo(name)
        info.size = len(content)
        for field, value in fields.items():
            setattr(info, field, value)
        archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def seen(path):
    return [(each.hand.hand_id, each.hand.line, each.verdict) for each in ha.audit(path)]


def problems(results):
    return [finding for result in results if not result.hand for finding in result.findings]


@pytest.fixture
def plain(tmp_path):
    return seen(write(tmp_path / "plain.txt", TEXT))


SAVED = {
    "crlf": TEXT.replace(b"\n", b"\r\n"),
    "utf-16": TEXT.decode().encode("utf-16"),
    **{name: module.compress(TEXT) for name, module in COMPRESSORS.items()},
    **{
        f"joined {name}": module.compress(TEXT[:900]) + module.compress(TEXT[900:])
        for name, module in COMPRESSORS.items()
    },
    **{
        f"tar in {name}": module.compress(tarred("a.txt", TEXT, "w"))
        for name, module in COMPRESSORS.items()
    },
    "lzma": lzma.compress(TEXT, lzma.FORMAT_ALONE),
    **{f"zip of {name}": zipped({name: TEXT}) for name in ("../logs/a.txt", "..\\a.txt", "/a/./b")},
    "tar of ../": tarred("../logs/a.txt", TEXT),
    "zip": zipped({"logs/a.txt": TEXT, "__MACOSX/logs/._a.txt": b"\0", ".DS_Store": b"\0"}),
    "zip of utf-16": zipped({"a.txt": TEXT.decode().encode("utf-16")}),
    "gzip in zip": zipped({"a.txt.gz": gzip.compress(TEXT)}),
    "zip in zip": zipped({"a.zip": zipped({"a.txt": TEXT})}),
    "tar.gz": tarred("./logs/a.txt", TEXT),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(form, plain, tmp_path):
    write(tmp_path / "folder" / "deeper" / "no-telling-name", SAVED[form])
    assert seen(tmp_path / "folder") == plain
    assert len(plain) == 3


@pytest.mark.parametrize("form", [*COMPRESSORS, "zip"])
def test_an_archive_may_come_on_standard_input(form):
    assert "3 legal" in run("check", "-", stdin=SAVED[form]).stdout


def test_members_are_named_and_keyed_apart(tmp_path):
    members = {"b.txt": hands(1, 2), "junk.txt": "hello", "a/a.txt": hands(0, 1)}
    path = write(tmp_path / "logs.zip", zipped(members))
    first, second, junk = ha.audit(path)
    assert (first.hand.file, second.hand.file) == (f"{path}/a/a.txt", f"{path}/b.txt")
    assert first.hand_key != second.hand_key
    assert junk.findings[0].file == f"{path}/junk.txt"


def test_a_gzip_cut_short_gives_its_first_hands_and_an_error(tmp_path):
    whole = gzip.compress(hands(0, 20).encode())
    results = list(ha.audit(write(tmp_path / "a.gz", whole[: len(whole) * 3 // 4])))
    assert sum(result.verdict == "legal" for result in results) >= 10
    (problem,) = problems(results)
    assert "cut short" in problem.message
    assert problem.severity == "error"


def test_a_damaged_member_costs_no_other(tmp_path):
    content = bytearray(zipped({"a.txt": hands(0, 2), "b.txt": hands(2, 4)}))
    content[40:60] = bytes(20)
    results = list(ha.audit(write(tmp_path / "a.zip", bytes(content))))
    assert [result.verdict for result in results[-2:]] == ["legal", "legal"]
    assert "damaged" in problems(results)[0].message


def _locked():
    content = bytearray(zipped({"a.txt": TEXT}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


BOMB = TEXT + b"\n" * 3_000_000
REFUSED = {
    "zip cut short": (SAVED["zip"][:200], "damaged"),
    "empty zip": (zipped({}), "empty"),
    "password": (_locked(), "password"),
    "nesting": (gzip.compress(gzip.compress(gzip.compress(SAVED["gzip"]))), "nested past"),
    "zip bomb": (zipped({"a.txt": BOMB}), "expands past the limit"),
    "hidden": (tarred(".wine/logs/a.txt", TEXT), "only hidden files, such as .wine/logs/a.txt"),
    "link": (tarred("logs", b"", type=tarfile.SYMTYPE, linkname="/logs"), "link to something"),
    "7z": (b"7z\xbc\xaf\x27\x1c" + bytes(100), "7z archives are not opened"),
    **{f"{name} cut short": (SAVED[name][:30], "cut short") for name in COMPRESSORS},
    "gzip bomb": (gzip.compress(BOMB), "expands past the limit"),
    "bomb in a zip": (zipped({"a.zip": zipped({"a.txt": BOMB})}), "expands past the limit"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_archive_is_refused_with_the_cause(case, tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "ALWAYS_ALLOWED_BYTES", 100_000)
    content, cause = REFUSED[case]
    (result,) = ha.audit(write(tmp_path / "a.zip", content))
    assert cause in result.findings[0].message
    assert result.findings[0].severity == ("warning" if cause == "empty" else "error")


TAR = tarred("a.txt", TEXT, "w", mtime=1)
END_OF_MEMBER = -(-len(TAR.rstrip(b"\0")) // 512) * 512
PARTLY_READ = {
    "joined tars": (TAR + TAR, "another joined"),
    "damaged header": (TAR[:END_OF_MEMBER] + b"?" + TAR[1:], "damaged"),
    "tar cut between members": (TAR[:END_OF_MEMBER], "cut short"),
    "joined zips": (SAVED["zip"] * 2, "only the last is read"),
}


@pytest.mark.parametrize("case", PARTLY_READ)
def test_members_that_a_library_would_pass_over_are_an_error(case, tmp_path):
    content, cause = PARTLY_READ[case]
    *results, last = ha.audit(write(tmp_path / "a", content))
    assert [result.verdict for result in results] == ["legal"] * 3
    assert (last.findings[0].severity, cause in last.findings[0].message) == ("error", True)


@pytest.mark.parametrize("module", COMPRESSORS.values(), ids=COMPRESSORS)
def test_a_file_that_hides_its_size_is_stopped_at_the_limit(module, tmp_path, monkeypatch):
    monkeypatch.setattr(expansion, "ALWAYS_ALLOWED_BYTES", 100_000)
    path = write(tmp_path / "a.gz", module.compress(BOMB) + module.compress(b"\n"))
    (problem,) = problems(ha.audit(path))
    assert "expands past the limit" in problem.message


def test_a_folder_gives_each_visible_file_once_by_name(tmp_path):
    for name in ("b.txt", "a/z.txt", ".hidden", ".git/config"):
        write(tmp_path / name, "")
    found = find_sources([tmp_path, tmp_path / "a" / ".." / "b.txt"])
    assert [os.path.basename(source.name) for source in found] == ["z.txt", "b.txt"]


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_loop_of_links_ends_and_a_broken_link_is_reported(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "broken").symlink_to(tmp_path / "gone")
    (problem,) = problems(ha.audit(tmp_path))
    assert (problem.severity, "No such file" in problem.message) == ("error", True)
    with pytest.raises(FileNotFoundError, match="the link leads nowhere"):
        ha.audit(tmp_path / "broken")


def test_a_folder_that_cannot_be_listed_is_an_error_that_may_pass(tmp_path, monkeypatch):
    def refusing(list_folder):
        def listed(path):
            if os.path.basename(path) == "away":
                raise OSError(errno.EIO, "Host is down")
            return list_folder(path)

        return listed

    write(tmp_path / "away" / "a.txt", TEXT)
    for name in ("scandir", "listdir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    for path in (tmp_path, tmp_path / "away"):
        [source] = find_sources([path])
        [problem] = entries_of(source)
        assert (problem.severity, problem.passing) == ("error", True)
        assert "Host is down" in problem.text


def test_urls_name_files_folders_and_patterns(plain, tmp_path):
    root = f"memory://{tmp_path.name}"
    store = fsspec.filesystem("memory")
    store.pipe({f"{root}/in/a.zip": SAVED["zip"], f"{root}/in/.hidden": b"", f"{root}/b": b""})
    for url in (f"{root}/in", f"{root}/in/", f"{root}/in/a.zip", f"{root}/*/*.zip"):
        assert [source.name for source in find_sources([url])] == [f"{root}/in/a.zip"]
        assert seen(url) == plain
    assert seen((tmp_path / "plain.txt").as_uri()) == plain
    archive = write(tmp_path / "a.zip", zipped({"a.txt": TEXT, "b.md": ""}))
    assert seen(f"zip://*.txt::{archive.as_uri()}") == plain


def test_a_web_server_may_hold_an_archive(plain, tmp_path):
    pytest.importorskip("aiohttp")
    write(tmp_path / "a.zip", SAVED["zip"])
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            assert seen(f"http://127.0.0.1:{server.server_port}/a.zip") == plain
        finally:
            server.shutdown()


@pytest.mark.parametrize("path", ["no/such/file", "memory://no/such/file"])
def test_a_missing_path_is_raised_before_any_hand_is_asked_for(path):
    with pytest.raises(FileNotFoundError, match="no/such/file"):
        ha.audit(path)


def test_an_unknown_store_is_named():
    result = run("check", "nonsense://logs")
    assert result.exit_code == 2
    assert "not known: nonsense" in result.stderr


@pytest.mark.parametrize(
    "command",
    [("report", "log.txt"), ("convert", "log.txt", "--to", "ohh"), ("generate", "--hands", 2)],
    ids=lambda command: command[0],
)
def test_a_single_file_may_be_written_to_a_url(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.txt").write_bytes(TEXT)
    url = f"memory://{tmp_path.name}/written"
    assert run(*command, "-o", url).exit_code == 0
    assert run(*command, "-o", "no-such-store://written").exit_code == 2
    assert os.listdir() == ["log.txt"]
    assert run(*command, "-o", (tmp_path / "written").as_uri()).exit_code == 0
    assert fsspec.filesystem("memory").cat(url) == (tmp_path / "written").read_bytes()
