"""Sessions: runs of rounds that end on time, on ruin or at a goal. Amounts are in bets."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, Setup, cabinet_for
from vpanalyzer.montecarlo.tally import Tally, tally_of

PATHS = 100  # sessions whose course is kept
_PATH_POINTS = 400
SLACK = 1e-8  # sums of decimal pays are not exact in floats


class Plan(NamedTuple):
    rounds: int
    bankroll: float  # infinite where there is none
    goal: float

    @property
    def marks(self) -> Array:
        """The rounds after which a path is recorded."""
        return np.unique(np.linspace(0, self.rounds, _PATH_POINTS + 1).round().astype(np.int64))


class Sessions(NamedTuple):
    """An entry per session."""

    tally: Tally
    profit: Array
    played: Array
    droughts: Array  # longest runs with no pay at all, and with no top award
    paths: Array  # the profit of the first few at each mark; NaN after they stop


def _longest_runs(hits: Array, live: Array, so_far: Array) -> tuple[Array, Array]:
    """For each session, the longest run of misses, and the run still open at the end."""
    steps = np.arange(1, hits.shape[1] + 1)
    runs = steps - np.maximum.accumulate(np.where(hits, steps, -so_far[:, None]), axis=1)
    return (runs * live).max(axis=1), runs[:, -1]


def play_sessions(
    setup: Setup, plan: Plan, paths: int, seed: int, number: int, count: int
) -> Sessions:
    cabinet, rng = cabinet_for(setup), dealer.stream(seed, number)
    is_top = np.array([*setup.pays, -1]) == max(setup.pays)
    tally = Tally.empty(setup)
    profit, played = np.zeros(count), np.zeros(count, np.int64)
    droughts, open_runs = np.zeros((2, 2, count), np.int64)
    marks = plan.marks
    kept = np.full((min(paths, count), len(marks)), np.nan)
    kept[:, 0] = 0
    group_size = max(1, BLOCK // setup.lines // min(plan.rounds, 256))
    for first in range(0, count, group_size):
        active = np.arange(first, min(first + group_size, count))
        done = 0
        while len(active) and done < plan.rounds:
            length = min(plan.rounds - done, max(1, BLOCK // setup.lines // len(active)))
            rows = cabinet.play(rng, len(active) * length)
            paid = cabinet.paid(rows).reshape(-1, length)
            course = (setup.hand_pay.net(paid) - 1).cumsum(axis=1) + profit[active, None]
            stops = (course < 1 - plan.bankroll - SLACK) | (course >= plan.goal - SLACK)
            stopped = stops.any(axis=1)
            last = np.where(stopped, stops.argmax(axis=1), length - 1)
            live = np.arange(length) <= last[:, None]
            tally += tally_of(cabinet, rows[:, live.ravel()] if stopped.any() else rows)
            profit[active] = course[np.arange(len(active)), last]
            played[active] += last + 1
            tops = is_top.take(rows).any(axis=0).reshape(-1, length)
            for kind, hits in enumerate((paid > 0, tops)):
                longest, open_runs[kind, active] = _longest_runs(
                    hits, live, open_runs[kind, active]
                )
                droughts[kind, active] = np.maximum(droughts[kind, active], longest)
            shown = np.flatnonzero(active < len(kept))
            passed = np.flatnonzero((marks > done) & (marks <= done + length))
            kept[np.ix_(active[shown], passed)] = course[np.ix_(shown, marks[passed] - done - 1)]
            active, done = active[~stopped], done + length
    for session, path in enumerate(kept):
        end = np.searchsorted(marks, played[session])
        path[end], path[end + 1 :] = profit[session], np.nan
    return Sessions(tally, profit, played, droughts, kept)
