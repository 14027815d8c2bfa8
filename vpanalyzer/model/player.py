"""A machine and the way that it is played."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.policy import Policy
from vpanalyzer.engine.solver import best_holds, solve
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.model.machine import machine_for, mean, variance
from vpanalyzer.model.stake import Stake
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.text_files import is_file
from vpanalyzer.results import Progress, no_progress
from vpanalyzer.rules.paytable import Paytable, schedule_of

if TYPE_CHECKING:
    from vpanalyzer.charts.language.playing import Chart

LEVEL_NAMES = ("simple", "basic", "advanced")
# A level's name, a chart's file or text, or another game; None for optimal play.
Strategy = Game | None


class Player:
    """Plays optimally, within any holds that a chart or another game's strategy allows."""

    def __init__(
        self,
        game: Paytable,
        strategy: Strategy = None,
        progress: Progress = no_progress,
        stake: Stake | None = None,
    ) -> None:
        self.game = game
        self.machine = machine_for(schedule_of(game))
        # On several lines a hand pay depends on the other lines too, so play ignores it.
        self.values = [
            stake.net(pay) if stake and stake.lines == 1 else pay for pay in self.machine.pays
        ]
        self.strategy = (
            "optimal" if self.values == self.machine.pays else "optimal after tax and tips"
        )
        self.notes = game.notes + self.machine.warnings
        self.chart: Chart | None = None
        self._allowed: Array | None = None
        word = strategy.strip().lower() if isinstance(strategy, str) else None
        if word in LEVEL_NAMES:
            from vpanalyzer.model.chart_sources import generated_chart

            self.follow(generated_chart(game, str(word), progress), f"the {word} chart")
        elif strategy is not None and word != "optimal":
            self._take(strategy)

    def follow(self, chart: "Chart", name: str) -> None:
        self.chart, self._allowed, self.strategy = chart, chart.allowed, name
        self.notes += chart.warnings

    def imitate(self, other: Paytable) -> None:
        if (other.wild, other.jokers) != (self.game.wild, self.game.jokers):
            raise VpaError(
                f"{other.id} has other wild cards or jokers than {self.game.id}, "
                "so its strategy does not apply"
            )
        self.machine = machine_for(schedule_of(self.game), machine_for(schedule_of(other)).deck)
        theirs = machine_for(schedule_of(other), self.machine.deck)
        self._allowed = best_holds(theirs.table, theirs.pays)
        self.strategy = f"optimal for {other.id}"
        self.notes += tuple(f"{note} ({other.id})" for note in other.notes)

    def _take(self, strategy: Game) -> None:
        from vpanalyzer.model.chart_sources import is_chart_text, written_chart

        may_be_chart = isinstance(strategy, str | PathLike) and (
            is_chart_text(strategy)
            or (is_file(strategy) and not re.search(r"(?i)\.(toml|json|xlsx)$", str(strategy)))
            or strategy == "-"
        )
        if not may_be_chart:
            with located(f"the strategy is not {', '.join(LEVEL_NAMES)}, a chart file or a game"):
                other = load(strategy)
            self.imitate(other)
            return
        assert isinstance(strategy, str | PathLike)
        try:
            name = "your chart" if is_chart_text(strategy) else f"the chart {quoted(strategy)}"
            self.follow(written_chart(self.game, strategy), name)
        except VpaError as chart_error:
            if not is_file(strategy):
                raise
            try:
                other = load(strategy)
            except VpaError:
                raise chart_error from None
            self.imitate(other)

    def policy_for(self, values: Sequence[Fraction]) -> Policy:
        """How this player holds when each row is worth that much.

        Where a chart leaves a choice, the worst is taken, so that a chart never overstates.
        """
        if self._allowed is None and values == self.machine.pays:
            return self.machine.optimal
        sign = -1 if self.chart else 1
        return solve(self.machine.table, [sign * value for value in values], self._allowed)

    @cached_property
    def policy(self) -> Policy:
        return self.policy_for(self.values)

    @cached_property
    def counts(self) -> list[int]:
        if self._allowed is None and self.values == self.machine.pays:
            return self.machine.optimal_counts
        return self.machine.table.counts(self.policy.holds)

    def hand_pay_chance(self, stake: Stake) -> float:
        """On one line."""
        flags = [Fraction(stake.is_hand_pay(pay)) for pay in self.machine.pays]
        return float(mean(self.counts, flags))

    def variance_parts(self, lines: int) -> tuple[Fraction, Fraction]:
        """The deal's and the draw's part of the variance, per unit of the whole bet.

        The deal's is the variance of its EV, which is also the covariance of two lines.
        """
        machine = self.machine
        totals = machine.table.scaled_totals(self.policy.holds, machine.whole_pays)
        different, places = np.unique(totals, return_inverse=True)
        weights = np.bincount(places, machine.table.index.deals.weights).astype(np.int64).tolist()
        squares = sum(w * total**2 for w, total in zip(weights, different.tolist(), strict=True))
        unit = machine.pay_unit / machine.deck.common_draws
        deal = squares * unit**2 / machine.deck.deals - mean(self.counts, machine.pays) ** 2
        return deal, (variance(self.counts, machine.pays) - deal) / lines
