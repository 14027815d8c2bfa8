"""The best time to quit when part of a loss is given back: optimal stopping on a random walk.

Profit moves on whole steps. Quitting at x is worth g(x): x and its rebate. What playing on adds
to that, D(x), is 0 where it is best to quit, and elsewhere solves

    D(x) = h(x) + Σ chance(gain) × D(x + gain),  where h(x) = E[g(x + gain)] - g(x) + cash back.
"""

from collections.abc import Iterator
from itertools import count, islice
from math import inf
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.first_passage import deepest
from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress

MOST_STEPS = 40_000  # between the two quitting points; the work goes as their square
MOST_CELLS = 1e9  # hands × steps, with a limit on hands
_TIE = 1e-11  # steps; a hand that gains less than this is not played
_FEW_GAINS = 24  # up to this many, shifted sums beat an FFT


class TooWide(Exception):
    """The play is too long, or its steps too fine, to follow."""


class RebateOffer(NamedTuple):
    """A game and a rebate on it. Amounts are in steps."""

    gains: Distribution  # of one hand, ascending
    cashback: float  # for each hand
    rate: float
    cap: float
    broke: int  # the least profit that can pay for a hand

    def rebate(self, profit: Array) -> Array:
        return np.asarray(np.minimum(self.cap, self.rate * np.maximum(0, -profit)))

    @property
    def edge(self) -> float:
        return self.gains.mean + self.cashback

    def one_more_hand(self, low: int, high: int) -> Array:
        """h, for the profits from `low` to under `high`."""
        rebates = _Mean(self.gains, high - low)
        around = self.rebate(np.arange(low - rebates.below, high + rebates.above))
        return np.asarray(self.edge + rebates(around) - self.rebate(np.arange(low, high)))


class QuittingPlan(NamedTuple):
    value: float
    # At the first hand, the loss and the profit at which to quit; infinite if there is none.
    low: float = 0
    high: float = 0
    chance_ahead: float = 0.0
    mean_hands: float = 0.0
    later: tuple[tuple[int, float, float], ...] = ()  # the same two, by the hands left


class _Mean:
    """The mean of a function after one more hand, at each of `width` neighbouring profits.

    The function is given from `below` under the first of those to `above` over the last.
    """

    def __init__(self, gains: Distribution, width: int) -> None:
        self._width, self.below = width, max(0, -int(gains.values.min()))
        # A longer jump leaves the profits for good, and all such end alike.
        self.above = max(0, min(int(gains.values.max()), width + self.below + MOST_STEPS))
        places = gains.values.clip(max=self.above) + self.below
        self._kernel = np.bincount(places, gains.chances, self.below + self.above + 1)
        self._terms = [(at, self._kernel[at]) for at in np.flatnonzero(self._kernel).tolist()]
        self._size = fast_length(width + len(self._kernel))
        self._transform = np.fft.rfft(self._kernel[::-1], self._size)

    def __call__(self, values: Array) -> Array:
        if len(self._terms) <= _FEW_GAINS:
            return np.asarray(
                sum(chance * values[at : at + self._width] for at, chance in self._terms)
            )
        sums = np.fft.irfft(np.fft.rfft(values, self._size) * self._transform, self._size)
        return sums[len(self._kernel) - 1 :][: self._width]


class _Interval:
    """D for playing on at just the profits from `low` to under `high`, which grow one at a time.

    The equations' matrix is Toeplitz, so Levinson's recursion adds an unknown at either end in
    time proportional to the length. It keeps the solutions for a 1 in the first and the last place.
    """

    def __init__(self, offer: RebateOffer) -> None:
        self._offer, gains = offer, offer.gains
        self._hand_gains = offer.one_more_hand(-MOST_STEPS - 1, MOST_STEPS + 1)
        # The chances of a step of 1, 2, 3 ... each way.
        self._up, self._down = (
            np.bincount(
                (sign * gains.values).clip(0, MOST_STEPS + 2), gains.chances, MOST_STEPS + 3
            )[1:]
            for sign in (1, -1)
        )
        self._down = self._down[: max(1, -gains.values.min())]
        self._moves = 1 - float(gains.chances[gains.values == 0].sum())
        self.low, self.high = 0, 1
        self._first = self._last = np.array([1 / self._moves])
        self.added = self._first * self._hand_gains[MOST_STEPS + 1]

    def _from_above(self, values: Array) -> float:
        nearest = values[::-1][: len(self._down)]
        return float(nearest @ self._down[: len(nearest)])

    def _from_below(self, values: Array) -> float:
        return float(np.einsum("i,i", values, self._up[: len(values)]))

    def gain_above(self) -> float:
        return float(self._hand_gains[MOST_STEPS + 1 + self.high]) + self._from_above(self.added)

    def gain_below(self) -> float:
        if self.low <= self._offer.broke:
            return -inf
        return float(self._hand_gains[MOST_STEPS + self.low]) + self._from_below(self.added)

    def grow(self, *, upward: bool) -> None:
        if self.high - self.low >= MOST_STEPS:
            raise TooWide
        gain = self.gain_above() if upward else self.gain_below()
        spill_first, spill_last = self._from_above(self._first), self._from_below(self._last)
        first, last = np.append(self._first, 0), np.concatenate([[0], self._last])
        scale = 1 - spill_first * spill_last
        self._first, self._last = (
            (first + spill_first * last) / scale,
            (last + spill_last * first) / scale,
        )
        if upward:
            self.high += 1
            self.added = np.append(self.added, 0) + gain * self._last
        else:
            self.low -= 1
            self.added = np.concatenate([[0], self.added]) + gain * self._first

    @property
    def value(self) -> float:
        return float(self.added[-self.low])

    def visits(self) -> Array:
        """The mean number of hands that are played at each profit."""
        from scipy.linalg import solve_toeplitz

        size = self.high - self.low
        up, down = (np.pad(each, (1, size))[:size] for each in (-self._up, -self._down))
        up[0] = down[0] = self._moves
        return np.asarray(solve_toeplitz((up, down), np.arange(self.low, self.high) == 0))


