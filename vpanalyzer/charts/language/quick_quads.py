"""The holds of Quick Quads, where three of a kind is quads if the other two cards add up to it."""

import numpy as np

from vpanalyzer.cards import TEN
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.matching import QUICK_QUAD_POINTS

# Each phrase's cards of one rank, and its other cards.
PHRASES = {
    "quick quads": (3, 2),
    "three of a kind with a lower kicker": (3, 1),
    "pair with two cards that add up to it": (2, 2),
    "pair with a lower kicker": (2, 1),
}


def quick_quad_holds(words: str, types: HoldTypes) -> Array | None:
    if words not in PHRASES:
        return None
    in_set, others = PHRASES[words]
    points = QUICK_QUAD_POINTS[types.set_rank]
    other_ranks = types.ranks & ~(1 << types.set_rank)
    total = QUICK_QUAD_POINTS @ ((other_ranks >> np.arange(len(QUICK_QUAD_POINTS))[:, None]) & 1)
    total *= others // np.bitwise_count(other_ranks).clip(1)  # the two may be a pair
    has_shape = (types.most == in_set) & (types.size == in_set + others) & (types.wilds == 0)
    adds_up = total == points if others == 2 else total < points
    return np.asarray(has_shape & (types.set_rank <= TEN) & adds_up)
