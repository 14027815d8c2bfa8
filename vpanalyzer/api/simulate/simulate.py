"""Playing a machine with real cards, as a witness to the exact figures."""

from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from math import inf, sqrt
from typing import Unpack

from vpanalyzer.api.game_results import PlayedResult, played_fields
from vpanalyzer.api.scenarios import make_scenario, takes_terms
from vpanalyzer.api.simulate.expected import Expected, stages_played
from vpanalyzer.api.simulate.session_summary import (
    SessionSummary,
    session_paths,
    summarize_sessions,
)
from vpanalyzer.api.simulate.trace import TracePoint, closing_in, trace_of
from vpanalyzer.api.simulate.versus import (
    RIVAL_COLUMNS,
    Rival,
    difference_fields,
    rival_notes,
    rival_of,
    rival_scenario,
    splits_of,
)
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.scenario import Scenario
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.strategies.sources import StrategyName
from vpanalyzer.model.terms import Terms
from vpanalyzer.montecarlo.cabinet import Setup
from vpanalyzer.montecarlo.pairing import in_step
from vpanalyzer.montecarlo.runs import Order, Run, play_run
from vpanalyzer.montecarlo.sessions import Plan
from vpanalyzer.montecarlo.spread import Spread
from vpanalyzer.montecarlo.staged_cabinet import staged
from vpanalyzer.montecarlo.statistics import ENOUGH_HITS, Z_95, chosen_seed, lopsided_reach
from vpanalyzer.montecarlo.workers import Crew, parse_crew
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import Plot
from vpanalyzer.quantities import (
    Count,
    Estimate,
    Number,
    parse_count,
    parse_money,
    parse_rate,
    plain_number,
)
from vpanalyzer.readers.loading import Game
from vpanalyzer.readers.names.feature_names import feature_title
from vpanalyzer.results import Progress, Record, no_progress, prefixed

_USUAL_HANDS = 1_000_000
_MOST_HANDS = 10**12
_MOST_SESSIONS = 10_000_000
_THIS_PROCESS = Crew(None, None, None)


@dataclass(frozen=True)
class SimulatedRow:
    """How often one row came.

    Attributes:
        row: Its name.
        pay: Its pay per coin.
        count: The hands that ended in it, on all lines.
        expected: What the exact figures expect of that count.
    """

    row: str
    pay: float
    count: int
    expected: float


@dataclass(frozen=True, kw_only=True)
class SimulationResult(PlayedResult, Plotted):
    """What real cards returned, beside what the exact figures expect.

    Attributes:
        hands: The rounds played.
        seed: Repeats the run.
        partial: Whether Ctrl-C or a `failure` cut it short.
        rtp: The return seen, after any tax and tips and with any cash back.
        std_error: Its standard error, from the exact variance.
        interval: Its 95% interval.
        expected_rtp: The return that `rtp()` gives. In sessions with a meter, its mean over the
            rounds before and after each hit.
        p_value: How well the counts fit the exact chances. None where sessions stop early or
            change with a meter, which no test of a fixed size allows for.
        rows: Each row of the paytable.
        notes: What was assumed, and the limits of the figures.
        feature: The feature's name, if there is one.
        hand_pays: With `handpay`, how many there were.
        sessions: With `sessions`, how they went.
        failure: With `keep_partial`, the error that cut the run short, if one did.
        expected_rtp_error: Where `expected_rtp` is not exact, the truth is within this.
        versus: With `versus`, how that strategy did on the same cards.
        difference: Our return less its return, over the rounds that both played.
        difference_std_error: The standard error of that paired difference.
        expected_difference: The difference between the returns that `rtp()` gives.
        expected_difference_error: Where that is not exact, the truth is within this.
        trace: Without `sessions`, the estimate as the run went on: ten points for each tenfold
            rise in the rounds from 100, and one at the end.
        sample_std_error: The standard error that the rounds played suggest by themselves. It
            checks the exact variance in a long run, and is mostly too small in a short one.
    """

    _listed = "rows"
    _repeated = (
        *("game", "strategy", "stake", "hands", "seed", "partial", "rtp", "std_error"),
        *("expected_rtp", "p_value", "feature", "hand_pays", "expected_rtp_error", "difference"),
        *("difference_std_error", "expected_difference", "expected_difference_error"),
    )
    hands: int
    seed: int
    partial: bool
    rtp: float
    std_error: float
    interval: tuple[float, float]
    expected_rtp: float
    p_value: float | None
    rows: tuple[SimulatedRow, ...]
    notes: tuple[str, ...]
    feature: str | None = None
    hand_pays: int | None = None
    sessions: SessionSummary | None = None
    failure: str | None = None
    expected_rtp_error: float | None = None
    versus: Rival | None = None
    difference: float | None = None
    difference_std_error: float | None = None
    expected_difference: float | None = None
    expected_difference_error: float | None = None
    trace: tuple[TracePoint, ...] | None = field(default=None, repr=False)
    sample_std_error: float

    def _more_columns(self) -> Record:
        figures = ("mean", "ahead", "ruined", "reached_goal")
        names = [name + ending for name in figures for ending in ("", "_error")]
        columns = prefixed("sessions", self.sessions, ("count", *names))
        return columns | prefixed("versus", self.versus, RIVAL_COLUMNS)

    def _plot(self) -> Plot:
        feature = f", {feature_title(self.feature)}" if self.feature else ""
        title = f"{self.name}: {self.strategy}{feature}\n{self.stake}, seed {self.seed}"
        title += " (partial)" * self.partial
        if self.sessions:
            return Plot(title, [session_paths(self.sessions, partial=self.partial)])
        returns = [(point.hands, point.rtp, point.std_error) for point in self.trace or ()]
        true = Estimate(self.expected_rtp, self.expected_rtp_error or 0)
        ours = closing_in("", "Return", returns, true)
        if not self.versus or self.expected_difference is None:
            return Plot(title, [ours])
        gaps = [(at.hands, at.difference, at.difference_std_error) for at in self.trace or ()]
        true = Estimate(self.expected_difference, self.expected_difference_error or 0)
        less = f"Less the return of {self.versus.strategy}, on the same cards"
        return Plot(title, [ours, closing_in(less, "Difference", gaps, true)], (9, 9))


