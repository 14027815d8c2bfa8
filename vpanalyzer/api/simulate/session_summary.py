"""What a set of simulated sessions comes to, in money."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite, sqrt

import numpy as np

from vpanalyzer.api.simulate.expected import Expected
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.stake import Stake
from vpanalyzer.montecarlo.sessions import SLACK, Plan, Sessions
from vpanalyzer.montecarlo.statistics import ENOUGH_HITS, share_error
from vpanalyzer.plots.marks import BLUE, GREEN, RED, Curve, Level, Mark, Panel

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_BARS = 16


@dataclass(frozen=True)
class Percentile:
    """A result that a share of trips or sessions do not pass.

    Attributes:
        percent: That share.
        result: The profit, in money.
    """

    percent: int
    result: float


@dataclass(frozen=True)
class HistogramBar:
    """The sessions whose profit fell in one range.

    Attributes:
        low: The least profit in it, in money.
        high: Where it ends.
        count: How many sessions.
    """

    low: float
    high: float
    count: int


@dataclass(frozen=True)
class SessionPath:
    """The course of one session.

    Attributes:
        hands: The rounds played at each point.
        results: The profit there, in money.
    """

    hands: tuple[int, ...]
    results: tuple[float, ...]


@dataclass(frozen=True)
class SessionSummary:
    """How simulated sessions went. Results are money, with cash back.

    Attributes:
        count: The sessions played.
        hands: The most rounds in one.
        bankroll: The money at the start of each, if limited.
        goal: The profit at which each ends, if any.
        mean: The mean result.
        mean_error: Its standard error.
        std_dev: The standard deviation of the results.
        worst: The lowest result.
        best: The highest.
        mean_hands: The mean number of rounds played.
        ahead: The share that ended with a profit.
        ahead_error: Its standard error.
        ruined: The share that ended unable to pay for a round.
        ruined_error: Its standard error.
        reached_goal: The share that reached the goal.
        reached_goal_error: Its standard error.
        longest_drought: The most rounds in a row with no pay, in any session.
        longest_top_drought: The most with no top award.
        percentiles: Of the results.
        histogram: Of the results.
        paths: The courses of the first hundred sessions.
    """

    count: int
    hands: int
    bankroll: float | None
    goal: float | None
    mean: float
    mean_error: float
    std_dev: float
    worst: float
    best: float
    mean_hands: float
    ahead: float
    ahead_error: float
    ruined: float
    ruined_error: float
    reached_goal: float
    reached_goal_error: float
    longest_drought: int
    longest_top_drought: int
    percentiles: tuple[Percentile, ...]
    histogram: tuple[HistogramBar, ...]
    paths: tuple[SessionPath, ...]


def _histogram(results: Array, bet: float) -> tuple[HistogramBar, ...]:
    """Bars a round number of bets wide. The last takes the long tail that top awards make."""
    low, high = results.min(), np.quantile(results, 0.95)
    steps = (bet * lead * 10**power for power in range(20) for lead in (1, 2, 4, 5))
    width = next(step for step in steps if step * _BARS >= high - low)
    values, times = np.unique(results, return_counts=True)
    places = np.floor(values / width + SLACK).astype(np.int64)
    first, last = int(places.min()), int(np.floor(high / width + SLACK)) + 1
    counts = np.bincount(np.minimum(places, last) - first, times).astype(np.int64).tolist()
    edges = [width * (first + place) for place in range(len(counts) + 1)]
    edges[-1] = max(edges[-1], float(results.max()))
    return tuple(map(HistogramBar, edges, edges[1:], counts))


def _paths(plan: Plan, batches: Sequence[Sessions], bet: float) -> tuple[SessionPath, ...]:
    paths = []
    for batch in batches:
        for course, played in zip(batch.paths, batch.played, strict=False):
            known = ~np.isnan(course)
            hands = np.minimum(plan.marks[known], int(played))
            paths.append(
                SessionPath(tuple(hands.tolist()), tuple((course[known] * bet).round(6).tolist()))
            )
    return tuple(paths)


def money_results(batches: Sequence[Sessions], stake: Stake) -> Array:
    """Each session's result. It is worked out in place, as there may be ten million."""
    results = np.concatenate([batch.profit for batch in batches])
    results *= float(stake.bet)
    return results.round(6, out=results)


def _result_variance(
    plan: Plan, batches: Sequence[Sessions], results: Array, expected: Expected, bet: float
) -> float:
    """Of one session's result in money, with the top awards that the sample may have missed.

    A result is the edge times the rounds played, plus luck. By Wald's second identity the luck's
    variance is a round's times the mean rounds, even where sessions stop early.
    """
    of_a_round = expected.variance * bet**2
    if len(expected.stages) == 1 and not plan.stops_early:
        return of_a_round * plan.rounds
    if len(expected.stages) > 1 and expected.top_awards[0].due >= ENOUGH_HITS:
        return float(results.var())  # a hit ends the good rounds, so less than the luck's
    played = np.concatenate([batch.played for batch in batches])
    luck = results - (expected.rtp.value - 1) * bet * played
    return float(results.var() + max(0, of_a_round * played.mean() - luck.var()))


def summarize_sessions(
    plan: Plan, batches: Sequence[Sessions], expected: Expected
) -> SessionSummary:
    stake = expected.today.stake
    bet, results = float(stake.bet), money_results(batches, stake)
    drought, top_drought = np.max([batch.droughts for batch in batches], axis=0)
    count = len(results)
    spread = float(results.std(ddof=1)) if count > 1 else 0.0
    ahead = float(np.mean(results > 0))
    ruined = sum(int(plan.is_ruined(batch.profit).sum()) for batch in batches) / count
    reached = sum(int(plan.is_won(batch.profit).sum()) for batch in batches) / count
    quantiles = np.percentile(results, PERCENTILES, method="inverted_cdf").tolist()
    return SessionSummary(
        count=count,
        hands=plan.rounds,
        bankroll=round(plan.bankroll * bet, 6) if isfinite(plan.bankroll) else None,
        goal=round(plan.goal * bet, 6) if isfinite(plan.goal) else None,
        mean=float(results.mean()),
        mean_error=sqrt(_result_variance(plan, batches, results, expected, bet) / count),
        std_dev=spread,
        worst=float(results.min()),
        best=float(results.max()),
        mean_hands=sum(int(batch.played.sum()) for batch in batches) / count,
        ahead=ahead,
        ahead_error=share_error(ahead, count),
        ruined=ruined,
        ruined_error=share_error(ruined, count),
        reached_goal=reached,
        reached_goal_error=share_error(reached, count),
        longest_drought=int(drought),
        longest_top_drought=int(top_drought),
        percentiles=tuple(map(Percentile, PERCENTILES, quantiles)),
        histogram=_histogram(results, bet),
        paths=_paths(plan, batches, bet),
    )


def session_paths(sessions: SessionSummary, *, partial: bool) -> Panel:
    start = sessions.bankroll or 0

    def curve(path: SessionPath) -> Curve:
        ending = (BLUE, "played on" if partial else "played to the end")
        if sessions.goal and path.results[-1] >= sessions.goal:
            ending = (GREEN, "reached the goal")
        elif path.hands[-1] < sessions.hands:
            ending = (RED, "ruined")
        money = [start + result for result in path.results]
        return Curve(list(zip(path.hands, money, strict=True)), *ending, style="faint")

    title = f"{len(sessions.paths)} of {sessions.count:,} sessions"
    marks: list[Mark] = [*map(curve, sessions.paths), Level(start)]
    return Panel(title, "Hands", "Bankroll" if start else "Result", marks, (0, sessions.hands))
