"""Name a stretch of a file by its content, and keep its traces."""

import hashlib
import io
import pickle
import zlib
from collections.abc import Iterable
from typing import Any

from holdem_audit.pipeline.entries import Entry
from holdem_audit.rules.across.trace import Trace
from holdem_audit.tables.layout import STATE, TRACES, DatasetError

_DAMAGED = f"the dataset's {STATE}/{TRACES} is damaged; export to a new folder"


def digest_of(*values: object) -> str:
    return hashlib.blake2b(ascii(values).encode(), digest_size=8).hexdigest()


def digest_entries(entries: Iterable[Entry]) -> str:
    digest = hashlib.blake2b(digest_size=8)
    for entry in entries:
        digest.update("\0".join(map(str, entry)).encode(errors="surrogatepass"))
    return digest.hexdigest()


def pack_traces(traces: list[Trace]) -> bytes:
    return zlib.compress(dump_plain(list(map(tuple, traces))), 1)


def unpack_traces(packed: bytes) -> Iterable[Trace]:
    try:
        return map(Trace._make, load_plain(zlib.decompress(packed)))
    except zlib.error:
        raise DatasetError(_DAMAGED) from None


def dump_plain(value: object) -> bytes:
    pickled = io.BytesIO()
    pickler = pickle.Pickler(pickled, protocol=5)
    # Plain values have no cycles to keep track of.
    pickler.fast = True
    pickler.dump(value)
    return pickled.getvalue()


def load_plain(pickled: bytes) -> Any:
    """A dataset may come from anybody, so its pickles may hold plain values and nothing else."""
    try:
        return _PlainUnpickler(io.BytesIO(pickled)).load()
    except (pickle.UnpicklingError, EOFError, ValueError):
        raise DatasetError(_DAMAGED) from None


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"{module}.{name} is not a plain value")
