"""A trip, and how it ends. Amounts are in bets."""

from math import inf, isfinite
from typing import NamedTuple

from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.combinatorics import Array

SLACK = 1e-9  # decimal amounts are not exact in floats
_CURVE_POINTS = 100


class Trip(NamedTuple):
    hands: int
    bankroll: float = inf
    goal: float = inf
    cashback: float = 0.0  # credited as it is earned, and so part of the profit

    def gains(self, pays: Array) -> Array:
        return pays + (self.cashback - 1)

    def is_ruined(self, profit: Array) -> Array:
        return profit < 1 - self.bankroll - SLACK

    def is_won(self, profit: Array) -> Array:
        return profit >= self.goal - SLACK

    @property
    def can_stop(self) -> bool:
        return self.bankroll < self.hands + 1 or isfinite(self.goal)

    @property
    def marks(self) -> list[int]:
        points = range(_CURVE_POINTS + 1)
        return sorted({round(self.hands * point / _CURVE_POINTS) for point in points})


class Ending(NamedTuple):
    ruin: float
    goal: float
    ahead: float
    results: Distribution  # ascending
    ruin_by_mark: list[float]
    error: float  # in any probability
    rounds: Array  # played in each stage: a row for each sampled trip, or else one of the means
    result_error: float = 0.0
    left_behind: Array | float = 0.0  # for each trip, the worth of what its last round carries over
