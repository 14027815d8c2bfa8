"""Numbering and sorting many small sets at once. Arrays have a row per position in the set."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import comb, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vpanalyzer.cards import JOKER_RANK

Array = NDArray[Any]

RANK_SYMBOLS = JOKER_RANK + 1
_SORTING_NETWORK = ((0, 1), (3, 4), (2, 4), (2, 3), (0, 3), (0, 2), (1, 4), (1, 3), (1, 2))
_MULTISET_TERMS = np.array(
    [[comb(rank + place, place + 1) for rank in range(RANK_SYMBOLS)] for place in range(5)],
    np.uint16,
)


@cache
def rank_multisets(size: int) -> Array:
    """Every ascending choice of `size` ranks with repeats, in the order of `multiset_number`."""
    if size == 0:
        return np.zeros((0, 1), np.uint8)
    smaller = rank_multisets(size - 1)
    lengths = [comb(top + size - 1, size - 1) for top in range(RANK_SYMBOLS)]
    rest = np.concatenate([smaller[:, :length] for length in lengths], axis=1)
    return np.vstack([rest, np.repeat(np.arange(RANK_SYMBOLS, dtype=np.uint8), lengths)])


def multiset_number(ranks: Array | Sequence[Array]) -> Array:
    """The place of each ascending rank multiset among those of its size (its colex rank)."""
    number = np.zeros(np.shape(ranks[0]) if len(ranks) else 1, np.uint16)
    for terms, row in zip(_MULTISET_TERMS, ranks, strict=False):
        number += terms.take(row, mode="clip")
    return number.astype(np.intp)


def column_numbers(digits: Array, bases: Sequence[int]) -> Array:
    """`np.ravel_multi_index`, but in 64 bits in a browser too, where numpy's own integer has 32."""
    place_values = np.array([prod(bases[row:]) for row in range(len(bases) + 1)], np.int64)
    return np.asarray(np.einsum("r,rc->c", place_values[1:], digits))


def sort_five(rows: Array | Sequence[Array]) -> list[Array]:
    """Sort five rows against each other: nine vector steps beat a sort of each column."""
    result = list(rows)
    for low, high in _SORTING_NETWORK:
        pair = result[low], result[high]
        result[low], result[high] = np.minimum(*pair), np.maximum(*pair)
    return result


def positions(bits: int) -> list[int]:
    return [place for place in range(bits.bit_length()) if (bits >> place) & 1]


@cache
def _pair_terms(place: int) -> Array:
    """What the cards at `place` and the next add to a hand's number, at 64 * higher + lower."""
    higher, lower = ([comb(card, place + step) for card in range(64)] for step in (2, 1))
    return np.add.outer(higher, lower).astype(np.uint32).ravel()


def hand_number(cards: Sequence[Array]) -> Array:
    """The place of each ascending hand among all hands (its colex rank), two cards at a time."""
    number: Array = _pair_terms(1).take(cards[2] * np.uint16(64) + cards[1], mode="clip")
    number += _pair_terms(3).take(cards[4] * np.uint16(64) + cards[3], mode="clip")
    number += cards[0]
    return number


def hand_blocks(deck_size: int) -> Iterator[Array]:
    """Every hand, ascending, in the order of `hand_number`: a block for each top card."""

    def blocks(smaller: Array) -> Iterator[Array]:
        size = len(smaller)
        for top in range(size, deck_size):
            rest = smaller[:, : comb(top, size)]
            yield np.vstack([rest, np.full(rest.shape[1], top, np.uint8)])

    sets = np.zeros((0, 1), np.uint8)
    for _ in range(4):
        sets = np.concatenate(list(blocks(sets)), axis=1)
    return blocks(sets)


def masks_of(held: Array) -> Array:
    """From (5, hands) flags for the cards held, each hand's hold as bits."""
    return np.packbits(held, axis=0, bitorder="little").ravel()


def held_flags(masks: Array) -> Array:
    """The reverse of `masks_of`."""
    return np.asarray((masks >> np.arange(5)[:, None]) & 1, np.bool_)
