"""A scenario solved: all that a command may ask of it, whatever its feature."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, command, say
from vpanalyzer.model.feature import PLAIN, State
from vpanalyzer.model.money.payout import Payout
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.solving.state_graph import pay_of
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.results import FeatureFigures

# Methods import the simulator and the bankroll's code themselves: a return needs neither.
if TYPE_CHECKING:
    from vpanalyzer.bankroll.dependent_rounds import DependentRounds
    from vpanalyzer.bankroll.endless_play import RuinLaw
    from vpanalyzer.bankroll.pays import Bounds, RoundDrawer
    from vpanalyzer.montecarlo.cabinet import Setup

_BLIND_TO_ORDER = say(
    "a chart cannot see where cards stand on the screen. Its costs are means over all orders of a "
    "deal, and a better hold may be better in only some; {} takes the cards in order.",
    command("ev"),
)


class ChartTerms(NamedTuple):
    """What a chart is made for."""

    values: list[Fraction]  # of each row
    weights: Array  # for each class of deal, what losing 1 of those values takes from the return
    title: str = ""  # how it differs from the plain game's chart
    notes: tuple[str, ...] = ()
    assumes: str | None = None  # how the hands that it is not for are played, where there are any


class Solution(SolvedHands):
    """A feature with figures, notes or a method of its own has a subclass as its `solver`."""

    why_no_chart: str | None = None
    other_states = "in every other state"  # than the one that a chart is for

    @cached_property
    def payout(self) -> Payout:
        return Payout(self)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.stake.deducts and not self.nets_each_hand:
            return ("tax and tips come off a round's total, and the holds do not allow for them.",)
        return ()

    @property
    def has_one_strategy(self) -> bool:
        """Whether every deal has a best hold that depends on nothing else."""
        return self._has_one_chart and not (self.machine.is_ordered or self.why_no_chart)

    @property
    def has_own_chart(self) -> bool:
        """Whether a level's name, such as "basic", means a chart made for the feature."""
        is_own = self.feature is not PLAIN and not self.holds_as_plain
        return is_own and self._has_one_chart and not self.why_no_chart

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        """What only this feature has in `rtp`'s result. Its data file lists the fields' names."""
        return FeatureFigures()

    def ev_figures(self) -> FeatureFigures:
        """Likewise for `ev`, to say which state was asked about."""
        return FeatureFigures()

    def ev_notes(self) -> tuple[str, ...]:
        """What `ev` must explain of its values."""
        notes = []
        if self.values_asked.later:
            notes.append("EV includes what each final hand is worth to later hands.")
        if len(self.graph.turns) > 1:
            state = (
                self.feature.state_text(self.state_asked) or f"in the state {self.state_asked!r}"
            )
            notes.append(f"these values are for a hand of {self.feature.title} {state}.")
        return tuple(notes)

    def played_optimally(self) -> Solution:
        """On the same classes of deal, so that the two can be compared deal by deal."""
        return type(self)(self.machine, self.feature, self.stake, OPTIMAL)

    def kept_rtp_held_as(self, other: Solution) -> Fraction:
        """With the holds of another game that has the same deck."""
        return type(self)(self.machine, self.feature, self.stake, OPTIMAL, other._fixed()).kept_rtp

    def _fixed(self) -> dict[State, Strategy]:
        strategies = {play: Strategy("fixed", fixed=play) for play in self.plays.values()}
        return {turn.state: strategies[play] for turn, play in self.plays.items()}

    @cached_property
    def chart_terms(self) -> ChartTerms:
        """One chart for the whole game where that can be, or else for the state asked about."""
        feature, machine = self.feature, self.machine
        if self.why_no_chart:
            raise VpaError(f"there is no chart for {feature.title}: {self.why_no_chart}")
        if self.holds_as_plain:
            lowest = max((row for row, pay in enumerate(machine.pays) if pay), default=0)
            shares = {
                turn: turn.chance * turn.means(pay_of)[lowest] / (machine.pays[lowest] or 1)
                for turn in self.graph.turns
            }
            values, title = machine.pays, ""
        else:
            turn = self.turn_in(self.state_asked)
            reached = self.chain.visits[turn.position] if len(self.graph.turns_at) > 1 else 1
            shares = {turn: reached * turn.chance}
            values, title = self.values_asked.values, feature.state_text(turn.state)
            title = f"for {feature.title} {title}".strip() if feature.name else title
        weights = np.zeros(machine.table.deals.count)
        for turn, share in shares.items():
            dealt = self.play_in(turn.state).weights
            weights += float(share / self.stake.bets) * (dealt / dealt.sum())
        if self.holds_allow_for_tax:
            title = f"{title} after tax and tips".strip()
        assumes = None if self._has_one_chart else f"perfect play {self.other_states}"
        return ChartTerms(values, weights, title, (_BLIND_TO_ORDER,) * machine.is_ordered, assumes)

    @property
    def _has_one_chart(self) -> bool:
        return self.holds_as_plain or len(self.graph.turns) == 1

    def with_chart(self, strategy: Strategy) -> Solution:
        """This game with that strategy wherever `chart_terms` says, and its own holds elsewhere."""
        if self._has_one_chart:
            return type(self)(self.machine, self.feature, self.stake, strategy)
        by_state = self._fixed() | {self.state_asked: strategy}
        return type(self)(self.machine, self.feature, self.stake, strategy, by_state)

    def simulator_setup(self) -> Setup:
        from vpanalyzer.model.solving.simulator_setup import simulator_setup

        return simulator_setup(self)

    def fit(self, first_line: Array) -> float:
        """A p-value for a line's counts by turn and row. At one position, hands are independent."""
        from vpanalyzer.montecarlo.statistics import fit_p_value

        turns, positions = self.graph.turns, self.graph.turns_at
        at_position = np.array(
            [[turn.position == each for turn in turns] for each in positions], int
        )
        chances = [
            [turn.chance * Fraction(count, sum(play.counts)) for count in play.counts]
            for turn, play in self.plays.items()
        ]
        return fit_p_value(at_position @ first_line, at_position @ np.array(chances, float))

    def round_transform(self, rows: Sequence[int], z: complex) -> Array:
        """Entry i, j is E[z ^ hits of those rows] over the rounds from position i to j."""
        lines = self.stake.lines
        numbers = {position: number for number, position in enumerate(self.graph.turns_at)}
        going_on, ending = np.zeros((2, len(numbers), len(numbers)), complex)
        for turn, play in self.plays.items():
            if lines > 1:  # given the deal, lines are independent
                draws, weights = play.sorts
                one_line = 1 + (z - 1) * draws[:, rows].sum(axis=1)
                ending += float(turn.chance) * (weights @ one_line**lines)
                continue
            for row, step in turn.outcomes:
                chance = float(turn.chance * step.chance * play.counts[row] / sum(play.counts))
                matrix = going_on if step.same_round else ending
                matrix[numbers[turn.position], numbers[step.then]] += chance * z ** (row in rows)
        return np.linalg.solve(np.eye(len(numbers)) - going_on, ending)

    def ruin_law(self, seed: int) -> RuinLaw:
        from vpanalyzer.bankroll.endless_play import dependent_ruin_law, ruin_law
        from vpanalyzer.model.money.round_pays import round_chain

        cashback = float(self.stake.cashback)
        if self.graph.carries_over:
            return dependent_ruin_law(round_chain(self), cashback, self.payout.edge)
        return ruin_law(self.payout.net_pays, cashback)

    def trip_rounds(self) -> Bounds | DependentRounds:
        from vpanalyzer.model.money.round_pays import round_chain

        return round_chain(self) if self.graph.carries_over else self.payout.net_pays

    @property
    def unrounded_rounds(self) -> RoundDrawer:
        """Where `trip_rounds` gives only bounds, a way to draw the true pays."""
        from vpanalyzer.model.money.round_pays import sample_rounds

        return partial(sample_rounds, self)
