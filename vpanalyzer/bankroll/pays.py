"""The distribution of what one deal pays over all its lines."""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from math import ceil, floor, lcm, log
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.combinatorics import Array

_MOST_STEPS = 1 << 18  # on the grid of a deal's total
_MOST_WHOLE_STEPS = 1 << 22  # rounding everyday pays makes bounds useless, so this goes further
_FINEST = 10  # steps to a coin, where some pay must be rounded anyway
_WRAPPED = 1e-22  # the chance of a total too large for its transform
_NOISE = 1e-17  # below this, an FFT's output is only rounding
_CELLS = 1 << 16
_DECIMALS = 9  # totals that agree this far differ only by the rounding of floats

# Draws the pays of that many independent rounds.
RoundDrawer = Callable[["np.random.Generator", int], Array]
# For each set of flags over a line's pays, how many of the lines must end in one that is flagged.
Endings = Mapping[tuple[bool, ...], int]


class Distribution(NamedTuple):
    values: Array
    chances: Array

    @property
    def mean(self) -> float:
        return float(self.values @ self.chances)

    @property
    def variance(self) -> float:
        return float((self.values - self.mean) ** 2 @ self.chances)

    def quantiles(self, shares: Sequence[float] | Array) -> Array:
        """The values must be ascending."""
        places = np.searchsorted(self.chances.cumsum(), shares)
        return np.asarray(self.values.take(places, mode="clip"))


def merged(parts: Iterable[Distribution]) -> Distribution:
    """All their chances, by ascending value."""
    values, chances = map(np.concatenate, zip(*parts, strict=True))
    _, first, which = np.unique(values.round(_DECIMALS), return_index=True, return_inverse=True)
    return Distribution(values[first], np.bincount(which, chances))


def highest_sum(values: Array, chances: Array, count: int, tail: float) -> Array:
    """What a sum of `count` draws passes with a chance under `tail`, for each row of `chances`.

    Chernoff's bound: for any r > 0, P(sum ≥ x) ≤ E[exp(r × value)]^count / exp(r x).
    """
    rates = np.geomspace(1e-3, 600, 40) / (values.max() or 1)
    growth = np.log(chances @ np.exp(np.outer(values, rates)))
    certain = count * np.where(chances > 0, values, 0).max(axis=-1)
    return np.asarray(np.minimum(((count * growth - log(tail)) / rates).min(axis=-1), certain))


class Bounds(NamedTuple):
    """Pays that are never above, and never below, the true ones; the same object where exact."""

    low: Distribution
    high: Distribution

    @property
    def exact(self) -> bool:
        return self.low is self.high

    def changed(self, change: Callable[[Distribution], Distribution]) -> Bounds:
        low = change(self.low)
        return Bounds(low, low if self.exact else change(self.high))

    def scaled(self, *, times: float = 1, plus: float = 0, share: float = 1) -> Bounds:
        """With the values multiplied and then raised, and the chances multiplied by `share`."""
        return self.changed(
            lambda side: Distribution(side.values * times + plus, side.chances * share)
        )


def _power(base: Array, exponent: int) -> Array:
    result = base.copy()
    for bit in bin(exponent)[3:]:
        result *= result
        if bit == "1":
            result *= base
    return result


def _sum_of_lines(draws: Array, weights: Array, steps: Array, endings: Endings) -> Array:
    """The chance of each total, in steps, together with the lines all ending as allowed.

    Given the deal, lines are independent, so the total's transform is one line's to the power of
    the number of lines. Deals are grouped by how high their totals reach, which sets the
    transform's size: few deals can make a royal on many lines at once.
    """
    lines = sum(endings.values())
    total = np.zeros(lines * int(steps.max()) + 1)
    reaches = highest_sum(steps, draws, lines, _WRAPPED)
    groups = np.ceil(2 * np.log2(reaches + 1))
    for group in np.unique(groups):
        chosen = groups == group
        length = ceil(reaches[chosen].max()) + 1
        size = fast_length(length)
        alike, weight = draws[chosen].astype(complex), weights[chosen].astype(complex)
        transform = np.empty(size // 2 + 1, complex)
        width = max(1, _CELLS // len(alike))
        for start in range(0, len(transform), width):
            turns = np.outer(steps, np.arange(start, min(start + width, len(transform)))) % size
            waves = np.exp(-2j * np.pi / size * turns)
            powers = (_power(alike * ways @ waves, count) for ways, count in endings.items())
            transform[start : start + width] = weight @ reduce(np.multiply, powers)
        part = np.fft.irfft(transform, size)[:length]
        # The most negative entry shows how large the rounding is.
        part[part < max(_NOISE * weights[chosen].sum(), -2 * part.min())] = 0
        total[: len(part)] += part
    chance = weights @ np.prod([(draws @ ways) ** n for ways, n in endings.items()], axis=0)
    return np.asarray(total * (chance / (total.sum() or 1)))


def _grid_step(pays: Sequence[Fraction], chances: Array, lines: int, quickly: bool) -> Fraction:
    """A step that fits every pay, or else the one in reach that rounds the least on average."""
    span = max(pays) * lines + 1
    exact = Fraction(1, lcm(*(pay.denominator for pay in pays)))
    if span / exact <= _MOST_STEPS:
        return exact
    if span > _MOST_WHOLE_STEPS and quickly:
        return Fraction(ceil(span / _MOST_STEPS))
    if span > _MOST_STEPS:
        return Fraction(ceil(span / _MOST_WHOLE_STEPS))

    def gap(step: Fraction) -> float:
        return float(chances @ [float(step) * bool(pay % step) for pay in pays])

    finest = min(_FINEST, floor(_MOST_STEPS / span))
    return min((Fraction(1, parts) for parts in range(1, finest + 1)), key=gap)


def multi_line(
    draws: Array, weights: Array, pays: Sequence[Fraction], endings: Endings, *, quickly: bool
) -> tuple[Bounds, float]:
    """A deal's total per unit of its whole bet, and the most by which rounding can move one.

    `draws` has a row of one line's chances for each sort of deal, and `weights` the deals' own.
    With `quickly`, pays too wide for any exact grid get a coarse one.
    """
    lines = sum(endings.values())
    step = _grid_step(pays, weights @ draws, lines, quickly)

    def rounded(steps: list[int]) -> Distribution:
        chances = _sum_of_lines(draws, weights, np.array(steps, np.int64), endings)
        totals = np.flatnonzero(chances).astype(np.int64)
        return Distribution(totals * step.numerator / (step.denominator * lines), chances[totals])

    down, up = ([way(pay / step) for pay in pays] for way in (floor, ceil))
    low = rounded(down)
    return (Bounds(low, low), 0.0) if down == up else (Bounds(low, rounded(up)), float(step))
