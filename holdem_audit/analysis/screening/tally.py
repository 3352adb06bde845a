"""Sums by key, which grow with the number of keys and not with the number of hands."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from holdem_audit.engine.scores import Numbers

_LEAST_TO_MERGE = 100_000


class Tally:
    def __init__(self, keys: Sequence[str], counts: Sequence[str]) -> None:
        self._keys, self._counts = list(keys), list(counts)
        self._sums = [pd.DataFrame(0, index=[], columns=self._keys + self._counts)]

    def add(self, rows: pd.DataFrame) -> None:
        self._sums.append(self._summed(rows))
        merged, *waiting = map(len, self._sums)
        if sum(waiting) > max(_LEAST_TO_MERGE, merged // 2):
            self.sums()

    def sums(self) -> pd.DataFrame:
        if len(self._sums) > 1:
            self._sums = [self._summed(pd.concat(self._sums))]
        return self._sums[0]

    def _summed(self, rows: pd.DataFrame) -> pd.DataFrame:
        sums = rows.groupby(self._keys, as_index=False, sort=False)[self._counts].sum()
        for key in self._keys:
            sums[key] = pd.to_numeric(sums[key].astype(int), downcast="integer")
        return sums


class Pairs:
    """A set of pairs of players, in either order."""

    def __init__(self, rows: pd.DataFrame) -> None:
        player, other = rows["player"].to_numpy(), rows["other"].to_numpy()
        self._codes = pd.Index(np.union1d(_code(player, other), _code(other, player)))
        self._players = np.union1d(player, other)

    def has(self, player: Numbers) -> Numbers:
        return np.isin(player, self._players)

    def holds(self, player: Numbers, other: Numbers) -> Numbers:
        return np.asarray(self._codes.get_indexer(pd.Index(_code(player, other))) >= 0)


def _code(player: Numbers, other: Numbers) -> Numbers:
    return np.asarray((player.astype(np.int64) << 32) + other)
