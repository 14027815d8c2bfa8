"""The distribution of what one deal pays over all its lines."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, lcm
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array

_MOST_STEPS = 1 << 18  # on the grid of a deal's total
_NOISE = 1e-17  # below this, an FFT's output is only rounding
_CELLS = 1 << 16


class Pays(NamedTuple):
    values: Array
    chances: Array

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances)

    @property
    def variance(self) -> float:
        return float((self.values - self.mean) ** 2 @ self.chances)


class Bounds(NamedTuple):
    """Pays that are never above, and never below, the true ones; the same object where exact."""

    low: Pays
    high: Pays

    @property
    def exact(self) -> bool:
        return self.low is self.high


def _power(base: Array, exponent: int) -> Array:
    result = base.copy()
    for bit in bin(exponent)[3:]:
        result *= result
        if bit == "1":
            result *= base
    return result


def _sum_of_lines(draws: Array, weights: Array, steps: Array, lines: int) -> Array:
    """The chance of each total, in steps.

    Given the deal, lines are independent, so the total's transform is one line's to the power of
    the number of lines. Deals are taken together by their top pay, which sets the transform's size.
    """
    from scipy import fft

    total = np.zeros(lines * int(steps.max()) + 1)
    tops = ((draws > 0) * steps).max(axis=1)
    for top in np.unique(tops).tolist():
        chosen = tops == top
        size = fft.next_fast_len(lines * top + 1, real=True)
        alike, weight = draws[chosen].astype(complex), weights[chosen].astype(complex)
        transform = np.empty(size // 2 + 1, complex)
        width = max(1, _CELLS // len(alike))
        for start in range(0, len(transform), width):
            turns = np.outer(steps, np.arange(start, min(start + width, len(transform)))) % size
            one_line = alike @ np.exp(-2j * np.pi / size * turns)
            transform[start : start + width] = weight @ _power(one_line, lines)
        part = fft.irfft(transform, size)[: lines * top + 1]
        # The most negative entry shows how large the rounding is.
        part[part < max(_NOISE * weights[chosen].sum(), -2 * part.min())] = 0
        total[: len(part)] += part
    return np.asarray(total / total.sum())


def multi_line(
    draws: Array, weights: Array, pays: Sequence[Fraction], lines: int
) -> tuple[Bounds, float]:
    """A deal's total per unit of its whole bet, and the most by which rounding can move one.

    `draws` has a row of one line's chances for each sort of deal, and `weights` the deals' own.
    """
    step = Fraction(1, lcm(*(pay.denominator for pay in pays)))
    finest = (max(pays) * lines + 1) / _MOST_STEPS
    if step < finest:
        step = Fraction(ceil(finest)) if finest > 1 else Fraction(1, floor(1 / finest))
        # Leave the everyday pays whole; then only rare ones, such as a meter, are rounded.
        step = max(step, Fraction(1, 10)) if finest <= Fraction(1, 10) else step

    def rounded(steps: list[int]) -> Pays:
        chances = _sum_of_lines(draws, weights, np.array(steps), lines)
        totals = np.flatnonzero(chances)
        return Pays(totals * step.numerator / (step.denominator * lines), chances[totals])

    down, up = ([way(pay / step) for pay in pays] for way in (floor, ceil))
    low = rounded(down)
    return (Bounds(low, low), 0.0) if down == up else (Bounds(low, rounded(up)), float(step))
