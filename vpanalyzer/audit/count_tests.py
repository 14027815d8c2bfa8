"""Testing how often something happened against how often a fair deck would make it happen."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo.statistics import binomial_p_values

LEVEL = 0.001  # the chance that an audit raises an alarm on a fair log


class CountTest(NamedTuple):
    """A finding before its p-value is corrected for the number of tests."""

    what: str
    observed: int | None
    expected: float | None
    raw_p_value: float


def binomial_tests(
    names: list[str], counts: Array, trials: Array | int, chances: Array
) -> list[CountTest]:
    expected = np.broadcast_to(trials * chances, counts.shape).ravel().tolist()
    p_values = binomial_p_values(counts, trials, chances).ravel().tolist()
    return list(map(CountTest, names, counts.ravel().tolist(), expected, p_values))


def count_test(what: str, hits: int, trials: int, expected: float) -> CountTest:
    """A test of trials whose chances may differ, and add up to `expected`.

    Unequal chances spread a count less than equal ones with the same mean (Hoeffding, 1956), so
    the binomial test at the mean chance errs on the side of no alarm.
    """
    [test] = binomial_tests([what], np.array([hits]), trials, np.array(expected / trials))
    return test


class Trials:
    """Running counts of named events, where each trial has a chance of its own."""

    def __init__(self) -> None:
        self._totals: dict[str, Array] = defaultdict(lambda: np.zeros(3))

    def count(self, what: str, happened: Array, chances: Array) -> None:
        """Both arrays are (trials,). A trial that could go only one way is left out."""
        in_doubt = (chances > 0) & (chances < 1)
        if in_doubt.any():
            self._totals[what] += happened[in_doubt].sum(), in_doubt.sum(), chances[in_doubt].sum()

    def tests(self) -> list[CountTest]:
        return [
            count_test(what, int(hits), int(trials), expected)
            for what, (hits, trials, expected) in self._totals.items()
        ]
