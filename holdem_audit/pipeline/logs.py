"""Whatever holds hands, as the driver takes it: a file, a text or an exported folder."""

import os
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple, TypeAlias

from holdem_audit.formats.base import Record
from holdem_audit.formats.summaries.listings import SUMMARIES
from holdem_audit.model.result import Finding, Result
from holdem_audit.model.sight import Sight
from holdem_audit.pipeline.entries import Entry, entries_in, entries_of
from holdem_audit.pipeline.options import Options
from holdem_audit.sources.files import Source


class Filed(NamedTuple):
    """A record of a dataset, with what the dataset knows from other records.

    That is what its other views saw, and its findings from the hands around it. Without
    `is_counted`, another record stands for its hand, and only fragments after it give results.
    `across` is None if the hand is to be compared with the others anew.
    """

    record: Record
    sight: Sight | None
    across: tuple[Finding, ...] | None
    is_counted: bool
    time_zone: str | None


# A hand's key and what to audit. A Result is that of a hand whose text was not kept.
Item: TypeAlias = tuple[str, Entry | Filed | Result]


class Log(NamedTuple):
    """`size` is about the number of characters, or 0 for a stream. `items` can be read once."""

    size: int
    items: Iterator[Item]


def log_in_file(source: Source, options: Options) -> Log:
    entries = entries_of(source, options.encoding, options.input_format)
    return Log(source.size, _keyed(file_key(source.location), entries))


def log_in_text(text: str, name: str, options: Options) -> Log:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    key = blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
    return Log(len(text), _keyed(key, entries_in(name, [text], options.input_format)))


def text_of(item: Item) -> str:
    entry = item[1]
    if isinstance(entry, Record):
        return entry.text
    return entry.record.text if isinstance(entry, Filed) else ""


def count_summaries(items: list[Item]) -> int:
    records = (entry.record if isinstance(entry, Filed) else entry for _, entry in items)
    return sum(isinstance(each, Record) and each.format in SUMMARIES for each in records)


def file_key(location: str) -> str:
    """The start of every `hand_key` in a file; the hand's place in the file completes it."""
    return blake2b(os.fsencode(location), digest_size=8).hexdigest()


def _keyed(key: str, entries: Iterable[Entry]) -> Iterator[Item]:
    for place, entry in enumerate(entries, 1):
        yield f"{key}-{place}", entry
