"""The standard errors of a run, from exact figures wherever those are known.

Most of a game's variance comes from awards that a short run does not see, so a sample's own
variance is usually far too small: four runs in five of 10,000 hands have no royal.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo.pairing import Gap, Standings
from vpanalyzer.montecarlo.statistics import Z_95


class Splits(NamedTuple):
    """For each row, the hands that end in it where two strategies hold differently, per round."""

    hits: Array
    squares: Array  # the sum of their squared pays, per unit of a round's bet


class Spread(NamedTuple):
    variances: tuple[float, ...]  # that a round adds to a long run: ours, and then any rival's
    splits: Splits | None = None  # with a rival

    def error(self, score: Standings, side: int = 0) -> float:
        return sqrt(self.variances[side] / score.tallies[side].rounds)

    def unseen_squares(self, gap: Gap) -> float:
        """What the rare awards that were due to one strategy alone, and never came, would add.

        The exact variance of a difference is not known: two holds may well end in one row. So a
        row counts no more unseen hits than could be missed by chance, as in Wilson's interval.
        """
        assert self.splits
        hits, squares = self.splits
        unseen = np.clip(gap.rounds * hits - gap.splits, 0, Z_95**2)
        return float(unseen @ (squares / np.where(hits, hits, 1)))

    def gap_error(self, gap: Gap) -> float:
        return sqrt(gap.std_error**2 + self.unseen_squares(gap) / gap.rounds**2)

    def sought_error(self, score: Standings) -> float:
        """Of what the run is there to estimate."""
        return self.gap_error(score.gap) if self.splits else self.error(score)

    @property
    def sought_variance(self) -> float:
        """Before any play. For a difference it is rough."""
        return float(self.splits.squares.sum()) if self.splits else self.variances[0]
