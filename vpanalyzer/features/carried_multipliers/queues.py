"""Multipliers that queue on a line. A state is the lines' turns, in no order.

Rows that lead from every turn to the same next one are a *kind*. A hold's worth to later rounds is
a polynomial in its chances of each kind, whose coefficients depend only on what the lines will have
left after this deal: their *tails*.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders, hash_terms
from vpanalyzer.features.carried_multipliers.line import LineRules
from vpanalyzer.features.carried_multipliers.process import ListedProcess
from vpanalyzer.model.meters import RoundMeters

_MOST_STATES = 16_000
_MOST_ENDINGS = 2e7  # ways in which a round can end, over all tails


def kinds_of(line: LineRules) -> Array:
    """Each row's kind. A loss is of kind 0, and later kinds earn more."""
    columns, kinds = np.unique(line.then, axis=1, return_inverse=True)
    worths = line.long_run(np.eye(len(kinds))[-1])[1]
    order = np.lexsort([worths[columns].sum(axis=0), np.arange(columns.shape[1]) != kinds[-1]])
    return np.asarray(np.argsort(order)[kinds])


def can_list_states(line: LineRules, lines: int) -> bool:
    tails, kinds = len(np.unique(line.then, axis=0)), int(kinds_of(line).max()) + 1
    endings = comb(tails + lines - 1, lines) * kinds**lines
    return comb(len(line.sizes) + lines - 1, lines) <= _MOST_STATES and endings <= _MOST_ENDINGS


class _Monomials:
    """The ways in which some lines can each end in a kind, grouped by how many end in each."""

    def __init__(self, kinds: int, lines: int) -> None:
        ways = np.array(list(product(range(kinds), repeat=lines)), int).reshape(kinds**lines, lines)
        self._sorted, self.of_way = np.unique(np.sort(ways), axis=0, return_inverse=True)
        self._sums = np.eye(len(self._sorted))[self.of_way]

    def at(self, chances: Array) -> Array:
        """(vectors, monomials), from each vector's chance of each kind."""
        return np.asarray(chances[:, self._sorted].prod(axis=2))

    def coefficients(self, by_way: Array) -> Array:
        return np.asarray(by_way @ self._sums)


