"""What sampled counts say: errors, intervals and tests."""

import os
from math import erfc, exp, factorial, sqrt

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.quantities import Count, parse_count

Z_95 = 1.959963984540054
ENOUGH_HITS = 30  # of a rare large pay, before the spread of a sample can be trusted


def chosen_seed(seed: Count | None) -> int:
    return (
        int.from_bytes(os.urandom(4)) if seed is None else parse_count(seed, "the seed", 0, 2**64)
    )


def standard_error(total: float, squares: float, count: int) -> float:
    return sqrt(max(squares - total * total / count, 0) / max(count - 1, 1) / count)


def lopsided_reach(error: float, awards: float, award: float) -> float:
    """How far below a sample's mean its 95% interval must reach, where few top `awards` are due.

    One such award adds `award` to the mean, which can be more than 1.96 errors: 9% of runs of
    5,000 hands of Jacks get that far. Their number is taken as Poisson, and the rest as normal.
    """
    rest = sqrt(max(error**2 - awards * award**2, 0))
    if not rest or awards >= ENOUGH_HITS:
        return Z_95 * error
    chances = [exp(-awards) * awards**count / factorial(count) for count in range(3 * ENOUGH_HITS)]

    def chance_above(luck: float) -> float:
        return sum(
            chance * erfc((luck - (count - awards) * award) / rest / sqrt(2)) / 2
            for count, chance in enumerate(chances)
        )

    reach, allowed = Z_95 * error, chance_above(-Z_95 * error) - 0.95
    while chance_above(reach) > max(allowed, 0.025):
        reach *= 1.02
    return reach


def share_error(share: float, count: int) -> float:
    """A share's standard error. Seeing none, or all, leaves about one trial's worth of doubt."""
    return sqrt(share * (1 - share) / count) or 1 / count


def binomial_p_values(counts: Array, trials: Array | int, chances: Array | float) -> Array:
    """Exact two-sided p-values. Unlike chi-squared, they hold where a count is expected near 0."""
    from scipy.special import betainc, betaincc

    counts, trials, chances = np.broadcast_arrays(counts, trials, chances)
    misses = trials - counts
    at_least = np.where(counts > 0, betainc(np.maximum(counts, 1), misses + 1, chances), 1)
    at_most = np.where(misses > 0, betaincc(counts + 1, np.maximum(misses, 1), chances), 1)
    return np.asarray(np.minimum(1, 2 * np.minimum(at_least, at_most)))


def fit_p_value(counts: Array, chances: Array) -> float:
    """For rows of counts against their chances: the least p-value, times the number tested."""
    p_values = binomial_p_values(counts, counts.sum(axis=-1, keepdims=True), chances)
    return float(min(1, p_values.min() * np.count_nonzero(chances)))
