"""What a set of simulated sessions comes to, in money."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.model.stake import Stake
from vpanalyzer.montecarlo.sessions import SLACK, Plan, Sessions
from vpanalyzer.montecarlo.statistics import share_error

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
_BARS = 16


@dataclass(frozen=True)
class Percentile:
    percent: int
    result: float


@dataclass(frozen=True)
class HistogramBar:
    low: float
    high: float
    count: int


@dataclass(frozen=True)
class SessionPath:
    hands: tuple[int, ...]
    results: tuple[float, ...]


@dataclass(frozen=True)
class SessionSummary:
    """Results are money, with cash back. Each `*_error` is one standard error."""

    count: int
    hands: int  # the most in one session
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
    longest_drought: int  # hands in a row with no pay, in any session
    longest_top_drought: int  # and with no top award
    percentiles: tuple[Percentile, ...]
    histogram: tuple[HistogramBar, ...]
    paths: tuple[SessionPath, ...]  # of the first hundred sessions


def _histogram(results: Array, bet: float) -> tuple[HistogramBar, ...]:
    """Bars a round number of bets wide. The last takes the long tail that top awards make."""
    low, high = results.min(), np.quantile(results, 0.95)
    steps = (bet * lead * 10**power for power in range(20) for lead in (1, 2, 4, 5))
    width = next(step for step in steps if step * _BARS >= high - low)
    places = np.floor(results / width + SLACK).astype(np.int64)
    first, last = int(places.min()), int(np.floor(high / width + SLACK)) + 1
    counts = np.bincount(np.minimum(places, last) - first).tolist()
    edges = [width * (first + place) for place in range(len(counts) + 1)]
    edges[-1] = max(edges[-1], float(results.max()))
    return tuple(map(HistogramBar, edges, edges[1:], counts))


def _paths(plan: Plan, batches: Sequence[Sessions], bet: float) -> tuple[SessionPath, ...]:
    paths = []
    for batch in batches:
        for course, played in zip(batch.paths, batch.played, strict=False):
            known = ~np.isnan(course)
            hands = np.minimum(plan.marks[known], played)
            paths.append(
                SessionPath(tuple(hands.tolist()), tuple((course[known] * bet).round(6).tolist()))
            )
    return tuple(paths)


def summarize_sessions(plan: Plan, batches: Sequence[Sessions], stake: Stake) -> SessionSummary:
    bet = float(stake.bet)
    profit = np.concatenate([batch.profit for batch in batches])
    played = np.concatenate([batch.played for batch in batches])
    droughts = np.max([batch.droughts.max(axis=1) for batch in batches], axis=0)
    results = ((profit + float(stake.cashback) * played) * bet).round(6)
    count = len(results)
    spread = float(results.std(ddof=1)) if count > 1 else 0.0
    ahead = float(np.mean(results > 0))
    ruined = float(np.mean(profit < 1 - plan.bankroll - SLACK))
    reached = float(np.mean(profit >= plan.goal - SLACK))
    quantiles = np.percentile(results, PERCENTILES, method="inverted_cdf").tolist()
    return SessionSummary(
        count=count,
        hands=plan.rounds,
        bankroll=round(plan.bankroll * bet, 6) if isfinite(plan.bankroll) else None,
        goal=round(plan.goal * bet, 6) if isfinite(plan.goal) else None,
        mean=float(results.mean()),
        mean_error=spread / count**0.5,
        std_dev=spread,
        worst=float(results.min()),
        best=float(results.max()),
        mean_hands=float(played.mean()),
        ahead=ahead,
        ahead_error=share_error(ahead, count),
        ruined=ruined,
        ruined_error=share_error(ruined, count),
        reached_goal=reached,
        reached_goal_error=share_error(reached, count),
        longest_drought=int(droughts[0]),
        longest_top_drought=int(droughts[1]),
        percentiles=tuple(map(Percentile, PERCENTILES, quantiles)),
        histogram=_histogram(results, bet),
        paths=_paths(plan, batches, bet),
    )
