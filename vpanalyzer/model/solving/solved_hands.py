"""How each hand of a game is played, and how often each row then comes."""

from __future__ import annotations  # so that naming np.random does not load it

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import itemgetter, mul
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.machine import Machine, mean
from vpanalyzer.model.feature import Feature, State, Step
from vpanalyzer.model.meters import MeteredRow, RoundMeters
from vpanalyzer.model.solving.chain import FRESH, ByPosition, HandChain
from vpanalyzer.model.solving.hand_values import HandValues
from vpanalyzer.model.solving.play import SolvedPlay, proportions
from vpanalyzer.model.solving.state_graph import StateGraph, Turn, mean_over, pay_of
from vpanalyzer.model.stake import Stake
from vpanalyzer.model.strategy import OPTIMAL, Strategy
from vpanalyzer.quantities import whole_numbers


class RowValues(NamedTuple):
    """What a final hand in each row is worth in one state, per coin of one line's plain bet."""

    values: list[Fraction]  # its pay, plus `later`
    later: list[Fraction] | None  # what it is worth to the hands after it, if anything
    whole: list[int]  # the values again, for the engine, in multiples of `unit`
    unit: Fraction
    variances: list[Fraction] | None = None  # of each value, if chance follows the draw


class SolvedHands:
    """Returns and variances are per unit of a round's whole bet, in the long run."""

    is_exact = True  # whether its fractions are the truth, and not just floats near it
    # True where states only scale the pays or change the deal, so the plain game's holds are best.
    holds_as_plain = False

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
        self.meters = RoundMeters(stake.meters, machine.rows, stake.lines)
        self.graph = StateGraph(feature, machine, self.meters)
        if any(self.meters.rises) and any(
            t.means(pay_of) != machine.pays for t in self.graph.turns
        ):
            self.holds_as_plain = False  # a state scales the base pays, but not the rises
        # Only then does a hand alone decide its hand pay, so that holds can allow for the tax.
        is_one_hand = stake.lines == 1 and self.graph.most_hands == 1
        self.nets_each_hand = is_one_hand and not self.holds_as_plain
        # If so, they are not independent once the deal is known.
        self.lines_share_cards = stake.grid is not None and stake.lines > 1
        if self.meters:
            self.require_separate_lines("a meter")
        if machine.is_ordered:
            self.require_separate_lines("a royal in order")
        if len(self.graph.turns_at) > 1:
            self.require_separate_lines("a hand that changes the next")
        if any(steps[1:] for turn in self.graph.turns for steps in turn.steps):
            self.require_separate_lines("a prize drawn after the hand")
        self._by_state = by_state or {}
        self._known_plays: dict[tuple[type, Strategy], dict[Hashable, SolvedPlay]] = {}
        self._play_in_state: dict[State, SolvedPlay] = {}
        self._known_values: dict[State, RowValues] = {}

    def require_separate_lines(self, what: str) -> None:
        """For whatever multiplies the chances of a round's lines together."""
        if self.lines_share_cards:
            raise VpaError(
                f"{what} is not solved for {self.feature.title} on several lines, which share "
                "their cards and so win together"
            )

    def kept(self, step: Step) -> Fraction:
        """A hand's pay as the holds count it: after tax and tip, where the hand decides those."""
        if self.nets_each_hand and self.stake.deducts:
            return self.stake.net(step.pay / self.stake.bets) * self.stake.bets
        return step.pay

    @property
    def is_plain_hand(self) -> bool:
        """Whether a row's pay per coin is the whole round's pay per unit bet."""
        return self.graph.is_plain and self.nets_each_hand and self.stake.bets == 1

    @property
    def holds_allow_for_tax(self) -> bool:
        steps = (step for turn in self.graph.turns for _, step in turn.outcomes)
        return any(self.kept(step) != step.pay for step in steps)

    @property
    def best_play(self) -> str:
        """What is played when no strategy is given, in words."""
        return OPTIMAL.name

    @property
    def strategy_name(self) -> str:
        if self.strategy is OPTIMAL and self.holds_allow_for_tax:
            return "optimal after tax and tips"
        return self.best_play if self.strategy is OPTIMAL else self.strategy.name

    @cached_property
    def state_asked(self) -> State:
        """The state that `ev` is asked about."""
        return self.feature.state_asked()

    def turn_in(self, state: State) -> Turn:
        for turn in self.graph.turns:
            if turn.seen == state:
                return turn
        raise VpaError(f"{self.feature.title} never reaches the state {quoted(state)}")

    def state_saved_as(self, saved: object) -> State | None:
        """The state whose JSON was read as that, if this game has one."""
        states = {json.dumps(turn.state): turn.state for turn in self.graph.turns}
        return states.get(json.dumps(saved))

    def row_values(self, state: State) -> RowValues:
        """A hand that leaves nothing behind is priced without solving the game."""
        if state not in self._known_values:
            turn = self.turn_in(state)
            values, later = self._means(turn, self._worth), turn.means(self._worth_later)
            squares = self._means(turn, lambda step: self._worth(step) ** 2)
            variances = [square - value**2 for square, value in zip(squares, values, strict=True)]
            self._known_values[state] = RowValues(
                values,
                later if any(later) else None,
                *whole_numbers(values),
                variances if any(variances) else None,
            )
        return self._known_values[state]

    def _means(self, turn: Turn, figure: Callable[[Step], Fraction]) -> list[Fraction]:
        """For each row, a figure's mean as far as the player can tell while holding."""
        alike = [each for each in self.graph.turns_at[turn.position] if each.seen == turn.seen]
        if len(alike) == 1:
            return turn.means(figure)
        chances = [each.chance for each in alike]
        by_row = zip(*(each.means(figure) for each in alike), strict=True)
        return [sum(map(mul, chances, means), Fraction(0)) / sum(chances) for means in by_row]

    def _worth(self, step: Step) -> Fraction:
        return self.kept(step) + self._worth_later(step)

    def _worth_later(self, step: Step) -> Fraction:
        if step.then == FRESH:
            return Fraction(0)
        return _later(step, self.chain.worths, self.chain.carried_worths)

    def play_in(self, state: State) -> SolvedPlay:
        if state not in self._play_in_state:
            values = self.row_values(state).values
            self._play_in_state[state] = self._play(self.turn_in(state), values)
        return self._play_in_state[state]

    @property
    def values_asked(self) -> RowValues:
        return self.row_values(self.state_asked)

    @cached_property
    def play_asked(self) -> SolvedPlay:
        return self.play_in(self.state_asked)

    def hand_values(self, cards: Sequence[int], state: State) -> HandValues:
        rows = self.row_values(state)
        return self.play_in(state).hand_values(cards, rows.whole).sharing(self.meters, rows.unit)

    def class_values(self, state: State) -> tuple[list[Fraction], Array]:
        """The different values that the holds played have, and each class's place among them."""
        table, rows = self.machine.table, self.row_values(state)
        totals, places = self.play_in(state).different_totals(rows.whole)
        unit = rows.unit / table.deck.common_draws
        values = [total * unit for total in totals]
        if not self.meters.shared:
            return values, places
        overlaps, sorts = self.play_in(state).class_overlaps()
        _, examples = np.unique(sorts, return_index=True)
        return [
            values[at] - less for at, less in zip(places[examples], overlaps, strict=True)
        ], sorts

    def hand_pay_chances(self, state: State) -> list[Fraction]:
        """For each row, the chance of a hand pay, where the hand alone decides that."""
        stake = self.stake
        turn = self.turn_in(state)
        return turn.means(lambda step: Fraction(stake.is_hand_pay(step.pay / stake.bets)))

    def random_state(self, rng: np.random.Generator) -> State:
        """A state in which a hand is played, each as often as it comes in the long run."""
        shares = np.array([float(sum(hits)) for hits in self.hits.values()])
        return self.graph.turns[rng.choice(len(shares), p=shares / shares.sum())].seen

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
            values = self._means(turn, lambda step: self.kept(step) + _later(step, worths, carried))
            plays[turn] = self._play(turn, values)
            if turn.position != FRESH:
                worths[turn.position] += turn.chance * mean(plays[turn].counts, values)
        return {turn: plays[turn] for turn in self.graph.turns}

    def _play(self, turn: Turn, values: list[Fraction]) -> SolvedPlay:
        strategy = self._by_state.get(turn.seen, self.strategy)
        dealing = self.feature.dealing(turn.state)
        if self.holds_as_plain:
            values = self.machine.pays
        known = self._known_plays.setdefault((dealing, strategy), {})
        key = tuple(values) if self.meters.shared else proportions(values)
        if key not in known:
            between = _neighbours(values, known.values())
            known[key] = dealing(self.machine, strategy, values, between, self.meters)
        return known[key]

    def _chain(self, plays: Mapping[Turn, SolvedPlay], *, gross: bool) -> HandChain:
        moves: dict[State, list[Step]] = {position: [] for position in self.graph.turns_at}
        for turn, play in plays.items():
            per_combination = turn.chance / sum(play.counts)
            for row, step in turn.outcomes:
                chance = play.counts[row] * per_combination * step.chance
                pay = step.pay if gross else self.kept(step)
                moves[turn.position].append(Step(pay, step.then, step.same_round, chance))
        return HandChain(moves)

    @property
    def gross_rtp(self) -> Fraction:
        return (self.gross_chain.mean - self._overlap) / self.stake.bets

    @property
    def kept_rtp(self) -> Fraction:
        """The return that the holds are chosen by: before cash back, and any tax on a total."""
        return (self.chain.mean - self._overlap) / self.stake.bets

    @cached_property
    def _overlap(self) -> Fraction:
        """The chains pay each line a meter's whole rise, which is too much if they share it."""
        plays = self.plays.items() if self.meters.shared else ()
        return sum((turn.chance * play.overlap for turn, play in plays), Fraction(0))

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
        shared = (each for each in self.meters.shared if each.places[0] == row)
        unpaid = sum(each.rise * self._repeats(each) for each in shared)
        return (self._mean_paid(row) - unpaid) / self.stake.bets

    def _mean_paid(self, row: int) -> Fraction:
        """To a line for a row in an average round, as if it had any meter to itself."""
        paid = (
            hits[row] * mean_over(turn.steps[row], self.kept) for turn, hits in self.hits.items()
        )
        return sum(paid, Fraction(0))

    def _repeats(self, row: MeteredRow) -> Fraction:
        """Of a line's hits in an average round, those that are not the round's first."""
        place, repeats = self.meters.rows.index(row), Fraction(0)
        for turn, play in self.plays.items():
            is_up = self.graph.is_up(row.places[0], turn.position)
            hits = sum(self.hits[turn][at] for at in row.places)
            repeats += turn.chance * play.repeats[place] if is_up else hits
        return repeats

    def hit_chance(self, row: MeteredRow) -> Fraction:
        """That a round has the row on any of its lines or hands."""
        hits = sum(self.row_hits[at] for at in row.places)
        return (hits - self._repeats(row)) * self.stake.lines

    def gain_per_unit(self, row: MeteredRow) -> Fraction:
        """What one more unit a coin on a row's meters adds to `gross_rtp`, if no hold changes."""
        if row.is_shared or self.stake.lines == 1:
            return self.hit_chance(row) / self.stake.lines / self.stake.bets
        return sum((self.row_hits[at] for at in row.places), Fraction(0)) / self.stake.bets

    @property
    def hit_frequency(self) -> Fraction:
        return self.gross_chain.hit_frequency

    @property
    def row_counts(self) -> list[int] | None:
        """The combinations that end in each row, where all hands are played alike."""
        first, *others = dict.fromkeys(self.plays.values())
        return None if others or len(self.graph.turns_at) > 1 else first.counts

    @property
    def combinations(self) -> int:
        deck = self.machine.table.deck
        return sum(self.row_counts) if self.row_counts else deck.deals * deck.common_draws


def _neighbours(
    values: Sequence[Fraction], plays: Iterable[SolvedPlay]
) -> tuple[SolvedPlay, SolvedPlay] | None:
    """The nearest plays on either side, among those whose values differ in just one row."""
    sides: dict[int, list[tuple[Fraction, SolvedPlay]]] = {}
    for play in plays:
        shift = play.values[-1] - values[-1]
        gaps = [theirs - shift - ours for theirs, ours in zip(play.values, values, strict=True)]
        differing = [row for row, gap in enumerate(gaps) if gap]
        if len(differing) == 1:
            sides.setdefault(differing[0], []).append((gaps[differing[0]], play))
    for found in sides.values():
        below = max((each for each in found if each[0] < 0), key=itemgetter(0), default=None)
        above = min((each for each in found if each[0] > 0), key=itemgetter(0), default=None)
        if below and above:
            return below[1], above[1]
    return None


def _later(step: Step, worths: ByPosition, carried: ByPosition) -> Fraction:
    return worths[step.then] if step.same_round else carried[step.then]
