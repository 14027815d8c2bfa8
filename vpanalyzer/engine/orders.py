"""Deals in screen order, for games that pay more for a royal from ten to ace, or from ace to ten.

Drawn cards fill the places of the discards. A hold can end in the royal of a suit only if it is
just the deal's royal cards of that suit, so at most four holds of a deal care about its order. And
each cares only whether all its cards stand in their places. The 120 orders of a class of deal thus
fall into a few *cases*, and those take the place of classes in an ordered game.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import permutations

import numpy as np

from vpanalyzer.cards import ACE, TEN
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import HOLDS, Deck
from vpanalyzer.engine.index import subset_index

_BITS = (1 << np.arange(5, dtype=np.uint8))[:, None]
_CASES = HOLDS * HOLDS  # room for a class's: a set of cards in place for each direction


def _in_place(ranks: Array, screen: Array, royal_holds: Array) -> Array:
    """The cards of the royal holds that fit each direction, as forward × 32 + backward.

    `ranks` and their places on the `screen` have a row for each card. The result has neither.
    """
    found = []
    for wanted in (TEN + screen, ACE - screen):
        placed = np.bitwise_or.reduce([(ranks[at] == wanted[at]) << at for at in range(5)])
        found.append(sum(hold * ((hold & ~placed) == 0) for hold in royal_holds.astype(np.intp)))
    return np.asarray(found[0] * HOLDS + found[1])


class OrderedDeals:
    """The cases of all classes, in order of class. Holds are bits over a class's standard form."""

    def __init__(self, classes: SuitClasses) -> None:
        self._classes, cards = classes, classes.cards
        is_high = ((cards >> 2) >= TEN) & ((cards >> 2) <= ACE)
        # For each suit and class, the one hold that can make that suit's royal.
        self.royal_holds = np.array(
            [np.bitwise_or.reduce(_BITS * (is_high & ((cards & 3) == suit))) for suit in range(4)]
        )

        # Classes with the same royal cards have the same cases, so only a few thousand are tried.
        keys = (64 ** np.arange(5)) @ (cards * is_high)
        _, examples, example_of_class = np.unique(keys, return_index=True, return_inverse=True)
        screens = np.array(list(permutations(range(5)))).T[:, None]
        placed = _in_place(
            cards[:, examples, None] >> 2, screens, self.royal_holds[:, examples, None]
        )
        cases, orders = np.unique(
            placed + _CASES * np.arange(len(examples))[:, None], return_counts=True
        )
        per_example = np.bincount(cases // _CASES)
        per_class = per_example[example_of_class]

        self.count = int(per_class.sum())
        self.first_cases = per_class.cumsum() - per_class
        self.class_of_case = np.arange(classes.count).repeat(per_class)
        shifts = (per_example.cumsum() - per_example)[example_of_class] - self.first_cases
        source = np.arange(self.count) + shifts.repeat(per_class)
        self._keys = self.class_of_case * np.int64(_CASES) + cases[source] % _CASES
        self.in_place = np.array(np.divmod(cases[source] % _CASES, HOLDS), np.uint8)
        self.weights = orders[source] * classes.weights[self.class_of_case]

    @cached_property
    def cards(self) -> Array:
        return np.asarray(self._classes.cards[:, self.class_of_case])

    def locate(self, cards: Array) -> tuple[Array, Array]:
        """The case of each deal in screen order, and where its cards fall in the standard form."""
        classes, places = self._classes.locate(cards)
        ranks = self._classes.cards[:, classes] >> 2
        placed = _in_place(ranks, places.argsort(axis=0), self.royal_holds[:, classes])
        return np.searchsorted(self._keys, classes * np.int64(_CASES) + placed), places

    def locate_one(self, cards: Sequence[int]) -> tuple[int, list[int]]:
        cases, places = self.locate(np.array(cards, np.uint8)[:, None])
        return int(cases[0]), places[:, 0].tolist()


@lru_cache(maxsize=1)
def ordered_deals(deck: Deck) -> OrderedDeals:
    return OrderedDeals(subset_index(deck._replace(ordered=False)).deals)
