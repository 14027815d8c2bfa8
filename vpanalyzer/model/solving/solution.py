"""A scenario solved: all that a command may ask of it, whatever its feature."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, command, say
from vpanalyzer.model.feature import FRESH, PLAIN, State
from vpanalyzer.model.meters import NO_METERS, Hits, RoundMeters
from vpanalyzer.model.money.payout import Payout
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.model.solving.state_graph import pay_of
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.results import FeatureFigures

# Methods import the simulator and the bankroll's code themselves: a return needs neither.
if TYPE_CHECKING:
    from vpanalyzer.bankroll.dependent_rounds import DependentRounds
    from vpanalyzer.bankroll.pays import Endings, RoundDrawer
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
    meters: RoundMeters = NO_METERS  # whose rises are in the values


class Solution(SolvedHands):
    """A feature with figures, notes or a method of its own has a subclass as its `solver`."""

    why_no_chart: str | None = None
    other_states = "in every other state"  # than the one that a chart is for

    @cached_property
    def payout(self) -> Payout:
        if not self.lines_share_cards:
            return Payout(self)
        from vpanalyzer.model.money.grid_payout import GridPayout

        return GridPayout(self)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.stake.deducts and not self.nets_each_hand:
            return ("tax and tips come off a round's total, and the holds do not allow for them.",)
        return ()

    @property
    def has_round_pays(self) -> bool:
        """Whether rounds are independent, with a known chance of each pay."""
        return not (self.graph.carries_over or self.lines_share_cards)

    @property
    def has_one_strategy(self) -> bool:
        """Whether every deal has a best hold that depends on nothing else."""
        return self._has_one_chart and not (self.machine.is_ordered or self.why_no_chart)

    @property
    def has_own_chart(self) -> bool:
        """Whether a level's name, such as "basic", means a chart made for the feature."""
        is_own = self._changes_hands and not self.holds_as_plain
        return is_own and self._has_one_chart and not self.why_no_chart

    @property
    def _changes_hands(self) -> bool:
        """Whether the feature does more than draw the lines in its own way."""
        is_just_a_grid = self.stake.grid and self.graph.is_plain and self.stake.bets == 1
        return self.feature is not PLAIN and not is_just_a_grid

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        """What only this feature has in `rtp`'s result. Its data file lists the fields' names."""
        return FeatureFigures()

    def ev_figures(self) -> FeatureFigures:
        """Likewise for `ev`, to say which state was asked about."""
        return FeatureFigures()

    def ev_notes(self) -> tuple[str, ...]:
        """What `ev` must explain of its values."""
        notes = []
        if self.meters.shared:
            notes.append(
                f"EV is one line's, with its share of a meter that {self.stake.lines} play for. "
                "The variance is that of a line played alone."
            )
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
        return {turn.seen: strategies[play] for turn, play in reversed(self.plays.items())}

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
            alike = self.graph.turns_at[turn.position]
            chance = sum((each.chance for each in alike if each.seen == turn.seen), Fraction(0))
            shares = {turn: reached * chance}
            values, title = self.values_asked.values, feature.state_text(turn.seen)
            title = f"for {feature.title} {title}".strip() if self._changes_hands else title
        weights = np.zeros(machine.table.deals.count)
        for turn, share in shares.items():
            dealt = self.play_in(turn.seen).weights
            weights += float(share / self.stake.bets) * (dealt / dealt.sum())
        if self.holds_allow_for_tax:
            title = f"{title} after tax and tips".strip()
        assumes = None if self._has_one_chart else f"perfect play {self.other_states}"
        notes = (_BLIND_TO_ORDER,) * machine.is_ordered
        return ChartTerms(values, weights, title, notes, assumes, self.meters)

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

    def round_transform(self, factors: Array, endings: Endings) -> Array:
        """Entry i, j is for the rounds from position i to j whose lines end as `endings` allow.

        It is the mean product, over all their hands, of each row's factor.
        """
        self.require_separate_lines("the number of times that a hand comes")
        numbers = {position: number for number, position in enumerate(self.graph.turns_at)}
        going_on, ending = np.zeros((2, len(numbers), len(numbers)), complex)
        for turn, play in self.plays.items():
            if self.stake.lines > 1:  # given the deal, lines are independent
                draws, weights = play.sorts
                lines = [(draws @ (factors * rows)) ** count for rows, count in endings.items()]
                ending += float(turn.chance) * (weights @ np.prod(lines, axis=0))
                continue
            allowed = factors * next(iter(endings))
            for row, step in turn.outcomes:
                chance = float(turn.chance * step.chance * play.counts[row] / sum(play.counts))
                matrix = going_on if step.same_round else ending
                matrix[numbers[turn.position], numbers[step.then]] += chance * allowed[row]
        # No round starts or ends where it has already hit a meter.
        own = [at for each, at in numbers.items() if each == FRESH or self.chain.starts[each]]
        return np.linalg.solve(np.eye(len(numbers)) - going_on, ending)[np.ix_(own, own)]

    def dependent_rounds(self, stages: Mapping[Hits, Solution]) -> DependentRounds:
        """For a trip, unless it `has_round_pays`. `stages` starts with this solution."""
        from vpanalyzer.model.money.round_pays import round_chain
        from vpanalyzer.montecarlo.dealt_rounds import IndependentRounds

        if self.lines_share_cards:
            return IndependentRounds(self.simulator_setup())
        return round_chain(stages)

    @property
    def unrounded_rounds(self) -> RoundDrawer:
        """Where a round with no meter has only bounds on its pays, a way to draw the true pays."""
        from vpanalyzer.model.money.round_pays import sample_rounds

        return partial(sample_rounds, self)
