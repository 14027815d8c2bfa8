"""A way to play: one hold for every deal."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array, hand_blocks
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.orders import ordered_deals


class Policy(NamedTuple):
    deck: Deck
    holds: Array  # for each class, as bits over the positions of its standard deal

    def play(self, hands: Array) -> tuple[Array, Array]:
        """The class of each hand, and whether each of its cards is held, in dealt order."""
        deals = ordered_deals(self.deck) if self.deck.ordered else subset_index(self.deck).deals
        classes, places = deals.locate(hands)
        return classes, ((self.holds.take(classes) >> places) & 1).astype(np.bool_)

    def by_hand_number(self) -> Array:
        """The hold of every hand of the deck, as bits over its cards in ascending order."""
        classes = SuitClasses(self.deck, 5)
        holds = []
        for cards in hand_blocks(self.deck.size):
            numbers, places = classes.locate_sorted(cards)
            held = (self.holds.take(numbers) >> places) & 1
            holds.append(np.bitwise_or.reduce(held << np.arange(5, dtype=np.uint8)[:, None]))
        return np.concatenate(holds)
