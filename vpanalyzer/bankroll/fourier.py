"""Chances by Fourier transform: of sums, and of how many times something comes in a trip."""

from collections.abc import Callable
from math import ceil, sqrt

import numpy as np

from vpanalyzer.combinatorics import Array

_LEAST_CHANCE = 1e-12
_DEAD = 1e-18  # a transform this small adds nothing that can be seen
_DEVIATIONS = 10

# From z to E[z ^ hits].
GeneratingFunction = Callable[[complex], complex]


def fast_length(least: int) -> int:
    """A length of at least that, with only small factors."""
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


def convolved(one: Array, other: Array) -> Array:
    length = len(one) + len(other) - 1
    size = fast_length(length)
    return np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[:length]


def hit_chances(
    generating: GeneratingFunction, least: float, most: float, together: int
) -> dict[int, float]:
    """The chance of no hit, and of each likely number, whose mean is from `least` to `most`.

    At most `together` come in one bunch. The generating function on the unit circle is the
    distribution's Fourier transform. With many hits that dies away after a few dozen frequencies,
    however wide the distribution is.
    """
    reach = ceil(_DEVIATIONS * sqrt(most * together)) + 12 * together
    first = max(0, int(least) - reach)
    size = int(most) + reach + 1 - first
    transform: Array = np.zeros(size // 2 + 1, complex)
    for frequency in range(len(transform)):
        transform[frequency] = generating(np.exp(-2j * np.pi * frequency / size))
        if abs(transform[frequency]) < _DEAD:
            break
    hits = np.arange(first, first + size)
    chances = np.fft.irfft(transform, size)[hits % size]
    likely = {
        n: p for n, p in zip(hits.tolist(), chances.tolist(), strict=True) if p > _LEAST_CHANCE
    }
    return {0: 0.0} | likely | {0: max(0.0, generating(0).real)}
