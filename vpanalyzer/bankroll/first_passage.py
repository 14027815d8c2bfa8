"""When a trip goes broke, and how it ends otherwise, without following it hand by hand.

Let the profit S run on after ruin, as a free walk. A hand loses at most one bet, so the walk first
passes the barrier into a *zone* that is one bet wide. To be at y in that zone, it must have passed:

    P(S_t = y) = Σ over s ≤ t and o in the zone of  ruin[s, o] × P(S_(t-s) = y - o).

That renewal equation is solved by halves: the early times first, then their part in all the later
ones by one convolution. The trips that survive are the free walk, less the ruined ones run on.

Cash back lowers the barrier by a step now and then. Between s and t it falls by the whole steps in
(t - s) × cash back, and by one more if the fractions *carry*. The carry is the fraction at t - s,
plus that at s, less that at t, so it too is a sum of convolutions.
"""

from functools import cache
from math import inf, log2, pow, sqrt

import numpy as np

from vpanalyzer.bankroll.endings import SLACK
from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.bankroll.free_walk import FreeWalk, Reach
from vpanalyzer.bankroll.stages import Move, Stages
from vpanalyzer.combinatorics import Array

_SOLVED_AT_ONCE = 192  # unknowns
_MOST_WIDTH = 8e6  # counted once for each pair of stages
_MOST_ZONE_CELLS = 1e7


def seconds_needed(gains: Stages, cashback: float, hands: int, *, can_stop: bool) -> float:
    """A rough cost, for gains in steps."""
    reach, count, today = Reach.of(gains, cashback, hands), len(gains.numbers), gains.pays_in(0)
    zone, width = reach.zone, reach.width
    # Jackpots are too rare to thin out the frequencies; the everyday pays do that.
    spread = sqrt(today.chances @ today.values.clip(max=10 * zone) ** 2) or 1
    kept = width if can_stop else width * min(1, 4 / spread / sqrt(hands))
    if max(width, kept * count**2) > _MOST_WIDTH or can_stop * hands * zone > _MOST_ZONE_CELLS:
        return inf
    live = width * min(hands / 2, 40 + 3 * sqrt(hands) / spread)
    by_halves = hands * zone * (600 + (200 if cashback else 80) * log2(hands))
    terms, pairs = count**2, pow(count, log2(3))
    transforms = 50 * width * pairs + 200 * kept * terms
    return 1e-9 * (transforms + can_stop * (terms * live * (8 + zone) + pairs * by_halves))


class Cushion:
    """For each number of hands, how many steps can be lost: whole ones, and a fraction."""

    def __init__(self, start: float, cashback: float, hands: int) -> None:
        steps = start + cashback * np.arange(hands + 1)
        self.whole = np.floor(steps + SLACK).astype(np.int64)
        self.fractions = steps - self.whole


