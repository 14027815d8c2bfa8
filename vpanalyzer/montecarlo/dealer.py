"""Shuffling and dealing many hands at once. Cards are bytes, a row per position."""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Sequence
from math import perm

import numpy as np

from vpanalyzer.combinatorics import Array, sort_five


def stream(seed: int, number: int) -> np.random.Generator:
    """One of a seed's independent streams, the same on any worker."""
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=(number,))))


def _skip(place: Array, taken: Array) -> None:
    """Turn a place among the cards left into a place in the pack before one was `taken`."""
    place += (place >= taken).view(np.uint8)


def top_five(rng: np.random.Generator, pack: int, count: int) -> list[Array]:
    """The first five cards of `count` fair shuffles of a pack of that size.

    One random integer below pack × (pack - 1) × ... names all five: its digits say which of the
    remaining cards comes next.
    """
    code = rng.integers(perm(pack, 5), size=count, dtype=np.uint32)
    cards = []
    for left in range(pack, pack - 4, -1):
        rest = code // np.uint32(left)
        code -= rest * np.uint32(left)
        cards.append(code.astype(np.uint8))
        code = rest
    cards.append(code.astype(np.uint8))
    for earlier in range(3, -1, -1):
        for later in cards[earlier + 1 :]:
            _skip(later, cards[earlier])
    return cards


def replacements(
    rng: np.random.Generator, deck_size: int, dealt: Sequence[Array], fives: int = 1
) -> list[Array]:
    """The next five cards after each ascending deal, or several fives from the same pack."""
    pack = deck_size - len(dealt)
    cards = top_five(rng, pack, len(dealt[0]))
    if fives > 1:
        cards += replacements(rng, pack, sort_five(cards), fives - 1)
    for card in cards:
        for taken in dealt:
            _skip(card, taken)
    return cards


def for_each_line(rows: list[Array], lines: int) -> list[Array]:
    return [np.tile(row, lines) for row in rows] if lines > 1 else rows


def after_draw(dealt: Sequence[Array], holds: Array, drawn: Sequence[Array]) -> list[Array]:
    """Held cards stay; each other position takes the card drawn for it."""
    final = []
    for place, (old, new) in enumerate(zip(dealt, drawn, strict=True)):
        # Masks, since a choice that the processor cannot predict is many times slower.
        kept = np.negative(((holds & np.uint8(1 << place)) != 0).view(np.uint8))
        kept &= old ^ new
        kept ^= new
        final.append(kept)
    return final
