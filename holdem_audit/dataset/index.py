"""The synopses of a part's records, packed so that a few can be found without unpacking all.

The release that wrote an index is the only one to read it. Another makes it anew from the text.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from typing import Final, final
from zlib import crc32

import msgspec
import numpy as np
from numpy.typing import NDArray

from holdem_audit.dataset.layout import INDEX, DatasetError
from holdem_audit.dataset.manifest import Part, Ranges
from holdem_audit.dataset.source_text import Archived, compressed, decompressed
from holdem_audit.dataset.staging import Staging
from holdem_audit.dataset.synopsis import Synopsis
from holdem_audit.model.json_bytes import json_bytes
from holdem_audit.rules.across.duplicates import deal_of, unique_id
from holdem_audit.rules.across.trace import Trace
from holdem_audit.rules.across.watcher import table_of

# Synopses are in sections by table, so that a task unpacks only those of its own tables.
SECTIONS: Final = 32
_NO_TABLE: Final = SECTIONS
# Enough to pick out the few records that need a closer look. Texts are given as checksums.
_COLUMNS: Final = np.dtype(
    [
        ("kin", "<u4"),
        ("previous", "<u4"),
        ("content", "<u8"),
        ("input", "<u4"),
        ("serial", "<i8"),
        ("member", "<u4"),
        ("line", "<i8"),
        ("section", "u1"),
        ("has_role", "?"),
        ("may_be_cut", "?"),
        ("is_blank", "?"),
        ("has_accents", "?"),
    ]
)


_decoder: Final = msgspec.json.Decoder(list[Synopsis])
# The inputs' keys, the columns and the sections.
_unpacker: Final = msgspec.msgpack.Decoder(tuple[list[str], bytes, dict[int, bytes]])


@final
class Index:
    """The index of one part. `columns` has a row for each record."""

    def __init__(self, staging: Staging, part: Part) -> None:
        self._name = staging.name_of(part, INDEX)
        content = staging.read(part, INDEX)
        try:
            inputs, columns, sections = _unpacker.decode(content)
            self.columns = np.frombuffer(decompressed(columns), _COLUMNS)
        except (OSError, ValueError):
            raise self._damaged() from None
        self.inputs, self._sections = inputs, sections

    def section(self, number: int) -> list[Synopsis]:
        try:
            content = self._sections.get(number)
            return _decoder.decode(decompressed(content)) if content else []
        except (OSError, ValueError):
            raise self._damaged() from None

    def synopses(self, chosen: NDArray[np.bool_] | None = None) -> list[Synopsis]:
        """Those of all the records, or of the chosen ones, in order."""
        chosen = np.ones(len(self.columns), bool) if chosen is None else chosen
        sections, is_chosen = np.unique(self.columns["section"][chosen]), chosen.tolist()
        found = [each for n in sections.tolist() for each in self.section(n) if is_chosen[each.at]]
        return sorted(found, key=lambda each: each.at)

    def of_input(self, key: str) -> NDArray[np.bool_]:
        if key not in self.inputs:
            return np.zeros(len(self.columns), bool)
        return np.asarray(self.columns["input"] == self.inputs.index(key))

    def _damaged(self) -> DatasetError:
        return DatasetError(f"{self._name} is damaged; delete it and export again")


def synopsis_of(record: Archived, traces: list[Trace]) -> Synopsis:
    filing, text = record.filing, record.text
    content = content_of(filing.digest, record.format, record.context)
    synopsis = Synopsis(0, filing, traces, len(text), content)
    if not text.isascii():
        synopsis.is_garbled = "\ufffd" in text
        synopsis.ascii_checksum = crc32(text.strip().encode("ascii", "ignore"))
    return synopsis


def kin_of(synopsis: Synopsis) -> str:
    """Equal for all the records that may be of one hand."""
    trace = synopsis.traces[0]
    if found := unique_id(trace):
        return found
    return deal_of(trace) if trace.finished else synopsis.filing.digest or synopsis.filing.key


def pack_index(synopses: list[Synopsis]) -> bytes:
    inputs: dict[str, int] = {}
    members: dict[str, int] = {}
    sections: dict[int, list[Synopsis]] = defaultdict(list)
    rows = []
    for each in synopses:
        filing, trace = each.filing, each.traces[0]
        table = table_of(trace)
        section = _NO_TABLE if table is None else section_of(table)
        sections[section].append(each)
        if trace.file not in members:
            members[trace.file] = member_of(trace.file)
        is_nameless = not trace.finished and unique_id(trace) is None
        rows.append(
            (
                checksum(kin_of(each)),
                checksum(filing.previous),
                each.content,
                inputs.setdefault(filing.input, len(inputs)),
                filing.serial,
                members[trace.file],
                trace.line,
                section,
                filing.role != "counted" or filing.sight is not None,
                bool(filing.digest) and (filing.ended_file or not trace.finished),
                is_nameless and not filing.digest,
                each.ascii_checksum is not None,
            )
        )
    columns = compressed(np.array(rows, _COLUMNS).tobytes())
    packed = {number: compressed(json_bytes(own)) for number, own in sections.items()}
    return msgspec.msgpack.encode((list(inputs), columns, packed))


def section_of(table: str) -> int:
    return checksum(table) % SECTIONS


def checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))


def member_of(file: str) -> int:
    """Tells the files of one archive apart, however the archive itself was reached."""
    return checksum(os.path.basename(file))


def content_of(digest: str, format_name: str, context: str) -> int:
    """Equal for two readings of a record that nothing has changed."""
    return int(digest[:16], 16) ^ checksum(format_name + context)


def as_ranges(serials: Iterable[int]) -> Ranges:
    """`serials` are in order."""
    ranges: list[tuple[int, int]] = []
    for serial in serials:
        start = ranges.pop()[0] if ranges and ranges[-1][1] == serial else serial
        ranges.append((start, serial + 1))
    return tuple(ranges)


def are_in(ranges: Ranges, serials: NDArray[np.int64]) -> NDArray[np.bool_]:
    edges = np.array(sorted(ranges), np.int64).ravel()
    return np.asarray(np.searchsorted(edges, serials, side="right") % 2 == 1)
