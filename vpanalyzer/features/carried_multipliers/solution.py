"""The Solution of a game of carried multipliers. It is solved in floats, to about 1e-12."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from vpanalyzer.bankroll.endless_play import RuinLaw
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import grouped
from vpanalyzer.engine.policy import Policy
from vpanalyzer.features.carried_multipliers.cabinet import MultiplierSetup
from vpanalyzer.features.carried_multipliers.money import (
    STANDARD_ERRORS,
    DealtRounds,
    MultiplierPayout,
)
from vpanalyzer.features.carried_multipliers.process import SumProcess, optimal_process, sum_chances
from vpanalyzer.features.carried_multipliers.sampling import ROUNDS
from vpanalyzer.machine import Machine, mean
from vpanalyzer.model.feature import Feature, State
from vpanalyzer.model.solving.hand_values import HandValues, hand_values
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.simulator_setup import rules_of
from vpanalyzer.model.solving.solution import ChartTerms, Solution
from vpanalyzer.model.solving.solved_hands import RowValues
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.montecarlo.hands import DrawnHands, judge_of
from vpanalyzer.montecarlo.statistics import fit_p_value
from vpanalyzer.quantities import whole_numbers

_RATIO_DENOMINATOR = 10**6


class MultiplierSolution(Solution):
    """Its graph follows one line, whose position is its multiplier. A state has every line's."""

    is_exact = False
    has_own_chart = True

    def __init__(
        self, machine: Machine, feature: Feature, stake: Stake, strategy: Strategy
    ) -> None:
        super().__init__(machine, feature, stake, strategy)
        self.nets_each_hand = False
        self._earned = [multiplier_at(step.then) for (step,) in self.graph.turns[0].steps]
        self._bet = float(stake.lines * stake.bets)

    @cached_property
    def process(self) -> SumProcess:
        table, lines = self.machine.table, self.stake.lines
        pays, earned = np.array(self.machine.pays, float), np.array(self._earned)
        if self.strategy is OPTIMAL:
            return optimal_process(table, pays, earned, lines, float(self.machine.optimal_rtp))
        holds = SolvedPlay(self.machine, self.strategy, self.chart_terms.values).policy.holds
        return SumProcess(grouped(table, np.arange(len(holds)), holds), pays, earned, lines)

    @cached_property
    def payout(self) -> MultiplierPayout:
        return MultiplierPayout(self, self.process)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.stake.handpay is None:
            return super().notes
        return (
            *super().notes,
            f"hand pays depend on each line's multiplier, so they come from {ROUNDS:,} sampled "
            f"rounds, seed {self.payout.seed}. Their ± is {STANDARD_ERRORS} standard errors.",
        )

    @property
    def kept_rtp(self) -> Fraction:
        return Fraction(self.process.mean / self._bet)

    gross_rtp = kept_rtp

    @cached_property
    def row_hits(self) -> list[Fraction]:
        return list(map(Fraction, self.process.row_chances))

    def gain_per_unit(self, row: int) -> Fraction:
        return Fraction(self.process.multiplied_hits[row] / self._bet)

    def contribution(self, row: int) -> Fraction:
        return self.gain_per_unit(row) * self.machine.pays[row]

    @property
    def hit_frequency(self) -> Fraction:
        return Fraction(self.process.row_chances[self.process.pays > 0].sum())

    @property
    def row_counts(self) -> None:
        return None

    def kept_rtp_held_as(self, other: Solution) -> Fraction:
        """The other game's chain of sums, with each of its rows at this game's pay."""
        assert isinstance(other, MultiplierSolution)
        pays = dict(zip(self.machine.rows, self.machine.pays, strict=True))
        paid = (
            other.gain_per_unit(row) * pays[name] for row, name in enumerate(other.machine.rows)
        )
        return min(self.kept_rtp, sum(paid, Fraction(0)))

    def fixed_strategy_returns(self) -> tuple[float, float]:
        """Of the best holds that ignore the multipliers in force, and of the base game's."""
        machine, bets = self.machine, self.stake.bets
        pay, multiplier = self.process.best_single_strategy()
        base = machine.optimal_rtp * mean(machine.optimal_counts, list(map(Fraction, self._earned)))
        return pay * multiplier / float(bets), float(base / bets)

    @cached_property
    def chart_terms(self) -> ChartTerms:
        if self.strategy is not OPTIMAL:
            return self.played_optimally().chart_terms
        pay, multiplier = self.process.best_single_strategy()
        ratio = Fraction(pay / multiplier).limit_denominator(_RATIO_DENOMINATOR)
        values = [
            own + ratio * (size - 1)
            for own, size in zip(self.machine.pays, self._earned, strict=True)
        ]
        dealt = self.machine.table.deals.weights
        note = (
            "one chart serves whatever multipliers are showing. Its return is the real game's; "
            "the cost of each line is a close estimate, against the best such single strategy."
        )
        weights = dealt / dealt.sum() * multiplier / float(self.stake.bets)
        return ChartTerms(values, weights, f"for {self.feature.title}", (note,))

    def with_chart(self, strategy: Strategy) -> Solution:
        return type(self)(self.machine, self.feature, self.stake, strategy)

    def row_values(self, state: State) -> RowValues:
        """What an average line is paid now. The rest of a hold's worth is not a sum over rows."""
        values = [pay * Fraction(_sum(state), self.stake.lines) for pay in self.machine.pays]
        return RowValues(values, None, *whole_numbers(values))

    def hand_values(self, cards: Sequence[int], state: State) -> HandValues:
        rows = self.row_values(state)
        priced = hand_values(self.machine, cards, rows.whole)
        vectors = np.array(priced.counts) / np.array(priced.draws)[:, None]
        # Rounded, so that holds with the same chances tie whatever the order of the arithmetic.
        later = (self.process.later(vectors) / self.stake.lines).round(11).tolist()
        now = [float(total * rows.unit / priced.common_draws) for total in priced.totals]
        order = sorted(priced.order, key=lambda hold: -(now[hold] + later[hold]))
        return priced._replace(order=order, later=later)

    def _places(self, state: State) -> Array:
        """For each class of deal, the place of its hold among its contenders."""
        choices = self.process.choices[_sum(state) - self.stake.lines]
        return np.asarray(choices[self.process.contenders.group_of_deal])

    def play_in(self, state: State) -> SolvedPlay:
        holds = self.process.contenders.holds
        play = SolvedPlay(self.machine, self.strategy, self.row_values(state).values)
        play.policy = Policy(self.machine.deck, holds[np.arange(len(holds)), self._places(state)])
        return play

    def class_values(self, state: State) -> tuple[list[Fraction], Array]:
        process, contenders = self.process, self.process.contenders
        worths = (_sum(state) * process.evs + process.later(contenders.vectors)) / process.lines
        places = contenders.options[contenders.group_of_deal, self._places(state)]
        return list(map(Fraction, worths)), places

    def random_state(self, rng: np.random.Generator) -> tuple[int, ...]:
        shares, vectors = self.process.vector_shares, self.process.contenders.vectors
        before = vectors[rng.choice(len(shares), p=shares / shares.sum())]
        return tuple(rng.choice(self._earned, self.stake.lines, p=before).tolist())

    def simulator_setup(self) -> MultiplierSetup:
        contenders, judge = self.process.contenders, judge_of(self.machine)
        return MultiplierSetup(
            **rules_of(self, lambda turn: DrawnHands(judge, self.machine.deck, b"")),
            home=0,
            mean_cycle=1.0,
            judge=judge,
            deck=self.machine.deck,
            sizes=tuple(map(multiplier_at, self.graph.turns_at)),
            group_of_deal=contenders.group_of_deal.astype(np.int32).tobytes(),
            choices=self.process.choices.tobytes(),
            holds=contenders.holds.tobytes(),
        )

    def fit(self, first_line: Array) -> float:
        """One line's rows depend on each other only through the few holds that change."""
        return fit_p_value(first_line.sum(axis=0), self.process.row_chances)

    def round_transform(self, rows: Sequence[int], z: complex) -> Array:
        process = self.process
        marked = process.contenders.vectors * np.where(
            np.isin(range(len(process.pays)), rows), z, 1
        )
        return np.asarray(process.usage @ sum_chances(marked, process.earned, process.lines))

    def ruin_law(self, seed: int) -> RuinLaw:
        return self.payout.ruin_law(seed)

    def trip_rounds(self) -> DealtRounds:
        return DealtRounds(self.simulator_setup(), self.process.worths / self._bet)


def multiplier_at(position: State) -> int:
    return position if isinstance(position, int) else 1


def _sum(state: State) -> int:
    assert isinstance(state, tuple)
    return int(sum(state))
