"""The Solution of a game of carried multipliers. It is solved in floats, to about 1e-12."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from vpanalyzer.bankroll.endless_play import RuinLaw
from vpanalyzer.bankroll.pays import Endings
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
from vpanalyzer.model.meters import Hits, MeteredRow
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
        table, meters = self.machine.table, self.meters
        pays, earned = np.array(self.graph.base_pays, float), np.array(self._earned)
        if self.strategy is OPTIMAL:
            slope = float(mean(self.machine.optimal_counts, self.graph.base_pays))
            return optimal_process(table, pays, earned, meters, slope)
        holds = SolvedPlay(self.machine, self.strategy, self.chart_terms.values).policy.holds
        return SumProcess(grouped(table, np.arange(len(holds)), holds), pays, earned, meters)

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

    def _mean_paid(self, row: int) -> Fraction:
        multiplied = Fraction(self.process.multiplied_hits[row]) / self.stake.lines
        return multiplied * self.graph.base_pays[row] + self.row_hits[row] * self.meters.rises[row]

    def _repeats(self, row: MeteredRow) -> Fraction:
        chances = self.process.contenders.vectors[:, row.places].sum(axis=1)
        return Fraction(self.process.vector_shares @ self.meters.repeats(chances))

    @property
    def hit_frequency(self) -> Fraction:
        return Fraction(self.process.row_chances[np.array(self.machine.pays) > 0].sum())

    @property
    def row_counts(self) -> None:
        return None

    def kept_rtp_held_as(self, other: Solution) -> Fraction:
        """The other game's chain of sums, with each of its rows at this game's pay."""
        assert isinstance(other, MultiplierSolution)
        theirs, order = other.process, list(map(other.machine.rows.index, self.machine.rows))
        paid = theirs.multiplied_hits[order] @ self.process.pays
        paid += theirs.vector_shares @ self.meters.mean(theirs.contenders.vectors[:, order])
        return min(self.kept_rtp, Fraction(paid / self._bet))

    def fixed_strategy_returns(self) -> tuple[float, float]:
        """Of the best holds that ignore the multipliers in force, and of the base game's."""
        pay, multiplier, rise = self.process.best_single_strategy()
        play = SolvedPlay(self.machine, OPTIMAL, self.machine.pays, meters=self.meters)
        earned = mean(play.counts, list(map(Fraction, self._earned)))
        base = mean(play.counts, pays_at(self, earned)) - play.overlap
        return (pay * multiplier + rise) / float(self.stake.bets), float(base / self.stake.bets)

    @cached_property
    def chart_terms(self) -> ChartTerms:
        if self.strategy is not OPTIMAL:
            return self.played_optimally().chart_terms
        pay, multiplier, _ = self.process.best_single_strategy()
        ratio, times = (
            Fraction(x).limit_denominator(_RATIO_DENOMINATOR)
            for x in (pay / multiplier, 1 / multiplier)
        )
        values = [
            own + times * rise + ratio * (size - 1)
            for own, rise, size in zip(
                self.graph.base_pays, self.meters.rises, self._earned, strict=True
            )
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
        values = pays_at(self, Fraction(_sum(state), self.stake.lines))
        return RowValues(values, None, *whole_numbers(values))

    def hand_values(self, cards: Sequence[int], state: State) -> HandValues:
        rows = self.row_values(state)
        priced = hand_values(self.machine, cards, rows.whole).sharing(self.meters, rows.unit)
        vectors = np.array(priced.counts) / np.array(priced.draws)[:, None]
        # Rounded, so that holds with the same chances tie whatever the order of the arithmetic.
        later = (self.process.later(vectors) / self.stake.lines).round(11).tolist()
        now = [float(total * rows.unit / priced.common_draws) for total in priced.totals]
        order = sorted(
            priced.order, key=lambda hold: -(now[hold] - priced.overlap(hold) + later[hold])
        )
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
        paid = process.paid[_sum(state) - process.lines]
        worths = (paid + process.later(contenders.vectors)) / process.lines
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

    def round_transform(self, factors: Array, endings: Endings) -> Array:
        process, vectors = self.process, self.process.contenders.vectors
        sums = np.ones((len(vectors), 1))
        for rows, count in endings.items():
            sums = sum_chances(vectors * factors * rows, process.earned, count, sums)
        return np.asarray(process.usage @ sums)

    def ruin_law(self, seed: int) -> RuinLaw:
        return self.payout.ruin_law(seed)

    def dependent_rounds(self, stages: Mapping[Hits, Solution]) -> DealtRounds:
        later = (each.simulator_setup() for each in list(stages.values())[1:])
        return DealtRounds(self.simulator_setup(), tuple(later), self.process.worths / self._bet)


def pays_at(solution: Solution, multiplier: Fraction) -> list[Fraction]:
    """Each row's pay on a line. No meter's rise is multiplied."""
    pays = zip(solution.graph.base_pays, solution.meters.rises, strict=True)
    return [pay * multiplier + rise for pay, rise in pays]


def multiplier_at(position: State) -> int:
    return position if isinstance(position, int) else 1


def _sum(state: State) -> int:
    assert isinstance(state, tuple)
    return int(sum(state))
