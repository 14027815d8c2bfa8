"""A trip solved exactly, between bounds, or by sampling, whichever is in reach."""

from collections.abc import Sequence
from math import inf, pi, sqrt
from typing import Literal, NamedTuple

import numpy as np

from vpanalyzer.bankroll import lattice
from vpanalyzer.bankroll.dependent_rounds import DependentRounds, RoundChain
from vpanalyzer.bankroll.endings import SLACK, Ending, Trip
from vpanalyzer.bankroll.pays import Distribution, RoundDrawer
from vpanalyzer.bankroll.sampled_trips import (
    MOST_DRAWN_HANDS,
    Rounds,
    sampled_bankroll,
    sampled_ending,
)
from vpanalyzer.bankroll.stages import Sides, Stages
from vpanalyzer.quantities import Estimate
from vpanalyzer.results import Progress, parts_of

_QUICK_SECONDS = 2
_MOST_SECONDS = 25
_FINENESS = (1, 2, 4, 5, 8, 10, 20, 25, 40, 50, 100, 125, 200, 250, 500, 1000)
_SHORTEST, _LONGEST, _DECAY = 100, 1_000_000, 40
_CLOSE = 0.003  # rounding may move a trip's mean by this many standard deviations


class SolvedTrip(NamedTuple):
    """Each figure is midway between its values under the lowest and the highest pays."""

    method: Literal["exact", "bounds", "simulation"]
    bankroll: float
    endings: list[Ending]  # under those two; only one where they are the same
    most_ruin: float = 1.0  # the risk of playing forever, which rounding or a sample could pass

    @property
    def ruin(self) -> float:
        return min(self.most_ruin, float(np.mean([ending.ruin for ending in self.endings])))

    @property
    def ruin_by_mark(self) -> list[float]:
        chances = np.mean([ending.ruin_by_mark for ending in self.endings], axis=0)
        return [min(self.most_ruin, float(chance)) for chance in chances]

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

    def total(self, rates: Sequence[Estimate], *, less_left_behind: bool = False) -> Estimate:
        """The mean sum of a figure whose mean for a round in each stage is given.

        This is Wald's identity, which neither rounded pays nor a sample's royals can move.
        """
        values, errors = np.array(rates).T
        totals = [
            each.rounds @ values - less_left_behind * each.left_behind for each in self.endings
        ]
        means = [float(each.mean()) for each in totals]
        error = max(float(each.std()) / sqrt(len(each)) for each in totals)
        error += max(float(each.rounds.mean(axis=0) @ errors) for each in self.endings)
        middle = Estimate.between(min(means), max(means))
        return middle._replace(error=middle.error + error)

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
    rounds: Sides | DependentRounds,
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
    if isinstance(rounds, DependentRounds):
        return _by_sampling([rounds], trip, risk, seed, progress)
    widest = trip if risk is None else trip._replace(bankroll=trip.hands, goal=inf)
    if per_bet := _pick_lattice(rounds, steps_per_bet, widest):
        return _on_lattice(rounds, per_bet, trip, risk, progress)
    if len(rounds[0].numbers) > 1:
        return _by_sampling(list(map(RoundChain.of, rounds)), trip, risk, seed, progress)
    if unrounded and len(rounds) > 1 and trip.hands <= MOST_DRAWN_HANDS:
        return _by_sampling([unrounded], trip, risk, seed, progress)
    return _by_sampling([side.moves[0, 0] for side in rounds], trip, risk, seed, progress)


def _rounded(pays: Sides, per_bet: int) -> tuple[Stages, Stages, float]:
    """The gains rounded down and up, and the most that this puts between their means, in bets."""
    low = lattice.gains_on_lattice(pays[0], per_bet, up=False)
    high = lattice.gains_on_lattice(pays[-1], per_bet, up=True)
    gaps = (high.pays_in(stage).mean - low.pays_in(stage).mean for stage in low.numbers)
    return low, high, max(gaps) / per_bet


def _pick_lattice(pays: Sides, steps_per_bet: int, trip: Trip) -> int | None:
    """The steps to a bet: exact if that is quick, else the coarsest whose bounds are close."""
    close = _CLOSE * sqrt(trip.hands * pays[0].pays_in(0).variance)
    for most_drift, seconds in ((0, _QUICK_SECONDS), (close, _MOST_SECONDS)):
        for per_bet in (steps_per_bet * fineness for fineness in _FINENESS):
            _, high, gap = _rounded(pays, per_bet)
            if lattice.seconds_needed(high, per_bet, trip) > seconds:
                break
            if gap * trip.hands <= most_drift:
                return per_bet
    return None


def _on_lattice(
    pays: Sides, per_bet: int, trip: Trip, risk: float | None, progress: Progress
) -> SolvedTrip:
    low, high, gap = _rounded(pays, per_bet)
    is_exact = len(pays) == 1 and gap == 0
    sides = [low] if is_exact else [low, high]
    parts = parts_of(progress, len(sides) + (risk is not None))
    if risk is not None:
        trip = trip._replace(bankroll=lattice.bankroll_for(low, per_bet, trip, risk, parts.pop(0)))
    endings = [lattice.follow(side, per_bet, trip, parts.pop(0)) for side in sides]
    return SolvedTrip("exact" if is_exact else "bounds", trip.bankroll, endings)


def _by_sampling(
    sides: Sequence[Rounds], trip: Trip, risk: float | None, seed: int, progress: Progress
) -> SolvedTrip:
    parts = parts_of(progress, len(sides) + (risk is not None))
    if risk is not None:
        trip = trip._replace(bankroll=sampled_bankroll(sides[0], trip, risk, seed, parts.pop(0)))
    endings = [sampled_ending(side, trip, seed, parts.pop(0)) for side in sides]
    return SolvedTrip("simulation", trip.bankroll, endings)


def enough_hands(rounds: Sides | DependentRounds, trip: Trip, edge: float, variance: float) -> int:
    """So many that play has all but surely met its goal or ruin.

    What is left dies away at about the rate of a diffusion between the two, plus the chance of a
    pay that leaps the whole way.
    """
    width, rates = trip.bankroll + trip.goal, []
    stages = (
        [] if isinstance(rounds, DependentRounds) else map(rounds[0].pays_in, rounds[0].numbers)
    )
    for values, chances in stages:
        small = Distribution(trip.gains(values[values < width]), chances[values < width])
        rates.append((small.mean, small.variance, 1 - small.chances.sum()))
    slowest = min(
        leap + mean**2 / (2 * spread) + pi**2 * spread / (2 * width**2) if spread else 1.0
        for mean, spread, leap in rates or [(edge, variance / 4, 0.0)]
    )
    return int(min(_LONGEST, _SHORTEST + _DECAY / slowest))
