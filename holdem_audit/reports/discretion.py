"""Keep this machine's paths, and a log's free text, out of a file that others will read."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count

from holdem_audit.model.result import Finding

_SEPARATOR = re.compile(r"[/\\]")
_PRIVATE = re.compile(r"^(?:[/\\~]|[A-Za-z]:)|://|(?:^|[/\\])\.\.(?:[/\\]|$)")
_PATH_IN_PROSE = re.compile(
    r"""(?<![^\s'"(=])(?:[\w+.:-]+://|[A-Za-z]:[/\\]|~?/(?=[^\s/]+/))[^\s'")]+"""
)
_QUOTED = re.compile(r"""['"].*['"]""")


def discreet_message(finding: Finding, keep_chat: bool = False) -> str:
    """A reader's message may quote text that it did not know, and the system's may hold a path."""
    message = finding.message
    if finding.rule == "unknown-line" and not keep_chat:
        message = _QUOTED.sub("this", message)
    if finding.player is None:
        message = _PATH_IN_PROSE.sub(lambda path: file_name(path[0]), message)
    return message


def file_name(path: str) -> str:
    """The last part of a path or URL, without any query."""
    if "://" in path:
        path = path.partition("?")[0]
        # The host may come with a user's name or a token.
        path = path.rpartition("://")[2].partition("/")[2]
    return _SEPARATOR.split(path.rstrip("/\\"))[-1] or "file"


class PublicNames:
    """A path below the working folder stays as it was typed.

    Any other folder is called `logs`, then `logs-2`, and any other file goes by its own name.
    """

    def __init__(self, folders: Iterable[str], files: Iterable[str]) -> None:
        folders, files = list(folders), list(files)
        plain = [each for each in (*folders, *files) if not _PRIVATE.search(each)]
        self._taken = {_SEPARATOR.split(os.path.normpath(each))[0] for each in plain}
        self._typed = {each.rstrip("/\\") for each in folders}
        self._folders: dict[str, str] = {}
        for folder in filter(_PRIVATE.search, folders):
            self._folders.setdefault(folder.rstrip("/\\"), self._free_folder())
        self._files: dict[str, str] = {}
        for file in filter(_PRIVATE.search, files):
            if file not in self._files:
                self._files[file] = self._in_a_folder(file) or self._alone(file)
        self._longest_first = sorted(self._files, key=len, reverse=True)

    def of(self, path: str) -> str:
        """The path may also lead into an archive."""
        if not _PRIVATE.search(path):
            return path
        for start, rest in _splits(path):
            if start in self._files:
                member = file_name(rest) if _PRIVATE.search(rest[1:]) else rest[1:]
                return f"{self._files[start]}/{member}" if rest else self._files[start]
        return self._in_a_folder(path) or file_name(path)

    def origin(self, path: str) -> str:
        """The folder that a file was found in, if one was given, or else the file."""
        if _PRIVATE.search(path):
            return self.of(path).partition("/")[0]
        return next((start for start, _ in _splits(path) if start in self._typed), path)

    def within(self, message: str) -> str:
        if _SEPARATOR.search(message):
            for file in self._longest_first:
                message = message.replace(file, self._files[file])
        return message

    def _in_a_folder(self, path: str) -> str | None:
        for start, rest in _splits(path):
            if start in self._folders and not _PRIVATE.search(rest[1:]):
                below = rest.partition("?")[0] if "://" in path else rest
                return self._folders[start] + below.replace("\\", "/").rstrip("/")
        return None

    def _alone(self, file: str) -> str:
        name = file_name(file)
        if name in self._taken:
            return f"{self._free_folder()}/{name}"
        self._taken.add(name)
        return name

    def _free_folder(self) -> str:
        names = ("logs" if number == 1 else f"logs-{number}" for number in count(1))
        name = next(each for each in names if each not in self._taken)
        self._taken.add(name)
        return name


def _splits(path: str) -> Iterator[tuple[str, str]]:
    """The whole path and then each shorter start of it, with the rest."""
    yield path, ""
    for separator in reversed(list(_SEPARATOR.finditer(path))):
        yield path[: separator.start()], path[separator.start() :]
