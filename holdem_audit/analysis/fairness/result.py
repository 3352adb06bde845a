"""The result of one fairness test."""

from collections.abc import Sequence
from typing import NamedTuple


class FairnessResult(NamedTuple):
    """Without a p-value, the sample was too small. The last three fields are for a chart."""

    name: str
    sample: int
    unit: str
    p_value: float | None
    sentence: str
    labels: Sequence[str] = ()
    observed: Sequence[float] = ()
    expected: Sequence[float] = ()
    adjusted_p_value: float | None = None
    suspicious: bool = False


def too_few(name: str, sample: int, unit: str, needed: int) -> FairnessResult:
    return FairnessResult(
        name, sample, unit, None, f"Not tested: it takes about {needed:,} {unit}."
    )
