"""A trip's profit as a random walk on whole steps, which runs on whatever becomes of the bankroll.

Its law after t hands is φ^t, for the Fourier transform φ of one hand. With meters, φ is a
triangular matrix over the stages, and each entry of φ^t is a weighted sum of the powers of its
diagonal. Only the frequencies at which those have not yet died away count, and they thin out as
1 / √t. So the work grows in step with the hands, where following every profit takes hands × width.
"""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, exp, isqrt, log
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.fourier import fast_length
from vpanalyzer.bankroll.pays import Distribution
from vpanalyzer.bankroll.stages import Move, Stages
from vpanalyzer.combinatorics import Array

_TAIL = 1e-17  # the chance that the walk ever leaves the span of the transform
_DEAD = log(1e-19)  # of φ^t
_CELLS = 1 << 21  # complex numbers at a time


def highest(gains: Distribution, hands: int) -> int:
    """How high a walk ever gets, but for a chance of _TAIL: Chernoff's bound, by Doob."""
    rates = np.geomspace(1e-4, 600, 60) / (np.abs(gains.values).max() or 1)
    growth = np.log(gains.chances @ np.exp(np.outer(gains.values, rates))).clip(0)
    certain = hands * max(0, gains.values.max())
    return ceil(min(((hands * growth - log(_TAIL)) / rates).min(), certain))


def deepest(gains: Distribution, hands: int) -> int:
    return highest(Distribution(-gains.values, gains.chances), hands)


class Reach(NamedTuple):
    """How far a walk strays, with its cash back but without the meters' rises."""

    zone: int  # the most that one hand loses
    down: int
    up: int

    @staticmethod
    def of(gains: Stages, cashback: float, hands: int) -> "Reach":
        """A walk that changes stage strays little more than it would in the wildest one."""
        by_stage = [gains.pays_in(stage) for stage in gains.numbers]
        credited = [each._replace(values=each.values + cashback) for each in by_stage]
        return Reach(
            max(1, *(ceil(-each.values.min()) for each in by_stage)),
            max(deepest(each, hands) for each in credited),
            max(highest(each, hands) for each in credited),
        )

    @property
    def width(self) -> int:
        return self.up + 2 * self.down + 4 * self.zone + 4


class _Block(NamedTuple):
    """One term of φ^t for the times first + a × B + b, as coarse[a] × fine[b], where it is live.

    Each is moved up by about the cash back so far, so that a barrier stays in nearly one place.
    """

    times: slice
    live: Array  # the frequencies
    coarse: Array  # (A, live)
    fine: Array  # (B, live)
    moved: Array  # for each time


