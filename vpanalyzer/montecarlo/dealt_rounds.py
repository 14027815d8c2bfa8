"""Rounds for a trip, played with real cards, where the chance of each pay is not known."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import PlayedRounds
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, Setup


class IndependentRounds(NamedTuple):
    """None carries anything over."""

    setup: Setup
    stage_count: int = 1
    budget: float = 1e7

    def rounds(self, trips: int, seed: int) -> Iterator[PlayedRounds]:
        cabinet, rng = self.setup.cabinet(), dealer.stream(seed, 0)
        zeros, length = np.zeros(trips, np.intp), max(1, BLOCK // trips)
        while True:
            pays = self.setup.hand_pays.net(cabinet.paid(cabinet.play(rng, zeros, length)))
            yield from (PlayedRounds(each, zeros, zeros) for each in pays.reshape(length, trips))
