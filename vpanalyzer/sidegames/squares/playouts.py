"""Playing many Poker Squares games to their end at once: the rollouts of a Monte Carlo search.

A play-out is greedy. Each card goes to the free cell where it adds most to the values of the lines
through that cell. The values depend on a style of play, which a short trial picks.

Arrays have a column for each game, so that one turn of every game is a few steps of numpy.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.sidegames.squares.grids import CELL_COUNT, EMPTY, SIDE, free_cells, scored_lines
from vpanalyzer.sidegames.squares.line_values import (
    AIMS,
    EMPTY_LINE,
    FIRST_FULL_LINE,
    STYLES,
    LineStates,
    card_gains,
)

_GAMES_AT_ONCE = 2048
_TRIAL_DIVISOR = 3  # each style's trial is this many times shorter than a cell's
_ANY_CELL = -1  # in place of a first cell: the style chooses it

# Down the columns of an array, numpy's `max` is far quicker than its `argmax`. So gains are rounded
# to whole multiples of _LABEL_ROOM, and each free cell adds its own number, its *label*. The label
# of the best cell is then the remainder of the maximum. At most four lines cross a cell, so a total
# stays under 4 * _GAIN_STEPS * _LABEL_ROOM + _LABEL_ROOM < 2**24, which a float32 holds exactly.
_LABEL_ROOM = 32
_LABEL_MASK = _LABEL_ROOM - 1
_GAIN_STEPS = 2**16


class _Opening(NamedTuple):
    """How a play-out starts."""

    first_cell: int  # where the first card goes, or _ANY_CELL
    style: int  # a place in STYLES


def _with_room_for_labels(gains: Array) -> Array:
    largest = abs(gains).max() or 1
    return np.asarray(_LABEL_ROOM * np.rint(gains * (_GAIN_STEPS / largest)))


def _aims_of_lines(line_count: int) -> Array:
    """(lines, STYLES) ints: the place in AIMS of each line's aim. The rows come first."""
    return np.array(
        [
            [AIMS.index(style.rows if line < SIDE else style.columns) for style in STYLES]
            for line in range(line_count)
        ]
    )


def _card_orders(
    card: int, unseen: Array, turns: int, count: int, rng: np.random.Generator
) -> Array:
    """(turns, count) uint8: in each column, `card` and then random cards from `unseen`."""
    shuffled = rng.permuted(unseen[:, None].repeat(count, axis=1), axis=0)
    return np.vstack([np.full(count, card, np.uint8), shuffled[: turns - 1]])


class Playouts:
    """Play-outs under one system of points. A `grid` is (25,) ints: cards, or EMPTY."""

    def __init__(self, game: Paytable, diagonals: bool) -> None:
        self._states = LineStates(game.schedule)
        self._gains = _with_room_for_labels(card_gains(self._states, game.schedule.rules))
        lines = scored_lines(diagonals=diagonals).values()
        # (lines, 25) bools: whether each line passes through each cell.
        self._crosses = np.array([np.isin(np.arange(CELL_COUNT), cells) for cells in lines])
        # (lines, STYLES) ints: where each line's table starts in the flattened gains.
        self._gain_starts = _aims_of_lines(len(lines)) * self._states.after.size

    def scores_by_cell(
        self, grid: Array, card: int, samples: int, rng: np.random.Generator
    ) -> Array:
        """(free cells, samples) floats: final scores with the card in each free cell.

        All cells meet the same cards (common random numbers), which sharpens their differences.
        """
        free = free_cells(grid).tolist()
        unseen = np.setdiff1d(np.arange(self._states.deck_size), [*grid, card]).astype(np.uint8)

        trial_orders = _card_orders(card, unseen, len(free), ceil(samples / _TRIAL_DIVISOR), rng)
        each_style = [_Opening(_ANY_CELL, style) for style in range(len(STYLES))]
        best_style = int(self._scores(grid, each_style, trial_orders).sum(axis=1).argmax())

        orders = _card_orders(card, unseen, len(free), samples, rng)
        return self._scores(grid, [_Opening(cell, best_style) for cell in free], orders)

    def _scores(self, grid: Array, openings: Sequence[_Opening], orders: Array) -> Array:
        """(openings, orders) floats: the final score of each opening under each order of cards."""
        first_cells = np.array([opening.first_cell for opening in openings])
        styles = np.array([opening.style for opening in openings])
        order_count = orders.shape[1]
        scores = np.empty(len(openings) * order_count)
        for start in range(0, len(scores), _GAMES_AT_ONCE):
            stop = min(start + _GAMES_AT_ONCE, len(scores))
            opening, order = np.divmod(np.arange(start, stop), order_count)
            scores[start:stop] = self._play_out(
                grid, first_cells[opening], styles[opening], orders[:, order]
            )
        return scores.reshape(-1, order_count)

    def _line_states(self, grid: Array) -> Array:
        """(lines,) int32: the state of each line of the grid."""
        states = np.full(len(self._crosses), EMPTY_LINE, np.int32)
        for cell in np.flatnonzero(grid != EMPTY):
            through = self._crosses[:, cell]
            states[through] = self._states.after[states[through], grid[cell]]
        return states

    def _play_out(self, grid: Array, first_cells: Array, styles: Array, orders: Array) -> Array:
        """(games,) floats: final scores. `orders` is (turns, games); the others are (games,)."""
        free, games = free_cells(grid), np.arange(len(styles))
        states = self._line_states(grid)[:, None].repeat(len(games), axis=1)  # (lines, games)
        gain_starts = self._gain_starts.take(styles, axis=1)  # (lines, games)
        crosses = self._crosses[:, free]  # (lines, free cells)
        lines_of_cell = crosses.T.astype(np.float32)
        # (free cells, games). A cell's label is its place in `free`, or -inf once it is taken.
        labels = np.arange(len(free), dtype=np.float32)[:, None].repeat(len(games), axis=1)

        for turn, cards in enumerate(orders):
            # Flat indices of [state, card]. Those of a full line lie past the end of its table, but
            # none of its cells can be chosen, so whatever "clip" finds there will do.
            moves = states * np.intp(self._states.deck_size)
            moves += cards
            cell_gains = lines_of_cell @ self._gains.take(moves + gain_starts, mode="clip")
            cell_gains += labels
            chosen = cell_gains.max(axis=0).astype(np.intp) & _LABEL_MASK
            if turn == 0:
                given = np.searchsorted(free, first_cells)
                chosen = np.where(first_cells == _ANY_CELL, chosen, given)
            labels[chosen, games] = -np.inf
            # Only the lines through the chosen cell move on. A product is quicker than `np.where`.
            changes = self._states.after.take(moves, mode="clip") - states
            states += crosses.take(chosen, axis=1) * changes
        return np.asarray(self._states.points[states - FIRST_FULL_LINE].sum(axis=0))


@lru_cache(maxsize=2)
def playouts_for(game: Paytable, diagonals: bool) -> Playouts:
    return Playouts(game, diagonals)
