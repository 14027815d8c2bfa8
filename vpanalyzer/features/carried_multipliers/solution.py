"""The Solution of a game of carried multipliers. It is solved in floats."""

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from vpanalyzer.bankroll.pays import Endings
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders, grouped
from vpanalyzer.engine.policy import Policy
from vpanalyzer.errors import VpaError, say
from vpanalyzer.features.carried_multipliers.cabinet import MultiplierSetup
from vpanalyzer.features.carried_multipliers.line import LineRules
from vpanalyzer.features.carried_multipliers.money import (
    DealtRounds,
    MultiplierPayout,
)
from vpanalyzer.features.carried_multipliers.process import Process
from vpanalyzer.features.carried_multipliers.sampling import ROUNDS, usual_turns
from vpanalyzer.machine import Machine, mean
from vpanalyzer.model.feature import Feature, State
from vpanalyzer.model.meters import Hits, MeteredRow
from vpanalyzer.model.money.sampled_payout import STANDARD_ERRORS
from vpanalyzer.model.solving.hand_values import HandValues, hand_values
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.simulator_setup import rules_of
from vpanalyzer.model.solving.solution import ChartTerms, Solution
from vpanalyzer.model.solving.solved_hands import RowValues
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.montecarlo.hands import DrawnHands, judge_of
from vpanalyzer.montecarlo.statistics import fit_p_value
from vpanalyzer.quantities import parse_count, percent_text, whole_numbers
from vpanalyzer.results import FeatureFigures

_LARGEST = 50
_CHART_STEPS = 10**6  # to a coin, in what a row is worth to a chart