@takes_terms
def simulate(
    game: Game,
    *,
    hands: Count | None = None,
    precision: Number | None = None,
    seed: Count | None = None,
    versus: StrategyName | None = None,
    sessions: Count | None = None,
    bankroll: Number | None = None,
    goal: Number | None = None,
    jobs: Count | None = None,
    executor: Executor | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    keep_partial: bool = False,
    **terms: Unpack[Terms],
) -> SimulationResult:
    """Deal, hold and draw real cards. One seed gives one result, however the work is shared out.

    Args:
        hands: The rounds to play in all, or in each session: up to 1e12. By default, a million.
        precision: Play until the 95% interval is within ± this, such as "0.1%".
        versus: A second strategy, to play the same deals and draws: anything that `strategy`
            takes, or "optimal". `precision` then applies to the difference.
        sessions: Play this many sessions of `hands` each.
        bankroll: A session ends when this money cannot pay for a round.
        goal: A session ends at this profit.
        jobs: The processes to use. By default, only this one.
        executor: Run the work on this `concurrent.futures` executor instead.
        scheduler: Run it on the Dask cluster at this address instead.
        keep_partial: On Ctrl-C, or if the workers or the cluster fail, return any result so far
            and do not raise.

    >>> simulate("job-9-6", hands=1e5, seed=1).hands
    100000
    """
    if sessions is None and (bankroll is not None or goal is not None):
        raise VpaError(say("{bankroll=} and {goal=} belong to sessions; add {sessions=}"))
    order = parse_order(hands, sessions, precision, seed)
    money = None if bankroll is None else parse_money(bankroll, "the bankroll")
    target = None if goal is None else parse_money(goal, "the goal")
    crew = parse_crew(jobs, executor, scheduler)
    scenario = make_scenario(game, progress=progress, **terms)
    stake = scenario.stake
    stake.check_bankroll(money)
    plan = Plan(
        order.plan.rounds, stake.in_bets(money), stake.in_bets(target), float(stake.cashback)
    )
    order = order._replace(plan=plan)
    if money is None and plan.rounds * (order.sessions or 1) > _MOST_HANDS:
        raise VpaError(
            say(
                "sessions with no {bankroll=} have at most {:,} hands in all; lower {sessions=} or "
                "{hands=}",
                _MOST_HANDS,
            )
        )
    rival = None if versus is None else rival_scenario(scenario, versus, progress)
    return simulate_scenario(
        scenario, order, rival=rival, crew=crew, progress=progress, keep_partial=keep_partial
    )


def simulate_scenario(
    scenario: Scenario,
    order: Order,
    *,
    rival: Scenario | None = None,
    crew: Crew = _THIS_PROCESS,
    progress: Progress = no_progress,
    keep_partial: bool = False,
) -> SimulationResult:
    """`simulate`, for a command that has read its keywords already."""
    scenarios = [scenario, rival] if rival else [scenario]
    sides = [stages_played(each, in_sessions=bool(order.sessions)) for each in scenarios]
    setups = [_setup(stages, is_paired=bool(rival)) for stages in sides]
    splits = splits_of(scenario.solve(), rival.solve()) if rival else None
    spread = Spread(tuple(map(_variance, scenarios)), splits)
    _refuse_unreachable(order, spread)
    run = play_run(setups, spread, order, crew, progress, keep_partial=keep_partial)
    expected = list(map(Expected, sides, run.score.tallies))
    run.spread = spread._replace(variances=tuple(each.variance for each in expected))
    result = _result(scenario, expected[0], order, run, crew.notes)
    if rival is None:
        return result
    return replace(
        result,
        versus=rival_of(expected[1], run, _summary(expected[1], order, run, side=1)),
        notes=(*result.notes, *rival_notes(scenario, rival, run)),
        **difference_fields(expected[0].rtp, expected[1].rtp, run),
    )


