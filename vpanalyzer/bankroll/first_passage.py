"""When a trip goes broke, and how it ends otherwise, without following it hand by hand.

Profit is a random walk S on whole steps. Let it run on after ruin, and its law at any time t is
φ^t, for the transform φ of one hand. A hand loses at most one bet, so the walk first passes the
barrier into a *zone* that is one bet wide. To be at y in that zone, it must have passed already:

    P(S_t = y) = Σ over s ≤ t and o in the zone of  ruin[s, o] × P(S_(t-s) = y - o).

That renewal equation is a convolution in time, which one more FFT undoes. The trips that survive
are then the free walk, less the ruined ones run on to the end.

Only the frequencies at which φ^t has not yet died away count, and they thin out as 1 / √t. So the
work grows in step with the hands, where following every bankroll takes hands × width.
"""

from collections.abc import Iterator
from math import ceil, inf, isqrt, log, sqrt
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.combinatorics import Array
from vpanalyzer.results import Progress

_TAIL = 1e-17  # the chance that the walk ever leaves the span of the transform
_DEAD = log(1e-19)  # of φ^t
_DAMPING = 1e-4  # over the whole trip, so that what wraps around in time is this cubed
_CELLS = 1 << 21  # complex numbers at a time
_MOST_WIDTH = 8e6
_MOST_ZONE_CELLS = 6e7


def _highest(gains: Distribution, hands: int) -> int:
    """How high the walk ever gets, but for a chance of _TAIL: Chernoff's bound, by Doob."""
    rates = np.geomspace(1e-4, 600, 60) / (np.abs(gains.values).max() or 1)
    growth = np.log(gains.chances @ np.exp(np.outer(gains.values, rates))).clip(0)
    certain = hands * max(0, gains.values.max())
    return ceil(min(((hands * growth - log(_TAIL)) / rates).min(), certain))


def deepest(gains: Distribution, hands: int) -> int:
    return _highest(Distribution(-gains.values, gains.chances), hands)


def seconds_needed(gains: Distribution, hands: int) -> float:
    """A rough cost, for gains in steps."""
    zone = max(1, ceil(-gains.values.min()))
    width = _highest(gains, hands) + 2 * deepest(gains, hands) + zone
    if width > _MOST_WIDTH or hands * zone > _MOST_ZONE_CELLS / 3:
        return inf
    # Jackpots are too rare to thin out the frequencies; the everyday pays do that.
    spread = sqrt(gains.chances @ gains.values.clip(max=10 * zone) ** 2) or 1
    live = width * min(hands / 2, 40 + 3 * sqrt(hands) / spread)
    return 1e-9 * (live * (8 + zone) + hands * (400 + 25 * zone**2 + zone**3))


class _Block(NamedTuple):
    """φ^t for the times t = first + a × B + b, as coarse[a] × fine[b], at the live frequencies."""

    first: int
    times: int
    live: Array
    coarse: Array  # (A, live)
    fine: Array  # (B, live)


