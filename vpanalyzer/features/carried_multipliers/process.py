"""Policy iteration on the sum of the multipliers in force.

Lines share a deal and a hold, so a round's mean pay is the sum s of its multipliers times the
hold's EV. A hold is then worth s × EV + E[h(next sum)], where h(s) is what starting a round at s
adds to all that is ever won. Pays here are per coin on one line, added over the lines.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders, close_holds, grouped
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.model.meters import RoundMeters

_FIRST_SLACK = 0.004  # of what the largest sum is worth; enough for real machines
_ROUNDING = 1e-12  # relative; a hold must gain more than this to replace another


class SumProcess:
    """Arrays over states have an entry for each sum from `lines` up."""

    def __init__(
        self, contenders: Contenders, pays: Array, earned: Array, meters: RoundMeters
    ) -> None:
        """`pays`, less any meter's rise, and `earned`, the multipliers, are for each row."""
        self.contenders, self.pays, self.earned, self.meters = contenders, pays, earned, meters
        self.lines = lines = meters.lines
        self.sums = np.arange(lines, lines * earned.max() + 1)
        self.evs = contenders.vectors @ pays
        self._rises = meters.mean(contenders.vectors)
        self.paid = self.sums[:, None] * self.evs + self._rises  # (states, vectors)
        self._other_lines = sum_chances(contenders.vectors, earned, lines - 1)
        self._next_sums = _add_line(self._other_lines, contenders.vectors, earned)

        self.worths = np.zeros(len(self.sums))  # h, which is 0 with no multipliers
        self.choices = np.zeros((len(self.sums), len(contenders.weights)), np.uint8)
        self._improve(self._slope_guess())
        self._evaluate()
        while self._improve(self.worths):
            self._evaluate()

    def _slope_guess(self) -> Array:
        return np.asarray(
            self.sums * (self.evs[self.contenders.options[:, 0]] @ self.contenders.weights)
        )

    def _improve(self, worths: Array) -> bool:
        """Give each state and group its best option. Returns whether any changed."""
        values = self.paid + self._next_sums @ worths
        options = self.contenders.options
        states, open_groups = np.arange(len(self.sums)), np.flatnonzero(np.ptp(options, axis=1))
        offered = values[:, options[open_groups]]  # (states, groups, options)
        present = self.choices[:, open_groups]
        gains = offered.max(axis=2) - offered[states[:, None], np.arange(len(open_groups)), present]
        is_better = gains > _ROUNDING * np.abs(offered).max(axis=2)
        self.choices[:, open_groups] = np.where(is_better, offered.argmax(axis=2), present)
        return bool(is_better.any())

    def _evaluate(self) -> None:
        options, weights = self.contenders.options, self.contenders.weights
        chosen = options[np.arange(len(options)), self.choices]
        # (states, vectors): the chance that a round at each sum draws to each vector.
        self.usage = np.array([np.bincount(row, weights, len(self.evs)) for row in chosen])
        self.mean_pays = (self.usage * self.paid).sum(axis=1)
        # h(s) + g = mean pay + E[h(next sum)]. As h is 0 at the first sum, g takes its column.
        equations = np.eye(len(self.sums)) - self.usage @ self._next_sums
        equations[:, 0] = 1
        solved = np.linalg.solve(equations, self.mean_pays)
        self.mean, self.worths = float(solved[0]), np.concatenate([[0], solved[1:]])
        self.shares = np.linalg.solve(equations.T, np.eye(len(self.sums))[0]).clip(0)

    @property
    def mean_error(self) -> float:
        """No policy beats the largest step of value iteration, and ours makes the smallest."""
        values = self.paid + self._next_sums @ self.worths
        steps = (
            values[:, self.contenders.options].max(axis=2) @ self.contenders.weights - self.worths
        )
        return float(np.abs(steps - self.mean).max()) + _ROUNDING * self.mean

    def later(self, vectors: Array) -> Array:
        """What drawing to each of these vectors is worth to the rounds after."""
        return np.asarray(sum_chances(vectors, self.earned, self.lines) @ self.worths)

    @cached_property
    def vector_shares(self) -> Array:
        """How often each vector is drawn to, in the long run."""
        return np.asarray(self.shares @ self.usage)

    @property
    def row_chances(self) -> Array:
        return np.asarray(self.vector_shares @ self.contenders.vectors)

    @property
    def multiplied_hits(self) -> Array:
        """For each row, how often a round has it, counting each line by its multiplier."""
        return np.asarray((self.shares * self.sums) @ self.usage @ self.contenders.vectors)

    def _given_one_line(self, by_sum: Array) -> Array:
        """(vectors, rows): a function's mean over the next sum, given one line's row."""
        width = self._other_lines.shape[1]
        return np.array([self._other_lines @ by_sum[size - 1 :][:width] for size in self.earned]).T

    @cached_property
    def _mean_square_pay(self) -> float:
        """Given the deal, E[T²] = s² × EV² + (Σ multiplier²) × the draw's variance."""
        vectors = self.contenders.vectors
        draw_variances = self.usage @ (vectors @ self.pays**2 - self.evs**2)
        # The multipliers whose squares matter were earned in the round before.
        by_squares = (vectors * self._given_one_line(draw_variances)) @ self.earned**2
        from_deal = (self.shares * self.sums**2) @ self.usage @ self.evs**2
        by_meters = (
            2 * (self.shares * self.sums) @ self.usage @ self.meters.mean_times(vectors, self.pays)
        )
        by_meters += self.vector_shares @ self.meters.mean_square(vectors)
        return float(from_deal + self.lines * self.vector_shares @ by_squares + by_meters)

    @property
    def variance(self) -> float:
        return self._mean_square_pay - self.mean**2

    @property
    def long_run_variance(self) -> float:
        """Of T + h(next sum) - h(s), whose terms from round to round are uncorrelated."""
        vectors = self.contenders.vectors
        by_row = vectors * self._given_one_line(self.worths)
        together = (self.shares * self.sums) @ self.usage @ (by_row @ self.pays)
        for row in self.meters.rows:
            is_hit = np.isin(range(len(self.pays)), row.places)
            on_any_line = self.later(vectors) - self.later(vectors * ~is_hit)
            with_hit = on_any_line if row.is_shared else self.lines * by_row @ is_hit
            together += float(row.rise) * self.vector_shares @ with_hit
        mean_worth = self.shares @ self.worths
        return float(self.variance + 2 * (together - self.mean * mean_worth))

    def best_single_strategy(self) -> "LineMeans":
        """Under the best holds that ignore s.

        Such holds return the product of a line's mean pay and its mean multiplier, so each hold's
        multiplier is weighed against its pay at the ratio of those. A few rounds settle that ratio.
        """
        options, weights = self.contenders.options, self.contenders.weights
        multipliers = self.contenders.vectors @ self.earned
        figures = np.array([self.evs, multipliers, self._rises / self.lines])
        found, tried = LineMeans(*(figures @ self.vector_shares).tolist()), set()
        while found not in tried:
            tried.add(found)
            values = [found.multiplier, found.pay, 1] @ figures
            chosen = options[np.arange(len(options)), values[options].argmax(axis=1)]
            found = LineMeans(*(figures[:, chosen] @ weights).tolist())
        return found


class LineMeans(NamedTuple):
    pay: float
    multiplier: float
    rise: float  # its share of the meters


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


def optimal_process(
    table: DrawTable, pays: Array, earned: Array, meters: RoundMeters, slope: float
) -> SumProcess:
    """h is nearly a straight line of about that slope, which shows most holds to be hopeless.

    If h strays from the line by no more than a slack, a hold that the line puts further behind
    than that cannot be best. So solve among the others, and then check the slack against h.
    """
    lines, rises = meters.lines, np.array(meters.rises, float)
    largest = lines * int(earned.max())
    slack = _FIRST_SLACK * slope * largest
    while True:
        low, high = (size * pays / lines + rises + slope * earned for size in (lines, largest))
        close = close_holds(table, low, high, slack / lines, meters.overlaps_of_holds(table))
        process = SumProcess(grouped(table, *close), pays, earned, meters)
        if np.ptp(process.worths - slope * process.sums) <= slack:
            return process
        slope = float(process.worths[-1]) / (largest - lines)
        slack = max(1.1 * slack, 1.5 * float(np.ptp(process.worths - slope * process.sums)))
