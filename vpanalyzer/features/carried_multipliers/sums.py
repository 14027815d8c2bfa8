"""Multipliers that last one deal. The holds then depend only on their sum."""

from functools import cached_property

import numpy as np

from vpanalyzer.bankroll.pays import Endings
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders, close_holds, grouped
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.features.carried_multipliers.line import LineRules, long_run
from vpanalyzer.features.carried_multipliers.process import ListedProcess
from vpanalyzer.model.meters import RoundMeters

_FIRST_SLACK = 0.004  # of what the largest sum is worth; enough for real machines


class SumProcess(ListedProcess):
    def __init__(
        self, contenders: Contenders, pays: Array, line: LineRules, meters: RoundMeters
    ) -> None:
        super().__init__(contenders, pays, line, meters)
        self._earned, self.turn_keys = line.sizes[line.then[0]], line.sizes
        self.sums = self.state_keys = np.arange(self.lines, self.lines * line.sizes.max() + 1)
        self._other_lines = sum_chances(self.vectors, self._earned, self.lines - 1)
        self._next_sums = _add_line(self._other_lines, self.vectors, self._earned)
        self.worths = self.sums * (self.evs[contenders.options[:, 0]] @ contenders.weights)
        self._solve()
        self._settle(self.shares)

    def _later_by_state(self, states: slice) -> Array:
        return np.asarray((self._next_sums @ self.worths)[:, None])

    def _evaluate(self, tolerance: float) -> None:
        self.shares, self.worths = long_run(self.usage @ self._next_sums, self.mean_pays)
        self.mean = float(self.shares @ self.mean_pays)

    def later(self, turns: Array, vectors: Array) -> Array:
        return np.asarray(sum_chances(vectors, self._earned, self.lines) @ self.worths)

    def _given_one_line(self, by_sum: Array) -> Array:
        """(vectors, rows): a function's mean over the next sum, given one line's row."""
        width = self._other_lines.shape[1]
        return np.array([self._other_lines @ by_sum[size - 1 :][:width] for size in self._earned]).T

    @cached_property
    def mean_square(self) -> float:
        # The multipliers whose squares matter were earned in the round before.
        by_row = self.vectors * self._given_one_line(self.usage @ self.draw_variances)
        from_deal = (self.shares * self.sums**2) @ self.usage @ self.evs**2
        return float(from_deal + self.lines * self.vector_shares @ by_row @ self._earned**2)

    @property
    def with_worth_left(self) -> float:
        by_row, any_turns = self.vectors * self._given_one_line(self.worths), np.zeros(0)
        together = self.multiplied_shares @ by_row @ self.pays
        for row in self.meters.rows:
            is_hit = np.isin(range(len(self.pays)), row.places)
            on_any_line = by_row.sum(axis=1) - self.later(any_turns, self.vectors * ~is_hit)
            with_hit = on_any_line if row.is_shared else self.lines * by_row @ is_hit
            together += float(row.rise) * self.vector_shares @ with_hit
        return float(together)

    def round_transform(self, factors: Array, endings: Endings) -> Array:
        sums = np.ones((len(self.vectors), 1))
        for rows, count in endings.items():
            sums = sum_chances(self.vectors * factors * rows, self._earned, count, sums)
        return np.asarray(self.usage @ sums)


def _add_line(sums: Array, vectors: Array, earned: Array) -> Array:
    result = np.zeros((len(vectors), sums.shape[1] + earned.max() - 1), vectors.dtype)
    for size in np.unique(earned).tolist():
        chance = vectors[:, earned == size].sum(axis=1, keepdims=True)
        result[:, size - 1 : size - 1 + sums.shape[1]] += chance * sums
    return result


def sum_chances(vectors: Array, earned: Array, lines: int, others: Array | None = None) -> Array:
    """(vectors, sums from the least up): the chance that so many lines, with others, earn each."""
    sums = np.ones((len(vectors), 1)) if others is None else others
    for _ in range(lines):
        sums = _add_line(sums, vectors, earned)
    return sums


def best_for_sums(
    table: DrawTable, pays: Array, line: LineRules, meters: RoundMeters, slope: float
) -> SumProcess:
    """h is nearly a straight line of about that slope, which shows most holds to be hopeless.

    If h strays from the line by no more than a slack, a hold that the line puts further behind
    than that cannot be best. So solve among the others, and then check the slack against h.
    """
    lines, rises = meters.lines, np.array(meters.rises, float)
    earned, largest = line.sizes[line.then[0]], int(line.sizes.max())
    slack = _FIRST_SLACK * slope * largest * lines
    while True:
        low, high = (size * pays + rises + slope * earned for size in (1, largest))
        close = close_holds(table, low, high, slack / lines, meters.overlaps_of_holds(table))
        process = SumProcess(grouped(table, *close), pays, line, meters)
        if np.ptp(process.worths - slope * process.sums) <= slack:
            return process
        slope = float(process.worths[-1]) / (largest - 1) / lines
        slack = max(1.1 * slack, 1.5 * float(np.ptp(process.worths - slope * process.sums)))
