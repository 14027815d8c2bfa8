"""Sessions: runs of rounds that end on time, on ruin or at a goal. Amounts are in bets."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, FRESH, Cabinet, Setup, cabinet_for
from vpanalyzer.montecarlo.tally import Tally, tally_of

PATHS = 100  # sessions whose course is kept
_PATH_POINTS = 400
_SHORTEST_STRETCH = 256  # rounds of each session that are played at a time
SLACK = 1e-8  # sums of decimal pays are not exact in floats


class Plan(NamedTuple):
    rounds: int
    bankroll: float  # infinite where there is none
    goal: float

    def is_ruined(self, profit: Array) -> Array:
        return profit < 1 - self.bankroll - SLACK

    def is_won(self, profit: Array) -> Array:
        return profit >= self.goal - SLACK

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


class _SessionBatch:
    """Sessions in progress. Each array has an entry, or a column, per session."""

    def __init__(self, cabinet: Cabinet, plan: Plan, paths: int, count: int) -> None:
        self._cabinet, self._plan, self._marks = cabinet, plan, plan.marks
        self._tally = Tally.empty(cabinet.setup)
        self._profit, self._played = np.zeros(count), np.zeros(count, np.int64)
        self._positions = np.full(count, FRESH)
        self._droughts, self._open_droughts = np.zeros((2, 2, count), np.int64)
        self._paths = np.full((min(paths, count), len(self._marks)), np.nan)
        self._paths[:, 0] = 0

    def play_on(self, rng: np.random.Generator, active: Array, done: int, length: int) -> Array:
        """Up to `length` more rounds of sessions that have played `done`. Returns those left."""
        cabinet, plan = self._cabinet, self._plan
        codes = cabinet.play(rng, self._positions[active], length)
        # From here on, arrays have a row per session and a column per round.
        paid = cabinet.paid(codes).reshape(-1, length)
        course = (cabinet.setup.hand_pays.net(paid) - 1).cumsum(axis=1) + self._profit[active, None]
        stops = plan.is_ruined(course) | plan.is_won(course)
        stopped = stops.any(axis=1)
        rounds = np.where(stopped, stops.argmax(axis=1) + 1, length)
        live = np.arange(length) < rounds[:, None]

        live_codes = codes[:, live.ravel()] if stopped.any() else codes
        self._tally += tally_of(cabinet, live_codes, rounds.cumsum() - rounds)
        self._profit[active] = course[np.arange(len(active)), rounds - 1]
        self._played[active] += rounds
        self._positions[active] = cabinet.carried(codes[:, length - 1 :: length])
        tops = cabinet.is_top.take(codes).any(axis=0).reshape(-1, length)
        for kind, hits in enumerate((paid > 0, tops)):
            longest, still_open = _longest_runs(hits, live, self._open_droughts[kind, active])
            self._droughts[kind, active] = np.maximum(self._droughts[kind, active], longest)
            self._open_droughts[kind, active] = still_open
        self._record_paths(active, course, done)
        return active.compress(~stopped)

    def _record_paths(self, active: Array, course: Array, done: int) -> None:
        shown = np.flatnonzero(active < len(self._paths))
        passed = np.flatnonzero((self._marks > done) & (self._marks <= done + course.shape[1]))
        columns = self._marks[passed] - done - 1
        self._paths[np.ix_(active[shown], passed)] = course[np.ix_(shown, columns)]

    def finished(self) -> Sessions:
        for session, path in enumerate(self._paths):
            end = np.searchsorted(self._marks, self._played[session])
            path[end], path[end + 1 :] = self._profit[session], np.nan
        return Sessions(self._tally, self._profit, self._played, self._droughts, self._paths)


def play_sessions(
    setup: Setup, plan: Plan, paths: int, seed: int, number: int, count: int
) -> Sessions:
    batch, rng = _SessionBatch(cabinet_for(setup), plan, paths, count), dealer.stream(seed, number)
    block = BLOCK // setup.lines
    group_size = max(1, block // min(plan.rounds, _SHORTEST_STRETCH))
    for first in range(0, count, group_size):
        active, done = np.arange(first, min(first + group_size, count)), 0
        while len(active) and done < plan.rounds:
            length = min(plan.rounds - done, max(1, block // len(active)))
            active = batch.play_on(rng, active, done, length)
            done += length
    return batch.finished()