def _setup(stages: list[Solution], *, is_paired: bool) -> Setup:
    setups = [stage.simulator_setup() for stage in stages]
    return staged(list(map(in_step, setups)) if is_paired else setups)


def _variance(scenario: Scenario) -> float:
    return scenario.solve().payout.long_run_variance.value


def _refuse_unreachable(order: Order, spread: Spread) -> None:
    finest = Z_95 * sqrt(spread.sought_variance / _MOST_HANDS)
    if order.precision and order.plan.rounds == _MOST_HANDS and order.precision < finest:
        raise VpaError(
            say(
                "a run has at most {:,} hands, which here give a precision of about {:.2g}%; raise "
                "{precision=}",
                _MOST_HANDS,
                100 * finest,
            )
        )


def parse_order(
    hands: Count | None,
    sessions: Count | None = None,
    precision: Number | None = None,
    seed: Count | None = None,
) -> Order:
    if sessions is not None and (hands is None or precision is not None):
        raise VpaError(say("{sessions=} needs {hands=}, the length of each, and no {precision=}"))
    if hands is None:
        hands = _USUAL_HANDS if precision is None else _MOST_HANDS
    width = None if precision is None else parse_rate(precision, "the precision", open=True)
    return Order(
        plan=Plan(parse_count(hands, "hands", 1, _MOST_HANDS), inf, inf),
        sessions=None if sessions is None else parse_count(sessions, "sessions", 1, _MOST_SESSIONS),
        precision=None if width is None else float(width),
        seed=chosen_seed(seed),
    )


def _result(
    scenario: Scenario, expected: Expected, order: Order, run: Run, notes: tuple[str, ...]
) -> SimulationResult:
    stake, solution, tally = scenario.stake, scenario.solve(), run.score.ours
    observed, error = tally.mean + float(stake.cashback), run.spread.error(run.score)
    reach = max(lopsided_reach(error, due, share / due) for _, due, share in expected.top_awards)
    is_of_fixed_size = not order.plan.stops_early and len(expected.stages) == 1
    return SimulationResult(
        **played_fields(scenario),
        hands=tally.rounds,
        seed=order.seed,
        partial=run.interrupted,
        failure=run.failure,
        rtp=observed,
        std_error=error,
        sample_std_error=tally.std_error,
        interval=(observed - reach, observed + Z_95 * error),
        expected_rtp=expected.rtp.value,
        expected_rtp_error=expected.rtp.error or None,
        p_value=solution.fit(tally.first_line) if is_of_fixed_size else None,
        rows=tuple(
            SimulatedRow(row, plain_number(pay), expected.seen(row), expected.due(row))
            for row, pay in zip(solution.machine.rows, solution.machine.pays, strict=True)
        ),
        notes=(*scenario.notes, *notes, *_limits(expected, order, run)),
        hand_pays=tally.hand_pays if stake.handpay else None,
        sessions=_summary(expected, order, run, side=0),
        trace=None if order.sessions else trace_of(run, float(stake.cashback)),
    )


def _summary(expected: Expected, order: Order, run: Run, side: int) -> SessionSummary | None:
    if not order.sessions:
        return None
    batches = [batch[side] for batch in run.sessions]
    summary = summarize_sessions(order.plan, batches, expected)
    if run.is_mid_session:
        return replace(summary, hands=max(tally.rounds for tally in run.score.tallies))
    return summary


def _limits(expected: Expected, order: Order, run: Run) -> list[str]:
    solution, top, notes = expected.today, expected.top_awards[0], []
    if top.due < ENOUGH_HITS:
        notes.append(
            f"a run this short expects few of the top award, {top.name}, so its luck is "
            "lopsided: most such runs fall a little below the true return, and a few far above."
        )
    is_wide = order.precision and not order.is_precise(run.spread.sought_error(run.score))
    if is_wide and not run.interrupted:
        notes.append(say("{hands=} ran out before the interval was as narrow as {precision=}."))
    if run.is_mid_session:
        notes.append("no session had ended, so this is the first one as it stood.")
    if order.sessions and solution.graph.carries_over:
        notes.append(
            "each session starts with nothing carried over and leaves what it has at its end, "
            "so short sessions differ from the long-run return."
        )
    if solution.meters and order.sessions:
        notes.append(
            "in each session a meter pays once, and then its row's base pay. The expected figures "
            "are for the hands that were played before and after that."
        )
    elif solution.meters:
        notes.append(
            "this run measures today's return, so a meter is back at its reading after each hit. "
            + say("With {sessions=} it is paid once in each.")
        )
    return notes
