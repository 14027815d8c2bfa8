"""A way to play: one hold for every deal."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.index import subset_index


class Policy(NamedTuple):
    deck: Deck
    holds: Array  # for each class, as bits over the positions of its standard deal

    def play(self, hands: Array) -> tuple[Array, Array]:
        """The class of each hand, and whether each of its cards is held, in dealt order."""
        classes, places = subset_index(self.deck).deals.locate(hands)
        return classes, (self.holds.take(classes) >> places & 1).astype(np.bool_)
