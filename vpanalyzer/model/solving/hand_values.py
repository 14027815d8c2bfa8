"""The exact value of each hold of one dealt hand."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.solver import PLACE_IN_PREFERENCE
from vpanalyzer.machine import Machine
from vpanalyzer.model.meters import RoundMeters

# For each hold, whether it keeps each card.
KEPT = [[(hold >> place) & 1 for place in range(5)] for hold in range(HOLDS)]
_KEPT_BY_CARD = np.array(KEPT).T


class HandValues(NamedTuple):
    """Lists have an entry for each hold, as bits over the cards in the order given."""

    counts: list[list[int]]  # the draws that end in each row
    totals: list[int]  # the mean value, times the common draws
    square_totals: list[int]  # the same for the squared value
    order: list[int]  # the holds that may be made, best first
    draws: Sequence[int]
    common_draws: int
    dealt_row: int
    later: list[float] | None = None  # what each hold is worth afterwards, if not row by row
    overlaps: list[Fraction] | None = None  # what its value overstates, if lines share a meter

    def overlap(self, hold: int) -> float:
        return float(self.overlaps[hold]) if self.overlaps else 0.0

    def sharing(self, meters: RoundMeters, unit: Fraction) -> "HandValues":
        """With the overlaps, and in their order. The values were in multiples of `unit`."""
        if not meters.shared:
            return self
        overlaps = [
            meters.overlap([Fraction(count, draws) for count in counts])
            for counts, draws in zip(self.counts, self.draws, strict=True)
        ]
        unit /= self.common_draws
        order = sorted(self.order, key=lambda hold: overlaps[hold] - self.totals[hold] * unit)
        return self._replace(order=order, overlaps=overlaps)


def standard_holds(places: Sequence[int] | Array) -> Array:
    """All 32 holds as bits over the standard form, given where each card falls in that.

    From (5,) places come (32,) holds, and from (n, 5) come (n, 32). For one hold of each of many
    hands there is `moved_holds`, which takes several times as long over a single hand.
    """
    return np.asarray(np.left_shift(1, places) @ _KEPT_BY_CARD)


@lru_cache(maxsize=1)
def _factors(table: DrawTable, values: tuple[int, ...]) -> tuple[Array, Array]:
    """Each row's value and its square, as two columns; and a column of each hold's scale."""
    powers = table.exact([power for value in values for power in (value, value * value)])
    return powers.reshape(-1, 2), np.array(table.deck.scales, powers.dtype)[:, None]


def hand_values(machine: Machine, cards: Sequence[int], values: Sequence[int]) -> HandValues:
    """Ties are put in the order in which the engine breaks them."""
    table = machine.table
    deal, places = table.deals.locate_one(cards)
    standard = standard_holds(places)
    counts = table.hold_outcomes(np.array([deal]))[standard, 0]
    powers, scales = _factors(table, tuple(values))
    totals, squares = (counts @ powers * scales).T.tolist()
    preferred = PLACE_IN_PREFERENCE[standard].tolist()
    order = sorted(range(HOLDS), key=lambda hold: (-totals[hold], squares[hold], preferred[hold]))
    deck, dealt_row = table.deck, int(counts[HOLD_ALL].argmax())
    return HandValues(
        counts.tolist(), totals, squares, order, deck.draws, deck.common_draws, dealt_row
    )
