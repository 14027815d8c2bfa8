"""Rounds that depend on each other, through the position that one leaves for the next."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array


class RoundChain(NamedTuple):
    """The first four have an entry for each way that a round can go. Play begins at position 0."""

    starts: Array  # ascending
    ends: Array
    pays: Array
    chances: Array  # given the start
    worths: Array  # for each position, what starting there adds to all that is ever won

    def weighted(self, factors: Array) -> Array:
        """The matrix of chances from start to end, with each way multiplied by its factor."""
        matrix = np.zeros((len(self.worths), len(self.worths)))
        np.add.at(matrix, (self.starts, self.ends), self.chances * factors)
        return matrix


class RoundSampler:
    """Plays one round of many trips at a time."""

    def __init__(self, chain: RoundChain, trips: int, seed: int) -> None:
        self._chain, self._rng = chain, np.random.default_rng(seed)
        # Each start's chances add up to 1, so those of start s fill the span from s to s + 1.
        self._limits = chain.chances.cumsum()[:-1]
        self.positions = np.zeros(trips, np.intp)

    def play(self) -> Array:
        """Each trip's pay."""
        draws = self.positions + self._rng.random(len(self.positions))
        ways = np.searchsorted(self._limits, draws, side="right")
        self.positions = self._chain.ends.take(ways)
        return np.asarray(self._chain.pays.take(ways))
