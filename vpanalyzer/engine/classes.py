"""Suit classes: sets of cards that differ only by renaming suits, listed and numbered.

A sorted set of cards is a multiset of ranks and a pattern of suits. Which patterns are the same up
to renaming depends only on the *shape* of the ranks: which neighbours are equal, and how many are
jokers. So the classes of one shape are a grid, patterns by rank multisets, and a class's number is

    rank_offset[ranks] + pattern_offset[shape, suits]

Only a few thousand patterns are ever put in standard form, never the 2,598,960 deals, and a table
of every class's subsets is a sum of two small tables. The fifth ace is in no suit that can be
renamed, so here it is one more joker; only `rules/` knows what it makes.
"""

from collections.abc import Sequence
from functools import cached_property
from math import comb

import numpy as np

from vpanalyzer.cards import JOKER_RANK
from vpanalyzer.combinatorics import Array, multiset_number, rank_multisets, sort_five
from vpanalyzer.engine.deck import Deck

_SHAPES = 3 * 16  # 0 to 2 jokers, by 4 bits for equal neighbours


def _shape(ranks: Array) -> Array:
    shape: Array = 16 * (ranks == JOKER_RANK).sum(axis=0)
    for place in range(1, len(ranks)):
        shape += (ranks[place] == ranks[place - 1]) << (place - 1)
    return shape


def _suit_code(cards: Array | Sequence[Array]) -> Array:
    code = np.zeros(np.shape(cards[0]) if len(cards) else 1, np.uint16)
    for row in cards:
        code <<= 2
        code |= row & 3
    return code


def _renamed(cards: Array, deck: Deck) -> Array:
    """Each set with its interchangeable suits put in order of the ranks that they hold."""
    ranks, suits = cards.astype(np.intp) >> 2, cards & 3
    is_joker = ranks == JOKER_RANK
    held = [(((suits == suit) & ~is_joker) << ranks).sum(axis=0) * 4 + suit for suit in range(4)]
    new_suits = []
    for suit, group in enumerate(deck.suit_groups):
        alike = [other for other in range(4) if deck.suit_groups[other] == group]
        new_suits.append(np.take(alike, sum(held[other] < held[suit] for other in alike)))
    renamed = np.where(
        is_joker, is_joker.cumsum(axis=0) - 1, np.take_along_axis(np.array(new_suits), suits, 0)
    )
    return np.asarray(4 * ranks + renamed, np.uint8)


