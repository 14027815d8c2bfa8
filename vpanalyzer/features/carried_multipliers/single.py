"""One strategy whatever the multipliers, on any number of lines.

Rounds then end alike in every state, so h is a sum over the lines, and the variance needs only the
chain of a pair of them.
"""

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders
from vpanalyzer.features.carried_multipliers.line import LineRules, long_run
from vpanalyzer.features.carried_multipliers.process import ROUNDING, Process
from vpanalyzer.model.meters import RoundMeters


class SingleProcess(Process):
    def __init__(
        self, contenders: Contenders, pays: Array, line: LineRules, meters: RoundMeters
    ) -> None:
        super().__init__(contenders, pays, line, meters)
        options, weights = contenders.options, contenders.weights
        self.turn_keys, self.state_keys = np.zeros(len(line.sizes), int), np.zeros(1, int)
        self.vector_shares = np.bincount(options[:, 0], weights, len(self.evs))
        self.choices = self.single.choices[None].astype(np.uint8)
        chosen = options[np.arange(len(options)), self.choices[0]]
        self.vector_shares = np.bincount(chosen, weights, len(self.evs))
        self.multiplied_shares = self.lines * self.single.multiplier * self.vector_shares
        self.mean = self.lines * float(self.single.mean)
        self.mean_error = ROUNDING * self.mean

        self._shares, multipliers = line.long_run(self.row_chances)
        self._worths = self.single.ev * multipliers  # of one line's turn
        self.mean_worth = self.lines * float(self._shares @ self._worths)
        both = self.vectors.T * self.vector_shares @ self.vectors
        moves = np.einsum("ab,par,qbs->pqrs", both, line.moves, line.moves, optimize=True)
        count = len(line.sizes)
        self._pairs = long_run(moves.reshape(count**2, -1), np.zeros(count**2))[0].reshape(
            count, -1
        )

    def worths_of(self, turns: Array) -> Array:
        return np.asarray(self._worths.take(turns).sum(axis=0))

    def later(self, turns: Array, vectors: Array) -> Array:
        return np.asarray(vectors @ self.worths_of(self.line.then[turns]))

    def best_places(self, turns: Array) -> Array:
        """For this deal alone, if the single strategy is played after it."""
        return np.asarray(self.worths_now(turns)[self.contenders.options].argmax(axis=1))

    def _times_sum(self, by_turn: Array) -> tuple[Array, Array]:
        """The mean of s × Σ the lines' figures: each line with itself, and with the others."""
        own = self.lines * (self._shares * self.line.sizes) @ by_turn
        return own, self.lines * (self.lines - 1) * self.line.sizes @ self._pairs @ by_turn

    @property
    def mean_square(self) -> float:
        own, others = self._times_sum(self.line.sizes)
        by_vector = (own + others) * self.evs**2 + own * self.draw_variances
        return float(self.vector_shares @ by_vector)

    @property
    def with_worth_left(self) -> float:
        left = self._worths[self.line.then]
        own, others = self._times_sum(left)
        by_vector = self.vectors @ (own * self.pays) + self.evs * (self.vectors @ others)
        by_vector += self.lines * self.meters.mean_times(self.vectors, self._shares @ left)
        return float(self.vector_shares @ by_vector)

    @property
    def with_worth_found(self) -> float:
        by_meters = self.lines * self.single.rise * self.mean_worth
        return float(self.single.ev * sum(self._times_sum(self._worths)) + by_meters)
