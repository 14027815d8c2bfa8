"""What a strategy does with one hand when each row has a value, and what comes of it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL
from vpanalyzer.engine.policy import Policy
from vpanalyzer.engine.solver import pack_holds, solve, solve_between, unpack_holds
from vpanalyzer.machine import Machine, mean
from vpanalyzer.model.meters import NO_METERS, RoundMeters
from vpanalyzer.model.solving.hand_values import HandValues, hand_values
from vpanalyzer.model.strategy import NO_DRAW, OPTIMAL, Strategy
from vpanalyzer.quantities import whole_numbers

if TYPE_CHECKING:
    from vpanalyzer.montecarlo.hands import Hands

_ROUNDING = 1e-13  # of the largest value; holds this close are equal


def proportions(values: Sequence[Fraction]) -> tuple[int, ...]:
    """The same for any two sets of values that differ by a shift and a scale, and so play alike."""
    least = min(values)
    return tuple(whole_numbers(value - least for value in values)[0])


class SolvedPlay:
    """Five-card draw, solved when first read. A feature that deals otherwise has a subclass."""

    def __init__(
        self,
        machine: Machine,
        strategy: Strategy,
        values: Sequence[Fraction],
        between: "tuple[SolvedPlay, SolvedPlay] | None" = None,
        meters: RoundMeters = NO_METERS,
    ) -> None:
        """`between` are plays whose values lie on either side of these, which saves time."""
        self.machine, self.strategy, self.values, self._between = machine, strategy, values, between
        is_plain = proportions(values) == tuple(machine.whole_pays)
        self._is_plain_optimum = strategy is OPTIMAL and is_plain and not meters.shared
        self.meters = meters

    @cached_property
    def policy(self) -> Policy:
        machine, strategy = self.machine, self.strategy
        if self._is_plain_optimum:
            return machine.optimal
        if strategy.fixed:
            return strategy.fixed.policy
        if strategy is NO_DRAW:
            return Policy(
                machine.table.deck, np.full(machine.table.deals.count, HOLD_ALL, np.uint8)
            )
        # Where a chart leaves a choice the worst is taken, so that a chart never overstates.
        values = [-value for value in self.values] if strategy.chart else self.values
        allowed = strategy.allowed
        if allowed is not None:
            allowed = allowed[machine.table.classes_of(slice(None))]
        if self.meters.shared:
            return solve(machine.table, values, self._best_sharing_meters(allowed))
        if self._between:
            low, high = (play.policy for play in self._between)
            return solve_between(machine.table, values, allowed, low, high)
        return solve(machine.table, values, allowed)

    def _best_sharing_meters(self, allowed: Array | None) -> Array:
        """For each class, the best holds, where a hold's worth is not a sum over its rows."""
        table, values = self.machine.table, np.array(self.values, float)
        draws, best = np.array(table.deck.draws)[:, None], np.zeros(table.deals.count, np.uint32)
        overlaps = self.meters.overlaps_of_holds(table)
        for (block, totals), overlap in zip(table.hold_totals(values), overlaps, strict=True):
            worths = (totals / draws - overlap) * (-1 if self.strategy.chart else 1)
            if allowed is not None:
                worths[~unpack_holds(allowed[block])] = -np.inf
            best[block] = pack_holds(worths >= worths.max(axis=0) - _ROUNDING * values.max())
        return best

    @cached_property
    def weights(self) -> Array:
        """Whole numbers in proportion to how often each class is dealt."""
        return self.machine.table.deals.weights

    @cached_property
    def last_card_chances(self) -> Array:
        """(5, classes): the chance that the class is dealt with that card last on the screen."""
        return np.broadcast_to(self.weights / self.weights.sum() / 5, (5, len(self.weights)))

    @cached_property
    def counts(self) -> list[int]:
        """The combinations that end in each row."""
        if self._is_plain_optimum:
            return self.machine.optimal_counts
        if self.strategy is NO_DRAW:
            return self.machine.dealt_counts
        for other in self._between or ():
            if np.array_equal(other.policy.holds, self.policy.holds):
                return other.counts
        return self.machine.table.counts(self.policy.holds)

    @cached_property
    def _vectors(self) -> tuple[Array, Array]:
        from vpanalyzer.engine.contenders import outcome_vectors

        holds = self.policy.holds
        return outcome_vectors(self.machine.table, np.arange(len(holds)), holds)

    @cached_property
    def sorts(self) -> tuple[Array, Array]:
        """Each different set of chances that a line has after the hold, and how often it comes."""
        counts, sort_of_deal = self._vectors
        weights = np.bincount(sort_of_deal, self.weights)
        dealt = weights > 0
        return (counts / counts.sum(axis=1, keepdims=True))[dealt], weights[dealt] / weights.sum()

    def different_totals(self, values: Sequence[int]) -> tuple[list[int], Array]:
        """The different values of the holds played, and each class's place among them.

        Each is a mean value times the deck's common draws, and so a whole number.
        """
        totals = self.machine.table.scaled_totals(self.policy.holds, values)
        # With return_index the sort is a stable one, several times quicker on so many repeats.
        different, _, places = np.unique(totals, return_index=True, return_inverse=True)
        return different.tolist(), places

    def mean_of(
        self, figure: Callable[[Fraction], Fraction], values: Sequence[Fraction]
    ) -> Fraction:
        """The mean over all deals of a figure of the hold's expected value."""
        whole, unit = whole_numbers(values)
        totals, places = self.different_totals(whole)
        deals = np.bincount(places, self.weights).astype(np.int64).tolist()
        unit /= self.machine.table.deck.common_draws
        return mean(deals, [figure(total * unit) for total in totals])

    @cached_property
    def repeats(self) -> list[Fraction]:
        """For each metered row, a line's hits that are not the first of their round."""
        if self.meters.lines == 1:
            return [Fraction(0)] * len(self.meters.rows)
        places = range(len(self.values))
        marks = ([Fraction(at in row.places) for at in places] for row in self.meters.rows)
        return [self.mean_of(self.meters.repeats, each) for each in marks]

    @property
    def overlap(self) -> Fraction:
        """What a line's mean value overstates, since the lines share a meter."""
        rows = zip(self.meters.rows, self.repeats, strict=True)
        return sum((row.rise * repeats for row, repeats in rows if row.is_shared), Fraction(0))

    def class_overlaps(self) -> tuple[list[Fraction], Array]:
        """The same for each class of deal: the different amounts, and its place among them."""
        counts, places = self._vectors
        rows = ([Fraction(count, sum(row)) for count in row] for row in counts.tolist())
        return list(map(self.meters.overlap, rows)), places

    def hand_values(self, cards: Sequence[int], values: Sequence[int]) -> HandValues:
        return hand_values(self.machine, cards, values)

    def deal(self, rng: "np.random.Generator") -> list[int]:
        """The cards of one real deal, in screen order."""
        return list(rng.permutation(self.machine.deck.size)[:5].tolist())

    def hold(self, cards: Sequence[int]) -> int:
        """The hold of one deal, as bits over its cards."""
        _, held = self.policy.play(np.array(cards, np.uint8)[:, None])
        return int(held[:, 0] @ (1 << np.arange(5)))

    @property
    def hands(self) -> "Hands":
        """For the simulator."""
        from vpanalyzer.montecarlo.hands import DrawnHands, judge_of

        return DrawnHands(judge_of(self.machine), self.policy.deck, self.policy.holds.tobytes())
