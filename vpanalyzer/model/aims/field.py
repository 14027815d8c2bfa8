"""The prize that a score can expect against a field of players whose scores are independent."""

from collections.abc import Sequence

import numpy as np

from vpanalyzer.bankroll.step_chances import StepChances
from vpanalyzer.combinatorics import Array

_NARROW = 1e-4  # the mean number of players tied, under which the middle of the tie will do


def binomial(trials: int, chances: Array, count: int) -> Array:
    """(chances, count): of 0, 1, 2 ... successes."""
    wins, chances = np.arange(count), chances.clip(1e-300, 1 - 1e-16)[:, None]
    ways = np.log(np.append(1, (trials - wins[:-1]) / wins[1:])).cumsum()
    return np.asarray(np.exp(ways + wins * np.log(chances) + (trials - wins) * np.log1p(-chances)))


class Rivals:
    def __init__(self, scores: StepChances, size: int, prizes: Sequence[float]) -> None:
        """`scores` are those of one other player. `size` counts you too."""
        self._size, self._prizes = size, np.array(prizes)
        self._tied = np.append(np.zeros(scores.first), scores.chances.clip(0))
        self._above = np.append(self._tied[::-1].cumsum()[-2::-1], 0)

    def expected_prizes(self) -> Array:
        """For each score. Any higher one takes the first prize.

        Splitting ties is, on average, drawing lots. So the others beat a score with a chance
        that is uniform between their chances of more, and of as much or more.
        """
        size, above, tied, count = self._size, self._above, self._tied, len(self._prizes)
        unpaid = self._prizes[::-1].cumsum()[::-1]

        def integral(chances: Array) -> Array:
            return np.asarray(-binomial(size, chances, count) @ unpaid / size)

        middle = binomial(size - 1, above + tied / 2, count) @ self._prizes
        is_narrow = size * tied < _NARROW
        mean = (integral(above + tied) - integral(above)) / np.where(is_narrow, 1, tied)
        return np.maximum.accumulate(np.where(is_narrow, middle, mean).clip(0, self._prizes[0]))

    def score_for(self, place: int) -> int:
        """The least that takes that place or a better one outright, at least half of the time."""
        if place >= self._size:
            return 0
        beaten = binomial(self._size - 1, np.append(self._above + self._tied, 0), place).sum(axis=1)
        return int(np.argmax(beaten >= 0.5))
