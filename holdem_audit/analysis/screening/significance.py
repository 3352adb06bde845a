"""Exact tails for counts. No normal approximation holds as far out as a lead must be."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from holdem_audit.engine.scores import Numbers

# A contrast has a row for each situation: what happened in it, here and elsewhere.
CONTRAST = ["hits", "tries", "other_hits", "other_tries"]
_SMALLEST = 1e-300


def binomial_tail(hits: int, tries: Sequence[int], odds: Sequence[float]) -> float:
    """The chance of at least so many hits in several runs of tries, each at odds of its own."""
    runs = zip(map(np.arange, tries), odds, strict=True)
    return _tail(hits, (each * (len(counts) - counts) / (counts + 1) for counts, each in runs))


def contrast_tail(contrast: pd.DataFrame, allowance: float, discount: int = 0) -> float:
    """The chance of so many hits, less `discount`, at `allowance` times the odds elsewhere.

    This is Fisher's exact test over several tables, with the totals of each held fixed.
    """
    needed, tables = -discount, []
    for hits, tries, other_hits, other_tries in contrast[CONTRAST].to_numpy(np.int64).tolist():
        total = hits + other_hits
        least = max(0, total - other_tries)
        counts = np.arange(least, min(tries, total), dtype=float)
        ratios = (tries - counts) * (total - counts) / (other_tries - total + counts + 1)
        tables.append(allowance * ratios / (counts + 1))
        needed += hits - least
    return _tail(needed, tables)


def compare(contrast: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Totals over the situations that arose both here and elsewhere.

    `expected` is the hits at the rate of elsewhere. `odds` is the Mantel-Haenszel odds ratio,
    drawn towards 1 where there is little to go by.
    """
    rows = contrast[(contrast["tries"] > 0) & (contrast["other_tries"] > 0)]
    hits, tries, other_hits, other_tries = (rows[name].astype(float) for name in CONTRAST)
    parts = rows[[*by, "hits", "tries"]].assign(
        expected=tries * other_hits / other_tries,
        above=hits * (other_tries - other_hits) / (tries + other_tries),
        below=other_hits * (tries - hits) / (tries + other_tries),
    )
    totals = parts.groupby(by).sum()
    return totals.assign(odds=(totals["above"] + 0.5) / (totals["below"] + 0.5))


def _tail(needed: int, counts: Iterable[Numbers]) -> float:
    """The chance that independent counts add up to so much.

    Each is given by the ratios of its chances: that of 1 to that of 0, of 2 to 1, and so on.
    """
    chances = np.ones(1)
    for ratios in filter(len, counts):
        logs = np.append(0, np.cumsum(np.log(ratios)))
        weights = np.exp(logs - logs.max())
        chances = np.convolve(chances, weights / weights.sum())
        possible = np.flatnonzero(chances)
        chances, needed = chances[possible[0] : possible[-1] + 1], needed - int(possible[0])
    return min(1.0, max(float(chances[max(0, needed) :].sum()), _SMALLEST))
