"""Independent rounds, whose pays change each time that a meter is hit.

A *stage* is a set of meters that have been hit. Play starts in stage 0, and a round leads only to
the same stage or a later one. A game with no meter has just that one.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.pays import Distribution, merged
from vpanalyzer.combinatorics import Array

Move = tuple[int, int]  # the stages before and after a round


class Stages(NamedTuple):
    """A meter's rise is kept apart from the pays, so that no grid of amounts has to hold it."""

    moves: Mapping[Move, Distribution]  # the pays of the rounds that make each, less any rise
    collected: Sequence[float] = (0.0,)  # for each stage, all the rises paid on the way to it

    @staticmethod
    def of(pays: Distribution) -> "Stages":
        return Stages({(0, 0): pays})

    @property
    def numbers(self) -> range:
        return range(len(self.collected))

    def with_values(self, change: Callable[[Distribution], Array]) -> "Stages":
        moves = {move: pays._replace(values=change(pays)) for move, pays in self.moves.items()}
        return self._replace(moves=moves)

    def pays_in(self, stage: int) -> Distribution:
        """Of every round that is played in it, less any rise."""
        return merged(pays for (start, _), pays in self.moves.items() if start == stage)

    def rounds_in(self, ended: Array, total: float | None = None) -> Array:
        """The mean rounds played in each stage, given the chance that play ends in each.

        What enters a stage either ends there or leaves it, and each round there has the same chance
        of leaving (Wald's identity). The stage that is never left has the rest of the `total`.
        """
        chances = np.zeros((len(self.numbers), len(self.numbers)))
        for move, pays in self.moves.items():
            chances[move] = pays.chances.sum()
        rounds, last = np.zeros(len(chances)), None
        for stage in self.numbers:
            entering = (stage == 0) + rounds[:stage] @ chances[:stage, stage]
            # With no total, play also ends by the moves that were left out.
            leaving = chances[stage, stage + 1 :].sum() if total else 1 - chances[stage, stage]
            if leaving:
                rounds[stage] = max(0, entering - ended[stage]) / leaving
            elif entering:
                last = stage
        if total and last is not None:
            rounds[last] = max(0, total - rounds.sum())
        return rounds


# Under the lowest and the highest pays, or just one of these where the pays are exact.
Sides = Sequence[Stages]
