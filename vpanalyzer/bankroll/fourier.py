"""Help with numpy's FFT. scipy has its own, but takes longer to import than most trips take."""

import numpy as np

from vpanalyzer.combinatorics import Array


def fast_length(least: int) -> int:
    """A length of at least that, with only small factors."""
    return min(odd << (-(-least // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


def convolved(one: Array, other: Array) -> Array:
    length = len(one) + len(other) - 1
    size = fast_length(length)
    return np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size), size)[:length]
