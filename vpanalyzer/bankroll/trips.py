"""A trip solved exactly, between bounds, or by sampling, whichever is in reach."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll import lattice
from vpanalyzer.bankroll.lattice import SLACK, Ending, Trip
from vpanalyzer.bankroll.pays import Bounds, Distribution
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress

_QUICK_SECONDS = 2
_MOST_SECONDS = 25
_FINENESS = (1, 2, 4, 5, 8, 10, 20, 25, 40, 50, 100, 125, 200, 250, 500, 1000)
_CLOSE = 0.003  # rounding may move a trip's mean by this many standard deviations
_SAMPLED_HANDS = 4e8
_TRIPS = (1000, 200_000)
_BLOCK = 1 << 18


class SolvedTrip(NamedTuple):
    method: str
    bankroll: float
    # Under the lowest and the highest pays; one ending where these are the same.
    endings: list[Ending]


def _pick_lattice(pays: Bounds, lines: int, trip: Trip) -> int | None:
    """The steps to a bet: exact if that is quick, else the coarsest whose bounds are close."""

    def drift(per_bet: int) -> float:
        high = lattice.on_lattice(pays.high, per_bet, up=True) @ pays.high.chances
        low = lattice.on_lattice(pays.low, per_bet, up=False) @ pays.low.chances
        return float(high - low) / per_bet * trip.hands

    options = [lines * fineness for fineness in _FINENESS]
    close = _CLOSE * sqrt(trip.hands * pays.low.variance)
    for most_drift, seconds in ((0, _QUICK_SECONDS), (close, _MOST_SECONDS)):
        for per_bet in options:
            if lattice.seconds_needed(pays.high, per_bet, trip) > seconds:
                break
            if drift(per_bet) <= most_drift:
                return per_bet
    return None


def _courses(pays: Distribution, hands: int, seed: int, progress: Progress) -> Iterator[Array]:
    """Blocks of trips, each the profit after every hand."""
    rng = np.random.default_rng(seed)
    # Likely pays first, so that the search for most draws ends in the same few cache lines.
    order = np.argsort(-pays.chances, kind="stable")
    gains, limits = pays.values[order] - 1, pays.chances[order].cumsum()[:-1]
    trips, size = int(np.clip(_SAMPLED_HANDS / hands, *_TRIPS)), max(1, _BLOCK // hands)
    for start in range(0, trips, size):
        progress(start / trips)
        draws = rng.random((min(size, trips - start), hands))
        yield gains.take(np.searchsorted(limits, draws, side="right")).cumsum(axis=1)


def _sampled(pays: Distribution, trip: Trip, seed: int, progress: Progress) -> Ending:
    profits, lengths = [], []
    for course in _courses(pays, trip.hands, seed, progress):
        stops = (course < 1 - trip.bankroll - SLACK) | (course >= trip.goal - SLACK)
        last = np.where(stops.any(axis=1), stops.argmax(axis=1), trip.hands - 1)
        profits.append(course[np.arange(len(last)), last])
        lengths.append(last + 1)
    profit, played = np.concatenate(profits), np.concatenate(lengths)
    count, ruined = len(profit), profit < 1 - trip.bankroll - SLACK
    results = np.sort(profit + trip.cashback * played)
    shares = [float(np.mean(f)) for f in (ruined, profit >= trip.goal - SLACK, results > SLACK)]
    curve = [float(np.mean(ruined & (played <= mark))) for mark in trip.marks]
    error = max(sqrt(max(share * (1 - share), 1 / count) / count) for share in shares)
    spread = Distribution(results, np.full(count, 1 / count))
    return Ending(shares[0], shares[1], shares[2], spread, curve, error, float(played.mean()))


def solve_trip(
    pays: Bounds, lines: int, trip: Trip, risk: float | None, seed: int, progress: Progress
) -> SolvedTrip:
    """How the trip ends. With `risk`, its bankroll is the least that keeps ruin that rare."""
    per_bet = _pick_lattice(pays, lines, trip if risk is None else Trip(trip.hands, trip.hands))
    sides = [pays.low] if pays.exact else list(pays)
    steps = []
    if per_bet is not None:
        steps = [
            lattice.on_lattice(side, per_bet, up=up)
            for side, up in zip(pays, (False, True), strict=True)
        ]
        sides = [pays.low] if pays.exact and np.array_equal(steps[0], steps[1]) else list(pays)
    stages = len(sides) + (risk is not None)

    def stage(number: int) -> Progress:
        return lambda done: progress((number + done) / stages)

    if risk is not None:
        if per_bet is None:
            deepest = [
                -course.min(axis=1) for course in _courses(pays.low, trip.hands, seed, stage(0))
            ]
            needed = 1 + max(
                0.0, float(np.quantile(np.concatenate(deepest), 1 - risk, method="higher"))
            )
        else:
            needed = lattice.bankroll_for(
                steps[0], pays.low.chances, per_bet, trip.hands, risk, stage(0)
            )
        trip = trip._replace(bankroll=float(needed))
    endings = [
        _sampled(side, trip, seed, stage(number))
        if per_bet is None
        else lattice.follow(steps[place], side.chances, per_bet, trip, stage(number))
        for place, (number, side) in enumerate(enumerate(sides, stages - len(sides)))
    ]
    method = "simulation" if per_bet is None else "exact" if len(sides) == 1 else "bounds"
    return SolvedTrip(method, trip.bankroll, endings)
