"""A scenario solved: how each hand is played, and what the whole game then pays."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from vpanalyzer.model.chain import FRESH, ByPosition, HandChain, Move
from vpanalyzer.model.feature import Feature, State, Step
from vpanalyzer.model.machine import Machine, mean
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.state_graph import StateGraph, Turn
from vpanalyzer.model.strategy import OPTIMAL, SolvedPlay, Strategy, proportions
from vpanalyzer.quantities import whole_numbers


class RowValues(NamedTuple):
    """What a final hand in each row is worth in one state, per coin of one line's plain bet."""

    values: list[Fraction]  # its pay, plus `later`
    later: list[Fraction]  # what it is worth to the hands after it
    whole: list[int]  # the values again, for the engine, in multiples of `unit`
    unit: Fraction


class Solution:
    """Returns and variances are per unit of a round's whole bet, in the long run."""

    def __init__(
        self,
        machine: Machine,
        feature: Feature,
        stake: Stake,
        strategy: Strategy,
        by_state: Mapping[State, Strategy] | None = None,
    ) -> None:
        """`by_state` replaces the strategy in some states."""
        self.machine, self.feature, self.stake, self.strategy = machine, feature, stake, strategy
        self.graph = StateGraph(feature, machine.rows, machine.pays)
        # Only then does a hand alone decide its hand pay, so that holds can allow for the tax.
        self.one_hand_a_round = stake.lines == 1 and self.graph.most_hands == 1
        self._by_state = by_state or {}
        self._known_plays: dict[tuple[Strategy, tuple[int, ...]], SolvedPlay] = {}

    def kept(self, step: Step) -> Fraction:
        """A hand's pay as the holds count it: after tax and tip, where the hand decides those."""
        if self.one_hand_a_round and self.stake.deducts:
            return self.stake.net(step.pay / self.stake.bets) * self.stake.bets
        return step.pay

    @property
    def is_plain_hand(self) -> bool:
        """Whether a row's pay per coin is the whole round's pay per unit bet."""
        return self.graph.is_plain and self.stake.bet == self.stake.line_bet

    @property
    def holds_allow_for_tax(self) -> bool:
        return any(self.kept(step) != step.pay for turn in self.graph.turns for step in turn.steps)

    @property
    def strategy_name(self) -> str:
        if self.strategy is OPTIMAL and self.holds_allow_for_tax:
            return "optimal after tax and tips"
        return self.strategy.name

    @cached_property
    def turn_asked(self) -> Turn:
        """The turn that `ev` is asked about."""
        state = self.feature.state_asked()
        return next(turn for turn in self.graph.turns if turn.state == state)

    @cached_property
    def values_asked(self) -> RowValues:
        """A hand that leaves nothing behind is priced without solving the game."""
        steps = self.turn_asked.steps
        later = [Fraction(0)] * len(steps)
        if any(step.then != FRESH for step in steps):
            later = [_later(step, self.chain.worths, self.chain.carried_worths) for step in steps]
        values = [self.kept(step) + worth for step, worth in zip(steps, later, strict=True)]
        return RowValues(values, later, *whole_numbers(values))

    @property
    def hand_pay_rows(self) -> list[bool]:
        """For each row, whether it is a hand pay at the turn asked about, with one hand a round."""
        return [self.stake.is_hand_pay(s.pay / self.stake.bets) for s in self.turn_asked.steps]

    @property
    def play_asked(self) -> SolvedPlay:
        return self._play(self.turn_asked, self.values_asked.values)

    @property
    def plays(self) -> dict[Turn, SolvedPlay]:
        return self._solved[0]

    @property
    def chain(self) -> HandChain:
        """One line's hands with the pays that are `kept`, per coin."""
        return self._solved[1]

    @cached_property
    def gross_chain(self) -> HandChain:
        """The same with the pays that the machine makes."""
        return self._chain(self.plays, gross=True) if self.stake.deducts else self.chain

    @cached_property
    def _solved(self) -> tuple[dict[Turn, SolvedPlay], HandChain]:
        """Policy iteration on what is carried over; with nothing carried, one pass is enough."""
        carried = dict.fromkeys(self.graph.turns_at, Fraction(0))
        while True:
            plays = self._plays_given(carried)
            chain = self._chain(plays, gross=False)
            if not self.graph.carries_over or chain.carried_worths == carried:
                return plays, chain
            carried = chain.carried_worths

    def _plays_given(self, carried: ByPosition) -> dict[Turn, SolvedPlay]:
        """Backward induction: a round's last hands first, since earlier ones play to reach them."""
        plays = {}
        worths = dict.fromkeys(self.graph.turns_at, Fraction(0))
        for turn in reversed(self.graph.turns):
            values = [self.kept(step) + _later(step, worths, carried) for step in turn.steps]
            plays[turn] = self._play(turn, values)
            if turn.position != FRESH:
                worths[turn.position] += turn.chance * mean(plays[turn].counts, values)
        return {turn: plays[turn] for turn in self.graph.turns}

    def _play(self, turn: Turn, values: list[Fraction]) -> SolvedPlay:
        strategy = self._by_state.get(turn.state, self.strategy)
        key = strategy, proportions(values)
        if key not in self._known_plays:
            self._known_plays[key] = SolvedPlay(self.machine, strategy, values)
        return self._known_plays[key]

    def _chain(self, plays: Mapping[Turn, SolvedPlay], *, gross: bool) -> HandChain:
        moves: dict[State, list[Move]] = {position: [] for position in self.graph.turns_at}
        for turn, play in plays.items():
            per_combination = turn.chance / sum(play.counts)
            for count, step in zip(play.counts, turn.steps, strict=True):
                pay = step.pay if gross else self.kept(step)
                moves[turn.position].append(
                    Move(count * per_combination, pay, step.then, step.same_round)
                )
        return HandChain(moves)

    @property
    def gross_rtp(self) -> Fraction:
        return self.gross_chain.mean / self.stake.bets

    @property
    def kept_rtp(self) -> Fraction:
        """The return that the holds are chosen by: before cash back, and any tax on a total."""
        return self.chain.mean / self.stake.bets

    @cached_property
    def hits(self) -> dict[Turn, list[Fraction]]:
        """How often a line ends in each row, at each turn, in an average round."""
        hits = {}
        for turn, play in self.plays.items():
            per_combination = self.chain.visits[turn.position] * turn.chance / sum(play.counts)
            hits[turn] = [count * per_combination for count in play.counts]
        return hits

    @cached_property
    def row_hits(self) -> list[Fraction]:
        """How often a line ends in each row in an average round."""
        return [sum(row, Fraction(0)) for row in zip(*self.hits.values(), strict=True)]

    def contribution(self, row: int) -> Fraction:
        """A row's part of `kept_rtp`."""
        paid = (hits[row] * self.kept(turn.steps[row]) for turn, hits in self.hits.items())
        return sum(paid, Fraction(0)) / self.stake.bets

    def gain_per_unit(self, row: int) -> Fraction:
        """What one more unit a coin on a row adds to `gross_rtp`, if no hold changes."""
        name, raised = self.machine.rows[row], self.machine.pays[row] + 1
        gains = (
            hits[row] * (self.feature.step(turn.state, name, raised).pay - turn.steps[row].pay)
            for turn, hits in self.hits.items()
        )
        return sum(gains, Fraction(0)) / self.stake.bets

    def played_optimally(self) -> "Solution":
        """On the same classes of deal, so that the two can be compared deal by deal."""
        return Solution(self.machine, self.feature, self.stake, OPTIMAL)

    def held_as_in(self, other: "Solution") -> "Solution":
        """This game, played with the holds of another that has the same deck."""
        fixed = {
            turn.state: Strategy(other.strategy_name, fixed=play.policy)
            for turn, play in other.plays.items()
        }
        return Solution(self.machine, self.feature, self.stake, self.strategy, fixed)


def _later(step: Step, worths: ByPosition, carried: ByPosition) -> Fraction:
    return worths[step.then] if step.same_round else carried[step.then]
