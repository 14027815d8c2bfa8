"""Solving a sweep's tables, by the quickest method that the game allows.

Where a round is one ordinary hand, a feature only gives each row another worth: a mean multiplier,
say, or the mean prize on top. The engine's quick method then takes those worths in place of the
pays. Any other game is solved table by table.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.scenarios import make_scenario, refuse_changed_money
from vpanalyzer.api.sweep.grid import PayGrid, solve_grid
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.sweep import SweptOutcome, sweep_totals
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.feature import FRESH, PLAIN
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.solving.state_graph import Turn, mean_over, pay_of
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.quantities import Estimate, whole_numbers
from vpanalyzer.results import Progress

_MOST_SOLVED = 1000  # tables, one by one
_MOST_PAYS = 10_000  # in all the ranges; the feature's rule is asked about each
# For each row of the machine, its worth at every step of its axis; or just one, if it is fixed.
Worths = list[list[Fraction]]


class TableFigures(NamedTuple):
    rtp: Estimate
    variance: Estimate
    hit_frequency: float


class GridSolver:
    def __init__(self, grid: PayGrid, terms: MachineTerms) -> None:
        # A feature's terms are part of the grid's game by now.
        self._grid, self._terms = grid, MachineTerms() if grid.game.feature else terms
        self.scenario = make_scenario(grid.game, **self._terms)
        self._axis_of = {row: at for at, axis in enumerate(grid.axes) for row in axis.pays}
        self._tried = {row: pays for axis in grid.axes for row, pays in axis.pays.items()}
        self.solved: dict[int, TableFigures] = {}  # in full, by place
        by_play = any(rule.depends_on_play for rule in grid.game.schedule.rules)
        # Only on one line is a meter just a pay.
        has_shares = bool(self.scenario.stake.meters) and self.scenario.stake.lines > 1
        self._is_plain = self.scenario.feature is PLAIN and not by_play and not has_shares
        if not self._is_plain:
            self._refuse_unswept()

    def notes(self, *, variances: bool) -> Iterator[str]:
        scenario, solution = self.scenario, self.scenario.solve()
        yield from dict.fromkeys(scenario.paytable.notes)
        yield from solution.notes + (solution.payout.notes if variances else ())
        if (spec := scenario.paytable.feature_spec) and spec.settings:
            yield (
                f"every table keeps this game's settings of {spec.about.title}. A real machine "
                "with other pays may have others."
            )
        if (lines := scenario.stake.lines) > 1:
            played = f"the tables are played on {lines} lines"
            is_idle = self._is_plain and self._terms.get("lines") is not None
            yield played + (say(", but {lines=} changes only their variance.") if is_idle else ".")

    def _refuse_unswept(self) -> None:
        game, scenario = self._grid.game, self.scenario
        rules = {row: game.row_named(row).rule for row in self._tried}
        for row, rule in rules.items():
            if scenario.is_set_by_feature(rule):
                raise VpaError(f"{scenario.feature.title} sets the pay of {row}; vary another row")
        in_money = (row for axis in self._grid.axes if axis.is_in_money for row in axis.pays)
        refuse_changed_money(scenario, [rules[row] for row in in_money])
        if (count := sum(map(len, self._tried.values()))) > _MOST_PAYS:
            raise VpaError(
                f"this sweep tries {count:,} pays, and for this game the limit is {_MOST_PAYS:,} "
                "in all its rows; narrow a range or widen its step"
            )

    def _scenario_at(self, place: int) -> Scenario:
        return make_scenario(self._grid.table_at(place), **self._terms)

    @cached_property
    def _solution(self) -> Solution:
        """Of the first table, since in the grid's own game a new row pays nothing."""
        return self._scenario_at(0).solve()

    def figures(self, place: int) -> TableFigures:
        if place not in self.solved:
            solution = self._scenario_at(place).solve()
            payout, hits = solution.payout, float(solution.hit_frequency)
            self.solved[place] = TableFigures(payout.rtp, payout.variance, hits)
        return self.solved[place]

    def solve(
        self, wanted: Array, progress: Progress, *, variances: bool
    ) -> tuple[Array, Array | None]:
        """Every table's return, and its variance if asked for. They are NaN where not `wanted`."""
        if self._is_plain and not (variances and self.scenario.stake.lines > 1):
            return solve_grid(self._grid, wanted, progress, variances=variances)
        if not variances and (parts := self._quick_parts()):
            return self._quick_returns(parts, wanted, progress), None
        if (count := int(wanted.sum())) > _MOST_SOLVED:
            why = say(" for {variance=}") if variances else ""
            raise VpaError(
                f"this sweep has {count:,} tables. It must solve each in full"
                + why
                + f", so the limit is {_MOST_SOLVED:,}; narrow a range or widen its step"
            )
        found = np.full((2, wanted.size), np.nan)
        for done, place in enumerate(np.flatnonzero(wanted).tolist(), 1):
            rtp, variance, _ = self.figures(place)
            found[:, place] = rtp.value, variance.value
            progress(done / count)
        returns, spreads = found.reshape(2, *wanted.shape)
        return returns, spreads if variances else None

    def _quick_parts(self) -> list[Worths] | None:
        """Games whose optimal returns add up to this one's, if there are such."""
        solution, feature = self._solution, self.scenario.feature
        turns = solution.graph.turns
        if not solution.is_exact or solution.machine.is_ordered or solution.meters:
            return None
        if len(solution.graph.turns_at) > 1:
            return None
        if any(feature.dealing(turn.state) is not SolvedPlay for turn in turns):
            return None
        if not self._has_one_machine() or None in (found := list(map(self._worths, turns))):
            return None
        parts = [part for part in found if part]
        if solution.holds_as_plain:  # the same holds are best in all, and so in their sum
            rows = zip(*parts, strict=True)
            parts = [[[sum(at, Fraction(0)) for at in zip(*row, strict=True)] for row in rows]]
        return parts if all(row == sorted(row) for part in parts for row in part) else None

    def _worths(self, turn: Turn) -> Worths | None:
        """In one state, times its chance. None if any hand then leads to another state."""
        graph, machine = self._solution.graph, self._solution.machine
        worths = []
        for row, (name, usual) in enumerate(zip(machine.rows, machine.pays, strict=True)):
            tried = [
                graph.steps_after(turn.state, row, pay) for pay in self._tried.get(name, [usual])
            ]
            if any(step.then != FRESH for steps in tried for step in steps):
                return None
            worths.append([turn.chance * mean_over(steps, pay_of) for steps in tried])
        return worths

    def _has_one_machine(self) -> bool:
        """Whether every table sends each hand to the same row, and moves only the varied pays.

        A hand goes to the best of its rows. One that wins at every corner at which an axis stands
        at one end, and all the others at either, has met each rival at its worst.
        """
        grid, own = self._grid, self._solution.machine
        for place in set(_corners(grid.shape)):
            machine = self.scenario.feature.machine(grid.table_at(place).schedule, None)
            pays = dict(zip(own.rows, own.pays, strict=True)) | grid.pays_at(place)
            if dict(zip(machine.rows, machine.pays, strict=True)) != pays:
                return False
            as_ours = np.array([own.rows.index(row) for row in machine.rows])
            if (as_ours[machine.rows_by_play] != own.rows_by_play).any():
                return False
        return True

    def _quick_returns(self, parts: list[Worths], wanted: Array, progress: Progress) -> Array:
        machine, returns = self._solution.machine, np.zeros(wanted.shape)
        combinations = machine.deck.deals * machine.deck.common_draws
        for done, part in enumerate(parts):
            numbers, unit = whole_numbers([worth for row in part for worth in row])
            in_turn, outcomes = iter(numbers), []
            for name, row in zip(machine.rows, part, strict=True):
                whole = np.fromiter(in_turn, float, len(row))
                along = {self._axis_of[name]: whole} if name in self._axis_of else {}
                outcomes.append(SweptOutcome(whole[0], along))

            def report(share: float, done: int = done) -> None:
                progress((done + share) / len(parts))

            totals = sweep_totals(machine.table, outcomes, wanted, report).values
            returns += totals / float(combinations * self.scenario.stake.bets / unit)
        return returns


def _corners(shape: list[int]) -> Iterator[int]:
    lows, highs = [0] * len(shape), [steps - 1 for steps in shape]
    for axis in range(len(shape)):
        for others in (lows, highs):
            for end in (lows, highs):
                point = (*others[:axis], end[axis], *others[axis + 1 :])
                yield int(np.ravel_multi_index(point, shape))
