"""Files behind fsspec URLs, such as s3://bucket/logs. fsspec is imported only for those."""

import errno
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO
from urllib.parse import unquote

# Two letters at least, since one is a Windows drive.
_URL = re.compile(r"(?:[a-z][\w+.-]+::)*[a-z][\w+.-]+://", re.IGNORECASE)
_CACHES = re.compile(r"(?:(?:simple|file|block)cache::)*")
# A password may hold a slash or an @, but is neither a port nor the next link of a chain.
_PASSWORD = re.compile(r"(://[^/:@]*):(?!:|\d*[/\\])([^@]*(?:@[^/@]*)*)@")
_SIGNATURE = re.compile(
    r"([?&](?:sig|access_token|[\w-]*(?:signature|credential|security-token))=)([^&\s'\"]+)",
    re.IGNORECASE,
)
_HIDDEN = "***"


class NoSuchBucketError(FileNotFoundError):
    """Not only the file is missing: nothing can be read or written there."""


def is_url(path: str) -> bool:
    return bool(_URL.match(path))


def local_path(path: str) -> str | None:
    """The path on this machine, or None for a URL of anything else."""
    if not is_url(path):
        return os.path.expanduser(path) if path.startswith(("~/", f"~{os.sep}")) else path
    if path.startswith(("file://", "local://")) and "::" not in path and "*" not in path:
        local = str(open_filesystem(path)[1])
        return local if os.path.exists(local) else unquote(local)
    return None


def is_web(url: str) -> bool:
    return without_cache(url).startswith(("http://", "https://"))


def without_password(url: str) -> str:
    """The URL as it may be shown and stored: with no password, and no signature in its query."""
    if "://" not in url:
        return url
    return _SIGNATURE.sub(rf"\1{_HIDDEN}", _PASSWORD.sub(r"\1@", url))


def without_cache(url: str) -> str:
    """The URL less any `simplecache::` or the like, which changes only how it is read."""
    return _CACHES.sub("", url, count=1)


def open_filesystem(url: str) -> tuple[Any, str]:
    """The store and the path in it. Use the store inside `store_errors`."""
    import fsspec

    options = {}
    if re.search(r"(?:^|::)s3://", url):
        # By default botocore tries a dead address for up to 15 seconds; in this mode, for 3.
        chosen = fsspec.config.conf.get("s3", {}).get("config_kwargs", {})
        retries = {"mode": os.environ.get("AWS_RETRY_MODE", "standard")}
        options["s3"] = {"config_kwargs": {"retries": retries} | chosen}
    with store_errors(url):
        store, path = fsspec.core.url_to_fs(url, **options)
    return store, path


@contextmanager
def open_url(url: str) -> Iterator[BinaryIO]:
    store, path = open_filesystem(url)
    with store_errors(url):
        # A web server need not support ranges, so its files are read from start to end.
        options = {"block_size": 0} if url.startswith(("http://", "https://")) else {}
        stream = store.open(path, "rb", **options)
    with stream:
        yield io.BufferedReader(_Download(url, stream))


def check_upload(url: str) -> bool:
    """Raise now what `upload` is bound to raise. Returns whether it would replace a file."""
    store, path = open_filesystem(without_cache(url))
    try:
        with store_errors(url):
            store.invalidate_cache()
            is_folder = url.endswith("/") or store.info(path)["type"] == "directory"
    except NoSuchBucketError:
        raise
    except (FileNotFoundError, PermissionError):
        # A policy may allow writing and nothing else.
        return False
    if is_folder:
        cause = "this is a folder; name a file in it"
        raise IsADirectoryError(errno.EISDIR, cause, without_password(url))
    return True


def upload(file: str, url: str) -> None:
    """The file appears whole or not at all. No bucket is created."""
    store, path = open_filesystem(without_cache(url))
    with store_errors(url):
        if store.async_impl:
            # These are the object stores, where an object appears only once it is whole.
            store.put_file(file, path)
            return
        folder, slash, name = path.rpartition("/")
        draft = f"{folder}{slash}.{name}.{os.urandom(6).hex()}.partial"
        try:
            store.put_file(file, draft)
            store.mv(draft, path)
        except BaseException:
            with suppress(Exception):
                store.rm_file(draft)
            raise


class _Download(io.RawIOBase):
    """A store's stream may give less than was asked for, and may claim to seek when it cannot."""

    def __init__(self, url: str, stream: BinaryIO) -> None:
        self._url, self._stream = url, stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with store_errors(self._url):
            data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def store_errors(url: str) -> Iterator[None]:
    """Turn the exceptions of a store's library into an OSError that names the URL and no secret.

    FileNotFoundError, FileExistsError and PermissionError keep their meanings. A store that refuses
    or cannot be reached never raises FileNotFoundError.
    """
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) and error.errno and error.filename == without_password(url):
            raise
        # The library's own exception may quote the URL whole, so it is left out of tracebacks.
        raise _as_os_error(error, url) from None


def _as_os_error(error: BaseException, url: str) -> OSError:
    name = without_password(url)
    if is_web(url) and isinstance(error, FileNotFoundError):
        # fsspec calls a web file missing whatever kept it from being fetched.
        error = error.__cause__ or error
    status = getattr(error, "status", None)
    said = _without_secrets(str(error) or type(error).__name__, url)
    if isinstance(error, FileNotFoundError) or status in (404, 410):
        if "bucket does not exist" in said:
            return NoSuchBucketError(errno.ENOENT, "no such bucket", name)
        return FileNotFoundError(errno.ENOENT, "no such file or folder", name)
    if isinstance(error, FileExistsError):
        return FileExistsError(errno.EEXIST, "the file exists", name)
    if isinstance(error, PermissionError) or status in (401, 403):
        return PermissionError(errno.EACCES, f"the store refuses access ({said})", name)
    if isinstance(error, ImportError | ValueError):
        return OSError(errno.EINVAL, said, name)
    return OSError(errno.EIO, f"the store cannot be used ({said})", name)


def _without_secrets(message: str, url: str) -> str:
    message = without_password(" ".join(message.split()))
    for _, password in _PASSWORD.findall(url):
        # A library that takes it for part of the path may quote it in pieces.
        for piece in filter(None, password.split("/")):
            message = message.replace(piece, _HIDDEN)
    return message[:300]
