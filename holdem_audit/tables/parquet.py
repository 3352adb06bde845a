"""Arrow tables to Parquet and back, and a part's rows while they are gathered."""

from collections.abc import Iterable
from functools import partial

import pyarrow as pa
import pyarrow.parquet as pq

from holdem_audit.tables.names import TABLES
from holdem_audit.tables.recipe import Recipe
from holdem_audit.tables.rows import Rows


def to_parquet(pieces: Iterable[pa.Table]) -> bytes:
    table, sink = pa.concat_tables(pieces), pa.BufferOutputStream()
    # Dictionaries take a fifth of the time, and after zstd they save under a tenth of the size.
    # Of the statistics, only a range of times lets a reader skip a part.
    pq.write_table(
        table,
        sink,
        compression="zstd",
        use_dictionary=False,
        write_statistics=["played_at"],
        store_decimal_as_integer=True,
    )
    return bytes(sink.getvalue())


def from_parquet(content: bytes) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(content)).read()


class Gathered:
    """A part's rows: the latest in `rows` as Python objects, and those before them in Arrow."""

    def __init__(self, recipe: Recipe) -> None:
        self._new_rows = partial(Rows, recipe.options.rulebook, recipe.money, recipe.equity)
        self.rows = self._new_rows()
        self._pieces: dict[str, list[pa.Table]] = {table: [] for table in TABLES}
        self._converted = self.rows.counts()

    def counts(self) -> list[int]:
        return [sum(pair) for pair in zip(self._converted, self.rows.counts(), strict=True)]

    def convert(self) -> None:
        self._converted = self.counts()
        for table, piece in self.rows.to_tables().items():
            if piece.num_rows:
                self._pieces[table].append(piece)
        self.rows = self._new_rows()

    def to_files(self) -> dict[str, bytes]:
        self.convert()
        return {table: to_parquet(pieces) for table, pieces in self._pieces.items() if pieces}
