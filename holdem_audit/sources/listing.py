"""List the files that a URL names, holds or matches.

fsspec's own `glob` passes over a folder that it may not list, which would lose hands in silence.
"""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple, TypeAlias

from holdem_audit.sources.urls import (
    NoSuchBucketError,
    is_web,
    open_filesystem,
    store_errors,
    without_cache,
)

_WILDCARD = re.compile(r"[*?]|\[[^/]+\]")
# What the various stores call the fields that change with a file's content.
_VERSIONS = ("ETag", "etag", "generation", "mtime", "LastModified", "last_modified", "created")

# What fsspec says of each path.
_Listing: TypeAlias = dict[str, dict[str, Any]]


class RemoteFile(NamedTuple):
    """`stamp`, if the store gives one, changes with the file's content."""

    url: str
    size: int
    stamp: str | None


def list_url(url: str) -> list[RemoteFile]:
    """By name, without hidden files. A folder that a pattern matches gives all that it holds."""
    uncached = without_cache(url)
    store, path = open_filesystem(uncached)
    pattern = _pattern_in(path.partition("?")[0] if is_web(url) else path)
    folder, listing = path.rstrip("/"), None
    if "*" not in pattern:
        try:
            with store_errors(url):
                store.invalidate_cache()
                listing = _files_at(store, path)
        except (FileNotFoundError, PermissionError) as error:
            # Only a path that names nothing as it stands is a pattern: names may hold brackets.
            if not pattern or isinstance(error, NoSuchBucketError):
                raise
    if listing is None:
        folder = folder.removesuffix(pattern).rstrip("/")
        with store_errors(url):
            store.invalidate_cache()
            listing = _files_matching(store, folder, pattern)
    elif list(listing) == [path]:
        return [_remote_file(url, listing[path])]
    else:
        pattern = ""
    # Of a chain such as zip://*.txt::s3://bucket/logs.zip, the first link holds the path.
    link, chain, rest = uncached.partition("::")
    scheme, _, place = link.partition("://")
    place = place.rstrip("/").removesuffix(pattern).rstrip("/")
    slash = "/" if place or link.startswith(f"{scheme}:///") else ""
    start = f"{url.removesuffix(uncached)}{scheme}://{place}{slash}"
    return [
        _remote_file(f"{start}{name.removeprefix(folder).lstrip('/')}{chain}{rest}", listing[name])
        for name in sorted(listing, key=lambda name: name.split("/"))
    ]


def _pattern_in(path: str) -> str:
    """The end of a path, from its first name with a wildcard."""
    wildcard = _WILDCARD.search(path)
    return path[path.rfind("/", 0, wildcard.start()) + 1 :].rstrip("/") if wildcard else ""


def _files_at(store: Any, path: str) -> _Listing:
    try:
        info = store.info(path)
    except PermissionError:
        # A policy for logs/* does not cover the question whether `logs` is a file.
        if listing := _files_under(store, path):
            return listing
        raise
    if info["type"] == "directory":
        return _files_under(store, path)
    # An empty object may stand for the folder of its name.
    return (info.get("size") == 0 and _files_under(store, path)) or {path: info}


def _files_under(store: Any, folder: str) -> _Listing:
    # An object store lists a prefix in one go; any other is walked, and would skip a refusal.
    options = {} if store.async_impl else {"on_error": "raise"}
    listing: _Listing = store.find(folder, detail=True, **options)
    parents = {name.rpartition("/")[0] for name in listing}
    return {
        name: info
        for name, info in listing.items()
        if "/." not in f"/{name.removeprefix(folder)}"
        and not _is_folder(name, info)
        and not (name in parents and not info.get("size"))
    }


def _is_folder(name: str, info: dict[str, Any]) -> bool:
    """Consoles and Hadoop mark a folder with an empty object."""
    is_marker = name.endswith(("/", "_$folder$")) and not info.get("size")
    return is_marker or info["type"] == "directory"


def _files_matching(store: Any, folder: str, pattern: str) -> _Listing:
    matches = list(_matches(store, folder, pattern.split("/")))
    if not matches:
        raise FileNotFoundError
    folders = {info["name"].rstrip("/") for info in matches if info["type"] == "directory"}
    listing = {
        info["name"]: info
        for info in matches
        if not _is_folder(info["name"], info) and (info.get("size") or info["name"] not in folders)
    }
    for each in folders:
        listing |= _files_under(store, each)
    return listing


def _matches(store: Any, folder: str, names: list[str]) -> Iterator[dict[str, Any]]:
    """The files and folders below `folder` that a pattern, given name by name, matches."""
    wanted, *below = names
    if wanted == "**" and below:
        yield from _matches(store, folder, below)
        below = names
    for info in store.ls(folder, detail=True):
        path = info["name"].rstrip("/")
        name = path.rpartition("/")[2]
        is_hidden = name.startswith(".") and not wanted.startswith(".")
        if path == folder or is_hidden or not (name == wanted or fnmatchcase(name, wanted)):
            continue
        if not below:
            yield info
        elif info["type"] == "directory":
            yield from _matches(store, path, below)


def _remote_file(url: str, info: dict[str, Any]) -> RemoteFile:
    versions = [str(info[field]) for field in _VERSIONS if info.get(field)]
    stamp = " ".join([str(info.get("size")), *versions]) if versions else None
    return RemoteFile(url, info.get("size") or 0, stamp)
