"""Trips by sampling rounds, where following every bankroll is out of reach."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import DependentRounds
from vpanalyzer.bankroll.endings import SLACK, Ending, Trip
from vpanalyzer.bankroll.pays import Distribution, RoundDrawer
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.results import Progress

_SAMPLED_HANDS = 4e8
_DRAWN_HANDS = 1e7  # where each is drawn a line at a time, which is slower
MOST_DRAWN_HANDS = 20_000  # in one trip
_FEWEST_TRIPS, _MOST_TRIPS = 1000, 200_000
_FEWEST_DEPENDENT = 400
_MOST_CELLS = 4_000_000  # trips × stages
_LONGEST_IN_BUDGETS = 5
_BLOCK = 1 << 18

Rounds = Distribution | RoundDrawer | DependentRounds


def sampled_ending(rounds: Rounds, trip: Trip, seed: int, progress: Progress) -> Ending:
    left_behind: Array | float = 0.0
    if isinstance(rounds, DependentRounds):
        profit, by_stage, left_behind = _dependent_trips(rounds, trip, seed, progress)
    else:
        profit, by_stage = _independent_trips(rounds, trip, seed, progress)
    count, ruined, played = len(profit), trip.is_ruined(profit), by_stage.sum(axis=1)
    results = np.sort(profit)
    ruin, goal, ahead = (
        float(np.mean(flags)) for flags in (ruined, trip.is_won(profit), results > SLACK)
    )
    variance = max(1 / count, *(share * (1 - share) for share in (ruin, goal, ahead)))
    return Ending(
        ruin=ruin,
        goal=goal,
        ahead=ahead,
        results=Distribution(results, np.full(count, 1 / count)),
        ruin_by_mark=[float(np.mean(ruined & (played <= mark))) for mark in trip.marks],
        error=sqrt(variance / count),
        rounds=by_stage,
        left_behind=left_behind,
    )


def sampled_bankroll(
    rounds: Rounds, trip: Trip, risk: float, seed: int, progress: Progress
) -> float:
    """One bet more than the deepest loss of all but a share `risk` of trips that never stop."""
    if isinstance(rounds, DependentRounds):
        count = _dependent_count(rounds, trip.hands)
        profit, deepest = np.zeros((2, count))
        for number, played in zip(range(trip.hands), rounds.rounds(count, seed), strict=False):
            profit += trip.gains(played.pays)
            np.maximum(deepest, -profit, out=deepest)
            progress(number / trip.hands)
    else:
        courses = _courses(rounds, trip, seed, progress)
        deepest = np.concatenate([-course.min(axis=1) for course in courses])
    return 1 + max(0.0, float(np.quantile(deepest, 1 - risk, method="higher")))


def _dependent_count(rounds: DependentRounds, hands: int) -> int:
    if hands > (most := int(_LONGEST_IN_BUDGETS * rounds.budget / _FEWEST_DEPENDENT)):
        raise VpaError(f"a trip on this game must be simulated, and has at most {most:,} hands")
    most = min(_MOST_TRIPS, _MOST_CELLS // rounds.stage_count)
    return int(np.clip(rounds.budget / hands, _FEWEST_DEPENDENT, most))


def _stops(profit: Array, trip: Trip) -> Array:
    return trip.is_ruined(profit) | trip.is_won(profit)


def _drawer(pays: Distribution) -> RoundDrawer:
    # Likely pays first, so that the search for most draws ends in the same few cache lines.
    order = np.argsort(-pays.chances, kind="stable")
    values, limits = pays.values[order], pays.chances[order].cumsum()[:-1]
    return lambda rng, count: values.take(np.searchsorted(limits, rng.random(count), side="right"))


def _courses(
    pays: Distribution | RoundDrawer, trip: Trip, seed: int, progress: Progress
) -> Iterator[Array]:
    """Blocks of trips, each a row of the profit after every hand."""
    rng, hands = np.random.default_rng(seed), trip.hands
    draw = _drawer(pays) if isinstance(pays, Distribution) else pays
    budget = _SAMPLED_HANDS if isinstance(pays, Distribution) else _DRAWN_HANDS
    trips = int(np.clip(budget / hands, _FEWEST_TRIPS, _MOST_TRIPS))
    size = max(1, _BLOCK // hands)
    for start in range(0, trips, size):
        progress(start / trips)
        gains = trip.gains(draw(rng, min(size, trips - start) * hands))
        yield gains.reshape(-1, hands).cumsum(axis=1)


def _independent_trips(
    pays: Distribution | RoundDrawer, trip: Trip, seed: int, progress: Progress
) -> tuple[Array, Array]:
    """Each trip's profit and the rounds that it lasted in each stage."""
    profits, lengths = [], []
    for course in _courses(pays, trip, seed, progress):
        stops = _stops(course, trip)
        last = np.where(stops.any(axis=1), stops.argmax(axis=1), trip.hands - 1)
        profits.append(course[np.arange(len(last)), last])
        lengths.append(last + 1)
    return np.concatenate(profits), np.concatenate(lengths)[:, None]


def _dependent_trips(
    rounds: DependentRounds, trip: Trip, seed: int, progress: Progress
) -> tuple[Array, Array, Array]:
    """The same, and the worth of what each leaves on the machine."""
    count = _dependent_count(rounds, trip.hands)
    profit, left_behind = np.zeros((2, count))
    played, playing = np.zeros((count, rounds.stage_count), np.int32), np.ones(count, np.bool_)
    firsts, every = np.arange(0, played.size, rounds.stage_count), rounds.rounds(count, seed)
    for number, (pays, worths, stages) in zip(range(trip.hands), every, strict=False):
        profit += playing * trip.gains(pays)
        played.ravel()[firsts + stages if rounds.stage_count > 1 else slice(None)] += playing
        np.copyto(left_behind, worths, where=playing)
        playing &= ~_stops(profit, trip)
        if not playing.any():
            break
        progress(number / trip.hands)
    return profit, played, left_behind