class _Kernel:
    """How ruin at one time adds to the free walk's chances in the zone at later ones."""

    def __init__(self, walk: FreeWalk, move: Move, fall: Cushion) -> None:
        """`fall` is how far the barrier falls in each number of hands, less any carry."""
        self._zone, self._fall = walk.reach.zone, fall
        # Entry u, j is for a move of j - zone within the zone, over u hands.
        self._chances = walk.chances(move, -fall.whole - self._zone, 2 * self._zone)
        self._can_carry = bool(np.abs(fall.fractions).max() > SLACK)
        self._transforms = cache(self._transformed)
        self._inverses: dict[bytes, Array] = {}

    def _transformed(self, lags: int) -> list[Array]:
        chances = self._chances[:lags].T
        parts = [chances, chances * self._fall.fractions[:lags]] if self._can_carry else [chances]
        return [np.fft.rfft2(part, self._shape(lags)) for part in parts]

    def _shape(self, lags: int) -> tuple[int, int]:
        """Of a transform in which nothing that is wanted wraps around."""
        return fast_length(2 * self._zone), fast_length(lags)

    def effect(self, ruin: Array, at_ruin: Array, at_end: Array, lags: int) -> Array:
        """Of `ruin`, in the first of `lags` times, on the last. `at_` are the fractions."""
        zone, shape = self._zone, self._shape(lags)
        kernel, *by_fraction = self._transforms(lags)
        ruined, times = np.fft.rfft2(ruin.T, shape), slice(lags - len(at_end), lags)
        plain = np.fft.irfft2(kernel * ruined, shape)[zone - 1 : 2 * zone, times]
        if not self._can_carry:
            return plain[1:].T
        mixed = by_fraction[0] * ruined + kernel * np.fft.rfft2(ruin.T * at_ruin, shape)
        carried = np.fft.irfft2(mixed, shape)[zone - 1 : 2 * zone, times] - plain * at_end
        return (plain[1:] - np.diff(carried, axis=0)).T

    def first_arrivals(self, arrivals: Array, cushion: Cushion, start: int = 0) -> Array:
        """Solves the renewal equation in place, for the times from `start`."""
        count = len(arrivals)
        if count * self._zone <= _SOLVED_AT_ONCE or count == 1:
            falls = cushion.whole[start : start + count] - cushion.whole[start]
            arrivals[:] = (self._inverse(falls) @ arrivals.ravel()).reshape(count, -1)
            return arrivals
        half, fractions = count // 2, cushion.fractions[start : start + count]
        early = self.first_arrivals(arrivals[:half], cushion, start)
        arrivals[half:] -= self.effect(early, fractions[:half], fractions[half:], count)
        self.first_arrivals(arrivals[half:], cushion, start + half)
        return arrivals

    def _inverse(self, falls: Array) -> Array:
        """Of the equation's matrix for a few times. The barrier falls in few different patterns."""
        if (key := falls.tobytes()) not in self._inverses:
            times, places = np.divmod(np.arange(len(falls) * self._zone), self._zone)
            lags = np.subtract.outer(times, times).clip(-1)
            carries = np.subtract.outer(falls[times], falls[times]) - self._fall.whole[lags]
            moves = (np.subtract.outer(places, places) + self._zone - carries).clip(
                0, 2 * self._zone - 1
            )
            self._inverses[key] = np.linalg.inv(np.where(lags < 0, 0, self._chances[lags, moves]))
        return self._inverses[key]


class FirstPassage:
    def __init__(
        self, gains: Stages, cashback: float, hands: int, *, can_stop: bool = True
    ) -> None:
        """All amounts are in steps, and the gains are whole ones."""
        self._gains, self._cashback, self._hands = gains, cashback, hands
        self._walk = FreeWalk(gains, cashback, hands, earliest=1 if can_stop else hands)
        self.zone, self.deepest = self._walk.reach.zone, self._walk.reach.down
        self._kernel = cache(self._new_kernel)

    def _new_kernel(self, start: int, end: int) -> _Kernel:
        rise = self._gains.collected[end] - self._gains.collected[start]
        return _Kernel(self._walk, (start, end), Cushion(rise, self._cashback, self._hands))

    def cushions(self, depth: float) -> list[Cushion]:
        """For each stage, where a loss of more than `depth` is ruin."""
        depth = min(depth, self.deepest + self.zone + 2)
        return [
            Cushion(depth + rise, self._cashback, self._hands) for rise in self._gains.collected
        ]

    def ruin(self, depth: float) -> list[Array]:
        """For each stage, (hands + 1, zone): the chance of ruin then, from the zone's bottom up."""
        found: list[Array] = []
        cushions, lags = self.cushions(depth), 2 * self._hands + 2
        for stage, cushion in enumerate(cushions):
            arrivals = self._walk.chances((0, stage), -cushion.whole - self.zone, self.zone)
            for earlier, ruin in enumerate(found if arrivals.any() else ()):
                fractions = cushions[earlier].fractions, np.resize(cushion.fractions, lags)
                arrivals -= self._kernel(earlier, stage).effect(ruin, *fractions, lags)[: len(ruin)]
            if arrivals.any():
                self._kernel(stage, stage).first_arrivals(arrivals, cushion)
            found.append(arrivals)
        return found

    def survivors(self, depth: float, ruin: list[Array]) -> list[tuple[int, Array]]:
        """For each stage, the lowest profit of an unruined trip, and the chances from there."""
        found, cushions = [], self.cushions(depth)
        for stage, cushion in enumerate(cushions):
            transform = self._walk.at_end((0, stage))
            for earlier, chances in enumerate(ruin[: stage + 1]):
                if chances.any():
                    lowest = -cushions[earlier].whole - self.zone
                    transform -= self._walk.run_on((earlier, stage), lowest, chances)
            found.append(self._walk.profits(transform, -cushion.whole[-1]))
        return found
