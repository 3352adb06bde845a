"""Arrow tables to Parquet and back."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.parquet as pq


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
