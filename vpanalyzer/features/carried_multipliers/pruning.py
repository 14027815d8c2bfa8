"""The few holds that could be best with some queues, and the best process among them.

Per multiplier in force, one hold leads another by the difference in their EVs, plus that in their
chances of each kind or better, each at some rate. The rates depend on the state, but lie in a box.
A hold that a rival beats throughout the box cannot be best. So solve among the others, and then
check the box against the rates that were found.
"""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders, grouped
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.solver import first_best, pack_holds, plays_in
from vpanalyzer.features.carried_multipliers.line import LineRules
from vpanalyzer.features.carried_multipliers.queues import QueueProcess, kinds_of
from vpanalyzer.model.meters import RoundMeters

_MARGIN = 0.15  # of the box's size, by which it is widened; enough for real machines
_TIE = 1e-4  # more than the rounding of a hold's value in float32
Solved = TypeVar("Solved", bound=QueueProcess)


def first_box(line: LineRules, pays: Array, chances: Array) -> Array:
    """From what each turn is worth to a line whose rows have those chances."""
    _, first_rows = np.unique(kinds_of(line), return_index=True)
    worths = chances @ pays * line.long_run(chances)[1]
    rates = np.diff(worths[line.then[:, first_rows]], axis=1) / line.sizes[:, None]
    return _widened(np.array([rates.min(axis=0).clip(max=0), rates.max(axis=0)]))


def _widened(box: Array) -> Array:
    return np.asarray(box + np.outer([-0.2, 1], _MARGIN * np.abs(box).max(axis=0)))


def contenders_in(
    box: Array, table: DrawTable, pays: Array, line: LineRules, meters: RoundMeters
) -> Contenders:
    kinds, draws = kinds_of(line), np.array(table.deck.draws, np.float32)[:, None]
    values = [pays, *(kinds > kind for kind in range(box.shape[1]))]
    lows, highs = np.hstack([np.ones((2, 1)), box])
    if meters:  # whose rises are not multiplied
        values.append(np.array(meters.rises))
        lows, highs = np.append(lows, 1 / line.sizes.max()), np.append(highs, 1)

    middles, spreads = (np.array(each / 2, np.float32) for each in (highs + lows, highs - lows))

    def may_lead(leads: Array) -> Array:
        most = np.tensordot(middles, leads, 1) + np.tensordot(spreads, np.abs(leads), 1)
        return np.asarray(most >= -_TIE)

    found = []
    by_block = zip(*(table.hold_totals(np.array(each, float)) for each in values), strict=True)
    for blocks, overlap in zip(by_block, meters.overlaps_of_holds(table), strict=False):
        figures = np.array([totals for _, totals in blocks], np.float32)  # by figure, hold, deal
        figures /= draws
        figures[-1] -= overlap
        every = np.arange(figures.shape[2])
        rivals = first_best(np.tensordot(middles, figures, 1))
        sets = pack_holds(may_lead(figures - figures[:, rivals, every][:, None]))
        deals, holds = np.divmod(plays_in(sets), HOLDS)
        # Few are left, and each now meets every other of its deal.
        left, is_kept = figures[:, holds, deals], np.ones(len(deals), np.bool_)
        for gap in range(1, np.bincount(deals).max()):
            one = np.flatnonzero(deals[gap:] == deals[:-gap])
            leads = left[:, one] - left[:, one + gap]
            is_kept[one] &= may_lead(leads)
            is_kept[one + gap] &= may_lead(-leads)
        found.append(((deals + blocks[0][0].start) * HOLDS + holds)[is_kept])
    return grouped(table, *np.divmod(np.concatenate(found), HOLDS))


def best_within(
    box: Array, contenders: Callable[[Array], Contenders], solve: Callable[[Contenders], Solved]
) -> Solved:
    while True:
        process = solve(contenders(box))
        rates = process.rates()
        if (rates[0] >= box[0]).all() and (rates[1] <= box[1]).all():
            return process
        box = _widened(np.array([np.minimum(box[0], rates[0]), np.maximum(box[1], rates[1])]))
