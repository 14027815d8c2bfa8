"""A rebate on a game whose profit moves on whole steps, and what one more hand makes of it.

The *prospects* of a profit are a column of three figures: the mean of all the money that
is still to come, the chance of ending ahead, and the mean hands left to play. On quitting they
are the rebate, 0 or 1, and 0. On playing they are their own mean a hand later, plus that hand's
edge, 0 and 1. A *stage* is a set of meters that have been hit, and has prospects of its own.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.endings import SLACK
from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.combinatorics import Array

WORTH, AHEAD, HANDS = range(3)  # the rows of an array of prospects
TIE = 1e-10  # steps; a hand that gains less than this is not played
_FEW_GAINS = 24  # up to this many, shifted sums beat an FFT


class TooWide(Exception):
    """The play is too long, or its steps too fine, to follow."""


class RebateOffer(NamedTuple):
    """Amounts are in steps. Play starts in stage 0, and leads only to the same or a later one."""

    moves: Sequence[Mapping[int, Distribution]]  # each stage's gains, by the stage that follows
    edges: Sequence[float]  # each stage's mean gain, with no meter rounded and no cash back
    cashback: Fraction  # for each hand
    rate: float
    cap: float
    broke: float  # the least profit that can pay for a hand

    @property
    def stages(self) -> range:
        return range(len(self.moves))

    @property
    def worst_loss(self) -> int:
        """Of one hand: as a rule, the bet."""
        return max(1, *(-int(each.values.min()) for own in self.moves for each in own.values()))

    def reward(self, stage: int) -> Array:
        """What one hand adds to the prospects."""
        return np.array([self.edges[stage] + float(self.cashback), 0, 1])


class Limits(NamedTuple):
    """The loss and the profit at which to quit; infinite where there is none."""

    stage: int
    hands_left: int | None
    low: float
    high: float


class QuittingPlan(NamedTuple):
    value: float
    chance_ahead: float
    mean_hands: float
    limits: Sequence[Limits]  # the first is for the first hand


class _Mean:
    """The mean of functions after one more hand, at each of `width` neighbouring profits."""

    def __init__(self, gains: Distribution, below: int, width: int) -> None:
        # A longer jump leaves the profits for good, and all such end alike.
        self._kernel = np.bincount(gains.values.clip(max=width) + below, gains.chances)
        self._terms = [(at, self._kernel[at]) for at in np.flatnonzero(self._kernel).tolist()]
        self._width, self._reach = width, len(self._kernel) - 1
        self._size = fast_length(width + self._reach)
        if len(self._terms) > _FEW_GAINS:
            self._transform = np.fft.rfft(self._kernel[::-1], self._size)

    def add_to(self, total: Array, values: Array) -> None:
        """`values` start `below` under the first of the profits."""
        if len(self._terms) <= _FEW_GAINS:
            for at, chance in self._terms:
                total += chance * values[:, at : at + self._width]
            return
        transform = np.fft.rfft(values[:, : self._width + self._reach], self._size)
        sums = np.fft.irfft(transform * self._transform, self._size)
        total += sums[:, self._reach : self._reach + self._width]


class Window:
    """The profits from `low` to under `high`, at which a hand may be played, and those around."""

    def __init__(self, offer: RebateOffer, low: int, high: int) -> None:
        self.offer, self.low, self.high = offer, low, high
        self.below, width = offer.worst_loss, high - low
        best_win = max(int(each.values.max()) for own in offer.moves for each in own.values())
        above = max(1, min(best_win, width)) + ceil(offer.cashback)
        self.profits = np.arange(low - self.below, high + above)
        self.inside = slice(self.below, self.below + width)
        self.start = self.below - low  # the place of a profit of 0
        self._means = [
            {after: _Mean(each, self.below, width) for after, each in moves.items()}
            for moves in offer.moves
        ]

    def quitting(self, extra: float = 0.0) -> Array:
        """The prospects on quitting, where each profit is `extra` more, a part of a step."""
        profits = self.profits + extra
        rebates = (-self.offer.rate * profits).clip(0, self.offer.cap)
        return np.array([rebates, profits > 0, np.zeros(len(profits))])

    def playing(self, stage: int, later: Sequence[Array], credit: int = 0) -> Array:
        """The prospects inside, from each stage's a hand later and `credit` steps higher."""
        rewards = self.offer.reward(stage)[: len(later[stage]), None]
        total = np.repeat(rewards, self.high - self.low, axis=1)
        for after, mean in self._means[stage].items():
            mean.add_to(total, later[after][:, credit:])
        return total

    def limits(self, plays: Array, *, never_ahead: bool, extra: float = 0.0) -> tuple[float, float]:
        """The profits nearest to 0, on each side, at which no hand is played."""
        quits = self.profits[self.inside][~plays]
        low = quits[quits <= 0].max(initial=self.low - 1) + extra
        high = quits[quits >= 0].min(initial=self.high) + extra
        if low == high:
            return 0.0, 0.0
        is_broke = low < max(self.offer.broke - SLACK, self.low)  # or too far down to be reached
        is_top = never_ahead and high >= self.high
        return -inf if is_broke else float(low), inf if is_top else float(high)

    def plan(self, prospects: Array, limits: Sequence[Limits]) -> QuittingPlan:
        value, ahead, hands = prospects[:, self.start].tolist()
        return QuittingPlan(value, min(1.0, max(0.0, ahead)), hands, limits)
