"""P-values, and the allowance for making several tests."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt

_SMALLEST = 1e-300


def chi_square_tail(statistic: float, freedom: int, shift: float = 0) -> float:
    """The chance of a statistic at least this large. `shift` is the noncentrality."""
    if statistic <= 0:
        return 1.0
    half, mean = statistic / 2, shift / 2
    # Each two degrees of freedom add one term to the tail.
    order, tail = (0.5, erfc(sqrt(half))) if freedom % 2 else (0.0, 0.0)
    while order < freedom / 2:
        tail += _poisson(order, half)
        order += 1
    if not mean:
        return min(1.0, max(tail, _SMALLEST))
    # A noncentral distribution is a Poisson mixture of central ones.
    mixed = 0.0
    for extra in range(int(mean + 12 * sqrt(mean)) + 200):
        mixed += _poisson(extra, mean) * tail
        tail += _poisson(order + extra, half)
    return min(1.0, max(mixed, _SMALLEST))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values, in the same order, that bound the chance of any false alarm."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = highest
    return adjusted


def _poisson(count: float, mean: float) -> float:
    return exp(count * log(mean) - mean - lgamma(count + 1))