class FreeWalk:
    def __init__(self, gains: Distribution, hands: int) -> None:
        """`gains` are whole steps, and some must be losses."""
        self._hands, self.zone = hands, -int(gains.values.min())
        self.deepest = deepest(gains, hands)
        self._highest = _highest(gains, hands)
        self._size = fast_length(self._highest + 2 * (self.deepest + self.zone) + 1)
        one_hand = np.bincount(gains.values % self._size, gains.chances, self._size)
        transform = np.fft.rfft(one_hand / one_hand.sum())
        transform[0] = 1
        self._log = np.log(np.where(transform == 0, 1e-300, transform))
        self._within_zone = self._chances_at(np.arange(1 - self.zone, self.zone))

    def _blocks(self) -> Iterator[_Block]:
        """Times from 1 on. Each doubling of the time leaves fewer frequencies."""
        first = 1
        while first <= self._hands:
            count = min(first, self._hands + 1 - first)
            length = isqrt(count * self.zone) or 1
            length, every_live = min(length, count), np.flatnonzero(self._log.real * first > _DEAD)
            starts = first + np.arange(0, count, length)
            most = max(1, _CELLS // max(length, 2 * self.zone * len(starts)))
            for live in np.split(every_live, range(most, len(every_live), most)):
                logs = self._log[live]
                fine = np.exp(np.outer(np.arange(length), logs))
                yield _Block(first, count, live, np.exp(np.outer(starts, logs)), fine)
            first += count

    def _waves(self, places: Array, frequencies: Array) -> Array:
        turns = np.outer(places, frequencies) % self._size
        return np.asarray(np.exp(2j * np.pi / self._size * turns))

    def _chances_at(self, places: Array) -> Array:
        """(hands + 1, places): P(S_t = place)."""
        found = np.zeros((self._hands + 1, len(places)))
        found[0] = places == 0
        for first, count, live, coarse, fine in self._blocks():
            # Each frequency stands for its mirror image too, unless it is its own.
            weights = np.where(2 * live % self._size == 0, 1, 2) / self._size
            starts = coarse[:, None] * (self._waves(places, live) * weights)
            sums = (starts.reshape(-1, len(live)) @ fine.T).real
            sums = sums.reshape(len(coarse), len(places), -1)
            found[first : first + count] += sums.transpose(0, 2, 1).reshape(-1, len(places))[:count]
        return found

    def ruin(self, broke: int) -> Array:
        """(hands + 1, zone): the chance of first falling under `broke` then, to each place."""
        size = fast_length(3 * (self._hands + 1))
        if -broke >= self.deepest:
            return np.zeros((self._hands + 1, self.zone))
        damping = (_DAMPING ** (np.arange(self._hands + 1) / self._hands))[:, None]
        arrivals = np.fft.rfft(self._chances_at(self._zone_under(broke)) * damping, size, axis=0)
        returns = np.fft.rfft(self._within_zone * damping, size, axis=0)
        if self.zone == 1:
            arrivals /= returns
        else:
            moves = np.subtract.outer(np.arange(self.zone), np.arange(self.zone)) + self.zone - 1
            step = max(1, _CELLS // self.zone**2)
            for at in range(0, len(arrivals), step):
                part = slice(at, at + step)
                solved = np.linalg.solve(returns[part][:, moves], arrivals[part, :, None])
                arrivals[part] = solved[..., 0]
        return np.asarray(np.fft.irfft(arrivals, size, axis=0)[: self._hands + 1] / damping)

    def least_depth(self, risk: float, progress: Progress) -> int:
        """The least loss, in steps, that the walk passes with a chance of at most `risk`.

        The root of -log(chance) is nearly a straight line in the depth, so a secant soon finds it.
        """
        height = {-1: 0.0, self.deepest: sqrt(-log(_TAIL))}
        unsafe, safe, wanted = -1, self.deepest, sqrt(-log(risk))
        while safe - unsafe > 1:
            (one, at_one), (other, at_other) = list(height.items())[-2:]
            secant = other + (wanted - at_other) * (other - one) / ((at_other - at_one) or inf)
            is_inside = unsafe <= secant <= safe and at_other != at_one
            depth = (
                min(max(ceil(secant), unsafe + 1), safe - 1) if is_inside else (unsafe + safe) // 2
            )
            chance = min(1.0, max(_TAIL, float(self.ruin(-depth).sum())))
            height[depth] = sqrt(-log(chance))
            unsafe, safe = (unsafe, depth) if chance <= risk else (depth, safe)
            progress(1 - log(safe - unsafe) / log(self.deepest + 2))
        return safe

    def _zone_under(self, broke: int) -> Array:
        return np.arange(broke - self.zone, broke)

    def survivors(self, broke: int, ruin: Array) -> tuple[int, Array]:
        """The lowest profit at which a trip can end unruined, and the chances from there up."""
        broke = max(broke, -self.deepest)
        zone, by_age = self._zone_under(broke), ruin[::-1]
        transform = np.exp(self._hands * self._log)
        transform -= np.fft.rfft(np.bincount(zone % self._size, by_age[0], self._size))
        for first, count, live, coarse, fine in self._blocks():
            ruined = np.zeros((len(coarse) * len(fine), self.zone))
            ruined[:count] = by_age[first : first + count]
            by_start = ruined.reshape(len(coarse), len(fine), -1).transpose(0, 2, 1)
            run_on = (by_start.reshape(-1, len(fine)) @ fine).reshape(len(coarse), self.zone, -1)
            run_on = (run_on * coarse[:, None]).sum(axis=0)
            transform[live] -= (run_on * self._waves(-zone, live)).sum(axis=0)
        chances = np.fft.irfft(transform, self._size)
        return broke, chances.take(np.arange(broke, self._highest + 1), mode="wrap")
