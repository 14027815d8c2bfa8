"""What the exact figures expect of the rounds that one strategy played."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.model.money.meter_stages import MeterStages
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.solving.top_awards import top_awards
from vpanalyzer.montecarlo.tally import Tally
from vpanalyzer.quantities import Estimate


def stages_played(scenario: Scenario, *, in_sessions: bool) -> list[Solution]:
    """A session pays each meter once. One long run measures the game as it stands today."""
    return list(MeterStages(scenario).solutions.values()) if in_sessions else [scenario.solve()]


class DueAward(NamedTuple):
    name: str
    due: float  # the hands that should have won it
    contribution: float  # to the return


class Expected:
    """Each stage counts for the rounds that were played in it."""

    def __init__(self, stages: Sequence[Solution], tally: Tally) -> None:
        self.stages, self.today, self._rounds = stages, stages[0], tally.rounds
        turns = np.cumsum([len(stage.graph.turns) for stage in stages])
        self._counts = [each.sum(axis=0) for each in np.split(tally.counts, turns[:-1])]
        pairs = zip(self._counts, stages, strict=True)
        rounds = np.array([counts.sum() / float(sum(stage.row_hits)) for counts, stage in pairs])
        self._shares = rounds / rounds.sum()

    def _mean(self, figure: Callable[[Solution], object]) -> Array:
        return np.asarray(self._shares @ np.array(list(map(figure, self.stages)), float))

    @property
    def rtp(self) -> Estimate:
        return Estimate(*self._mean(lambda stage: stage.payout.rtp).tolist())

    @property
    def variance(self) -> float:
        """That a round adds to a long run."""
        return float(self._mean(lambda stage: stage.payout.long_run_variance.value))

    def due(self, row: str) -> float:
        """The hands that should have ended in it."""
        hits = self._mean(lambda stage: stage.row_hits[stage.machine.rows.index(row)])
        return float(hits) * self._rounds * self.today.stake.lines

    def seen(self, row: str) -> int:
        pairs = zip(self._counts, self.stages, strict=True)
        return sum(int(counts[stage.machine.rows.index(row)]) for counts, stage in pairs)

    @cached_property
    def top_awards(self) -> list[DueAward]:
        """The highest first. Where a prize beats the paytable, the top row is there too."""
        hands = self._rounds * self.today.stake.lines

        def due(name: str) -> DueAward:
            hits, share = self._mean(lambda stage: _hits_and_share(stage, name)).tolist()
            return DueAward(name, hits * hands, share)

        return [due(award.name) for award in top_awards(self.today)]


def _hits_and_share(stage: Solution, name: str) -> tuple[Fraction, Fraction]:
    """Once a meter is hit, its row may no longer be the top one, nor its prize."""
    if name in stage.machine.rows:
        row = stage.machine.rows.index(name)
        return stage.row_hits[row], stage.contribution(row)
    top = top_awards(stage)[0]
    return top.hits, top.contribution