class FreeWalk:
    def __init__(self, gains: Stages, cashback: float, hands: int, *, earliest: int = 1) -> None:
        """`gains` are whole steps. The cash back for a hand is in steps too, but is not in them.

        With an `earliest` time over 1, it serves only for `at_end`, and so needs fewer frequencies.
        """
        self.hands, self._cashback, self.reach = hands, cashback, Reach.of(gains, cashback, hands)
        self._size, count = fast_length(self.reach.width), len(gains.numbers)

        def transform(move: Move) -> Array:
            values, chances = gains.moves[move]
            return np.fft.rfft(np.bincount(values % self._size, chances, self._size))

        self._kept: Array | slice = slice(None)
        if earliest > 1:
            sizes = np.max([np.abs(transform((stage, stage))) for stage in gains.numbers], axis=0)
            self._kept = np.flatnonzero(sizes > exp(_DEAD / earliest))
        entries = {move: transform(move)[self._kept] for move in gains.moves}
        one_hand = np.zeros((len(entries[0, 0]), count, count), complex)
        for (start, end), entry in entries.items():
            one_hand[:, start, end] = entry
        one_hand /= one_hand[0].sum(axis=1, keepdims=True)
        diagonal = one_hand.diagonal(axis1=1, axis2=2).T
        self._logs = np.log(np.where(diagonal == 0, 1e-300, diagonal))
        self._vectors = _eigenvectors(one_hand)
        self._inverse = np.linalg.inv(self._vectors) if count > 1 else self._vectors

    def _terms(self, move: Move) -> Iterator[tuple[Array, Array]]:
        """The move's entry of φ^t is the sum of weights × exp(t × logs)."""
        start, end = move
        for stage in range(start, end + 1):
            weights = self._vectors[:, start, stage] * self._inverse[:, stage, end]
            if weights.any():
                yield weights, self._logs[stage]

    def _blocks(self, move: Move) -> Iterator[_Block]:
        """Times from 1 on. Each doubling of the time leaves fewer frequencies."""
        zone = self.reach.zone
        for first in (1 << power for power in range(self.hands.bit_length())):
            count = min(first, self.hands + 1 - first)
            within = np.arange(min(count, isqrt(count * zone)))
            starts = first + np.arange(0, count, len(within))
            early, late = (
                np.floor(self._cashback * each).astype(np.int64) for each in (starts, within)
            )
            moved, times = np.add.outer(early, late).ravel()[:count], slice(first, first + count)
            most = max(1, _CELLS // max(len(within), 2 * zone * len(starts)))
            for weights, logs in self._terms(move):
                every_live = np.flatnonzero(logs.real * first > _DEAD)
                for at in range(0, len(every_live), most):
                    live = every_live[at : at + most]
                    coarse = np.exp(np.outer(starts, logs[live])) * self._waves(-early, live)
                    fine = np.exp(np.outer(within, logs[live])) * self._waves(-late, live)
                    yield _Block(times, live, coarse * weights[live], fine, moved)

    @cached_property
    def _roots_of_unity(self) -> Array:
        return np.asarray(np.exp(2j * np.pi / self._size * np.arange(self._size)))

    def _waves(self, places: Array, frequencies: Array) -> Array:
        if not places.any():  # as they are with no cash back
            return np.ones((len(places), 1))
        turns = np.outer(places.astype(np.int64), frequencies)
        return np.asarray(self._roots_of_unity.take(turns % self._size))

    def chances(self, move: Move, lowest: Array, count: int) -> Array:
        """(hands + 1, count): by each hand, of having made that move, to profits from `lowest`.

        `lowest` must fall in step with the cash back.
        """
        found = np.zeros((self.hands + 1, count))
        found[0] = (move[0] == move[1]) & (lowest[0] + np.arange(count) == 0)
        if lowest[0] + count < -self.reach.down - 1:
            return found
        for times, live, coarse, fine, moved in self._blocks(move):
            firsts = lowest[times] + moved
            places = np.arange(firsts.min(), firsts.max() + count)
            # Each frequency stands for its mirror image too, unless it is its own.
            weights = np.where(2 * live % self._size == 0, 1, 2) / self._size
            starts = coarse[:, None] * (self._waves(places, live) * weights)
            sums = (starts.reshape(-1, len(live)) @ fine.T).real
            sums = sums.reshape(len(coarse), len(places), -1).transpose(0, 2, 1)
            sums = sums.reshape(-1, len(places))[: len(moved)]
            found[times] += np.take_along_axis(sums, _columns(firsts, count), axis=1)
        return found

    def at_end(self, move: Move) -> Array:
        """The transform of the profits after every hand, on the trips that make that move."""
        transform = np.zeros(self._size // 2 + 1, complex)
        for weights, logs in self._terms(move):
            transform[self._kept] += weights * np.exp(self.hands * logs)
        return transform

    def run_on(self, move: Move, lowest: Array, chances: Array) -> Array:
        """The same for walks that start after each hand, at the profits from `lowest`."""
        lowest, chances, count = lowest[::-1], chances[::-1], chances.shape[1]  # by their ages
        at_once = np.bincount((lowest[0] + np.arange(count)) % self._size, chances[0], self._size)
        transform = np.fft.rfft(at_once * (move[0] == move[1]))
        for times, live, coarse, fine, moved in self._blocks(move):
            firsts = lowest[times] - moved
            places = np.arange(firsts.min(), firsts.max() + count)
            starting = np.zeros((len(coarse) * len(fine), len(places)))
            np.put_along_axis(
                starting[: len(moved)], _columns(firsts, count), chances[times], axis=1
            )
            by_start = starting.reshape(len(coarse), len(fine), -1).transpose(0, 2, 1)
            aged = (by_start.reshape(-1, len(fine)) @ fine).reshape(len(coarse), len(places), -1)
            aged = (aged * coarse[:, None]).sum(axis=0)
            transform[live] += (aged * self._waves(-places, live)).sum(axis=0)
        return transform

    def profits(self, transform: Array, least: float) -> tuple[int, Array]:
        """The lowest final profit that can come, of those from `least`, and the chances from it."""
        credited = ceil(self._cashback * self.hands)
        first = int(max(least, -self.reach.down - credited))
        places = np.arange(first, self.reach.up - credited + 2)
        return first, np.fft.irfft(transform, self._size).take(places, mode="wrap").clip(0)


def _columns(firsts: Array, count: int) -> Array:
    return np.asarray((firsts - firsts.min())[:, None] + np.arange(count))


def _eigenvectors(matrices: Array) -> Array:
    """Of upper triangular matrices, by back substitution."""
    vectors = np.zeros_like(matrices)
    for row in reversed(range(matrices.shape[1])):
        feeds = np.einsum("fq,fqe->fe", matrices[:, row], vectors)
        gaps = matrices.diagonal(axis1=1, axis2=2) - matrices[:, row, row, None]
        np.divide(feeds, gaps, out=vectors[:, row], where=gaps != 0)
        vectors[:, row, row] = 1
    return vectors
