"""A whole simulation: its batches, shared among workers, until it is long or precise enough."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from vpanalyzer.errors import VpaError
from vpanalyzer.montecarlo.cabinet import Setup
from vpanalyzer.montecarlo.sessions import PATHS, Plan, Sessions, play_sessions
from vpanalyzer.montecarlo.statistics import Z_95
from vpanalyzer.montecarlo.tally import BATCH_HANDS, Tally, play_batch
from vpanalyzer.montecarlo.workers import Crew, in_order
from vpanalyzer.results import Progress


class Order(NamedTuple):
    """What to play."""

    plan: Plan  # of each session, or else of the one long run
    sessions: int | None
    precision: float | None  # stop once the 95% interval is within ± this
    seed: int

    def is_precise(self, tally: Tally) -> bool:
        return self.precision is not None and Z_95 * tally.std_error <= self.precision


class Run(NamedTuple):
    tally: Tally
    sessions: list[Sessions]
    interrupted: bool
    failure: str | None = None  # what interrupted it, unless that was Ctrl-C


def play_run(
    setup: Setup, order: Order, crew: Crew, progress: Progress, *, keep_partial: bool
) -> Run:
    hands = order.plan.rounds * (order.sessions or 1) * setup.slots
    tally, sessions_done = Tally.empty(setup), 0
    played: list[Sessions] = []
    try:
        with (
            crew.hired(batches=-(-hands // BATCH_HANDS)) as (pool, width),
            closing(in_order(_batches(setup, order), pool, width)) as batches,
        ):
            for batch in batches:
                if isinstance(batch, Sessions):
                    played.append(batch)
                    sessions_done += len(batch.profit)
                tally += batch.tally if isinstance(batch, Sessions) else batch
                if order.is_precise(tally):
                    break
                progress(_share_done(order, tally, sessions_done))
    except (KeyboardInterrupt, VpaError) as stop:
        if not keep_partial or not tally.rounds:
            raise
        failure = str(stop) if isinstance(stop, VpaError) else None
        return Run(tally, played, interrupted=True, failure=failure)
    return Run(tally, played, interrupted=False)


def _share_done(order: Order, tally: Tally, sessions_done: int) -> float:
    if order.sessions:
        return sessions_done / order.sessions
    # The error falls as the square root of the rounds played.
    by_precision = (order.precision / Z_95 / tally.std_error) ** 2 if order.precision else 0
    return max(tally.rounds / order.plan.rounds, by_precision)


def _batches(setup: Setup, order: Order) -> Iterator[Callable[[], Tally | Sessions]]:
    size, rounds = BATCH_HANDS // setup.slots, order.plan.rounds
    if order.sessions is None:
        for number, start in enumerate(range(0, rounds, size)):
            yield partial(play_batch, setup, order.seed, number, min(size, rounds - start))
        return
    size = max(1, size // rounds)
    for number, start in enumerate(range(0, order.sessions, size)):
        paths, count = max(0, PATHS - start), min(size, order.sessions - start)
        yield partial(play_sessions, setup, order.plan, paths, order.seed, number, count)
