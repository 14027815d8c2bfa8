"""A trip solved exactly, between bounds, or by sampling, whichever is in reach."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal, NamedTuple

import numpy as np

from vpanalyzer.bankroll import lattice
from vpanalyzer.bankroll.dependent_rounds import DependentRounds
from vpanalyzer.bankroll.lattice import SLACK, Ending, Trip
from vpanalyzer.bankroll.pays import Bounds, Distribution, RoundDrawer
from vpanalyzer.bankroll.sampled_trips import (
    MOST_DRAWN_HANDS,
    Rounds,
    sampled_bankroll,
    sampled_ending,
)
from vpanalyzer.quantities import Estimate
from vpanalyzer.results import Progress

_QUICK_SECONDS = 2
_MOST_SECONDS = 25
_FINENESS = (1, 2, 4, 5, 8, 10, 20, 25, 40, 50, 100, 125, 200, 250, 500, 1000)
_CLOSE = 0.003  # rounding may move a trip's mean by this many standard deviations


class SolvedTrip(NamedTuple):
    """Each figure is midway between its values under the lowest and the highest pays."""

    method: Literal["exact", "bounds", "simulation"]
    bankroll: float
    endings: list[Ending]  # under those two; only one where they are the same

    @property
    def ruin(self) -> float:
        return float(np.mean([ending.ruin for ending in self.endings]))

    @property
    def goal(self) -> float:
        return float(np.mean([ending.goal for ending in self.endings]))

    @property
    def ahead(self) -> float:
        return float(np.mean([ending.ahead for ending in self.endings]))

    @property
    def error(self) -> float:
        """In any of those three chances."""
        chances = [(ending.ruin, ending.goal, ending.ahead) for ending in self.endings]
        own_error = max(ending.error for ending in self.endings)
        return float(np.ptp(chances, axis=0).max() / 2 + own_error)

    def mean_result(self, edge: Estimate) -> Estimate:
        """By Wald's identity, which neither rounded pays nor a sample's royals can move."""
        results = [edge.value * each.mean_hands - each.left_behind for each in self.endings]
        error = max(
            edge.error * each.mean_hands
            + abs(edge.value) * each.mean_hands_error
            + each.left_behind_error
            for each in self.endings
        )
        return Estimate(float(np.mean(results)), float(np.ptp(results)) / 2 + error)

    @property
    def mean_hands(self) -> Estimate:
        lengths = [each.mean_hands for each in self.endings]
        middle = Estimate.between(min(lengths), max(lengths))
        return middle._replace(error=middle.error + self.endings[0].mean_hands_error)

    def chance_at_most(self, result: float) -> Estimate:
        """Where stopped trips have their cash back rounded, the result is moved by as much."""
        chances = [
            float(each.results.chances[each.results.values <= result + shift + SLACK].sum())
            for each in self.endings
            for shift in (-each.result_error, each.result_error)
        ]
        middle = Estimate.between(min(1.0, *chances), min(1.0, max(chances)))
        own_error = max(each.error for each in self.endings)
        if self.method == "simulation":
            trips = len(self.endings[0].results.values)
            own_error = sqrt(max(1 / trips, middle.value * (1 - middle.value)) / trips)
        return middle._replace(error=middle.error + own_error)

    def quantiles(self, shares: Sequence[float]) -> tuple[list[float], float]:
        """The results that those shares of trips do not pass, and the error of any of them."""
        found = np.array([ending.results.quantiles(shares) for ending in self.endings])
        error = np.ptp(found, axis=0).max() / 2 + self.endings[0].result_error
        if self.method == "simulation":
            results, middle = self.endings[0].results, np.array(shares)
            spread = np.sqrt(middle * (1 - middle) / len(results.values))
            widths = results.quantiles(middle + spread) - results.quantiles(middle - spread)
            error += widths.max() / 2
        return found.mean(axis=0).tolist(), float(error)


def solve_trip(
    rounds: Bounds | DependentRounds,
    steps_per_bet: int,
    trip: Trip,
    risk: float | None,
    seed: int,
    progress: Progress,
    unrounded: RoundDrawer | None = None,
) -> SolvedTrip:
    """How the trip ends. With `risk`, its bankroll is the least that keeps ruin that rare.

    Whole pays move a bankroll in steps of 1 / `steps_per_bet` of a bet. Where `rounds` are only
    bounds and must be sampled, `unrounded` gives a slower way to draw the true pays.
    """
    if not isinstance(rounds, Bounds):
        return _by_sampling([rounds], trip, risk, seed, progress)
    widest = trip if risk is None else Trip(trip.hands, bankroll=trip.hands)
    per_bet = _pick_lattice(rounds, steps_per_bet, widest)
    if per_bet is None and unrounded and not rounds.exact and trip.hands <= MOST_DRAWN_HANDS:
        return _by_sampling([unrounded], trip, risk, seed, progress)
    if per_bet is None:
        return _by_sampling([rounds.low] if rounds.exact else rounds, trip, risk, seed, progress)
    return _on_lattice(rounds, per_bet, trip, risk, progress)


def _pick_lattice(pays: Bounds, steps_per_bet: int, trip: Trip) -> int | None:
    """The steps to a bet: exact if that is quick, else the coarsest whose bounds are close."""

    def drift(per_bet: int) -> float:
        high = lattice.on_lattice(pays.high, per_bet, up=True) @ pays.high.chances
        low = lattice.on_lattice(pays.low, per_bet, up=False) @ pays.low.chances
        return float(high - low) / per_bet * trip.hands

    options = [steps_per_bet * fineness for fineness in _FINENESS]
    close = _CLOSE * sqrt(trip.hands * pays.low.variance)
    for most_drift, seconds in ((0, _QUICK_SECONDS), (close, _MOST_SECONDS)):
        for per_bet in options:
            if lattice.seconds_needed(pays.high, per_bet, trip) > seconds:
                break
            if drift(per_bet) <= most_drift:
                return per_bet
    return None


def _on_lattice(
    pays: Bounds, per_bet: int, trip: Trip, risk: float | None, progress: Progress
) -> SolvedTrip:
    low = Distribution(lattice.on_lattice(pays.low, per_bet, up=False), pays.low.chances)
    high = Distribution(lattice.on_lattice(pays.high, per_bet, up=True), pays.high.chances)
    is_exact = pays.exact and np.array_equal(low.values, high.values)
    sides = [low] if is_exact else [low, high]
    stages = _stages(progress, len(sides) + (risk is not None))
    if risk is not None:
        needed = lattice.bankroll_for(*low, per_bet, trip.hands, risk, stages.pop(0))
        trip = trip._replace(bankroll=float(needed))
    endings = [lattice.follow(*side, per_bet, trip, stages.pop(0)) for side in sides]
    return SolvedTrip("exact" if is_exact else "bounds", trip.bankroll, endings)


def _by_sampling(
    sides: Sequence[Rounds], trip: Trip, risk: float | None, seed: int, progress: Progress
) -> SolvedTrip:
    stages = _stages(progress, len(sides) + (risk is not None))
    if risk is not None:
        needed = sampled_bankroll(sides[0], trip.hands, risk, seed, stages.pop(0))
        trip = trip._replace(bankroll=needed)
    endings = [sampled_ending(side, trip, seed, stages.pop(0)) for side in sides]
    return SolvedTrip("simulation", trip.bankroll, endings)


def _stages(progress: Progress, count: int) -> list[Progress]:
    """A reporter for each of several equal parts of the work."""

    def stage(number: int) -> Progress:
        return lambda done: progress((number + done) / count)

    return [stage(number) for number in range(count)]
