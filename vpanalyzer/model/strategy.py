"""A strategy says which holds it allows. A play is what it does when each row has a value."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL, Deck
from vpanalyzer.engine.policy import Policy
from vpanalyzer.engine.solver import solve
from vpanalyzer.model.machine import Machine
from vpanalyzer.quantities import whole_numbers

if TYPE_CHECKING:
    from vpanalyzer.charts.language.playing import Chart


@dataclass(frozen=True, eq=False)
class Strategy:
    name: str
    allowed: Array | None = None  # for each class of deal, a set of holds as 32 bits; None for all
    deck: Deck | None = None  # whose classes those are, where it may not be the game's own
    chart: "Chart | None" = None
    notes: tuple[str, ...] = ()
    is_for_gross_pays: bool = False  # a chart that vpa made with no thought of tax
    fixed: Policy | None = None  # where it leaves no choice at all


OPTIMAL = Strategy("optimal")
NO_DRAW = Strategy("no draw")


def proportions(values: Sequence[Fraction]) -> tuple[int, ...]:
    """The same for any two sets of values that differ by a shift and a scale, and so play alike."""
    least = min(values)
    return tuple(whole_numbers(value - least for value in values)[0])


class SolvedPlay:
    """The hold of every deal, and the final hands that come of it. Each is found when needed."""

    def __init__(self, machine: Machine, strategy: Strategy, values: Sequence[Fraction]) -> None:
        self._machine, self._strategy, self._values = machine, strategy, values
        self._is_plain_optimum = strategy is OPTIMAL and proportions(values) == tuple(
            machine.whole_pays
        )

    @cached_property
    def policy(self) -> Policy:
        machine, strategy = self._machine, self._strategy
        if self._is_plain_optimum:
            return machine.optimal
        if strategy.fixed:
            return strategy.fixed
        if strategy is NO_DRAW:
            return Policy(machine.deck, np.full(len(machine.table.outcomes), HOLD_ALL, np.uint8))
        # Where a chart leaves a choice the worst is taken, so that a chart never overstates.
        sign = -1 if strategy.chart else 1
        return solve(machine.table, [sign * value for value in self._values], strategy.allowed)

    @cached_property
    def counts(self) -> list[int]:
        """The combinations that end in each row."""
        if self._is_plain_optimum:
            return self._machine.optimal_counts
        if self._strategy is NO_DRAW:
            return self._machine.dealt_counts
        return self._machine.table.counts(self.policy.holds)
