"""Sampled rounds, for the figures that depend on each line's own multiplier and not just their sum.

Those figures come from rare large pays. So rounds are drawn in proportion to what they pay
(size-biased sampling), and weighted back: a royal on a 12× line comes thousands of times.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.features.carried_multipliers.process import Process
from vpanalyzer.quantities import Estimate

ROUNDS = 200_000
_FIRST_ROUNDS = 40_000  # fewer, as their error counts only once in a trip
_MACHINES = 4000  # played side by side, to find the turns of those rounds
_SETTLING_ROUNDS = 60
_LONGEST_STAY = 200
_LIMITS_TRIED = 25


class SampledRounds(NamedTuple):
    """Only rounds that pay are drawn. Amounts are per coin on one line, added over the lines."""

    pays: Array
    worths_found: Array  # at the start of the round, less the mean worth
    worths_left: Array
    weights: Array

    def mean(self, values: Array) -> tuple[float, float]:
        """Of a figure that is 0 in rounds that pay nothing, and its standard error."""
        terms = self.weights * values
        by_machine = terms.reshape(-1, _MACHINES).mean(axis=0)  # whose rounds depend on each other
        return float(terms.mean()), float(by_machine.std() / np.sqrt(_MACHINES))


def _draw(rng: np.random.Generator, chances: Array, which: Array) -> Array:
    """For each entry of `which`, a column drawn from that row of `chances`."""
    totals = chances.sum(axis=1, keepdims=True)
    limits = (chances / np.where(totals > 0, totals, 1)).cumsum(axis=1).clip(max=1)
    limits = (limits + np.arange(len(chances))[:, None]).ravel()
    places = np.searchsorted(limits, which + rng.random(which.shape), side="right")
    return np.asarray((places - which * chances.shape[1]).clip(0, chances.shape[1] - 1))


def _held(process: Process, rng: np.random.Generator, turns: Array, weights: Array) -> Array:
    """For each round, a group of deals drawn by those weights, and the vector of its hold."""
    groups = _draw(rng, weights[None], np.zeros(turns.shape[1], np.intp))
    places = process.choices[process.states_of(turns), groups]
    return np.array([groups, process.contenders.options[groups, places]])


def _later_turns(process: Process, rng: np.random.Generator, turns: Array) -> Iterator[Array]:
    """After each round, without end."""
    limits = process.vectors.cumsum(axis=1)[:, :-1]
    while True:
        _, held = _held(process, rng, turns, process.contenders.weights)
        rows = (rng.random(turns.shape)[..., None] >= limits[held]).sum(axis=2)
        yield (turns := process.line.then[turns, rows])


def usual_turns(process: Process, rng: np.random.Generator, machines: int, rounds: int) -> Array:
    """(lines, rounds × machines), as they come in the long run."""
    lasts_one_deal = (process.line.then == process.line.then[0]).all()
    settling = 3 if lasts_one_deal else _SETTLING_ROUNDS
    played = _later_turns(process, rng, np.zeros((process.lines, machines), np.intp))
    return np.hstack(list(islice(played, settling, settling + rounds)))


def sample_stays(process: Process, turns: Array, cost: float, seed: int) -> tuple[Estimate, float]:
    """The mean profit of playing until h is at most some limit, and the best such limit.

    By Wald's identity that is the h found, less the h left, less the mean loss of each round.
    """
    played = _later_turns(process, np.random.default_rng(seed), turns[:, None].repeat(_MACHINES, 1))
    worths = np.array(list(map(process.worths_of, islice(played, _LONGEST_STAY))))
    stays = []
    for limit in np.linspace(0, process.mean_worth, _LIMITS_TRIED).tolist():
        goes_on = np.logical_and.accumulate(worths[:-1] > limit).sum(axis=0)
        lost = worths[goes_on, np.arange(_MACHINES)] + (cost - process.mean) * (1 + goes_on)
        profit = float(process.worths_of(turns) - lost.mean())
        stays.append((Estimate(profit, float(lost.std()) / _MACHINES**0.5), limit))
    return max(stays)


def sample_paying_rounds(process: Process, seed: int, *, afresh: bool = False) -> SampledRounds:
    """As they come in the long run, or `afresh`, with no multipliers."""
    rng, vectors, contenders = np.random.default_rng(seed), process.vectors, process.contenders
    if process.mean <= 0:
        return SampledRounds(np.ones(_MACHINES), *np.zeros((3, _MACHINES)))
    if afresh:
        turns = np.zeros((process.lines, _FIRST_ROUNDS), np.intp)
    else:
        turns = usual_turns(process, rng, _MACHINES, ROUNDS // _MACHINES)
    rounds = np.arange(turns.shape[1])
    in_force, sizes = (
        process.line.sizes[turns],
        process.pays + np.array(process.meters.rises, float),
    )
    evs = vectors @ sizes
    most = evs[contenders.options].max(axis=1)
    groups, held = _held(process, rng, turns, contenders.weights * most)

    # One line, picked by its multiplier, is drawn in proportion to its pay; the others as usual.
    rows = _draw(rng, vectors, np.tile(held, (process.lines, 1)))
    rows[_draw(rng, in_force.T, rounds), rounds] = _draw(rng, vectors * sizes, held)
    size = (in_force * sizes[rows]).sum(axis=0) * most[groups]
    mean_size = in_force.sum(axis=0) * evs[held] * (contenders.weights @ most)
    weights = np.divide(mean_size, size, out=np.zeros(len(rounds)), where=size > 0)

    pays = (in_force * process.pays[rows]).sum(axis=0) + process.meters.paid(rows)
    found, left = map(process.worths_of, (turns, process.line.then[turns, rows]))
    return SampledRounds(pays, found - process.mean_worth, left - process.mean_worth, weights)
