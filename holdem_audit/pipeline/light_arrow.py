"""Spare a process that only writes Parquet what Arrow would load beside it."""

import os
import sys


class _NoPandas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("pandas is kept out of this process", name=name)


def load_arrow_lightly() -> None:
    """Arrow imports pandas if it can, and NumPy starts a thread per core. Neither is used."""
    sys.meta_path.insert(0, _NoPandas())
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
