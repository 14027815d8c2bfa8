"""Dealing the grid with real cards."""

from __future__ import annotations  # so that naming np.random does not load it

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.dependent_rounds import PlayedRounds
from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.model.look import GRID_ROWS, Paylines
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, Setup
from vpanalyzer.montecarlo.hands import DrawnHands, DrawPlayer

_ROUNDS_IN_BUDGET = 1e7


@dataclass(frozen=True)
class GridHands:
    hands: DrawnHands  # how the middle row is dealt and held
    paylines: Paylines

    def player(self) -> _GridPlayer:
        return _GridPlayer(self)


class _GridPlayer:
    def __init__(self, grid: GridHands) -> None:
        player = grid.hands.player()
        assert isinstance(player, DrawPlayer)
        self._player, self._hands, self._paylines = player, grid.hands, grid.paylines

    def play(self, rng: np.random.Generator, count: int, lines: int) -> Array:
        dealt = self._player.deal(rng, count)
        ascending = sort_five(dealt)
        ascending_holds, holds = self._player.holds(ascending), np.zeros(count, np.uint8)
        for column, card in enumerate(dealt):
            place = (card > dealt).sum(axis=0, dtype=np.uint8)
            holds |= ((ascending_holds >> place) & 1) << column
        cells = dealer.replacements(rng, self._hands.deck.size, ascending, GRID_ROWS)
        drawn = (
            [cells[5 * row + column] for column, row in enumerate(line)] for line in self._paylines
        )
        return np.array([self._hands.judge.rows_after(dealt, holds, cards) for cards in drawn])


class DealtGrids(NamedTuple):
    """Rounds for a trip. None carries anything over."""

    setup: Setup

    @property
    def stage_count(self) -> int:
        return 1

    @property
    def budget(self) -> float:
        return _ROUNDS_IN_BUDGET

    def rounds(self, trips: int, seed: int) -> Iterator[PlayedRounds]:
        cabinet, rng = self.setup.cabinet(), dealer.stream(seed, 0)
        zeros, length = np.zeros(trips, np.intp), max(1, BLOCK // trips)
        while True:
            pays = self.setup.hand_pays.net(cabinet.paid(cabinet.play(rng, zeros, length)))
            yield from (PlayedRounds(each, zeros, zeros) for each in pays.reshape(length, trips))
