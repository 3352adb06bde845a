"""Arrow tables to Parquet and back."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.parquet as pq


def to_parquet(pieces: Iterable[pa.Table]) -> bytes:
    table, sink = pa.concat_tables(pieces), pa.BufferOutputStream()
    # Amounts repeat, so a dictionary of them saves both time and space. For text it costs time.
    # Of the statistics, only a range of times lets a reader skip a part.
    pq.write_table(
        table,
        sink,
        compression="zstd",
        use_dictionary=[field.name for field in table.schema if pa.types.is_decimal(field.type)],
        write_statistics=["played_at"],
        store_decimal_as_integer=True,
    )
    return bytes(sink.getvalue())


def from_parquet(content: bytes, columns: list[str] | None = None) -> pa.Table:
    return pq.ParquetFile(pa.BufferReader(content)).read(columns)
