"""Find the `.game` file that a match log names."""

import posixpath
from contextlib import suppress
from pathlib import Path

from holdem_audit.formats.acpc.games import standard_definition
from holdem_audit.sources.files import find_sources, read_texts

MAX_DEFINITION_CHARS = 10_000


def find_definition(name: str, log: str) -> str | None:
    """A file beside the log comes first, as people edit the standard ones."""
    path, folder = name.replace("\\", "/"), Path(log).parent
    base = posixpath.basename(path)
    if base.endswith(".game"):
        with suppress(OSError, ValueError):
            if text := _first_of([folder / path, folder / base], folder):
                return text.replace("\0", "")
    return standard_definition(base)


def _first_of(places: list[Path], folder: Path) -> str | None:
    """A member of an archive is named as if the archive were a folder."""
    archives = [each for each in (folder, *folder.parents) if each.is_file()]
    found: dict[Path, str] = {}
    for source in find_sources(archives or [each for each in places if each.is_file()]):
        for text in read_texts(source):
            if Path(text.name) in places:
                found[Path(text.name)] = next(iter(text), "")
    texts = [found[place] for place in places if place in found]
    return next((text for text in texts if len(text) <= MAX_DEFINITION_CHARS), None)
