"""Sessions: runs of rounds that end on time, on ruin or at a goal. Amounts are in bets."""

from collections import deque
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, FRESH, Cabinet, Setup, cabinet_for
from vpanalyzer.montecarlo.pairing import Gap, Standings, gap_of, play_alike
from vpanalyzer.montecarlo.tally import BATCH_HANDS, Tally, tally_of

PATHS = 100  # sessions whose course is kept
_PATH_POINTS = 400
_SHORTEST_STRETCH = 256  # rounds of each session that are played at a time
SLACK = 1e-8  # sums of decimal pays are not exact in floats


class Plan(NamedTuple):
    rounds: int
    bankroll: float  # infinite where there is none
    goal: float
    cashback: float = 0.0  # credited as it is earned, and so part of the profit

    @property
    def stops_early(self) -> bool:
        return min(self.bankroll, self.goal) < np.inf

    def is_ruined(self, profit: Array) -> Array:
        return profit < 1 - self.bankroll - SLACK

    def is_won(self, profit: Array) -> Array:
        return profit >= self.goal - SLACK

    @property
    def marks(self) -> Array:
        """The rounds after which a path is recorded."""
        return np.unique(np.linspace(0, self.rounds, _PATH_POINTS + 1).round().astype(np.int64))


class Sessions(NamedTuple):
    """One strategy's sessions in a batch. They are all kept, so each takes few bytes."""

    profit: Array
    played: Array
    droughts: Array  # the longest run in any of them with no pay at all, and with no top award
    paths: Array  # the profit of the first few at each mark; NaN after they stop


class Leg(NamedTuple):
    """A batch so far. A very long session comes back now and then, to be shown or stopped."""

    score: Standings
    sessions: tuple[Sessions, ...]  # ours, and then any rival's
    sessions_done: float
    rest: Callable[[], "Leg"] | None


def _longest_runs(hits: Array, live: Array, so_far: Array) -> tuple[Array, Array]:
    """For each session, the longest run of misses, and the run still open at the end."""
    steps = np.arange(1, hits.shape[1] + 1)
    runs = steps - np.maximum.accumulate(np.where(hits, steps, -so_far[:, None]), axis=1)
    return (runs * live).max(axis=1), runs[:, -1]


class _Ledger:
    """One strategy's sessions in progress. Each array has an entry, or a column, per session."""

    def __init__(self, setup: Setup, plan: Plan, paths: int, count: int) -> None:
        self._plan, self._marks = plan, plan.marks
        self.tally = Tally.empty(setup)
        self.positions = np.full(count, FRESH, np.int64)
        self.is_open = np.ones(count, np.bool_)  # neither ruined nor at the goal
        self._profit = np.zeros(count)
        self._played = np.zeros(count, np.min_scalar_type(-plan.rounds - 1))
        self._droughts = np.zeros(2, np.int64)
        self._open_droughts = np.zeros((2, count), self._played.dtype)
        self._paths = np.full((min(paths, count), len(self._marks)), np.nan)
        self._paths[:, 0] = 0

    def enter(self, cabinet: Cabinet, codes: Array, active: Array, done: int) -> Array:
        """More rounds of sessions that have played `done`. Returns how many each one took."""
        plan, length = self._plan, codes.shape[1] // len(active)
        # From here on, arrays have a row per session and a column per round.
        paid = cabinet.paid(codes).reshape(-1, length)
        gains = cabinet.setup.hand_pays.net(paid) + (plan.cashback - 1)
        course = gains.cumsum(axis=1) + self._profit[active, None]
        stops = plan.is_ruined(course) | plan.is_won(course)
        stopped = stops.any(axis=1)
        rounds = np.where(stopped, stops.argmax(axis=1) + 1, length)
        live = np.arange(length) < rounds[:, None]

        live_codes = codes[:, live.ravel()] if stopped.any() else codes
        self.tally += tally_of(cabinet, live_codes, rounds.cumsum() - rounds)
        self._profit[active] = course[np.arange(len(active)), rounds - 1]
        self._played[active] += rounds
        self.positions[active] = cabinet.carried(codes[:, length - 1 :: length])
        self.is_open[active] = ~stopped
        tops = cabinet.is_top.take(codes).any(axis=0).reshape(-1, length)
        for kind, hits in enumerate((paid > 0, tops)):
            longest, still_open = _longest_runs(hits, live, self._open_droughts[kind, active])
            self._droughts[kind] = max(self._droughts[kind], longest.max())
            self._open_droughts[kind, active] = still_open
        self._record_paths(active, course, done)
        return np.asarray(rounds)

    def _record_paths(self, active: Array, course: Array, done: int) -> None:
        shown = np.flatnonzero(active < len(self._paths))
        passed = np.flatnonzero((self._marks > done) & (self._marks <= done + course.shape[1]))
        columns = self._marks[passed] - done - 1
        self._paths[np.ix_(active[shown], passed)] = course[np.ix_(shown, columns)]

    def so_far(self) -> Sessions:
        paths = self._paths.copy()
        for session, path in enumerate(paths):
            end = np.searchsorted(self._marks, self._played[session])
            path[end], path[end + 1 :] = self._profit[session], np.nan
        return Sessions(self._profit, self._played, self._droughts, paths)


