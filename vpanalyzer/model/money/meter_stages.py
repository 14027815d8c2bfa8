"""A scenario as a trip goes on: each meter pays once, and its row is then back at its base pay."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import DependentRounds
from vpanalyzer.bankroll.pays import Bounds
from vpanalyzer.bankroll.stages import Move, Sides, Stages
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.model.meters import Hits, Meter, exactly, subsets
from vpanalyzer.model.money.round_pays import pays_by_hits
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.results import Progress, no_progress

# Each meter doubles the games to solve, and on several lines triples the distributions to find.
_MOST_METERS, _MOST_ON_SEVERAL_LINES = 8, 5


class MeterStages:
    """A stage is a set of meters that have been hit. It has holds of its own, unless by a chart."""

    def __init__(self, scenario: Scenario, *, until: Meter | None = None) -> None:
        """With `until`, there are only the stages and the rounds before that meter is hit."""
        self._scenario, self._stake, self._until = scenario, scenario.stake, until
        meters, lines = self._stake.meters, self._stake.lines
        if len(meters) > (most := _MOST_METERS if lines == 1 else _MOST_ON_SEVERAL_LINES):
            where = "one line" if lines == 1 else "several lines"
            raise VpaError(
                f"a trip on {where} can follow {most} meters, and this has {len(meters)}"
            )
        self._spent = list(subsets([meter for meter in meters if meter != until]))

    @cached_property
    def solutions(self) -> dict[Hits, Solution]:
        """In the order of the stages' numbers."""
        return {spent: self._scenario.after(spent).solve() for spent in self._spent}

    def pays(self, progress: Progress = no_progress) -> Sides:
        """After tax and tips, where rounds do not depend on each other."""
        stake, moves = self._stake, dict[Move, Bounds]()
        for start, (spent, solution) in enumerate(self.solutions.items()):
            for hits, pays in pays_by_hits(solution).items():
                if self._until not in hits:
                    rise = stake.rises(hits) if stake.deducts else 0  # it is taxed with the rest
                    net = pays.scaled(plus=rise).net(stake).scaled(plus=-rise)
                    moves[start, self._spent.index(spent | hits)] = net
            progress((start + 1) / len(self._spent))
        collected = list(map(stake.rises, self._spent))
        sides = range(1 if all(each.exact for each in moves.values()) else 2)
        return [Stages({at: each[side] for at, each in moves.items()}, collected) for side in sides]

    def hit_chances(self, meter: Meter) -> list[float]:
        """For each stage, that a round hits the meter."""

        def chance(solution: Solution) -> float:
            row = solution.meters.row_named(meter.rows[0])
            if meter.line is None:
                return float(solution.hit_chance(row))
            return float(sum(solution.row_hits[place] for place in row.places))

        return [0.0 if meter in spent else chance(each) for spent, each in self.solutions.items()]

    def round_transform(self, rows: Sequence[str], z: complex) -> Array:
        """As a solution's, for those rows by name, over every position of every stage."""
        blocks = {}
        for start, (spent, solution) in enumerate(self.solutions.items()):
            counted = np.where(np.isin(solution.machine.rows, rows), z, 1)
            up = frozenset(solution.stake.meters)
            found = {
                hits: solution.round_transform(counted, solution.meters.missing(up - hits))
                for hits in subsets(solution.stake.meters)
            }
            for hits, block in exactly(found, np.subtract).items():
                blocks[start, self._spent.index(spent | hits)] = block
        stages, nothing = range(len(self._spent)), np.zeros_like(blocks[0, 0])
        return np.block([[blocks.get((start, end), nothing) for end in stages] for start in stages])

    def trip_rounds(self, progress: Progress = no_progress) -> Sides | DependentRounds:
        today = self._scenario.solve()
        if not today.has_round_pays:
            return today.dependent_rounds(self.solutions)
        return self.pays(progress)
