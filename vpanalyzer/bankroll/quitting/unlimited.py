"""Quitting with no limit on hands: policy iteration, from quitting at once.

Taking in a profit at which one more hand gains never takes in one at which it is best to quit. What
playing on adds to the prospects, D, is 0 where play stops, and elsewhere solves

    D(x) = h(x) + Σ chance(gain) × D(x + gain),  where h is what just one more hand adds.

The sum is over the hands that hit no meter. The others lead to later stages, which are solved first
and so belong to h.
"""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor, inf, log

import numpy as np

from vpanalyzer.bankroll.endings import SLACK
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.quitting.offer import (
    HANDS,
    TIE,
    WORTH,
    Limits,
    RebateOffer,
    TooWide,
    Window,
)
from vpanalyzer.combinatorics import Array

MOST_STEPS = 40_000  # between the two quitting points; the work goes as their square
_CLEAR = 1e-7  # steps; a gain or a loss that is more than rounding
_NEVER = 1e-9  # the chance of a profit so high, or a session so long, that it is not followed
_FEW_HANDS = 1000
_HUGE = 700  # the largest exponent that a float can take


def credited(offer: RebateOffer, *, generously: bool) -> RebateOffer:
    """The offer with its cash back in the gains, where a part of a step is a chance of a whole one.

    True profits fall between the steps, so a ruined player has part of one left: the two sides get
    a bankroll a step apart. Chance also adds variance, which a rebate rewards. So on the mean side
    the step comes more often with the lowest pays, by enough to take as much variance away.
    """
    whole, part = floor(offer.cashback), float(offer.cashback % 1)

    def with_credit(gains: Distribution) -> Distribution:
        raised = part * gains.chances
        if raised.any() and not generously:
            lowest = np.diff(gains.chances.cumsum().clip(max=raised.sum()), prepend=0)
            under_mean = (raised - lowest) @ gains.values / raised.sum()
            raised += (lowest - raised) * (1 - part) / max(under_mean, 1 - part)
        values = np.concatenate([gains.values, gains.values + 1]) + whole
        return Distribution(values, np.concatenate([gains.chances - raised, raised]).clip(0))

    broke = ceil(offer.broke - SLACK)
    if part:
        broke = floor(offer.broke + SLACK) if generously else min(0, broke + 1)
    return offer._replace(
        moves=[{after: with_credit(each) for after, each in own.items()} for own in offer.moves],
        edges=[edge + float(offer.cashback) for edge in offer.edges],
        cashback=Fraction(0),
        broke=broke,
    )


class _Interval:
    """D for playing on at just the places from `low` to under `high`, which grow one at a time.

    The equations' matrix is Toeplitz, so Levinson's recursion adds an unknown at either end in
    time proportional to the length. It keeps the solutions for a 1 in the first and the last place.
    """

    def __init__(self, gains: Distribution, one_hand: Array, start: int) -> None:
        """`one_hand` is h, at every place that it may take in."""
        self._one_hand = one_hand
        # The chances of a step of 1, 2, 3 ... each way.
        self._up, self._down = (
            np.bincount(
                (sign * gains.values).clip(0, MOST_STEPS + 2), gains.chances, MOST_STEPS + 3
            )[1:]
            for sign in (1, -1)
        )
        self._down = self._down[: max(1, -gains.values.min())]
        self.low, self.high = start, start + 1
        self._first = self._last = np.array([1 / (1 - gains.chances[gains.values == 0].sum())])
        self.added = one_hand[:, [start]] * self._first

    def _from_above(self, values: Array) -> Array:
        nearest = values[..., ::-1][..., : len(self._down)]
        return np.asarray(nearest @ self._down[: nearest.shape[-1]])

    def _from_below(self, values: Array) -> Array:
        return np.asarray(np.einsum("...i,i", values, self._up[: values.shape[-1]]))

    def gain(self, *, upward: bool) -> Array:
        """Of one more hand at the next place."""
        place = self.high if upward else self.low - 1
        if not 0 <= place < self._one_hand.shape[1]:
            return np.full(len(self.added), -inf)
        later = self._from_above(self.added) if upward else self._from_below(self.added)
        return np.asarray(self._one_hand[:, place] + later)

    def grow(self, gain: Array, *, upward: bool) -> None:
        if self.high - self.low >= MOST_STEPS:
            raise TooWide
        spill_first, spill_last = self._from_above(self._first), self._from_below(self._last)
        first, last = np.append(self._first, 0), np.concatenate([[0], self._last])
        scale = 1 - spill_first * spill_last
        self._first, self._last = (
            (first + spill_first * last) / scale,
            (last + spill_last * first) / scale,
        )
        added = gain[:, None] * (self._last if upward else self._first)
        added[:, slice(-1) if upward else slice(1, None)] += self.added
        self.added, self.low, self.high = added, self.low - (not upward), self.high + upward

    def grow_down_to(self, low: int) -> None:
        while self.low > low:
            self.grow(self.gain(upward=False), upward=False)

    def grow_while_it_gains(self) -> None:
        while True:
            above, below = self.gain(upward=True), self.gain(upward=False)
            if max(above[WORTH], below[WORTH]) <= TIE:
                return
            upward = bool(above[WORTH] > below[WORTH])
            self.grow(above if upward else below, upward=upward)


