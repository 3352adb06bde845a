import socket
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from command_line import run
from small_datasets import hands, write

import holdem_audit as ha
from holdem_audit.sources.files import find_sources
from holdem_audit.sources.urls import store_errors, without_password

LOGS = ["g/4/a.txt", "g/4/deep/b.txt", "g/5/c.txt", "g/6/d.txt", "g/[old]/e.txt", "g/top.txt"]
MARKERS = ["g/", "g/4/", "g/5", "g/6_$folder$", "g/empty/"]
OTHERS = ["g/.hidden/f.txt", "g/4/.DS_Store", "g/part-00000001-0123456789abcdef.text.zst", "g2/x"]
LISTED = {
    "g": LOGS,
    "g/": LOGS,
    "g/*": LOGS,
    "g/**": LOGS,
    "g/**/*.txt": LOGS,
    "g/5": ["g/5/c.txt"],
    "g/?": LOGS[:4],
    "g/[45]": LOGS[:3],
    "g/[45]/*.txt": ["g/4/a.txt", "g/5/c.txt"],
    "?/*/deep/": ["g/4/deep/b.txt"],
    "g/t?p.txt": ["g/top.txt"],
    "g/[old]": ["g/[old]/e.txt"],
    "g/[old]/*": ["g/[old]/e.txt"],
    "g/top.txt": ["g/top.txt"],
    "g/empty": [],
}
WRITERS = [("report", "log.txt"), ("convert", "log.txt", "--to", "ohh"), ("generate", "-n", 2)]


def fill(s3):
    s3.put({key: hands(number, number + 1) for number, key in enumerate(LOGS)})
    s3.put(dict.fromkeys(MARKERS + OTHERS, ""))


@pytest.mark.parametrize("cache", ["", "simplecache::"])
def test_a_url_gives_the_files_that_it_names_holds_or_matches(s3, cache):
    fill(s3)
    root = f"{cache}{s3.url}/"
    listed = {
        path: [source.name.removeprefix(root) for source in find_sources([root + path])]
        for path in LISTED
    }
    assert listed == LISTED
    assert [result.verdict for result in ha.audit(f"{root}g/*")] == ["legal"] * len(LOGS)


def test_a_file_is_the_same_with_or_without_a_cache(s3):
    fill(s3)
    assert len(find_sources([f"{s3.url}/g", f"simplecache::{s3.url}/g/*"])) == len(LOGS)


@pytest.mark.parametrize("pattern", ["*", "?.txt", "[ab].txt"])
def test_a_file_url_may_be_a_pattern(pattern, tmp_path):
    write(tmp_path / "a.txt", hands(0, 1))
    assert [each.verdict for each in ha.audit(f"{tmp_path.as_uri()}/{pattern}")] == ["legal"]


def test_what_is_missing_is_named(s3):
    fill(s3)
    for path in ("none", "g/*.xml", "none/*", "g/[78]"):
        with pytest.raises(FileNotFoundError, match="no such file or folder"):
            find_sources([f"{s3.url}/{path}"])
    for path in ("logs", "logs/*"):
        with pytest.raises(FileNotFoundError, match="no such bucket"):
            find_sources([f"s3://mistyped/{path}"])


def test_a_policy_for_one_prefix_is_enough(s3):
    fill(s3)
    with s3.allowing_only("g/"):
        assert "6 legal" in run("check", f"{s3.url}/g").stdout
        assert run("generate", "-n", 1, "-o", f"{s3.url}/g/new.txt").exit_code == 0
    assert s3.get("g/new.txt").startswith(b"PokerStars")


def test_a_refusal_is_not_taken_for_an_absence(s3):
    fill(s3)
    with s3.allowing_only("other/", listing=False):
        for path in ("g", "g/*", "g/?", "g/*/*.txt", "g/top.txt"):
            with pytest.raises(PermissionError, match="refuses access"):
                find_sources([f"{s3.url}/{path}"])
        result = run("generate", "-n", 1, "-o", f"{s3.url}/g/new.txt")
    assert (result.exit_code, "refuses access" in result.stderr) == (2, True)


def test_an_object_that_may_be_listed_but_not_read_is_an_error(s3):
    fill(s3)
    with s3.allowing_only("g/4/"):
        result = run("check", f"{s3.url}/g/[45]")
    assert (result.exit_code, "refuses access" in result.stdout) == (1, True)


def test_a_store_that_cannot_be_reached_is_named(s3):
    with s3.unreachable():
        for words in (["check"], ["generate", "-o"]):
            for path in ("g", "g/*"):
                result = run(*words, f"{s3.url}/{path}")
                assert result.exit_code == 2
                assert f"{s3.url}/{path}: the store cannot be used" in result.stderr


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command[0])
def test_a_file_is_written_to_a_bucket_that_exists(command, s3, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "log.txt", hands(0, 1))
    for cache in ("", "simplecache::"):
        result = run(*command, "-o", f"{cache}s3://mistyped/out/new")
        assert (result.exit_code, "no such bucket" in result.stderr) == (2, True)
        assert run(*command, "-o", f"{cache}{s3.url}/out/new").exit_code == 0
    assert run(*command, "-o", "s3://mistyped").exit_code == 2
    assert "this is a folder" in run(*command, "-o", f"{s3.url}/out").stderr
    assert "mistyped" not in s3.buckets()
    assert s3.keys() == ["out/new"]


class _AnswersWithItsPath(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(int(self.path[1:4]))

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("status", "cause"), [(404, "no such file"), (403, "refuses access"), (503, "cannot be used")]
)
def test_a_web_server_that_refuses_is_told_from_a_missing_file(status, cause):
    pytest.importorskip("aiohttp")
    with HTTPServer(("127.0.0.1", 0), _AnswersWithItsPath) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            result = run("check", f"http://127.0.0.1:{server.server_port}/{status}?sig=hunter2")
        finally:
            server.shutdown()
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert "hunter2" not in result.stderr


def test_a_web_server_that_is_down_is_told_from_a_missing_file():
    pytest.importorskip("aiohttp")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(OSError, match="cannot be used"):
            find_sources([f"http://127.0.0.1:{closed.getsockname()[1]}/a.txt"])


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("sftp://ann:hunter2@example/logs", "sftp://ann@example/logs"),
        ("s3://ann:hunter2/x@y@example/a@b", "s3://ann@example/a@b"),
        (
            "https://example/a?X-Amz-Signature=hunter2&v=1",
            "https://example/a?X-Amz-Signature=***&v=1",
        ),
        ("http://example:8080/ann@home.txt", "http://example:8080/ann@home.txt"),
        ("zip://a.txt::s3://b/ann@home.zip", "zip://a.txt::s3://b/ann@home.zip"),
    ],
)
def test_secrets_stay_out_of_names_and_errors(url, shown):
    assert without_password(url) == shown
    with pytest.raises(OSError, match="cannot be used") as caught, store_errors(url):
        raise RuntimeError(f"no luck with {url}")
    assert caught.value.filename == shown
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
