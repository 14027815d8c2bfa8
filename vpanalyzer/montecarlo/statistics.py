"""What sampled counts say: errors, intervals and tests."""

import os
from math import erfc, exp, factorial, floor, sqrt

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.quantities import Count, parse_count

Z_95 = 1.959963984540054
ENOUGH_HITS = 30  # of a rare large pay, before the spread of a sample can be trusted
_DEVIATIONS = 10  # counts farther out than this add nothing to a sum of chances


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
    return np.asarray(np.vectorize(_binomial_p_value, [float])(counts, trials, chances))


def _binomial_p_value(count: float, trials: float, chance: float) -> float:
    """Twice the tail away from the mean. The other one holds the median, and so is over a half."""
    count, trials, chance = float(count), float(trials), float(chance)
    if not 0 < chance < 1:
        return float(count == trials * round(chance))
    odds, mean = chance / (1 - chance), trials * chance
    if count < mean:
        count, odds, mean = trials - count, 1 / odds, trials - mean
    reach = _DEVIATIONS * (sqrt(trials * chance * (1 - chance)) + _DEVIATIONS)
    if count > mean + 4 * reach:  # too unlikely for a float
        return 0.0
    # Each count's chance is a simple multiple of the one before.
    hits = np.arange(max(0, floor(mean - reach)), min(trials, floor(count + reach)) + 1)
    logs = np.append(0, np.log(odds * (trials - hits[:-1]) / hits[1:]).cumsum())
    weights = np.exp(logs - logs.max())
    return min(1.0, 2 * float(weights[hits >= count].sum() / weights.sum()))


def fit_p_value(counts: Array, chances: Array) -> float:
    """For rows of counts against their chances: the least p-value, times the number tested."""
    p_values = binomial_p_values(counts, counts.sum(axis=-1, keepdims=True), chances)
    return float(min(1, p_values.min() * np.count_nonzero(chances)))
