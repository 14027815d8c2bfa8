"""Sets of ranks as 13 bits, with bit 0 for the deuce and bit 12 for the ace."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, JACK, RANKS, STRAIGHTS
from vpanalyzer.combinatorics import Array

EVERY_RANK = (1 << len(RANKS)) - 1
HIGH_RANKS = 0b1111 << JACK
ACE_TWO_THREE = (1 << ACE) | 0b11
WHEEL_RANKS = STRAIGHTS[0]
ROYAL_RANKS = STRAIGHTS[-1]
NO_STRAIGHT = 9  # in place of a number of gaps


class StraightDraws(NamedTuple):
    """How each set of ranks draws to a straight. Each array is (8192,) ints, indexed by the set."""

    top: Array  # the highest rank, or -1 for the empty set
    gaps: Array  # ranks missing between the lowest and the highest, or NO_STRAIGHT
    helpers: Array  # as bits, the other ranks of every straight that the set fits


def lie_within(ranks: Array, allowed: int) -> Array:
    """Flags for the sets that have no rank outside `allowed`."""
    return np.asarray((ranks & ~allowed) == 0)


def _bit_length(bits: Array) -> Array:
    """`int.bit_length` for arrays: a whole number's bit length is its exponent as a float."""
    _, exponent = np.frexp(bits)
    return np.asarray(exponent)


def _width(sets: Array) -> Array:
    """The number of ranks from each set's lowest to its highest, both included."""
    lowest_bit = sets & -sets
    return np.where(sets > 0, _bit_length(sets) - _bit_length(lowest_bit) + 1, 0)


def straight_draws() -> StraightDraws:
    sets = np.arange(EVERY_RANK + 1)
    # Every rank moves up a bit and the ace comes round to the bottom, as it does in A-2-3-4-5.
    with_ace_low = ((sets << 1) | (sets >> ACE)) & EVERY_RANK
    gaps = np.minimum(_width(sets), _width(with_ace_low)) - np.bitwise_count(sets)
    in_straights = np.bitwise_or.reduce(
        [np.where(lie_within(sets, straight), straight, 0) for straight in STRAIGHTS]
    )
    return StraightDraws(
        top=_bit_length(sets) - 1,
        gaps=np.where(in_straights > 0, gaps, NO_STRAIGHT),
        helpers=in_straights & ~sets,
    )
