"""Playing a batch of rounds, and adding up what happened."""

from dataclasses import dataclass, fields
from math import sqrt
from typing import Self

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.cabinet import BLOCK, FRESH, Cabinet, Setup, cabinet_for

# Part of what a seed means: batch i always plays these hands from stream i.
BATCH_HANDS = 1 << 21


@dataclass(frozen=True)
class Tally:
    """Pays are per unit of a round's bet, after tax and tips."""

    counts: Array  # for each turn and row, over all lines
    first_line: Array  # the same for one line: unlike the lines of one deal, these are independent
    rounds: int = 0
    paid: float = 0.0
    hand_pays: int = 0
    # Sums over cycles, each the rounds from one return home to the next: often a single round.
    cycles: int = 0
    paid_squares: float = 0.0
    paid_by_length: float = 0.0
    length_squares: float = 0.0

    @classmethod
    def empty(cls, setup: Setup) -> Self:
        zeros = np.zeros((len(setup.turns), len(setup.top_rows)), np.int64)
        return cls(zeros, zeros)

    def __add__(self, other: "Tally") -> "Tally":
        names = [field.name for field in fields(self)]
        return Tally(*(getattr(self, name) + getattr(other, name) for name in names))

    @property
    def mean(self) -> float:
        return self.paid / self.rounds

    @property
    def std_error(self) -> float:
        """By the regenerative method: rounds may depend on each other, but cycles do not."""
        mean = self.mean
        squares = self.paid_squares - 2 * mean * self.paid_by_length + mean**2 * self.length_squares
        return sqrt(max(squares, 0) * self.cycles / max(self.cycles - 1, 1)) / self.rounds


def tally_of(cabinet: Cabinet, codes: Array, run_starts: Array) -> Tally:
    """`run_starts` are the columns of `codes` at which a run of rounds begins."""
    setup, rounds = cabinet.setup, codes.shape[1]

    def count(hands: Array) -> Array:
        found = np.bincount(hands.ravel(), minlength=cabinet.unplayed)[: cabinet.unplayed]
        return found.reshape(len(setup.turns), -1)

    counts = count(codes)
    first_line = counts if setup.lines == 1 else count(codes[:: setup.lines])
    # With one independent hand to a round, the counts already say what was paid.
    by_counts = setup.slots == 1 and setup.mean_cycle is None
    gross = cabinet.paid(np.arange(cabinet.unplayed)[None] if by_counts else codes)
    times = counts.ravel() if by_counts else 1
    net = setup.hand_pays.net(gross)
    paid = float((times * net).sum())
    hand_pays = int((times * setup.hand_pays.is_hand_pay(gross)).sum())
    if setup.mean_cycle is None:
        squares = float((times * net**2).sum())
        return Tally(counts, first_line, rounds, paid, hand_pays, rounds, squares, paid, rounds)

    starts = np.union1d(run_starts, 1 + np.flatnonzero(cabinet.carried(codes)[:-1] == setup.home))
    totals, lengths = np.add.reduceat(net, starts), np.diff(starts, append=rounds)
    sums = float(totals @ totals), float(totals @ lengths), float(lengths @ lengths)
    return Tally(counts, first_line, rounds, paid, hand_pays, len(starts), *sums)


def play_batch(setup: Setup, seed: int, number: int, rounds: int) -> Tally:
    cabinet, rng = cabinet_for(setup), dealer.stream(seed, number)
    tally, position = Tally.empty(setup), np.array([FRESH])
    step = BLOCK // setup.lines
    for start in range(0, rounds, step):
        codes = cabinet.play(rng, position, min(step, rounds - start))
        tally += tally_of(cabinet, codes, np.array([0]))
        position = cabinet.carried(codes[:, -1:])
    return tally
