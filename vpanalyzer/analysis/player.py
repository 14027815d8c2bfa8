"""A machine and the way that it is played."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from vpanalyzer.analysis.machine import machine_for, mean
from vpanalyzer.engine.policy import Policy
from vpanalyzer.engine.solver import solve
from vpanalyzer.rules.paytable import Paytable


class Player:
    def __init__(self, game: Paytable) -> None:
        self.game = game
        self.machine = machine_for(game)
        self.strategy = "optimal"
        self.notes = game.notes + self.machine.warnings

    def policy_for(self, values: Sequence[Fraction]) -> Policy:
        """How this player holds when each row is worth that much."""
        if values == self.machine.pays:
            return self.machine.optimal
        return solve(self.machine.table, values)

    @cached_property
    def policy(self) -> Policy:
        return self.policy_for(self.machine.pays)

    @cached_property
    def counts(self) -> list[int]:
        return self.machine.table.counts(self.policy.holds)

    def deal_variance(self) -> Fraction:
        """The variance of a deal's EV, which is also the covariance of two lines that share it."""
        machine = self.machine
        totals = machine.table.scaled_totals(self.policy.holds, machine.whole_pays)
        different, places = np.unique(totals, return_inverse=True)
        weights = np.bincount(places, machine.table.index.deals.weights).astype(np.int64).tolist()
        squares = sum(w * total**2 for w, total in zip(weights, different.tolist(), strict=True))
        unit = machine.pay_unit / machine.deck.common_draws
        return squares * unit**2 / machine.deck.deals - mean(self.counts, machine.pays) ** 2
