"""Playing a machine with real cards, as a witness to the exact figures."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import inf

import numpy as np

from vpanalyzer.api.rtp import exact_return
from vpanalyzer.api.session_summary import SessionSummary, summarize_sessions
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.model.multi_strike import (
    FreeRide,
    chances_of_reaching,
    parse_free_ride,
    solve_levels,
)
from vpanalyzer.model.payouts import hand_pay_of
from vpanalyzer.model.player import Player, Strategy
from vpanalyzer.model.stake import Stake, parse_stake
from vpanalyzer.montecarlo.cabinet import Level, Setup
from vpanalyzer.montecarlo.sessions import PATHS, Plan, Sessions, play_sessions
from vpanalyzer.montecarlo.statistics import Z_95, chosen_seed, fit_p_value, standard_error
from vpanalyzer.montecarlo.tally import BATCH_HANDS, Tally, play_batch
from vpanalyzer.montecarlo.workers import in_order, workers
from vpanalyzer.quantities import (
    Number,
    counted,
    parse_count,
    parse_lines,
    parse_money,
    parse_rate,
    plain_number,
)
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.results import Progress, Result, no_progress
from vpanalyzer.rules.paytable import schedule_of

_USUAL_HANDS = 1_000_000
_MOST_HANDS = 10**15
_MOST_SESSIONS = 10_000_000
_ENOUGH_TOP_AWARDS = 30
_OUTSIDE_WIDTH = 16  # batches to keep going on an executor whose size is not given


@dataclass(frozen=True)
class SimulatedRow:
    row: str
    pay: float
    count: int
    expected: float


@dataclass(frozen=True)
class SimulationResult(Result):
    _listed = "rows"
    _repeated = ("seed", "hands", "rtp", "std_error", "partial")
    game: str
    name: str
    coins: int
    lines: int
    strategy: str
    stake: str
    hands: int
    seed: int
    partial: bool
    rtp: float
    std_error: float
    interval: tuple[float, float]  # 95%
    expected_rtp: float
    p_value: float | None  # None where sessions stop early, which no fixed-size test allows for
    rows: tuple[SimulatedRow, ...]
    notes: tuple[str, ...]
    hand_pays: int | None = None
    sessions: SessionSummary | None = None


@dataclass(frozen=True)
class _Model:
    """A setup to play, and what the exact engine expects of it."""

    setup: Setup
    chances: Array  # for each level and row
    reached: Array  # for each level
    rtp: float


def _model(player: Player, stake: Stake, rates: list[Fraction] | None) -> _Model:
    machine = player.machine
    if rates:
        solved = solve_levels(player, rates)
        levels = [Level(s.policy.holds.tobytes(), s.multiplier, float(s.free_ride)) for s in solved]
        chances = np.array([level.chances for level in solved], float)
        reached = chances_of_reaching(solved)
    else:
        levels = [Level(player.policy.holds.tobytes())]
        chances = np.array([player.counts]) / sum(player.counts)
        reached = [Fraction(1)]
    pays = tuple(map(float, machine.pays))
    rows = machine.row_of_kind.tobytes()
    setup = Setup(
        machine.deck,
        schedule_of(player.game).wild,
        rows,
        pays,
        tuple(levels),
        stake.lines,
        hand_pay_of(stake),
    )
    return _Model(setup, chances, np.array(reached, float), exact_return(player, stake, rates).rtp)


def _batches(
    setup: Setup, seed: int, hands: int, sessions: int | None, plan: Plan
) -> Iterator[Callable[[], Tally | Sessions]]:
    size = BATCH_HANDS // setup.slots
    if sessions is None:
        for number, start in enumerate(range(0, hands, size)):
            yield partial(play_batch, setup, seed, number, min(size, hands - start))
        return
    size = max(1, size // hands)
    for number, start in enumerate(range(0, sessions, size)):
        paths, count = max(0, PATHS - start), min(size, sessions - start)
        yield partial(play_sessions, setup, plan, paths, seed, number, count)


def _error(tally: Tally) -> float:
    return standard_error(tally.paid, tally.paid_squares, tally.rounds)


def _top_award_warning(player: Player, model: _Model, tally: Tally) -> tuple[str, ...]:
    possible = np.flatnonzero(model.chances.any(axis=0)).tolist()
    top = max(possible, key=player.machine.pays.__getitem__)
    seen = int(tally.counts[:, top].sum())
    if seen >= _ENOUGH_TOP_AWARDS:
        return ()
    return (
        f"Warning: the top award, {player.machine.rows[top]}, came {counted(seen, 'time')}: too "
        f"few to trust the standard error and the interval. Play until it comes "
        f"{_ENOUGH_TOP_AWARDS} times or more.",
    )


def simulate(
    game: Game,
    *,
    hands: int | None = None,
    precision: Number | None = None,
    seed: int | None = None,
    coins: int | None = None,
    strategy: Strategy = None,
    lines: int | None = None,
    multi_strike: bool = False,
    free_ride: FreeRide = None,
    sessions: int | None = None,
    bankroll: Number | None = None,
    goal: Number | None = None,
    denom: Number | None = None,
    cashback: Number | None = None,
    handpay: Number | None = None,
    tax: Number | None = None,
    tip: Number | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    keep_partial: bool = False,
) -> SimulationResult:
    """Deal, hold and draw real cards. One seed gives one result, however the work is shared out.

    With `keep_partial`, Ctrl-C returns the result so far instead of raising KeyboardInterrupt.
    """
    line_count = parse_lines(lines)
    rates = parse_free_ride(free_ride, multi_strike=multi_strike, lines=line_count)
    target = None if precision is None else float(parse_rate(precision, "the precision", open=True))
    if sessions is not None:
        sessions = parse_count(sessions, "sessions", 1, _MOST_SESSIONS)
        if hands is None or target:
            raise VpaError("--sessions needs --hands, the length of each, and no --precision")
    elif bankroll is not None or goal is not None:
        raise VpaError("--bankroll and --goal belong to sessions; add --sessions N")
    usual = _MOST_HANDS if target else _USUAL_HANDS
    hands = parse_count(usual if hands is None else hands, "hands", 1, _MOST_HANDS)
    width = parse_count(jobs, "jobs", 1, 1024) if jobs is not None else 1
    seed = chosen_seed(seed)
    paytable = load(game, coins=coins)
    levels = len(rates or ()) + 1
    stake = parse_stake(
        paytable, denom, handpay, tax, tip, cashback, lines=line_count, levels=levels
    )
    player = Player(paytable, strategy, progress, stake)
    model = _model(player, stake, rates)
    plan = Plan(
        hands,
        inf if bankroll is None else float(stake.bankroll(bankroll) / stake.bet),
        inf if goal is None else float(parse_money(goal, "the goal") / stake.bet),
    )

    batch_count = -(-hands * (sessions or 1) * model.setup.slots // BATCH_HANDS)
    tally, played, interrupted = Tally.empty(model.setup), [], False
    sessions_done = 0
    try:
        with workers(1 if executor else min(width, batch_count), scheduler) as (pool, size):
            if executor:
                pool, size = executor, width if jobs else _OUTSIDE_WIDTH
            batches = _batches(model.setup, seed, hands, sessions, plan)
            with closing(in_order(batches, pool, size)) as outcomes:
                for outcome in outcomes:
                    if isinstance(outcome, Sessions):
                        played.append(outcome)
                        sessions_done += len(outcome.profit)
                    tally += outcome.tally if isinstance(outcome, Sessions) else outcome
                    done = sessions_done / sessions if sessions else tally.rounds / hands
                    if target and _error(tally) * Z_95 <= target:
                        break
                    progress(max(done, (target / Z_95 / _error(tally)) ** 2 if target else 0))
    except KeyboardInterrupt:
        if not keep_partial or not tally.rounds:
            raise
        interrupted = True

    notes = player.notes + _top_award_warning(player, model, tally)
    if target and not interrupted and _error(tally) * Z_95 > target:
        notes += ("Warning: --hands ran out before the interval was as narrow as --precision.",)
    observed, error = tally.paid / tally.rounds + float(stake.cashback), _error(tally)
    expected = tally.rounds * line_count * (model.reached[:, None] * model.chances).sum(axis=0)
    stops_early = bankroll is not None or goal is not None
    return SimulationResult(
        game=player.game.id,
        name=player.game.name,
        coins=player.game.coins,
        lines=line_count,
        strategy=player.strategy,
        stake=str(stake),
        hands=tally.rounds,
        seed=seed,
        partial=interrupted,
        rtp=observed,
        std_error=error,
        interval=(observed - Z_95 * error, observed + Z_95 * error),
        expected_rtp=model.rtp,
        p_value=None if stops_early else fit_p_value(tally.first_line, model.chances),
        rows=tuple(
            map(
                SimulatedRow,
                player.machine.rows,
                map(plain_number, player.machine.pays),
                tally.counts.sum(axis=0).tolist(),
                expected.tolist(),
            )
        ),
        notes=notes,
        hand_pays=tally.hand_pays if stake.handpay else None,
        sessions=summarize_sessions(plan, played, stake) if sessions else None,
    )
