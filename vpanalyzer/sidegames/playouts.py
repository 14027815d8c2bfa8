"""Playing many Poker Squares games to their end at once.

A line is known by its *state*: its ranks, and its suit so far. In a play-out each card goes where
it adds most to the hopes of its lines. The mean over a line's completions makes a poor hope, since
a player chooses among cards and cannot chase everything on every line. So hopes lean towards the
better cards, and rows and columns may chase different hands. A short trial picks the style.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from vpanalyzer.combinatorics import Array, multiset_number, rank_multisets
from vpanalyzer.model.machine import machine_for
from vpanalyzer.rules.kinds import MIXED
from vpanalyzer.rules.paytable import Paytable, schedule_of
from vpanalyzer.rules.rule import SUITED, Category

CELLS = np.arange(25).reshape(5, 5)
LINES = np.array([*CELLS, *CELLS.T, CELLS.diagonal(), CELLS[:, ::-1].diagonal()])
EMPTY = -1

_ANY_SUIT = MIXED + 1  # also the state of an empty line
_SUITS = np.arange(_ANY_SUIT + 1)[:, None]
_FIRST = [0, *accumulate(len(_SUITS) * rank_multisets(size).shape[1] for size in range(6))]
_BLOCK = 2048
_TRIAL_SHARE = 3  # each style's trial is this many times shorter than a cell's
# How much a line cares for flushes, straights and sets, and its extra weight on a better card.
# Those for flushes and sets were tuned on 20,000 seeded games under American points.
_ANYTHING = (1, 1, 1, 1)
_FLUSHES = (0.7, 0.12, 0.4, 11)
_SETS = (0.1, 0.5, 1, 4)
_STRAIGHTS = (0.3, 1, 0.2, 5)
_STYLES = (
    *((_FLUSHES, _SETS), (_SETS, _FLUSHES), (_STRAIGHTS, _SETS), (_SETS, _STRAIGHTS)),
    (_ANYTHING, _ANYTHING),
)


class Playouts:
    def __init__(self, game: Paytable, diagonals: bool) -> None:
        kinds, machine = schedule_of(game).kinds, machine_for(schedule_of(game))
        self.lines = LINES[: 12 if diagonals else 10]
        self._deck_size = len(kinds.symbol)
        self._on_line = (self.lines[:, :, None] == CELLS.ravel()).any(axis=1)
        steps = [self._steps(game, size) for size in range(5)]
        self._next, self._left = (np.concatenate(part) for part in zip(*steps, strict=True))
        ranks, suit = np.divmod(np.arange(_FIRST[6] - _FIRST[5]), len(_SUITS))
        kind = kinds.kind_of_key[np.minimum(suit, MIXED) * rank_multisets(5).shape[1] + ranks]
        self._points = np.array(machine.pays, float)[machine.row_of_kind[kind]]
        sorts = [
            0 if rule.category in SUITED else 1 if rule.category is Category.STRAIGHT else 2
            for rule in schedule_of(game).rules
        ]
        self._sorts = np.take([*sorts, 0], machine.row_of_kind[kind])
        self._aims = list(dict.fromkeys(aim for style in _STYLES for aim in style))
        gains = np.concatenate([self._hopes_gained(aim) for aim in self._aims]).ravel()
        # Whole multiples of 32 leave room for a cell's number, so one maximum finds the best cell.
        self._gains = 32 * np.rint(gains * (2**16 / (abs(gains).max() or 1)))
        self._next = self._next.astype(np.int32)

    def _steps(self, game: Paytable, size: int) -> tuple[Array, Array]:
        """For each state of that many cards, and each card: the next state, and if it is left."""
        kinds, suit = schedule_of(game).kinds, np.arange(self._deck_size) & 3
        held = rank_multisets(size)[:, :, None].repeat(self._deck_size, axis=2)
        added = np.broadcast_to(kinds.symbol, (1, *held.shape[1:]))
        ranks = multiset_number(np.sort(np.concatenate([held, added]), axis=0))
        new_suit = np.where((suit == _SUITS) | (_SUITS == _ANY_SUIT), suit, MIXED)
        states = (
            _FIRST[size + 1]
            + ranks[:, None] * len(_SUITS)
            + np.where(kinds.is_wild, _SUITS, new_suit)
        )
        # In a suited line the cards held are known; otherwise any card of their rank may be one.
        repeats = (held == kinds.symbol).sum(axis=0)[:, None]
        share = 1 - repeats / np.bincount(kinds.symbol)[kinds.symbol]
        left = np.where((_SUITS < MIXED) & ~kinds.is_wild, (suit != _SUITS) | (repeats == 0), share)
        return states.reshape(-1, self._deck_size), left.clip(0).reshape(-1, self._deck_size)

    def _hopes_gained(self, aim: tuple[float, ...]) -> Array:
        hopes = np.concatenate([np.zeros(_FIRST[5]), self._points * np.take(aim, self._sorts)])
        for size in range(4, -1, -1):
            states = slice(_FIRST[size], _FIRST[size + 1])
            after, left = hopes[self._next[states]], self._left[states]
            usual = np.average(after, axis=1, weights=left, keepdims=True)
            hopes[states] = np.average(after, axis=1, weights=left * (1 + aim[3] * (after > usual)))
        return np.asarray(hopes[self._next] - hopes[: _FIRST[5], None], np.float32)

    def _finish(self, grid: Array, firsts: Array, orders: Array, styles: Array) -> Array:
        """Final scores, a game to the column. A first cell that is EMPTY is left to the style."""
        states = np.full(len(self.lines), _ANY_SUIT)
        for cell in np.flatnonzero(grid != EMPTY):
            crossing = self._on_line[:, cell]
            states[crossing] = self._next[states[crossing], grid[cell]]
        free = np.flatnonzero(grid == EMPTY)
        games = np.arange(len(firsts))
        states = states[:, None].repeat(len(games), axis=1).astype(np.int32)
        aims = np.array([[self._aims.index(aim) for aim in style] for style in _STYLES])[styles].T
        # Rows take the first aim; columns and diagonals the second.
        offsets = aims[(np.arange(len(self.lines)) >= 5).astype(int)] * self._next.size
        crossings = self._on_line[:, free]
        sums = crossings.T.astype(np.float32)
        labels = np.arange(len(free), dtype=np.float32)[:, None].repeat(len(games), axis=1)
        for turn, cards in enumerate(orders):
            # A full line's state lies past the table; its cells are taken, so any value will do.
            steps = states * np.intp(self._deck_size)
            steps += cards
            worth = sums @ self._gains.take(steps + offsets, mode="clip")
            worth += labels
            choice = worth.max(axis=0).astype(np.intp) & 31
            if turn == 0:
                choice = np.where(firsts == EMPTY, choice, np.searchsorted(free, firsts))
            labels[choice, games] = -np.inf
            states += crossings.take(choice, axis=1) * (
                self._next.take(steps, mode="clip") - states
            )
        return np.asarray(self._points[states - _FIRST[5]].sum(axis=0))

    def _scores(self, grid: Array, options: Sequence[tuple[int, int]], orders: Array) -> Array:
        """For each (first cell, style), the score under each order of the cards to come."""
        count = orders.shape[1]
        scores = np.empty(len(options) * count)
        for start in range(0, len(scores), _BLOCK):
            option, order = np.divmod(np.arange(start, min(start + _BLOCK, len(scores))), count)
            firsts, styles = np.array(options)[option].T
            scores[start : start + _BLOCK] = self._finish(grid, firsts, orders[:, order], styles)
        return scores.reshape(-1, count)

    def scores_by_cell(
        self, grid: Array, card: int, samples: int, rng: np.random.Generator
    ) -> Array:
        """For each free cell, final scores with the card there. All cells meet the same cards."""
        free = np.flatnonzero(grid == EMPTY)
        unseen = np.setdiff1d(np.arange(self._deck_size), [*grid, card]).astype(np.uint8)

        def orders(count: int) -> Array:
            rest = rng.permuted(unseen[:, None].repeat(count, axis=1), axis=0)[: len(free) - 1]
            return np.vstack([np.full(count, card, np.uint8), rest])

        styles = [(EMPTY, style) for style in range(len(_STYLES))]
        style = int(
            self._scores(grid, styles, orders(-(-samples // _TRIAL_SHARE))).sum(axis=1).argmax()
        )
        return self._scores(grid, [(cell, style) for cell in free.tolist()], orders(samples))


@lru_cache(maxsize=2)
def playouts_for(game: Paytable, diagonals: bool) -> Playouts:
    return Playouts(game, diagonals)
