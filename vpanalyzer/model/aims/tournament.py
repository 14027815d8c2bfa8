"""A tournament: a number of hands, and a target score or prizes against a field.

A score is the coins won. Bets are not taken off it.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.step_chances import free_total, step_chances
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.aims.aim import MOST_STATES, AimedPlay, ScoreAim, best_play
from vpanalyzer.model.aims.field import Rivals
from vpanalyzer.model.aims.plan import MOST_CHARTS, Band, best_table, chart_worths, round_number
from vpanalyzer.model.aims.ways import WayFinder, require_plain_hands
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import ChartTerms
from vpanalyzer.model.strategies.sources import ChartSubject, generated_chart
from vpanalyzer.model.strategy import Strategy
from vpanalyzer.quantities import whole_numbers
from vpanalyzer.results import Progress, no_progress, parts_of

_SURE = 1e-7  # a score this near to the first prize is taken to win it
_RANGE_EDGES = 150
_BUSY = 0.95  # the share of the stakes whose scores get finer ranges
_CHART_STEPS = 10**6  # to a coin, in what a row is worth to a chart


class Contest(NamedTuple):
    """It has a target, or else a field and its prizes."""

    hands: int  # left to play
    score: Fraction = Fraction(0)
    target: Fraction | None = None
    field: int | None = None  # with you
    prizes: tuple[Fraction, ...] = ()  # from the first down
    played: int = 0  # the hands behind `score`, which the field plays too


class PlannedChart(NamedTuple):
    strategy: Strategy
    subject: ChartSubject
    chances: Array  # of each row


class ChartPlan(NamedTuple):
    charts: list[PlannedChart]  # the best return first
    bands: list[Band]
    play: AimedPlay


class Tournament:
    """Its states count a score in `unit`s, from the contest's own."""

    def __init__(self, scenario: Scenario, contest: Contest) -> None:
        require_plain_hands(scenario, "a tournament")
        self.scenario, self.contest, self.machine = scenario, contest, scenario.solve().machine
        self.pays = [pay * scenario.stake.coins for pay in self.machine.pays]
        if not any(self.pays):
            raise VpaError("no row of this game pays, so there is no score")
        (*gains, self._start), self.unit = whole_numbers(
            [*self.pays, contest.score * bool(contest.field)]
        )
        self._gains, counts = np.array(gains), np.array(self.machine.optimal_counts, float)
        self._usual = counts / counts.sum()
        self.aim = self._aim(contest.hands)
        self._best: AimedPlay | None = None

    @cached_property
    def field(self) -> Rivals:
        contest, hands = self.contest, self.contest.hands + self.contest.played
        self._check_size(hands, int(self._gains.max() + hands * self._usual @ self._gains))
        scores = free_total(step_chances(self._gains, self._usual), hands)
        return Rivals(scores, contest.field or 1, list(map(float, contest.prizes)))

    def _aim(self, hands: int) -> ScoreAim:
        contest = self.contest
        if contest.target is not None:
            needed = ceil((contest.target - contest.score) / self.unit)
            width = max(0, min(needed, 1 + hands * int(self._gains.max())))
            self._check_size(hands, width)
            return ScoreAim.for_score(hands, self._gains, np.zeros(width), top=1.0)
        first, prizes = float(contest.prizes[0]), self.field.expected_prizes()[self._start :]
        final = prizes[prizes < first * (1 - _SURE)]
        self._check_size(hands, len(final))
        return ScoreAim.for_score(hands, self._gains, final, top=first)

    @staticmethod
    def _check_size(hands: int, scores: int) -> None:
        if hands * scores > MOST_STATES:
            raise VpaError(
                say(
                    "{:,} hands with {:,} different scores are too many to solve: their product "
                    "may be {:,.0f} at most. Lower {hands=}",
                    hands,
                    scores,
                    MOST_STATES,
                )
            )

    @cached_property
    def usual(self) -> AimedPlay:
        """By the holds with the highest average."""
        return AimedPlay(self.aim, self._usual[None])

    def usual_value(self, hands: int) -> float:
        """For one who alone plays that many."""
        return AimedPlay(self._aim(hands), self._usual[None]).value

    @cached_property
    def _finder(self) -> WayFinder:
        return WayFinder(self.machine, self._gains, self.machine.optimal.holds)

    def best(self, progress: Progress = no_progress) -> AimedPlay:
        if self._best is None:
            self._best = best_play(self.aim, self._finder, self.usual, progress)
        return self._best

    def row_worths(self, left: int, score: Fraction) -> Array:
        """With that many hands left, this one included: the value after it ends in each row."""
        place = int((score - self.contest.score) / self.unit)
        if place >= len(self.aim.final):
            return np.full(len(self.pays), self.aim.top)
        return self.best().row_worths(left, place)

    def hold_values(
        self, outcomes: Mapping[int, Mapping[str, int]], left: int, score: Fraction
    ) -> dict[int, float]:
        """From each hold's draws by row, best first. Holds that serve alike keep their order."""
        worths = self.row_worths(left, score)
        counts = np.array([list(outcomes[hold].values()) for hold in range(HOLDS)])
        values = worths[-1] + counts / counts.sum(axis=1, keepdims=True) @ (worths - worths[-1])
        return {hold: float(values[hold]) for hold in sorted(outcomes, key=lambda at: -values[at])}

    def plan(self, progress: Progress = no_progress) -> ChartPlan | None:
        """None where no hold can change the result."""
        solving, *writing = parts_of(progress, 1 + MOST_CHARTS)
        best = self.best(solving)
        if not best.stakes.any():
            return None
        by_score, gain = best.stakes.sum(axis=0).cumsum(), best.value - self.usual.value
        busy = 1 + int(by_score.searchsorted(_BUSY * by_score[-1]))
        edges = np.union1d(self._range_edges(busy), self._range_edges(len(by_score), above=busy))
        worths = chart_worths(best, self._finder, edges, gain)
        worths = worths[np.argsort(-self._finder.best(worths) @ self._gains)]
        del self._finder  # the charts need its memory
        charts = list(map(self._chart, worths, writing))
        bands, play = best_table(best, np.array([each.chances for each in charts]), edges, gain)
        return ChartPlan(charts, bands, play)

    def _range_edges(self, width: int, above: int = 0) -> Array:
        """At round scores, or with a target at round numbers of coins still needed."""
        contest = self.contest
        step = max(1, round_number(float(width * self.unit / _RANGE_EDGES)))
        reach = range(0, ceil(contest.score + len(self.aim.final) * self.unit) + step, step)
        scores = [contest.target - each for each in reach] if contest.target else reach
        places = {ceil((score - contest.score) / self.unit) for score in scores}
        return np.array(sorted({0, *(place for place in places if above < place < width)}))

    def _chart(self, worths: Array, progress: Progress) -> PlannedChart:
        values = [Fraction(round(worth * _CHART_STEPS), _CHART_STEPS) for worth in worths]
        dealt = self.machine.table.deals.weights
        terms = ChartTerms(values, dealt / dealt.sum(), "for a tournament plan")
        subject = ChartSubject(self.machine, terms)
        strategy = generated_chart(self.scenario.paytable, "simple", progress, subject)
        counts = np.array(SolvedPlay(self.machine, strategy, self.machine.pays).counts, float)
        return PlannedChart(strategy, subject, counts / counts.sum())
