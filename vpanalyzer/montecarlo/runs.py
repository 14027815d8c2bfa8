"""A whole simulation: its batches, shared among workers, until it is long or precise enough."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, FRESH, Cabinet, Setup, cabinet_for
from vpanalyzer.montecarlo.pairing import Standings, gap_of, play_alike
from vpanalyzer.montecarlo.sessions import PATHS, Leg, Plan, Sessions, play_sessions
from vpanalyzer.montecarlo.spread import Spread
from vpanalyzer.montecarlo.statistics import Z_95
from vpanalyzer.montecarlo.tally import BATCH_HANDS, tally_of
from vpanalyzer.montecarlo.workers import Crew, Pool
from vpanalyzer.results import Progress

# Round numbers that lie evenly on a logarithmic axis: the R10 series.
_FIRST_MARKS = (100, 125, 160, 200, 250, 315, 400, 500, 630, 800)
_MARKS = tuple(mark * 10**power for power in range(13) for mark in _FIRST_MARKS)


class Order(NamedTuple):
    """What to play."""

    plan: Plan  # of each session, or else of the one long run
    sessions: int | None
    precision: float | None  # stop once the 95% interval is within ± this
    seed: int

    def is_precise(self, error: float) -> bool:
        return self.precision is not None and Z_95 * error <= self.precision


@dataclass
class Run:
    """What has been played so far."""

    score: Standings
    spread: Spread
    trace: list[Standings] = field(default_factory=list)
    sessions: list[tuple[Sessions, ...]] = field(default_factory=list)  # by batch, then strategy
    is_mid_session: bool = False  # whether all there is to show is part of the first session
    interrupted: bool = False
    failure: str | None = None  # what interrupted it, unless that was Ctrl-C


def play_run(
    setups: Sequence[Setup],
    spread: Spread,
    order: Order,
    crew: Crew,
    progress: Progress,
    *,
    keep_partial: bool,
) -> Run:
    """`setups` are ours, and then any rival's."""
    hands = order.plan.rounds * (order.sessions or 1) * setups[0].slots
    batches = min(-(-hands // BATCH_HANDS), order.sessions or hands)
    run = Run(Standings.empty(setups), spread)
    play = _play_sessions if order.sessions else _play_rounds
    try:
        with crew.hired(batches) as pool:
            play(run, setups, order, pool, progress)
    except (KeyboardInterrupt, VpaError) as stop:
        if not keep_partial or not run.score.ours.rounds:
            raise
        run.interrupted, run.failure = True, stop.message if isinstance(stop, VpaError) else None
    return run


def _play_rounds(
    run: Run, setups: Sequence[Setup], order: Order, pool: Pool, progress: Progress
) -> None:
    size, rounds = BATCH_HANDS // setups[0].slots, range(order.plan.rounds)
    jobs = (
        partial(_play_batch, setups, order.seed, number, rounds[start : start + size])
        for number, start in enumerate(rounds[::size])
    )
    for batch in pool.in_order(jobs):
        marks = [run.score + score for score in batch.at_marks]
        run.score, run.trace = run.score + batch.score, run.trace + marks
        error = run.spread.sought_error(run.score)
        if order.is_precise(error):
            break
        # The error falls as the square root of the rounds played.
        by_precision = (order.precision / Z_95 / error) ** 2 if order.precision else 0
        progress(max(run.score.ours.rounds / order.plan.rounds, by_precision))


class _Batch(NamedTuple):
    score: Standings
    at_marks: list[Standings]  # from the start of this batch


def _score_of(cabinets: Sequence[Cabinet], codes: Sequence[Array]) -> Standings:
    one_run = np.array([0])
    tallies = (tally_of(*side, one_run) for side in zip(cabinets, codes, strict=True))
    return Standings(tuple(tallies), gap_of(cabinets, codes, one_run))


def _play_batch(setups: Sequence[Setup], seed: int, number: int, rounds: range) -> _Batch:
    """`rounds` are this batch's places in the whole run."""
    cabinets, rng = list(map(cabinet_for, setups)), dealer.stream(seed, number)
    score, positions = Standings.empty(setups), [np.array([FRESH])] * len(setups)
    at_marks = []
    step = BLOCK // setups[0].lines
    for start in rounds[::step]:
        length = min(step, rounds.stop - start)
        codes = play_alike(cabinets, rng, positions, length)
        for mark in _MARKS:
            if start < mark <= start + length:
                so_far = [own[:, : mark - start] for own in codes]
                at_marks.append(score + _score_of(cabinets, so_far))
        score += _score_of(cabinets, codes)
        positions = [each.carried(own[:, -1:]) for each, own in zip(cabinets, codes, strict=True)]
    return _Batch(score, at_marks)


def _play_sessions(
    run: Run, setups: Sequence[Setup], order: Order, pool: Pool, progress: Progress
) -> None:
    """Batches count only in order: those that end first are no fair sample, being the shortest."""
    size = max(1, BATCH_HANDS // setups[0].slots // order.plan.rounds)
    sessions = range(order.sessions or 0)
    jobs = (
        partial(
            play_sessions,
            setups,
            order.plan,
            max(0, PATHS - start),
            order.seed,
            number,
            len(sessions[start : start + size]),
        )
        for number, start in enumerate(sessions[::size])
    )
    waiting: dict[int, Leg] = {}
    score, counted, done = run.score, list[tuple[Sessions, ...]](), 0.0
    for number, leg in pool.in_legs(jobs):
        done += leg.sessions_done - (waiting[number].sessions_done if number in waiting else 0)
        waiting[number] = leg
        while (first := waiting.get(len(counted))) and first.rest is None:
            score += waiting.pop(len(counted)).score
            counted.append(first.sessions)
        if counted:
            run.score, run.sessions, run.is_mid_session = score, counted, False
        elif first:
            run.score, run.sessions, run.is_mid_session = first.score, [first.sessions], True
        progress(min(1, done / len(sessions)))
