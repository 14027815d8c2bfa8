"""Rounds that depend on each other, through the position that one leaves for the next."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from vpanalyzer.combinatorics import Array


class DependentRounds(Protocol):
    @property
    def budget(self) -> float:
        """How many rounds can be sampled in a few seconds."""

    def rounds(self, trips: int, seed: int) -> Iterator[tuple[Array, Array]]:
        """Round after round without end: each trip's pay, and the worth of what it carries over."""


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

    @property
    def budget(self) -> float:
        return 1e8

    def rounds(self, trips: int, seed: int) -> Iterator[tuple[Array, Array]]:
        rng, positions = np.random.default_rng(seed), np.zeros(trips, np.intp)
        # Each start's chances add up to 1, so those of start s fill the span from s to s + 1.
        limits = self.chances.cumsum()[:-1]
        while True:
            ways = np.searchsorted(limits, positions + rng.random(trips), side="right")
            positions = self.ends.take(ways)
            yield self.pays.take(ways), self.worths.take(positions)
