"""Sampled rounds, for the figures that depend on each line's own multiplier and not just their sum.

Those figures come from rare large pays. So rounds are drawn in proportion to what they pay
(size-biased sampling), and weighted back: a royal on a 12× line comes thousands of times.
"""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.features.carried_multipliers.process import SumProcess

ROUNDS = 200_000


class SampledRounds(NamedTuple):
    """Only rounds that pay are drawn. Amounts are per coin on one line, added over the lines."""

    pays: Array
    worths_found: Array  # at the start of the round, less the mean worth
    worths_left: Array
    weights: Array

    def mean(self, values: Array) -> tuple[float, float]:
        """Of a figure that is 0 in rounds that pay nothing, and its standard error."""
        terms = self.weights * values
        return float(terms.mean()), float(terms.std() / np.sqrt(len(terms)))


def _draw(rng: np.random.Generator, chances: Array, which: Array) -> Array:
    """For each entry of `which`, a column drawn from that row of `chances`."""
    totals = chances.sum(axis=1, keepdims=True)
    limits = (chances / np.where(totals > 0, totals, 1)).cumsum(axis=1).clip(max=1)
    limits = (limits + np.arange(len(chances))[:, None]).ravel()
    places = np.searchsorted(limits, which + rng.random(which.shape), side="right")
    return np.asarray((places - which * chances.shape[1]).clip(0, chances.shape[1] - 1))


def sample_paying_rounds(process: SumProcess, seed: int) -> SampledRounds:
    rng, vectors, lines = np.random.default_rng(seed), process.contenders.vectors, process.lines
    if process.mean <= 0:
        return SampledRounds(np.ones(1), *np.zeros((3, 1)))
    before = _draw(rng, process.vector_shares[None], np.zeros(ROUNDS, np.intp))
    in_force = process.earned[_draw(rng, vectors, np.tile(before, (lines, 1)))]
    states = in_force.sum(axis=0) - lines

    # One line, picked by its multiplier, is drawn in proportion to its pay; the others as usual.
    sizes = process.pays + np.array(process.meters.rises, float)
    evs = vectors @ sizes
    now = _draw(rng, process.usage * evs, states)
    rows = _draw(rng, vectors, np.tile(now, (lines, 1)))
    rows[_draw(rng, in_force.T, np.arange(ROUNDS)), np.arange(ROUNDS)] = _draw(
        rng, vectors * sizes, now
    )

    size, mean_size = (in_force * sizes[rows]).sum(axis=0), process.sums * (process.usage @ evs)
    weights = np.divide(mean_size[states], size, out=np.zeros(ROUNDS), where=size > 0)
    pays = (in_force * process.pays[rows]).sum(axis=0) + process.meters.paid(rows)
    after = process.earned[rows].sum(axis=0) - lines
    worths = process.worths - process.shares @ process.worths
    return SampledRounds(pays, worths[states], worths[after], weights)
