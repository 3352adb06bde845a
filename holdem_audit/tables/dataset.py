"""Read an exported dataset."""

import errno
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from holdem_audit.sources.files import PART_FILE
from holdem_audit.tables.folder import Folder, open_folder
from holdem_audit.tables.layout import STATE, DatasetError, generations, too_new
from holdem_audit.tables.manifest import Manifest, latest_manifest
from holdem_audit.tables.names import SCHEMA_VERSION, TABLES, MoneyType
from holdem_audit.tables.staging import Staging

if TYPE_CHECKING:
    import pyarrow as pa

_PARTS_AT_HAND = 4


def is_dataset(place: str | os.PathLike[str]) -> bool:
    folder = open_folder(place)
    return bool(generations(folder.names(STATE), "manifest") or _part_names(folder, "hands"))


def read_tables(place: str | os.PathLike[str], money: MoneyType) -> "dict[str, pa.Table]":
    import pyarrow as pa

    from holdem_audit.tables.schemas import empty_table

    pieces = list(read_pieces(place, money))
    return {
        table: pa.concat_tables([empty_table(table, money), *(each[table] for each in pieces)])
        for table in TABLES
    }


def read_pieces(
    place: str | os.PathLike[str], money: MoneyType, tables: Sequence[str] = TABLES
) -> "Iterator[dict[str, pa.Table]]":
    """The rows of a few thousand hands at a time, in the order of the inputs, repeats included."""
    folder = open_folder(place)
    manifest = latest_manifest(folder)
    try:
        if manifest.generation:
            yield from _by_manifest(folder, manifest, money, tables)
            return
        # The tables may have been copied without the manifest.
        names = {table: _part_names(folder, table) for table in tables}
        for name in sorted(set().union(*names.values())) if all(names.values()) else ():
            files = {table: f"{table}/{name}" for table in tables if name in names[table]}
            yield {
                table: _parsed(folder, table, path, folder.read(path) if path else None, money)
                for table, path in ((table, files.get(table, "")) for table in tables)
            }
    except FileNotFoundError as error:
        replaced = latest_manifest(folder).generation != manifest.generation
        cause = "an export has just replaced it; read again" if replaced else "export again"
        raise DatasetError(f"{error.filename or error} is missing; {cause}") from None
    if not folder.names(""):
        raise FileNotFoundError(errno.ENOENT, "there is no exported dataset", folder.name)
    if lacking := [table for table in tables if not names[table]]:
        raise DatasetError(f"{folder.name} is not a finished export: it has no {lacking[0]} table")


def _by_manifest(
    folder: Folder, manifest: Manifest, money: MoneyType, tables: Sequence[str]
) -> "Iterator[dict[str, pa.Table]]":
    staging = Staging(folder, manifest.generation)

    @lru_cache(maxsize=_PARTS_AT_HAND * len(tables))
    def whole(index: int, table: str) -> "pa.Table":
        part = manifest.parts[index]
        content = staging.read(part, table) if table in part.sizes else None
        return _parsed(folder, table, part.path(table), content, money)

    rank = {each.key: rank for rank, each in enumerate(manifest.inputs)}
    order = sorted(
        (rank[span.key], span.place, index, at)
        for index, part in enumerate(manifest.parts)
        for at, span in enumerate(part.spans)
    )
    # Spans that follow each other both in the dataset and in a part are one slice of that part.
    for (index, _), run in groupby(enumerate(order), lambda x: (x[1][2], x[1][3] - x[0])):
        ats = [at for _, (*_, at) in run]
        part = manifest.parts[index]
        yield {
            table: whole(index, table).slice(*part.rows_of(table, ats[0], ats[-1] + 1))
            for table in tables
        }
    for index, part in enumerate(manifest.parts):
        if not part.spans:
            yield {table: whole(index, table) for table in tables}


def _part_names(folder: Folder, table: str) -> set[str]:
    return set(filter(PART_FILE.match, folder.names(table)))


def _parsed(
    folder: Folder, table: str, path: str, content: bytes | None, money: MoneyType
) -> "pa.Table":
    from holdem_audit.tables.amounts import with_money
    from holdem_audit.tables.parquet import from_parquet
    from holdem_audit.tables.schemas import VERSION_KEY, empty_table

    if content is None:
        return empty_table(table, money)
    name = f"{folder.name}/{path}"
    try:
        rows = from_parquet(content)
        if (version := int((rows.schema.metadata or {})[VERSION_KEY])) <= SCHEMA_VERSION:
            return with_money(table, rows, money)
    except (OSError, ValueError, KeyError):
        raise DatasetError(f"{name} is damaged; delete it and export again") from None
    raise too_new(name, version)
