"""The mean pay of the hands that hold some cards, as `affinity` gives it, for many sets at once."""

from collections.abc import Collection

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.machine import Machine
from vpanalyzer.rules.rule import Category


class Affinities:
    def __init__(self, machine: Machine, ignored: Collection[Category] = ()) -> None:
        """Rows of the `ignored` categories count as paying nothing."""
        pays = np.array(machine.pays, float)
        for row, rule in enumerate(machine.schedule.rules):
            if rule.category in ignored:
                pays[row] = 0
        table = machine.table
        self._index = table.index
        unfinished = pays @ table.containing / table.containing.sum(axis=0)
        # The classes of five cards are numbered after those of fewer.
        self._by_class = np.concatenate([unfinished, pays[table.outcomes]])

    def __call__(self, cards: Array) -> Array:
        """`cards` has a column for each set, of up to five cards. Five give their own pay."""
        size = len(cards)
        numbers, _ = self._index.levels[size].locate_sorted(np.sort(cards, axis=0).astype(np.uint8))
        return np.asarray(self._by_class[self._index.starts[size] + numbers])
