"""The subset index: for every class of deal, the class of each set of cards that it could hold."""

from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import HOLD_ALL, Deck


class SubsetIndex:
    """Depends on the deck alone, so that one index serves many paytables.

    Classes of 0 to 4 cards share one numbering, smallest sets first.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.levels = [SuitClasses(deck, size) for size in range(6)]
        self.deals = self.levels[5]
        self.starts = [0, *accumulate(level.count for level in self.levels[:5])]
        # Row h is the subset that hold h keeps, for the 31 holds that discard something.
        kept = [positions(hold) for hold in range(HOLD_ALL)]
        self.subsets = self.deals.subset_numbers(
            [(places, self.levels[len(places)], self.starts[len(places)]) for places in kept]
        )

    @cached_property
    def runs(self) -> list[tuple[Array, Array]]:
        """`subsets` without its repeats, for each shape of deal in turn.

        A pattern of suits has a run of deals, one for each choice of ranks. Patterns that agree on
        the cards of a subset repeat its run, so only a tenth of the runs differ. Here are those,
        and which of them each (subset, pattern) has.
        """
        found = []
        for classes, patterns, _ in self.deals.grids:
            runs = self.subsets[:, classes].reshape(HOLD_ALL, patterns.stop - patterns.start, -1)
            keys = runs[:, :, 0] * np.intp(HOLD_ALL) + np.arange(HOLD_ALL)[:, None]
            _, first, which = np.unique(keys, return_index=True, return_inverse=True)
            found.append((runs[np.unravel_index(first, keys.shape)], which.reshape(keys.shape)))
        return found

    @cached_property
    def less_one_card(self) -> dict[int, Array]:
        """For sets of 1 to 4 cards, the class left by dropping each card, within its own size."""
        return {
            size: self.levels[size].subset_numbers(
                [
                    ([place for place in range(size) if place != dropped], self.levels[size - 1], 0)
                    for dropped in range(size)
                ]
            )
            for size in range(1, 5)
        }


# An index with no suit symmetry takes 400 MB, so few are kept.
@lru_cache(maxsize=3)
def subset_index(deck: Deck) -> SubsetIndex:
    return SubsetIndex(deck)