class MultiplierSolution(Solution):
    """Its graph follows one line. A state has that line's position for each of the lines."""

    is_exact = False
    has_own_chart = True

    def __init__(
        self, machine: Machine, feature: Feature, stake: Stake, strategy: Strategy
    ) -> None:
        super().__init__(machine, feature, stake, strategy)
        self.nets_each_hand = False
        self._bet = float(stake.lines * stake.bets)
        self._numbers = {position: number for number, position in enumerate(self.graph.turns_at)}
        then = [[self._numbers[step.then] for (step,) in turn.steps] for turn in self.graph.turns]
        self.line = LineRules(np.array(list(map(multiplier_at, self._numbers))), np.array(then))
        self.pays = np.array(self.graph.base_pays, float)

    def best_process(self) -> Process:
        raise NotImplementedError

    def process_among(self, contenders: Contenders) -> Process:
        raise NotImplementedError

    @cached_property
    def process(self) -> Process:
        if self.strategy is OPTIMAL:
            return self.best_process()
        holds = SolvedPlay(self.machine, self.strategy, self.chart_terms.values).policy.holds
        return self.process_among(grouped(self.machine.table, np.arange(len(holds)), holds))

    def turns_in(self, state: State) -> Array:
        assert isinstance(state, tuple)
        return np.array([self._numbers.get(position, 0) for position in state])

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

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        """The returns of the best holds that ignore the multipliers, and of the base game's."""
        if self.strategy is not OPTIMAL:
            return FeatureFigures()
        play = SolvedPlay(self.machine, OPTIMAL, self.machine.pays, meters=self.meters)
        shares, _ = self.line.long_run(np.array(play.counts, float) / sum(play.counts))
        base = (
            mean(play.counts, pays_at(self, Fraction(float(shares @ self.line.sizes))))
            - play.overlap
        )
        single, base_rtp = (
            float(each / self.stake.bets) for each in (self.process.single.mean, base)
        )
        facts = (
            ("Best single strategy", percent_text(single)),
            ("Base game's strategy", percent_text(base_rtp)),
        )
        return FeatureFigures({"single_strategy_rtp": single, "base_strategy_rtp": base_rtp}, facts)

    @cached_property
    def chart_terms(self) -> ChartTerms:
        if self.strategy is not OPTIMAL:
            return self.played_optimally().chart_terms
        ev, multiplier, _, earns, _ = self.process.single
        extras = (ev * (earns - earns[-1]) + np.array(self.meters.rises, float)) / multiplier
        values = [
            pay + Fraction(round(extra * _CHART_STEPS), _CHART_STEPS)
            for pay, extra in zip(self.graph.base_pays, extras, strict=True)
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
        values = pays_at(self, Fraction(sum_in_force(state), self.stake.lines))
        return RowValues(values, None, *whole_numbers(values))

    def hand_values(self, cards: Sequence[int], state: State) -> HandValues:
        rows = self.row_values(state)
        priced = hand_values(self.machine, cards, rows.whole).sharing(self.meters, rows.unit)
        vectors = np.array(priced.counts) / np.array(priced.draws)[:, None]
        # Rounded, so that holds with the same chances tie whatever the order of the arithmetic.
        later = (
            (self.process.later(self.turns_in(state), vectors) / self.stake.lines)
            .round(11)
            .tolist()
        )
        now = [float(total * rows.unit / priced.common_draws) for total in priced.totals]
        order = sorted(
            priced.order, key=lambda hold: -(now[hold] - priced.overlap(hold) + later[hold])
        )
        return priced._replace(order=order, later=later)

    def _places(self, state: State) -> Array:
        """For each class of deal, the place of its hold among its contenders."""
        choices = self.process.best_places(self.turns_in(state))
        return np.asarray(choices[self.process.contenders.group_of_deal])

    def play_in(self, state: State) -> SolvedPlay:
        holds = self.process.contenders.holds
        play = SolvedPlay(self.machine, self.strategy, self.row_values(state).values)
        play.policy = Policy(self.machine.deck, holds[np.arange(len(holds)), self._places(state)])
        return play

    def class_values(self, state: State) -> tuple[list[Fraction], Array]:
        process, contenders = self.process, self.process.contenders
        worths = process.worths_now(self.turns_in(state)) / process.lines
        places = contenders.options[contenders.group_of_deal, self._places(state)]
        return list(map(Fraction, worths)), places

    def random_state(self, rng: np.random.Generator) -> State:
        positions = list(self._numbers)
        turns = usual_turns(self.process, rng, 1, 1)[:, 0].tolist()
        return self.feature.look().joint_state([positions[turn] for turn in turns])

    def state_saved_as(self, saved: object) -> State | None:
        if not isinstance(saved, list) or len(saved) != self.stake.lines:
            return None
        every = self.feature.look().joint_state(list(self._numbers))
        assert isinstance(every, tuple)
        known = {json.dumps(each): each for each in every}
        state = tuple(known.get(json.dumps(each)) for each in saved)
        return None if None in state else state

    def simulator_setup(self) -> MultiplierSetup:
        process, contenders, judge = self.process, self.process.contenders, judge_of(self.machine)
        usual = self.line.then[0, self.process.row_chances[:-1].argmax()]
        return MultiplierSetup(
            **rules_of(self, lambda turn: DrawnHands(judge, self.machine.deck, b"")),
            home=0,
            mean_cycle=1.0,
            judge=judge,
            deck=self.machine.deck,
            turn_keys=tuple(process.turn_keys.tolist()),
            state_keys=process.state_keys.astype(np.int64).tobytes(),
            usual_state=int(process.states_of(np.full(process.lines, usual))),
            group_of_deal=contenders.group_of_deal.astype(np.int32).tobytes(),
            choices=self.process.choices.tobytes(),
            holds=contenders.holds.tobytes(),
        )

    def fit(self, first_line: Array) -> float:
        """One line's rows depend on each other only through the few holds that change."""
        return fit_p_value(first_line.sum(axis=0), self.process.row_chances)

    def round_transform(self, factors: Array, endings: Endings) -> Array:
        transform = self.process.round_transform(factors, endings)
        if transform is None:
            raise VpaError(
                f"the hits of a row are not counted for perfect play of {self.feature.title}, "
                + say("whose holds differ in too many states; give a chart with {strategy=}")
            )
        return transform

    def dependent_rounds(self, stages: Mapping[Hits, Solution]) -> DealtRounds:
        later = (each.simulator_setup() for each in list(stages.values())[1:])
        kept = self.payout.kept_of_first_worth
        return DealtRounds(self.simulator_setup(), tuple(later), self.process, kept)


def pays_at(solution: Solution, multiplier: Fraction) -> list[Fraction]:
    """Each row's pay on a line. No meter's rise is multiplied."""
    pays = zip(solution.graph.base_pays, solution.meters.rises, strict=True)
    return [pay * multiplier + rise for pay, rise in pays]


def multiplier_at(position: State) -> int:
    """A line's position is its multiplier, or a queue that starts with that."""
    in_force = position[0] if isinstance(position, tuple) and position else position
    return in_force if isinstance(in_force, int) else 1


def parse_multiplier(typed: object) -> int:
    return parse_count(str(typed).strip().rstrip("xX×") or typed, "a multiplier", 1, _LARGEST)


def sum_in_force(state: State) -> int:
    assert isinstance(state, tuple)
    return sum(map(multiplier_at, state))
