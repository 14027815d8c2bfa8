"""Rounds that depend on each other, through the position that one leaves for the next."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.stages import Stages
from vpanalyzer.combinatorics import Array


class PlayedRounds(NamedTuple):
    """One round of each of many trips."""

    pays: Array
    worths: Array  # of what each carries over
    stages: Array  # in which each was played


@runtime_checkable
class DependentRounds(Protocol):
    @property
    def stage_count(self) -> int: ...
    @property
    def budget(self) -> float:
        """How many rounds can be sampled in a few seconds."""

    def rounds(self, trips: int, seed: int) -> Iterator[PlayedRounds]:
        """Round after round without end."""


class RoundChain(NamedTuple):
    """The first four have an entry for each way that a round can go. Play begins at position 0."""

    starts: Array  # ascending
    ends: Array
    pays: Array
    chances: Array  # given the start
    worths: Array  # for each position, what starting there adds to all that is ever won
    stages: Array  # for each position

    @staticmethod
    def joining(
        moves: Mapping[tuple[int, int], Distribution], worths: Array, stages: Array
    ) -> "RoundChain":
        """From the pays of the rounds that lead from each position to each other."""
        ways = [
            (np.full(len(values), start), np.full(len(values), end), values, chances)
            for (start, end), (values, chances) in sorted(moves.items(), key=lambda item: item[0])
        ]
        starts, ends, pays, chances = map(np.concatenate, zip(*ways, strict=True))
        return RoundChain(starts, ends, pays, chances, worths, stages)

    @staticmethod
    def of(pays: Stages) -> "RoundChain":
        """Where nothing is carried over but which meters have been hit."""
        moves = {
            (start, end): each._replace(
                values=each.values + pays.collected[end] - pays.collected[start]
            )
            for (start, end), each in pays.moves.items()
        }
        return RoundChain.joining(moves, np.zeros(len(pays.numbers)), np.array(pays.numbers))

    @property
    def stage_count(self) -> int:
        return int(self.stages.max()) + 1

    def weighted(self, factors: Array) -> Array:
        """The matrix of chances from start to end, with each way multiplied by its factor."""
        matrix = np.zeros((len(self.worths), len(self.worths)))
        np.add.at(matrix, (self.starts, self.ends), self.chances * factors)
        return matrix

    @property
    def budget(self) -> float:
        return 1e8

    def rounds(self, trips: int, seed: int) -> Iterator[PlayedRounds]:
        rng, positions = np.random.default_rng(seed), np.zeros(trips, np.intp)
        # Each start's chances add up to 1, so those of start s fill the span from s to s + 1.
        limits = self.chances.cumsum()[:-1]
        while True:
            ways = np.searchsorted(limits, positions + rng.random(trips), side="right")
            stages, positions = self.stages.take(positions), self.ends.take(ways)
            yield PlayedRounds(self.pays.take(ways), self.worths.take(positions), stages)
