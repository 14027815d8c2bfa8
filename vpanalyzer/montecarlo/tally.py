"""Adding up what happened in rounds that were played."""

from dataclasses import dataclass, fields
from math import sqrt
from typing import Self

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.montecarlo.cabinet import Cabinet, Setup

# Part of what a seed means: batch i always plays these hands from stream i.
BATCH_HANDS = 1 << 21


@dataclass(frozen=True, kw_only=True)
class PaySums:
    """Enough for a mean and its error. Pays are per unit of a round's bet, after tax and tips."""

    rounds: int = 0
    paid: float = 0.0
    # Sums over cycles, each the rounds from one return home to the next: often a single round.
    cycles: int = 0
    paid_squares: float = 0.0
    paid_by_length: float = 0.0
    length_squares: float = 0.0

    @staticmethod
    def of_independent(rounds: int, paid: float, squares: float) -> "PaySums":
        return PaySums(
            rounds=rounds,
            paid=paid,
            cycles=rounds,
            paid_squares=squares,
            paid_by_length=paid,
            length_squares=rounds,
        )

    @staticmethod
    def of_cycles(pays: Array, run_starts: Array, ends_home: Array) -> "PaySums":
        """`ends_home` says of each round whether the next one begins a cycle."""
        starts_run = np.bincount(run_starts, minlength=len(pays))
        starts = np.flatnonzero(starts_run | np.r_[0, ends_home[:-1]])
        totals = np.add.reduceat(pays, starts)
        lengths = np.diff(starts, append=len(pays)).astype(float)
        return PaySums(
            rounds=len(pays),
            paid=float(pays.sum()),
            cycles=len(starts),
            paid_squares=float(totals @ totals),
            paid_by_length=float(totals @ lengths),
            length_squares=float(lengths @ lengths),
        )

    def __add__(self, other: Self) -> Self:
        names = [field.name for field in fields(self)]
        return type(self)(**{name: getattr(self, name) + getattr(other, name) for name in names})

    @property
    def mean(self) -> float:
        return self.paid / self.rounds

    @property
    def std_error(self) -> float:
        """By the regenerative method: rounds may depend on each other, but cycles do not."""
        mean = self.mean
        squares = self.paid_squares - 2 * mean * self.paid_by_length + mean**2 * self.length_squares
        return sqrt(max(squares, 0) * self.cycles / max(self.cycles - 1, 1)) / self.rounds


@dataclass(frozen=True, kw_only=True)
class Tally(PaySums):
    counts: Array  # for each turn and row, over all lines
    first_line: Array  # the same for one line: unlike the lines of one deal, these are independent
    hand_pays: int = 0

    @classmethod
    def empty(cls, setup: Setup) -> Self:
        zeros = np.zeros((len(setup.turns), len(setup.top_rows)), np.int64)
        return cls(counts=zeros, first_line=zeros)


def tally_of(cabinet: Cabinet, codes: Array, run_starts: Array) -> Tally:
    """`run_starts` are the columns of `codes` at which a run of rounds begins."""
    setup, rounds = cabinet.setup, codes.shape[1]

    def by_code(hands: Array) -> Array:
        return np.bincount(hands.ravel(), minlength=len(cabinet.hand_of))

    def by_row(seen: Array) -> Array:
        found = np.bincount(cabinet.hand_of, seen)[: cabinet.unplayed].astype(np.int64)
        return found.reshape(len(setup.turns), -1)

    seen = by_code(codes)
    counts = by_row(seen)
    first_line = counts if setup.lines == 1 else by_row(by_code(codes[:: setup.lines]))
    # With one independent hand to a round, the counts already say what was paid.
    by_counts = setup.slots == 1 and setup.mean_cycle is None
    gross = cabinet.paid(np.arange(len(seen))[None] if by_counts else codes)
    times = seen if by_counts else 1
    net = setup.hand_pays.net(gross)
    hand_pays = int((times * setup.hand_pays.is_hand_pay(gross)).sum())
    if setup.mean_cycle is None:
        paid, squares = float((times * net).sum()), float((times * net**2).sum())
        sums = PaySums.of_independent(rounds, paid, squares)
    else:
        sums = PaySums.of_cycles(net, run_starts, cabinet.carried(codes) == setup.home)
    return Tally(counts=counts, first_line=first_line, hand_pays=hand_pays, **vars(sums))
