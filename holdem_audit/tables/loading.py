"""Audit logs straight into tables, and turn tables into DataFrames."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from holdem_audit.model.result import Result
from holdem_audit.pipeline.batches import watch_batches
from holdem_audit.rules.across.duplicates import counted_once, identity
from holdem_audit.rules.across.rules import DUPLICATE_HAND
from holdem_audit.rules.across.trace import trace_of
from holdem_audit.sources.files import Source
from holdem_audit.tables.names import TABLES
from holdem_audit.tables.outcomes import Tables
from holdem_audit.tables.recipe import Recipe
from holdem_audit.tables.rows import Rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd


def load_tables(
    sources: list[Source], recipe: Recipe, jobs: int | None, executor: "Executor | None"
) -> dict[str, pa.Table]:
    """The tables that exporting these logs would give."""
    across, pieces = Rows(recipe.options.rulebook, recipe.money, recipe.equity), []
    digest = partial(build_tables, recipe)
    for tables, found in watch_batches(
        sources, recipe.options, digest, jobs=jobs, executor=executor
    ):
        pieces.append(tables)
        across.add_findings(found)
    pieces.append(across.to_tables())
    return {table: pa.concat_tables(each[table] for each in pieces) for table in TABLES}


def build_tables(recipe: Recipe, results: Iterable[Result]) -> dict[str, pa.Table]:
    rows = Rows(recipe.options.rulebook, recipe.money, recipe.equity)
    for result in results:
        trace = trace_of(result)
        rows.add(result, identity(trace) if trace else None)
    return rows.to_tables()


def to_frames(tables: dict[str, pa.Table]) -> Tables:
    """Empties `tables` on the way, so that only one table at a time is in memory twice."""
    _drop_repeats(tables)
    return Tables(*(_to_frame(tables.pop(name)) for name in TABLES))


def _to_frame(table: pa.Table) -> "pd.DataFrame":
    frame: pd.DataFrame = table.combine_chunks().to_pandas()
    # Left to Arrow, these would be floats in the datasets where one is missing.
    for name in {"max_seats", "player_count"} & set(frame):
        frame[name] = frame[name].astype("Int64")
    return frame


def _drop_repeats(tables: dict[str, pa.Table]) -> None:
    hands = tables["hands"]
    kept = counted_once(hands["identity"].to_pylist())
    if not all(kept):
        repeats = hands["hand_key"].filter(pc.invert(pa.array(kept))).combine_chunks()
        for name, table in tables.items():
            keep = pc.invert(pc.is_in(table["hand_key"], repeats))
            if name == "findings":
                # This is the only sign left of the repeat.
                keep = pc.or_(keep, pc.equal(table["rule"], DUPLICATE_HAND.name))
            tables[name] = table.filter(keep)