class SuitClasses:
    """The classes of all sets of `size` cards. Methods take sorted cards, a row per position."""

    def __init__(self, deck: Deck, size: int) -> None:
        self.size = size
        every = rank_multisets(size)
        possible = (every == JOKER_RANK).sum(axis=0) <= deck.extras
        if size == 5:
            possible &= every[0] != every[4]
        shape_of_ranks = _shape(every)
        self._pattern_base = shape_of_ranks * 4**size
        by_shape = np.flatnonzero(possible)[np.argsort(shape_of_ranks[possible], kind="stable")]
        self._ranks = every[:, by_shape]
        ranks_per_shape = np.bincount(shape_of_ranks[by_shape], minlength=_SHAPES)
        shapes = np.flatnonzero(ranks_per_shape)
        first_ranks = ranks_per_shape.cumsum() - ranks_per_shape

        # Every way to give suits to one example of each shape.
        suits = np.indices((4,) * size, np.uint8).reshape(size, 1, 4**size)
        grid = 4 * self._ranks[:, first_ranks[shapes], None] + suits
        real = (grid[1:] > grid[:-1]).all(axis=0) & (grid < deck.size).all(axis=0)
        examples = grid[:, real]
        example_shape = shapes[np.nonzero(real)[0]]
        renamed = _renamed(examples, deck)
        standard = np.sort(renamed, axis=0)
        _, first, pattern, sets = np.unique(
            example_shape * 4**size + _suit_code(standard),
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        self._patterns = standard[:, first]
        self._pattern_weights = sets.astype(np.uint8)
        patterns_per_shape = np.bincount(example_shape[first], minlength=_SHAPES)
        first_pattern = patterns_per_shape.cumsum() - patterns_per_shape

        classes_per_shape = ranks_per_shape * patterns_per_shape
        first_class = classes_per_shape.cumsum() - classes_per_shape
        self.count = int(classes_per_shape.sum())
        # For each shape: its slice of the classes, of the patterns and of the rank multisets.
        self.grids = [
            tuple(
                slice(start[shape], start[shape] + length[shape])
                for start, length in (
                    (first_class, classes_per_shape),
                    (first_pattern, patterns_per_shape),
                    (first_ranks, ranks_per_shape),
                )
            )
            for shape in shapes
        ]

        # The two terms of a class's number, and where each card falls in the standard form.
        self._rank_offset = np.zeros(every.shape[1], np.intp)
        self._rank_offset[by_shape] = (
            np.arange(len(by_shape)) + (first_class - first_ranks)[shape_of_ranks[by_shape]]
        )
        keys = example_shape * 4**size + _suit_code(examples)
        self._pattern_offset = np.zeros(_SHAPES * 4**size, np.intp)
        self._pattern_offset[keys] = (pattern - first_pattern[example_shape]) * ranks_per_shape[
            example_shape
        ]
        self._standard_places = np.zeros((_SHAPES * 4**size, size), np.uint8)
        self._standard_places[keys] = (renamed[:, None] > renamed[None]).sum(axis=1).T

    def _spread(self, by_ranks: Array, by_pattern: Array) -> Array:
        """For every class, its rank multiset's entry plus its pattern's, in each row."""
        result = np.empty((len(by_ranks), self.count), by_ranks.dtype)
        for classes, patterns, ranks in self.grids:
            shape = len(result), patterns.stop - patterns.start, ranks.stop - ranks.start
            grid = result[:, classes].reshape(shape)
            np.add(by_pattern[:, patterns, None], by_ranks[:, None, ranks], out=grid)
        return result

    @cached_property
    def cards(self) -> Array:
        """One set from each class, its standard form."""
        return self._spread(4 * self._ranks, self._patterns & 3)

    @cached_property
    def weights(self) -> Array:
        """How many sets each class stands for."""
        nothing = np.zeros((1, self._ranks.shape[1]), np.uint8)
        return self._spread(nothing, self._pattern_weights[None]).ravel()

    def _keys(self, cards: Array | Sequence[Array]) -> tuple[Array, Array]:
        ranks = multiset_number([row >> 2 for row in cards])
        return ranks, self._pattern_base.take(ranks) + _suit_code(cards)

    def locate(self, cards: Array) -> tuple[Array, Array]:
        """The class of each set in any order, and where its cards fall in the standard form."""
        ordered = np.array(sort_five(cards)) if self.size == 5 else np.sort(cards, axis=0)
        numbers, places = self.locate_sorted(ordered)
        lower_cards = (cards[:, None] > cards[None]).sum(axis=1, dtype=np.uint8)
        return numbers, np.take_along_axis(places, lower_cards, 0)

    def locate_sorted(self, cards: Array) -> tuple[Array, Array]:
        ranks, pattern = self._keys(cards)
        numbers = self._rank_offset.take(ranks) + self._pattern_offset.take(pattern)
        return numbers, np.ascontiguousarray(self._standard_places.take(pattern, axis=0).T)

    def locate_one(self, cards: Sequence[int]) -> tuple[int, list[int]]:
        """`locate` for a single set, without the overhead of thirty array operations."""
        ordered = sorted(cards)
        ranks = sum(comb((card >> 2) + place, place + 1) for place, card in enumerate(ordered))
        suits = sum((card & 3) << (2 * place) for place, card in enumerate(reversed(ordered)))
        pattern = self._pattern_base[ranks] + suits
        places = self._standard_places[pattern].tolist()
        number = int(self._rank_offset[ranks] + self._pattern_offset[pattern])
        return number, [places[ordered.index(card)] for card in cards]

    def subset_numbers(self, subsets: Sequence[tuple[list[int], "SuitClasses", int]]) -> Array:
        """A row for each (positions, classes of that size, shift): the subset's class + shift."""
        largest = max(smaller.count + shift for _, smaller, shift in subsets)
        dtype = np.min_scalar_type(largest)
        by_ranks = np.empty((len(subsets), self._ranks.shape[1]), dtype)
        by_pattern = np.empty((len(subsets), self._patterns.shape[1]), dtype)
        for row, (places, smaller, shift) in enumerate(subsets):
            by_ranks[row] = smaller._rank_offset.take(multiset_number(self._ranks[places])) + shift
            by_pattern[row] = smaller._pattern_offset.take(smaller._keys(self._patterns[places])[1])
        return self._spread(by_ranks, by_pattern)


def moved_holds(holds: Array, places: Array) -> Array:
    """Holds as bits over the standard form, given where `locate` says that each card falls."""
    kept = (holds >> np.arange(5, dtype=np.uint8)[:, None]) & 1
    return np.asarray(np.bitwise_or.reduce(kept << places))