def plan_without_limit(offer: RebateOffer) -> QuittingPlan:
    """Policy iteration from quitting at once: take in each neighbour at which one more hand gains.

    That never takes in a profit at which it is best to quit. The game must have no edge.
    """
    if offer.one_more_hand(0, 1)[0] <= _TIE:
        return QuittingPlan(0.0)
    interval = _Interval(offer)
    while (gain := max(above := interval.gain_above(), interval.gain_below())) > _TIE:
        interval.grow(upward=gain == above)
    visits, gains = interval.visits(), offer.gains
    profits = np.arange(interval.low, interval.high)
    at_least = np.append(gains.chances[::-1].cumsum()[::-1], 0)
    reaching = at_least[np.searchsorted(gains.values, interval.high - profits)]
    ahead, hands = float(visits @ reaching), float(visits.sum())
    return QuittingPlan(interval.value, interval.low - 1, interval.high, ahead, hands)


def values_without_limit(offer: RebateOffer, low: int) -> Iterator[tuple[int, float]]:
    """Each profit from 1 up, and the value of quitting there or at `low`."""
    interval = _Interval(offer)
    while interval.low - 1 > low:
        interval.grow(upward=False)
    while interval.high - interval.low < MOST_STEPS:
        yield interval.high, interval.value
        interval.grow(upward=True)


class LimitedPlay:
    """Backward induction on the hands left, over the profits at which the rebate can matter."""

    def __init__(self, offer: RebateOffer, hands: int, beyond_best: int = 1) -> None:
        """It follows profits up to `beyond_best` times the best at which to quit."""
        self._offer, self._hands = offer, hands
        reach = deepest(offer.gains, hands) + 1
        self._low, self._high = max(offer.broke, -reach), reach
        if offer.edge < 0:  # a limit only narrows the profits at which to play on
            try:
                widest = plan_without_limit(offer)
            except TooWide:
                widest = QuittingPlan(0.0, -inf, inf)
            self._low = int(min(0, max(self._low, widest.low + 1)))
            self._high = int(max(1, min(self._high, beyond_best * max(widest.high, 1))))
        if hands * (self._high - self._low) > MOST_CELLS:
            raise TooWide
        self._mean = _Mean(offer.gains, self._high - self._low)
        self._profits = np.arange(self._low - self._mean.below, self._high + self._mean.above)
        self._inside = slice(self._mean.below, self._mean.below + self._high - self._low)
        self._hand_gains = offer.one_more_hand(self._low, self._high)

    def _steps(self, quit_at: float) -> Iterator[tuple[Array, Array]]:
        """With 1, 2, 3 ... hands left: where to play on, and D there."""
        added, may_play = np.zeros(len(self._profits)), self._profits[self._inside] < quit_at
        is_forced = np.isfinite(quit_at) & (self._profits[self._inside] >= 0)
        for left in count(1):
            playing_on = self._hand_gains + self._mean(added)
            plays = may_play & ((playing_on > _TIE) | is_forced)
            added[self._inside] = playing_on * plays
            if self._offer.edge > 0:  # so far ahead that no loss can come, every hand is played
                beyond = self._profits[self._inside.stop :] < quit_at
                added[self._inside.stop :] = beyond * left * self._offer.edge
            yield plays, added[self._inside]

    @property
    def highest(self) -> float:
        """The highest profit that `value` can be asked about."""
        return self._high

    def value(self, quit_at: float) -> float:
        """Of playing on until that profit, unless it is best to quit at a loss."""
        _, added = next(islice(self._steps(quit_at), self._hands - 1, None))
        return float(added[-self._low])

    def plan(self, progress: Progress) -> QuittingPlan:
        inside, marks = self._inside, {round(self._hands * tenth / 10) for tenth in range(1, 11)}
        # From each profit, with the hands left: the chance of ending ahead, and the hands played.
        ahead, played = (self._profits > 0).astype(float), np.zeros(len(self._profits))
        later = []
        for left, (plays, added) in zip(range(1, self._hands + 1), self._steps(inf), strict=False):
            ahead[inside] = np.where(plays, self._mean(ahead), self._profits[inside] > 0)
            played[inside] = plays * (1 + self._mean(played))
            played[inside.stop :] = left * (self._offer.edge > 0)
            if left in marks or left == 1:
                later.append((left, *self._limits(plays)))
                value = float(added[-self._low])
                progress(left / self._hands)
        start = inside.start - self._low
        if not played[start]:
            return QuittingPlan(0.0)
        chance = float(ahead[start].clip(0, 1))
        _, low, high = later[-1]
        return QuittingPlan(value, low, high, chance, float(played[start]), tuple(later[::-1]))

    def _limits(self, plays: Array) -> tuple[float, float]:
        quits = self._profits[self._inside][~plays]
        top = inf if self._offer.edge > 0 else self._high
        loss = quits[quits <= 0].max(initial=self._low - 1)
        profit = quits[quits >= 0].astype(float).min(initial=top)
        return float(loss), float(profit)
