"""The functions that `holdem_audit` offers to programs."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from holdem_audit.model.result import Result
from holdem_audit.pipeline.audit import audit_source, audit_string, watched
from holdem_audit.pipeline.batches import map_batches
from holdem_audit.pipeline.options import make_options
from holdem_audit.pipeline.workers import check_jobs
from holdem_audit.sources.files import Source, find_sources
from holdem_audit.tables.layout import DatasetError
from holdem_audit.tables.names import MoneyType
from holdem_audit.tables.outcomes import Exported, Tables

if TYPE_CHECKING:
    from concurrent.futures import Executor

PathLike: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = PathLike | Iterable[PathLike]


def audit(
    paths: Paths,
    *,
    rules: PathLike = "site",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    input_format: str | None = None,
    jobs: int | None = 1,
    executor: "Executor | None" = None,
) -> Iterator[Result]:
    """Audit every hand in these files, folders, archives and URLs, lazily and in order.

    Sending whole results between processes is slow, so this uses one unless told otherwise.
    `jobs=None` uses every core.
    """
    options = make_options(
        rules=rules, select=select, ignore=ignore, encoding=encoding, input_format=input_format
    )
    check_jobs(jobs)
    sources = _logs_at(paths)
    groups: Iterable[Iterable[Result]]
    if jobs == 1 and executor is None:
        groups = (audit_source(source, options) for source in sources)
    else:
        groups = map_batches(sources, options, list, jobs=jobs, executor=executor)
    return watched(chain.from_iterable(groups), options)


def audit_text(
    text: str,
    *,
    rules: PathLike = "site",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    input_format: str | None = None,
) -> list[Result]:
    """Audit every hand in a text."""
    options = make_options(rules=rules, select=select, ignore=ignore, input_format=input_format)
    return list(watched(audit_string(text, "<text>", options), options))


def load(
    paths: Paths,
    *,
    exact: bool = False,
    equity: bool = False,
    rules: PathLike = "site",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    input_format: str | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Tables:
    """Audit logs into five DataFrames, in which a repeated hand counts once.

    Money is float64, or Decimal if `exact`. `equity` fills in the all-in expectations.
    """
    from holdem_audit.tables.loading import load_tables, to_frames
    from holdem_audit.tables.recipe import Recipe

    options = make_options(
        rules=rules, select=select, ignore=ignore, encoding=encoding, input_format=input_format
    )
    recipe = Recipe(options, "decimal" if exact else "float", equity)
    return to_frames(load_tables(_logs_at(paths), recipe, jobs, executor))


def export(
    paths: Paths,
    output: PathLike,
    *,
    money: MoneyType = "decimal",
    equity: bool = False,
    replace: bool = False,
    rules: PathLike = "site",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    encoding: str | None = None,
    input_format: str | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> Exported:
    """Audit logs into Parquet, as `output/<table>/*.parquet`. Only what has changed is read.

    Hands that earlier exports took from other paths stay, unless `replace` is set.
    """
    from holdem_audit.tables.export import export_sources
    from holdem_audit.tables.recipe import Recipe

    options = make_options(
        rules=rules, select=select, ignore=ignore, encoding=encoding, input_format=input_format
    )
    roots, recipe = _listed(paths), Recipe(options, money, equity)
    return export_sources(
        roots, _logs_at(roots), output, recipe, replace=replace, jobs=jobs, executor=executor
    )


def read(path: PathLike, *, exact: bool = False) -> Tables:
    """Read an exported folder into the DataFrames that `load` would give for its logs."""
    from holdem_audit.tables.dataset import read_tables
    from holdem_audit.tables.loading import to_frames

    return to_frames(read_tables(path, "decimal" if exact else "float"))


def _logs_at(paths: Paths) -> list[Source]:
    sources = find_sources(roots := _listed(paths))
    if not sources:
        from holdem_audit.tables.dataset import is_dataset

        if any(map(is_dataset, roots)):
            raise DatasetError("this function takes logs; use `read` for an exported folder")
    return sources


def _listed(paths: Paths) -> list[str]:
    return [
        os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]
