"""The chances of a run of whole numbers, and of that total with one more hand or many."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vpanalyzer.bankroll.fourier import convolved, fast_length
from vpanalyzer.combinatorics import Array

FEW_PAYS = 48  # up to this many, shifted sums beat an FFT
TAIL = 1e-14  # probability dropped from each end at a time
_PIECE = 4096  # steps of a total at a time, so that its shifted copies stay in the cache
_WIDEST_GAP = 200  # steps between two pays of a cluster


class StepChances(NamedTuple):
    """Chances of consecutive whole numbers."""

    first: int
    chances: Array

    def trimmed(self, tail: float = TAIL) -> "StepChances":
        start = np.searchsorted(self.chances.cumsum(), tail)
        end = len(self.chances) - np.searchsorted(self.chances[::-1].cumsum(), tail)
        return StepChances(self.first + int(start), self.chances[start:end])

    def cut(self, at: float) -> tuple["StepChances", "StepChances"]:
        """The parts below `at`, and from it up."""
        place = ceil(min(max(at - self.first, 0), len(self.chances)))
        below = StepChances(self.first, self.chances[:place])
        return below, StepChances(self.first + place, self.chances[place:])

    def plus(self, other: "StepChances") -> "StepChances":
        """Both sets of chances together. It may write in the array of either."""
        if len(self.chances) == 0:
            return other
        first, chances = min(self.first, other.first), self.chances
        before = self.first - first
        after = max(0, other.first + len(other.chances) - self.first - len(chances))
        if before or after:
            chances = np.pad(chances, (before, after))
        chances[other.first - first :][: len(other.chances)] += other.chances
        return StepChances(first, chances)

    @property
    def values(self) -> Array:
        return self.first + np.arange(len(self.chances), dtype=np.int64)


NO_CHANCES = StepChances(0, np.zeros(0))


def step_chances(steps: Array, chances: Array) -> StepChances:
    return StepChances(int(steps.min()), np.bincount(steps - steps.min(), chances))


class _Cluster:
    """Some of a hand's pays, which lie close together."""

    def __init__(self, hand: StepChances, places: Array) -> None:
        self._first, self._span = int(places[0]), int(places[-1] - places[0])
        self._chances, self._shifts = hand.chances[places], places[-1] - places
        self._padded = np.zeros(_PIECE + 2 * self._span)
        self._shifted = sliding_window_view(self._padded, _PIECE + self._span)

    def add_to(self, result: Array, piece: Array) -> None:
        """One matrix product sums the shifted copies, which is quicker than a loop."""
        span, length = self._span, len(piece) + self._span
        part = result[self._first : self._first + length]
        if not span:
            part += self._chances * piece
            return
        self._padded[span:length], self._padded[length : length + span] = piece, 0
        part += self._chances.dot(self._shifted[self._shifts, :length])


def adder(hand: StepChances) -> Callable[[StepChances], StepChances]:
    """A function that adds one more hand to a total."""
    places = np.flatnonzero(hand.chances)
    gaps = np.flatnonzero(np.diff(places) > _WIDEST_GAP) + 1
    is_few = 0 < len(places) <= FEW_PAYS
    clusters = [_Cluster(hand, own) for own in np.split(places, gaps)] if is_few else []
    transform = lru_cache(maxsize=1)(partial(np.fft.rfft, hand.chances))

    def add(total: StepChances) -> StepChances:
        length = len(total.chances) + len(hand.chances) - 1
        if clusters:
            result = np.zeros(length)
            for start in range(0, len(total.chances), _PIECE):
                for cluster in clusters:
                    cluster.add_to(result[start:], total.chances[start : start + _PIECE])
        else:
            size = fast_length(length)
            product = np.fft.rfft(total.chances, size) * transform(size)
            result = np.fft.irfft(product, size)[:length]
        return StepChances(total.first + hand.first, result)

    return add


def free_total(hand: StepChances, hands: int) -> StepChances:
    """The sum of many hands with nothing to stop them, by repeated doubling."""

    def summed(one: StepChances, other: StepChances) -> StepChances:
        return StepChances(one.first + other.first, convolved(one.chances, other.chances)).trimmed()

    total = hand
    for bit in bin(hands)[3:]:
        total = summed(total, total)
        total = summed(total, hand) if bit == "1" else total
    return total