class _Group(NamedTuple):
    """Sessions that are played side by side."""

    active: Array
    done: int  # rounds of each
    is_rival_alone: bool = False  # ours have stopped


class _SessionBatch:
    """Holds no tables, so that it can travel to any worker between legs."""

    def __init__(
        self, setups: Sequence[Setup], plan: Plan, paths: int, rng: np.random.Generator, count: int
    ) -> None:
        self._plan, self._count, self._block = plan, count, BLOCK // setups[0].lines
        # A rival that outlasts us goes on with spare cards, so that it never changes ours.
        self._rng, self._spare_rng = rng, rng.spawn(1)[0]
        self._ledgers = [_Ledger(setup, plan, paths, count) for setup in setups]
        self._gap = Gap()
        size = max(1, self._block // min(plan.rounds, _SHORTEST_STRETCH))
        self._groups = deque(
            _Group(np.arange(first, min(first + size, count)), 0) for first in range(0, count, size)
        )

    def play_leg(self, setups: Sequence[Setup]) -> Leg:
        cabinets = list(map(cabinet_for, setups))
        # Only a batch of one session can be long.
        pause_at = self._groups[0].done + BATCH_HANDS // setups[0].slots
        while self._groups and (self._count > 1 or self._groups[0].done < pause_at):
            self._play_stretch(cabinets, self._groups.popleft())
        score = Standings(tuple(ledger.tally for ledger in self._ledgers), self._gap)
        sessions = tuple(ledger.so_far() for ledger in self._ledgers)
        if not self._groups:
            return Leg(score, sessions, self._count, None)
        share = self._groups[0].done / self._plan.rounds
        return Leg(score, sessions, share, partial(_resume, self, setups))

    def _play_stretch(self, cabinets: Sequence[Cabinet], group: _Group) -> None:
        active, done, is_rival_alone = group
        length = min(self._plan.rounds - done, max(1, self._block // len(active)))
        ours, rival = self._ledgers[0], self._ledgers[-1]
        if is_rival_alone:
            codes = cabinets[-1].play(self._spare_rng, rival.positions[active], length)
            rival.enter(cabinets[-1], codes, active, done)
        else:
            self._play_together(cabinets, active, done, length)
        we_go_on = ours.is_open[active]
        for goes_on, alone in ((rival.is_open[active] & ~we_go_on, True), (we_go_on, False)):
            if goes_on.any() and done + length < self._plan.rounds:
                self._groups.appendleft(_Group(active[goes_on], done + length, alone))

    def _play_together(
        self, cabinets: Sequence[Cabinet], active: Array, done: int, length: int
    ) -> None:
        ours, rival = self._ledgers[0], self._ledgers[-1]
        starts = [ledger.positions[active] for ledger in self._ledgers]
        codes = play_alike(cabinets, self._rng, starts, length)
        rounds = ours.enter(cabinets[0], codes[0], active, done)
        if rival is ours or not (both := rival.is_open[active]).any():
            return
        codes = [own.compress(both.repeat(length), axis=1) for own in codes]
        shared = np.minimum(rounds[both], rival.enter(cabinets[1], codes[1], active[both], done))
        live = (np.arange(length) < shared[:, None]).ravel()
        codes = [own.compress(live, axis=1) for own in codes]
        self._gap += gap_of(cabinets, codes, shared.cumsum() - shared)


def _resume(batch: _SessionBatch, setups: Sequence[Setup]) -> Leg:
    """On a copy, so that Ctrl-C in the middle of this leg leaves the last one whole."""
    return deepcopy(batch).play_leg(setups)


def play_sessions(
    setups: Sequence[Setup], plan: Plan, paths: int, seed: int, number: int, count: int
) -> Leg:
    return _SessionBatch(setups, plan, paths, dealer.stream(seed, number), count).play_leg(setups)