class UnlimitedPlay:
    """The offer has its cash back `credited`, and no edge once every meter has been hit."""

    def __init__(self, offer: RebateOffer) -> None:
        self._offer = offer
        self._window = window = Window(offer, int(max(offer.broke, -MOST_STEPS)), MOST_STEPS)
        self._prospects = [window.quitting() for _ in offer.stages]
        solved = [self._solve(stage) for stage in reversed(offer.stages)][::-1]
        self.plan = window.plan(self._prospects[0], [limits for limits, _ in solved])
        # Outside these profits, no stage has a choice that needs following.
        played = window.profits[window.inside][np.any([plays for _, plays in solved], axis=0)]
        self.low, self.high = int(played.min(initial=0)), int(played.max(initial=0)) + 1

    @property
    def enough_hands(self) -> int:
        """So many that a limit of them changes nothing."""
        longest = max(float(own[HANDS].max()) for own in self._prospects)
        return max(_FEW_HANDS, ceil(-log(_NEVER) * longest))

    def _solve(self, stage: int) -> tuple[Limits, Array]:
        """Fills in its prospects. Returns its limits, and flags for the profits played."""
        window, top = self._window, self._window.high
        chase = self._chase(stage)
        if chase is not None:
            top = _highest_before_last_hit(self._offer)
            if top - max(window.low, -1) >= MOST_STEPS:
                raise TooWide
            self._prospects[stage][:, window.profits >= top] = chase[:, None]
        plays = np.zeros(window.high - window.low, np.bool_)
        for interval in self._intervals(stage, top - window.low):
            plays[interval.low : interval.high] = True
        is_chased = window.profits[window.inside] >= top
        low, high = window.limits(plays | is_chased, never_ahead=chase is not None)
        return Limits(stage, None, low, high), plays

    def _chase(self, stage: int) -> Array | None:
        """The prospects of playing on for a meter from far ahead, where that has an edge."""
        total, hit = self._offer.reward(stage), 0.0
        for after, gains in self._offer.moves[stage].items():
            if after != stage:
                total += gains.chances.sum() * self._prospects[after][:, -1]
                hit += gains.chances.sum()
        return total / hit if total[WORTH] > 0 else None

    def _intervals(self, stage: int, places: int) -> list[_Interval]:
        """Where to play on, from the highest down. Each is added to the stage's prospects.

        With no meter there is at most one. A meter can be worth chasing again at a loss far past
        the rebate's cap, and that can make it worth playing across the gap.
        """
        window, gains = self._window, self._offer.moves[stage][stage]
        own = self._prospects[stage][:, window.inside]
        found: list[_Interval] = []
        while places:
            one_hand = (window.playing(stage, self._prospects) - own)[:, :places]
            gaining = np.flatnonzero(one_hand[WORTH] > _CLEAR)
            if not gaining.size:
                break
            interval = _Interval(gains, one_hand, int(gaining[-1]))
            interval.grow_while_it_gains()
            places = interval.low
            if found and interval.high + window.below > found[-1].low:  # within a bet of the last
                if interval.high - interval.low < window.below:  # just a ragged edge of that one
                    continue
                interval = found.pop()
                own[:, interval.low : interval.high] -= interval.added
                interval.grow_down_to(places)
                interval.grow_while_it_gains()
            own[:, interval.low : interval.high] += interval.added
            found.append(interval)
            places = interval.low
        return found

    def values(self) -> Iterator[tuple[int, float]]:
        """Each profit from 1 up, and the value of quitting there while no meter has been hit."""
        window, quitting = self._window, self._window.quitting()
        playing = window.playing(0, [quitting, *self._prospects[1:]])
        one_hand = (playing - quitting[:, window.inside])[[WORTH]]
        interval = _Interval(self._offer.moves[0][0], one_hand, -window.low)
        stop_loss = self.plan.limits[0].low if self.plan.mean_hands else -inf
        interval.grow_down_to(int(max(stop_loss + 1 - window.low, 0)))
        while interval.high - interval.low < MOST_STEPS:
            yield (
                window.low + interval.high,
                float(interval.added[WORTH, -window.low - interval.low]),
            )
            interval.grow(interval.gain(upward=True), upward=True)


def _highest_before_last_hit(offer: RebateOffer) -> int:
    """A profit that is all but never reached while a meter is up.

    By Lundberg's inequality, it reaches x with a chance under bound × exp(-r x), for any rate r at
    which the hands that hit no meter have a mean growth exp(r × gain) of less than 1.
    """
    rates = np.geomspace(1e-5, 1, 200)

    def growth(gains: Distribution) -> Array:
        return np.asarray(gains.chances @ np.exp(np.outer(gains.values, rates).clip(max=_HUGE)))

    bounds = [np.zeros(len(rates)) for _ in offer.stages]
    with np.errstate(over="ignore"):
        for stage in reversed(offer.stages[:-1]):
            own = offer.moves[stage]
            leaving = 1 - growth(own[stage])
            onward = sum(growth(own[after]) * bounds[after] for after in own if after != stage)
            bounds[stage] = np.where(leaving > 0, 1 + onward / leaving.clip(SLACK), inf)
    return ceil(min(MOST_STEPS, ((np.log(bounds[0]) - log(_NEVER)) / rates).min()))
