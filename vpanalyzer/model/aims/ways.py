"""The best way to play a machine for given worths of its rows, thousands of times a second.

To an aim, a way of playing is only its chance of each row. The machine is solved in full for a few
worths that lie far apart. For all the others, each deal chooses among the holds that those gave it.
The chances are exact for the holds chosen, even where a better hold was missed.
"""

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import grouped
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.solver import pack_holds, plays_in, unpack_holds
from vpanalyzer.errors import VpaError, say
from vpanalyzer.machine import Machine
from vpanalyzer.model.scenario import Scenario

_GROUPS = 128  # at a time, so that they stay in cache
_TIE_BREAK = 1e-9  # of the largest worth: where the worths leave a choice, the pays make it
_FULL_SOLVES = 14  # at a time
_WORTH_A_SOLVE = 0.02  # by which it must bring the mean square distance down
_WORTH_A_HOLD = 1e-4  # of a hand's mean worth
_SAMPLE = 200


class WayFinder:
    def __init__(self, machine: Machine, pays: Array, usual_holds: Array) -> None:
        """`pays` are what each row adds to the score. `usual_holds` have the highest average."""
        self._table, self._pays = machine.table, standardized(pays)
        counts = np.array(machine.table.counts(usual_holds), float)
        self.usual = counts / counts.sum()
        self._solved = self._places(pays[None])
        self._holds = np.uint32(1) << usual_holds.astype(np.uint32)  # a set for each class of deal
        self._group()

    def _per_mean(self, worths: Array) -> Array:
        """Shifted and scaled like pays that return 100%."""
        gains = standardized(worths)
        return np.asarray(gains / (gains @ self.usual).clip(1e-300)[..., None])

    def _places(self, worths: Array) -> Array:
        """Holds change with the ratios of the worths, so distances are between their logarithms."""
        return np.asarray(np.log(self._per_mean(worths).clip(0) + 0.1))

    def prepare_for(self, worths: Array) -> None:
        """Solve in full those of the worths that best stand for the ones not yet near a solve."""
        worths = worths[:: 1 + len(worths) // _SAMPLE]
        places, before = self._places(worths), self._holds.copy()
        between = ((places[:, None] - np.vstack([places, self._solved])) ** 2).mean(axis=2)
        nearest = between[:, len(places) :].min(axis=1)
        for _ in range(_FULL_SOLVES):
            nearer = np.minimum(between[:, : len(places)].T, nearest)
            pick = nearer.sum(axis=1).argmin()
            if nearest.mean() - nearer[pick].mean() < _WORTH_A_SOLVE**2:
                break
            nearest, self._solved = nearer[pick], np.vstack([self._solved, places[pick]])
            self._add_best_holds(self._per_mean(worths[pick]))
        if (self._holds != before).any():
            self._group()

    def _add_best_holds(self, values: Array) -> None:
        per_draw = (1 / np.array(self._table.deck.draws)[:, None]).astype(np.float32)
        for block, means in self._table.hold_totals(values.astype(np.float32)):
            means *= per_draw
            most, sets = means.max(axis=0), self._holds[block]
            best = pack_holds(means == most)
            new = np.flatnonzero(best & sets == 0)
            known = (means[:, new] * unpack_holds(sets[new])).max(axis=0)
            new = new[most[new] > known + _WORTH_A_HOLD]
            sets[new] |= best[new] & -best[new]  # one of any ties

    def _group(self) -> None:
        deals, holds = np.divmod(plays_in(self._holds), HOLDS)
        vectors, options, weights, *_ = grouped(self._table, deals, holds)
        counts = 1 + (options != options[:, :1]).sum(axis=1)
        self._first = weights @ vectors[options[:, 0]]
        # For a few groups with equally many holds: what each of the others changes from the first.
        self._changes = [
            (vectors[options[groups, 1:count].T] - vectors[options[groups, 0]])
            * weights[groups, None]
            for count in np.unique(counts[counts > 1])
            for alike in [np.flatnonzero(counts == count)]
            for groups in np.array_split(alike, 1 + len(alike) // _GROUPS)
        ]

    def best(self, worths: Array) -> Array:
        """For each row of `worths`, the chance of each row under the holds that are best for it."""
        found = np.tile(self._first, (len(worths), 1))
        columns = (standardized(worths) + _TIE_BREAK * self._pays).T.astype(np.float32)
        for changes in self._changes:
            gains = changes.astype(np.float32) @ columns  # (holds, groups, worths)
            most = gains.max(axis=0)
            is_open = most > 0
            for change, gain in zip(changes, gains, strict=True):
                is_best = (gain == most) & is_open
                found += is_best.astype(float).T @ change  # numpy is slow to multiply flags
                is_open ^= is_best
        return found


def require_plain_hands(scenario: Scenario, aim: str) -> None:
    """An aim is solved where a round is one hand, whose five cards decide its pay."""
    if scenario.feature.name:
        title = scenario.feature.title
        raise VpaError(say("{} is solved with no {feature=}, and so not for {}", aim, title))
    if scenario.stake.lines > 1:
        raise VpaError(say("{} is solved for one line; drop {lines=}", aim))
    if scenario.stake.meters:
        raise VpaError(say("{} is not solved with a {meter=}, which pays only once", aim))
    if scenario.solve().machine.is_ordered:
        raise VpaError(f"{aim} is not solved for a game that pays by the order of the cards")


def standardized(worths: Array) -> Array:
    """Shifted and scaled to run from 0 for a loss to 1, which changes no hold."""
    gains = worths - worths[..., -1:]
    most = gains.max(axis=-1, keepdims=True)
    return np.asarray(gains / np.where(most > 0, most, 1))