class QueueProcess(ListedProcess):
    tolerance = 1e-9

    def __init__(
        self, contenders: Contenders, pays: Array, line: LineRules, meters: RoundMeters
    ) -> None:
        super().__init__(contenders, pays, line, meters)
        kinds = kinds_of(line)
        self._of_kind = np.eye(kinds.max() + 1)[kinds]  # (rows, kinds)
        then = line.then[:, self._of_kind.argmax(axis=0)]
        tails, tail_of_turn = np.unique(then, axis=0, return_inverse=True)
        by_tail = np.argsort(tail_of_turn).tolist()
        states = np.array(list(combinations_with_replacement(by_tail, self.lines)))
        self.turn_keys = hash_terms(len(line.sizes))
        keys = self.turn_keys[states].sum(axis=1)
        self._turns, self.state_keys = states[np.argsort(keys)], np.sort(keys)
        self._fresh = int(self.states_of(np.zeros(self.lines, np.intp)))
        self.sums = line.sizes[self._turns].sum(axis=1)

        # (tails of all the lines, ways): the next state, if the lines end in those kinds.
        on_lines, self._tails = np.unique(tail_of_turn[self._turns], axis=0, return_inverse=True)
        keys = np.zeros((len(on_lines), 1), np.int64)
        for own in on_lines.T:
            keys = (keys[..., None] + self.turn_keys[tails[own]][:, None]).reshape(len(keys), -1)
        self._next = self.state_keys.searchsorted(keys)
        self._monomials = _Monomials(then.shape[1], self.lines)
        self._at_vectors = self._monomials.at(self.vectors @ self._of_kind)
        self._start()

    def _start(self) -> None:
        chances = self.contenders.weights @ self.vectors[self.contenders.options[:, 0]]
        self._set_worths(
            chances @ self.pays * self.line.long_run(chances)[1][self._turns].sum(axis=1)
        )
        self._solve()
        self._settle(self._stationary())

    def _set_worths(self, worths: Array) -> None:
        self.worths = worths
        self._coefficients = self._monomials.coefficients(worths.take(self._next))

    def _later_by_state(self, states: slice) -> Array:
        return np.asarray(self._at_vectors @ self._coefficients[self._tails[states]].T)

    def _evaluate(self, tolerance: float) -> None:
        """By value iteration, which settles soon: no queue lasts long."""
        self._at_states = self.usage @ self._at_vectors
        while True:
            later = np.einsum("sm,sm->s", self._at_states, self._coefficients[self._tails])
            doubt = self._doubt(best := self.mean_pays + later)
            self._set_worths(self._step(best))
            if doubt <= tolerance:
                return

    def _step(self, best: Array) -> Array:
        self.mean = float(best[self._fresh])
        return best - self.mean

    def _stationary(self) -> Array:
        shares, change = np.eye(1, len(self.sums), self._fresh)[0], 1.0
        while change > self.tolerance / 100:
            by_tail = np.zeros_like(self._coefficients)
            np.add.at(by_tail, self._tails, shares[:, None] * self._at_states)
            by_way = by_tail.take(self._monomials.of_way, axis=1)
            after = np.bincount(self._next.ravel(), by_way.ravel(), len(shares))
            shares, change = after / after.sum(), np.abs(after - shares).sum()
        return np.asarray(shares)

    def later(self, turns: Array, vectors: Array) -> Array:
        coefficients = self._coefficients[self._tails[self.states_of(turns)]]
        return np.asarray(self._monomials.at(vectors @ self._of_kind) @ coefficients)

    @property
    def mean_square(self) -> float:
        squares = (self.line.sizes[self._turns] ** 2).sum(axis=1)
        from_deal, from_draw = (self.usage @ each for each in (self.evs**2, self.draw_variances))
        return float(self.shares @ (self.sums**2 * from_deal + squares * from_draw))

    @property
    def _by_line(self) -> Iterator[Array]:
        """For each line, (tails, its kind, the ways of the others): h of the next state."""
        count = self._of_kind.shape[1]
        worths = self.worths.take(self._next).reshape(-1, *[count] * self.lines)
        shape = len(worths), count, -1
        return (np.moveaxis(worths, 1 + line, 1).reshape(shape) for line in range(self.lines))

    def _with_lines(self, factors: Array, by_row: Array) -> float:
        """The mean of h(next state) × Σ a line's factor in this state × its row's figure."""
        others = _Monomials(self._of_kind.shape[1], self.lines - 1)
        own, rest = (self.vectors * by_row) @ self._of_kind, others.at(self.vectors @ self._of_kind)
        means = self.usage @ (own[..., None] * rest[:, None]).reshape(len(own), -1)
        given = (others.coefficients(each).reshape(len(each), -1) for each in self._by_line)
        by_line = [(means * each[self._tails]).sum(axis=1) for each in given]
        return float(self.shares @ (factors * np.transpose(by_line)).sum(axis=1))

    @property
    def with_worth_left(self) -> float:
        together = self._with_lines(self.line.sizes[self._turns], self.pays)
        for row in self.meters.rows:
            is_hit = np.isin(range(len(self.pays)), row.places)
            if row.is_shared:
                hit = self._at_vectors - self._monomials.at(
                    (self.vectors * ~is_hit) @ self._of_kind
                )
                by_state = (self.usage @ hit * self._coefficients[self._tails]).sum(axis=1)
                together += float(row.rise) * float(self.shares @ by_state)
            else:
                together += float(row.rise) * self._with_lines(np.ones(1), is_hit)
        return together

    def rates(self) -> Array:
        """(2, kinds - 1): the least and the most that each kind adds to the one before it.

        That is for all the lines together, whatever the others do, per multiplier in force.
        """
        steps = (np.diff(each, axis=1) for each in self._by_line)
        least, most = np.sum([(each.min(axis=2), each.max(axis=2)) for each in steps], axis=0)
        sums = self.sums[:, None]
        return np.array([(least[self._tails] / sums).min(0), (most[self._tails] / sums).max(0)])


class LeavingProcess(QueueProcess):
    """Optimal stopping: h is the mean profit of one who leaves as soon as that is best."""

    def __init__(
        self,
        contenders: Contenders,
        pays: Array,
        line: LineRules,
        meters: RoundMeters,
        *,
        cost: float,
    ) -> None:
        """A round's `cost` must be more than it pays in the long run."""
        self._cost = cost
        super().__init__(contenders, pays, line, meters)

    def _start(self) -> None:
        self._set_worths(np.zeros(len(self.sums)))
        self._solve()

    def _step(self, best: Array) -> Array:
        self.mean = self._cost
        return np.asarray((best - self._cost).clip(0))

    def _doubt(self, best: Array) -> float:
        return float(np.abs(self._step(best) - self.worths).max())

    def profit(self, turns: Array) -> float:
        """Of playing this deal in any case."""
        best = self.worths_now(turns)[self.contenders.options].max(axis=1)
        return float(best @ self.contenders.weights - self._cost)
