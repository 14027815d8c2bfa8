"""Draws counted in order. Of the k! orders of k cards that fill a royal, one fits a direction."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import factorial
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS, ORDERS
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.orders import ordered_deals

_ARRANGEMENTS = np.array([factorial(5 - hold.bit_count()) for hold in range(HOLDS)], np.int32)


class _Move(NamedTuple):
    """One draw to each of these holds, of the cases at these places, makes a royal in order."""

    places: Array
    holds: Array
    usual: int  # its outcome out of order
    ordered: int


class OrderedDrawTable(DrawTable):
    """The unordered table's counts times k!, with single draws moved to another outcome."""

    def __init__(self, unordered: DrawTable, royals: Array) -> None:
        """`royals[dealt, direction, suit]` is a royal's outcome; direction 0 is out of order."""
        self.index, self.outcome_count = unordered.index, unordered.outcome_count
        self.deck = unordered.deck._replace(ordered=True)
        self.deals = self._cases = ordered_deals(self.deck)
        self._unordered, self._royals = unordered, royals

    def _moves(self, cases: Array, chosen: Array | None = None) -> Iterator[_Move]:
        """With the `chosen` hold of each case, only those that come from it."""
        by_suit = self._cases.royal_holds.take(self.classes_of(cases), axis=1)
        out_of_place = ~self._cases.in_place.take(cases, axis=1)
        for suit, holds in enumerate(by_suit):
            for dealt, outcomes in enumerate(self._royals[..., suit].tolist()):
                is_wanted = (holds == HOLD_ALL) == dealt
                if chosen is not None:
                    is_wanted &= holds == chosen
                for ordered, misplaced in zip(outcomes[1:], out_of_place, strict=True):
                    if ordered != outcomes[0]:
                        places = np.flatnonzero(is_wanted & ((holds & misplaced) == 0))
                        yield _Move(places, holds.take(places), outcomes[0], ordered)

    def hold_totals(
        self, values: Array, deals: Array | None = None
    ) -> Iterator[tuple[slice, Array]]:
        cases = np.arange(self.deals.count) if deals is None else deals
        arrangements = _ARRANGEMENTS.astype(values.dtype)[:, None]
        for block, totals in self._unordered.hold_totals(values, self.classes_of(cases)):
            totals *= arrangements
            for places, holds, usual, ordered in self._moves(cases[block]):
                # Arrays wrap around, as hashes need, where single numbers would warn.
                gain = values[[ordered]] - values[[usual]]
                totals.ravel()[holds * np.intp(totals.shape[1]) + places] += gain
            yield block, totals

    def evs_by_block(self, values: Sequence[Fraction]) -> Iterator[tuple[slice, Array]]:
        """Over all orders of a deal, one royal in 120 runs each way, whatever is held."""
        floats = np.array(values, float)
        gains = (floats[self._royals[:, 1:]] - floats[self._royals[:, :1]]).sum(axis=1)
        draws = ORDERS * np.array(self._unordered.deck.draws)
        for block, evs in self._unordered.evs_by_block(values):
            for suit, holds in enumerate(self._cases.royal_holds[:, block]):
                gain = gains[(holds == HOLD_ALL).astype(np.intp), suit]
                evs[holds, np.arange(len(holds))] += gain / draws[holds]
            yield block, evs

    def hold_outcomes(self, deals: Array) -> Array:
        counts = self._unordered.hold_outcomes(self.classes_of(deals))
        counts *= _ARRANGEMENTS[:, None, None]
        for places, holds, usual, ordered in self._moves(deals):
            counts[holds, places, usual] -= 1
            counts[holds, places, ordered] += 1
        return counts

    def counts(
        self, holds: Array, deal_weights: Array | None = None, deals: Array | None = None
    ) -> list[int]:
        cases = np.arange(self.deals.count) if deals is None else deals
        weights = self.deals.weights[cases] if deal_weights is None else deal_weights
        counts = np.array(self._unordered.counts(holds, weights, self.classes_of(cases)), np.int64)
        counts *= self.deck.common_draws // self._unordered.deck.common_draws
        for places, royal_holds, usual, ordered in self._moves(cases, holds):
            moved = weights[places] @ np.array(self.deck.scales, np.int64)[royal_holds]
            counts[usual] -= moved
            counts[ordered] += moved
        return list(counts.tolist())

    def scaled_totals(self, holds: Array, values: Sequence[int]) -> Array:
        exact = self.exact(values)
        result = np.zeros(len(holds), exact.dtype)
        scales = np.array(self.deck.scales, exact.dtype)
        for block, totals in self.hold_totals(exact):
            result[block] = totals[holds[block], np.arange(totals.shape[1])] * scales[holds[block]]
        return result

    def classes_of(self, deals: Array | slice) -> Array:
        return np.asarray(self._cases.class_of_case[deals])
