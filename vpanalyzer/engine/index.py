"""The subset index: for every class of deal, the class of each set of cards that it could hold."""

from functools import cached_property, lru_cache
from itertools import accumulate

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
