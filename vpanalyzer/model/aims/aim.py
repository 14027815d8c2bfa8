"""The best play for a score after a number of hands, by backward induction.

A state is the hands left and the score. Solving the machine afresh in each would take hours, so
each takes the best of a small library of ways to play. Going forwards then shows where play really
goes and a choice matters; the best ways for some of those states join the library; and so on. The
value is always exact for the play that it describes.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.model.aims.ways import WayFinder, standardized
from vpanalyzer.results import Progress

MOST_STATES = 2e7
_PASSES = 4
_FIRST_DRAWN, _FEWEST_DRAWN, _MOST_DRAWN = 100, 80, 500  # states in a pass
_EFFORT = 1e8  # states × those drawn
_CLOSE = 5e-4  # of the value; a smaller gain in sight ends the search


class ScoreAim(NamedTuple):
    """Scores are whole steps, from 0 to under the length of `final`."""

    hands: int
    start: int
    gains: Array  # for each row
    final: Array  # the worth of each score after the last hand
    top: float  # the worth of passing them all
    # By the hands left: play goes on from `lows` to under `highs`. Below is worth 0, above `top`.
    lows: Array
    highs: Array

    @staticmethod
    def for_score(hands: int, gains: Array, final: Array, top: float) -> "ScoreAim":
        reach = 1 + int(gains.max()) * np.arange(hands, -1, -1, dtype=np.int64)
        return ScoreAim(hands, 0, gains, final, top, 0 * reach, reach.clip(max=len(final)))

    def scores(self, left: int) -> slice:
        return slice(int(self.lows[left]), int(self.highs[left]))


class AimedPlay:
    """A way of playing for each state, and what it is worth."""

    def __init__(self, aim: ScoreAim, ways: Array, choices: Array | None = None) -> None:
        """`ways` has a row of chances for each. With no `choices`, a state takes the best."""
        self.aim, self.ways, width = aim, ways, len(aim.final)
        # Two more places stand for all the scores above and below.
        self._after = np.add.outer(np.arange(width), aim.gains).clip(-1, width)
        self._worths = np.zeros((aim.hands + 1, width + 2))
        self.choices = np.zeros((aim.hands + 1, width), np.int16)
        for left, worths in enumerate(self._worths):
            scores = aim.scores(left)
            worths[scores.stop : -1] = aim.top
            if left == 0:
                worths[scores] = aim.final[scores]
                continue
            rows = self.row_worths(left, scores)
            chosen = self._best(rows) if choices is None else choices[left, scores]
            self.choices[left, scores] = chosen
            worths[scores] = np.einsum("sr,sr->s", rows, self.ways.take(chosen, axis=0))

    def _best(self, rows: Array) -> Array:
        if len(self.ways) == 1:
            return np.zeros(len(rows), np.intp)
        return np.asarray((standardized(rows).astype(np.float32) @ self._short_ways).argmax(axis=1))

    @cached_property
    def _short_ways(self) -> Array:
        """Less the first, so that float32 can tell them apart."""
        return np.ascontiguousarray((self.ways - self.ways[0]).T, np.float32)

    @property
    def value(self) -> float:
        return self.worth(self.aim.hands, self.aim.start)

    def worth(self, left: int, score: int) -> float:
        return float(self._worths[left, min(score, len(self.aim.final))])

    def row_worths(self, left: int, scores: slice | int) -> Array:
        """What ending this hand in each row leaves it worth."""
        return np.asarray(self._worths[left - 1].take(self._after[scores]))

    def course(self) -> Iterator[tuple[int, Array, Array]]:
        """For each hand: the hands left, the chance of each score, and of each row with that."""
        aim, width = self.aim, len(self.aim.final)
        chances = np.eye(1, width + 2, aim.start)[0]
        for left in range(aim.hands, 0, -1):
            scores = aim.scores(left)
            with_rows = chances[scores, None] * self.ways.take(self.choices[left, scores], axis=0)
            yield left, chances[scores], with_rows
            chances = np.bincount(
                self._after[scores].ravel() % (width + 2), with_rows.ravel(), width + 2
            )

    @cached_property
    def stakes(self) -> Array:
        """For each state, its chance times the deviation of the worths of its rows."""
        found = np.zeros(self.choices.shape, np.float32)
        for left, visits, with_rows in self.course():
            scores = self.aim.scores(left)
            gaps = self.row_worths(left, scores) - self._worths[left, scores, None]
            found[left, scores] = np.sqrt(visits * np.einsum("sr,sr,sr->s", with_rows, gaps, gaps))
        return found

    def drawn_states(self, count: int, offset: float = 0.5) -> tuple[Array, Array]:
        """States spread evenly by their `stakes`: their rows' worths, and their ways.

        The worths are scaled, so that a gain summed over these states stands for that over all.
        """
        limits = self.stakes.ravel().cumsum(dtype=float)
        places = limits.searchsorted((np.arange(count) + offset) / count * limits[-1])
        lefts, scores = np.divmod(places, self.stakes.shape[1])
        gaps = (
            self._worths[lefts[:, None] - 1, self._after[scores]]
            - self._worths[lefts, scores, None]
        )
        ways = self.choices[lefts, scores]
        deviations = np.sqrt((self.ways[ways] * gaps**2).sum(axis=1, keepdims=True))
        return gaps / deviations * limits[-1] / count, ways


def best_play(aim: ScoreAim, finder: WayFinder, usual: AimedPlay, progress: Progress) -> AimedPlay:
    play, count = usual, _FIRST_DRAWN
    for done in range(_PASSES):
        if not play.stakes.any():
            break
        worths, ways = play.drawn_states(count, offset=(done + 0.5) / _PASSES)
        finder.prepare_for(worths)
        found = finder.best(worths)
        if done > 1 and ((found - play.ways[ways]) * worths).sum() < _CLOSE * play.value:
            break
        used = np.bincount(play.choices.ravel(), play.stakes.ravel(), len(play.ways))[1:]
        kept = 1 + np.argsort(-used)[: min(2 * count, np.count_nonzero(used))]
        new = found[np.unique(found.round(12), axis=0, return_index=True)[1]]
        play = AimedPlay(aim, np.vstack([play.ways[:1], play.ways[kept], new]))
        count = int(np.clip(_EFFORT / play.choices.size, _FEWEST_DRAWN, _MOST_DRAWN))
        progress((done + 1) / _PASSES)
    return play
