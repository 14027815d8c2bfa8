"""The chances of a run of whole numbers, and of that total with one more hand or many."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.fourier import convolved, fast_length
from vpanalyzer.combinatorics import Array

FEW_PAYS = 48  # up to this many, shifted sums beat an FFT
TAIL = 1e-14  # probability dropped from each end at a time
_PIECE = 10_000  # on longer arrays BLAS starts threads, which crawl when the cores are busy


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
        place = int(min(max(at - self.first, 0), len(self.chances)))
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
        return self.first + np.arange(len(self.chances))


NO_CHANCES = StepChances(0, np.zeros(0))


def step_chances(steps: Array, chances: Array) -> StepChances:
    return StepChances(int(steps.min()), np.bincount(steps - steps.min(), chances))


def adder(hand: StepChances) -> Callable[[StepChances], StepChances]:
    """A function that adds one more hand to a total."""
    from scipy.linalg.blas import daxpy

    places = np.flatnonzero(hand.chances)
    terms = list(zip(places.tolist(), hand.chances[places].tolist(), strict=True))
    transform = lru_cache(maxsize=1)(partial(np.fft.rfft, hand.chances))

    def add(total: StepChances) -> StepChances:
        count = len(total.chances)
        length = count + len(hand.chances) - 1
        if len(terms) <= FEW_PAYS:
            result = np.zeros(length)
            for start in range(0, count, _PIECE):
                piece = min(_PIECE, count - start)
                for place, chance in terms:
                    daxpy(total.chances, result, piece, chance, start, 1, start + place)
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
