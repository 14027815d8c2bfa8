"""What every hold of every deal can draw, without enumerating a draw.

Let S(T) be the total value of all five-card hands that contain the cards T. The draws after holding
K from the deal D are the hands that contain K and none of the discards, so by inclusion-exclusion
their total is the sum over K ⊆ T ⊆ D of (-1)^(|T| - |K|) S(T). Enumeration visits 2,598,960 hands
for each deal; this takes 32 look-ups and 80 subtractions for all 32 holds.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS
from vpanalyzer.engine.index import SubsetIndex
from vpanalyzer.engine.orders import OrderedDeals

BLOCK = 4096  # deals at a time, so that their 32 totals stay in cache


def _exclude_discards(totals: Array) -> Array:
    """Turn S(T), a row for each of the 32 subsets, into the total of each hold, in place."""
    for card in range(5):
        halves = totals.reshape(HOLDS >> (card + 1), 2, -1)
        halves[:, 0] -= halves[:, 1]
    return totals


class DrawTable:
    """Counts of final hands, given the outcome (a small number) of each class of hand."""

    def __init__(
        self, index: SubsetIndex, outcomes: Array, outcome_count: int, dealt: Array | None = None
    ) -> None:
        """`dealt` has the outcomes of hands that are held whole, if any differ."""
        self.index, self.deck = index, index.deck
        self.deals: SuitClasses | OrderedDeals = index.deals
        self.outcomes = outcomes
        self._dealt = dealt
        self.outcome_count = outcome_count
        self.containing = self._count_containing()

    def _count_containing(self) -> Array:
        """For each class of 0 to 4 cards, the hands of each outcome that contain one such set.

        Sums run downward, a size at a time, over whole classes. A hand reaches a set of k cards
        once for each of its other 5 - k cards. Every sum is far below 2^53, so floats are exact.
        """
        index = self.index
        start, fours = index.starts[4], index.levels[4].count
        row_start = self.outcomes * np.intp(fours) - start
        weights = index.deals.weights.astype(np.float64)
        flat = np.zeros(self.outcome_count * fours)
        for dropped in range(5):
            np.add.at(flat, row_start + index.subsets[HOLD_ALL ^ (1 << dropped)], weights)
        sums = [flat.reshape(-1, fours)]
        for size in range(3, -1, -1):
            smaller = np.zeros((self.outcome_count, index.levels[size].count))
            for targets in index.less_one_card[size + 1].astype(np.intp):
                for into, source in zip(smaller, sums[0], strict=True):
                    np.add.at(into, targets, source)
            sums.insert(0, smaller / (5 - size))
        for level, by_class in zip(index.levels, sums, strict=False):
            by_class /= level.weights
        return np.concatenate(sums, axis=1, dtype=np.int32, casting="unsafe")

    def exact(self, values: Sequence[int]) -> Array:
        """Whole values in the fastest type in which no total, scaled or not, can overflow."""
        reach = max(3 * self.deck.deals, self.deck.common_draws)
        fits = max(map(abs, values)) * reach < 2**63
        return np.array(values, np.int64 if fits else object)

    def hold_totals(
        self, values: Array, deals: Array | None = None
    ) -> Iterator[tuple[slice, Array]]:
        """In blocks of `deals` (all by default): a row per hold, the total value of its draws.

        Each block overwrites the one before it.
        """
        if deals is not None and len(deals) == 0:
            return
        subset_totals = self._subset_totals(values)
        # Fresh memory for every block would cost more than the arithmetic.
        buffer, start = np.empty(HOLDS * BLOCK, values.dtype), 0
        for source, places in self._look_ups(subset_totals, deals):
            block = slice(start, start + places.shape[1] * np.size(source[0]))
            chosen = block if deals is None else deals[block]
            totals = buffer[: HOLDS * (block.stop - start)].reshape(HOLDS, -1)
            of_subsets = totals[:HOLD_ALL].reshape(places.shape + source.shape[1:])
            source.take(places, axis=0, out=of_subsets, mode="clip")
            totals[HOLD_ALL] = values.take(self.outcomes[chosen])
            _exclude_discards(totals)
            if self._dealt is not None:
                totals[HOLD_ALL] = values.take(self._dealt[chosen])
            yield block, totals
            start = block.stop

    def _look_ups(self, subset_totals: Array, deals: Array | None) -> Iterator[tuple[Array, Array]]:
        """For each block of deals: some totals, or runs of them, and the place of each subset's."""
        if deals is not None:
            for start in range(0, len(deals), BLOCK):
                yield subset_totals, self.index.subsets[:, deals[start : start + BLOCK]]
            return
        for runs, places in self.index.runs:
            totals, patterns = subset_totals.take(runs, mode="clip"), BLOCK // runs.shape[1]
            for start in range(0, places.shape[1], patterns):
                yield totals, places[:, start : start + patterns]

    def _subset_totals(self, values: Array) -> Array:
        wide = np.promote_types(values.dtype, np.int64)
        totals: Array = np.zeros(self.containing.shape[1], wide)
        for value, counts in zip(values.astype(wide), self.containing, strict=True):
            if value:
                totals += counts.astype(wide) * value
        return totals.astype(values.dtype, copy=False)

    def evs_by_block(self, values: Sequence[Fraction]) -> Iterator[tuple[slice, Array]]:
        """The expected value of each hold of each class of deal, in any order, in floats."""
        for block, totals in self.hold_totals(np.array(values, float)):
            totals /= np.array(self.deck.draws)[:, None]
            yield block, totals

    def hold_evs(self, values: Sequence[Fraction]) -> Array:
        """All the blocks together."""
        evs = np.empty((HOLDS, self.index.deals.count))
        for block, of_block in self.evs_by_block(values):
            evs[:, block] = of_block
        return evs

    def hold_outcomes(self, deals: Array) -> Array:
        """The draws that end in each outcome, indexed by hold, deal and outcome."""
        counts = np.zeros((HOLDS, len(deals), self.outcome_count), np.int32)
        counts[:HOLD_ALL] = self.containing.T[self.index.subsets[:, deals]]
        counts[HOLD_ALL, np.arange(len(deals)), self.outcomes[deals]] = 1
        _exclude_discards(counts)
        if self._dealt is not None:
            counts[HOLD_ALL] = self._dealt[deals, None] == np.arange(self.outcome_count)
        return counts

    def classes_of(self, deals: Array | slice) -> Array:
        """Here a deal is a class. Where order counts, a class has several."""
        return np.arange(self.deals.count)[deals]

    def _terms(
        self, holds: Array, classes: Array | None = None
    ) -> Iterator[tuple[Array, int, list[tuple[int, Array]]]]:
        """For each hold: the places in `holds` that have it, its scale, and signed supersets.

        The whole deal, as a superset, is numbered by its outcome, after all the smaller sets.
        """
        order = np.argsort(holds, kind="stable")
        ends = np.bincount(holds, minlength=HOLDS).cumsum()
        rows = [*self.index.subsets, self.outcomes + np.int32(self.index.starts[5])]
        groups = zip(np.split(order, ends[:-1]), self.deck.scales, strict=True)
        for hold, (places, scale) in enumerate(groups):
            if hold == HOLD_ALL and self._dealt is not None:
                rows[HOLD_ALL] = self._dealt + np.int32(self.index.starts[5])
            deals = places if classes is None else classes.take(places)
            yield (
                places,
                scale,
                [
                    ((-1) ** (superset ^ hold).bit_count(), rows[superset].take(deals))
                    for superset in range(HOLDS)
                    if (superset & hold) == hold
                ],
            )

    def counts(
        self, holds: Array, deal_weights: Array | None = None, deals: Array | None = None
    ) -> list[int]:
        """Combinations per outcome, out of deals × common draws, when class i plays holds[i].

        `deal_weights` replaces the number of deals that each class stands for. With those,
        `deals` may give the class of each hold.

        This is the sum above transposed: each deal's signed weight is scattered onto its supersets
        once, and one product then serves every outcome.
        """
        first_outcome = self.index.starts[5]
        dealt = self.deals.weights if deal_weights is None else deal_weights
        weights = np.zeros(first_outcome + self.outcome_count, np.int64)
        for places, scale, supersets in self._terms(holds, deals):
            weight = dealt.take(places) * np.int64(scale)
            signed = {1: weight, -1: -weight}
            for sign, subsets in supersets:
                np.add.at(weights, subsets, signed[sign])
        counts = self.containing @ weights[:first_outcome] + weights[first_outcome:]
        return [int(count) for count in counts]

    def scaled_totals(self, holds: Array, values: Sequence[int]) -> Array:
        """Each class's expected value under its hold, times the common draws: a whole number."""
        exact = self.exact(values)
        subset_totals = np.concatenate([self._subset_totals(exact), exact])
        result = np.zeros(len(holds), exact.dtype)
        for deals, scale, supersets in self._terms(holds):
            result[deals] = scale * sum(sign * subset_totals.take(at) for sign, at in supersets)
        return result
