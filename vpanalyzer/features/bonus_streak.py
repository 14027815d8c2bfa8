"""Ultimate X Bonus Streak: for double the bet, a good hand gives its line a stream of multipliers.

A line uses one a deal. If it earns a stream while more are still to come, those are all raised to
the top multiplier instead.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Self

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.contenders import Contenders
from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.features.carried_multipliers import pruning
from vpanalyzer.features.carried_multipliers.process import Process
from vpanalyzer.features.carried_multipliers.queues import (
    LeavingProcess,
    QueueProcess,
    can_list_states,
)
from vpanalyzer.features.carried_multipliers.sampling import sample_stays
from vpanalyzer.features.carried_multipliers.single import SingleProcess
from vpanalyzer.features.carried_multipliers.solution import (
    MultiplierSolution,
    multiplier_at,
    parse_multiplier,
)
from vpanalyzer.model.feature import FRESH, PLAIN, DealForm, Feature, Position, State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look
from vpanalyzer.model.strategy import OPTIMAL
from vpanalyzer.quantities import Estimate, approximately, counted
from vpanalyzer.results import FeatureFigures

Queue = tuple[int, ...]  # a line's multipliers, starting with the one for this deal

_SINGLE = "the best single strategy"
_SEED = 1
_USUAL_TOP = 12
_LONGEST = 10
_MOST_QUEUES = 40


class _Solution(MultiplierSolution):
    feature: "BonusStreak"

    @property
    def best_play(self) -> str:
        return OPTIMAL.name if can_list_states(self.line, self.stake.lines) else _SINGLE

    @cached_property
    def _box(self) -> Array:
        counts = np.array(self.machine.optimal_counts, float)
        return pruning.first_box(self.line, self.pays, counts / counts.sum())

    def _contenders_in(self, box: Array) -> Contenders:
        if box is self._box:
            return self._contenders
        return pruning.contenders_in(box, self.machine.table, self.pays, self.line, self.meters)

    @cached_property
    def _contenders(self) -> Contenders:
        return self._contenders_in(self._box.copy())

    def best_process(self) -> Process:
        if self.best_play == _SINGLE:
            return self.process_among(self._contenders)
        solve = partial(QueueProcess, pays=self.pays, line=self.line, meters=self.meters)
        return pruning.best_within(self._box, self._contenders_in, solve)

    def process_among(self, contenders: Contenders) -> Process:
        return SingleProcess(contenders, self.pays, self.line, self.meters)

    @property
    def notes(self) -> tuple[str, ...]:
        if self.best_play != _SINGLE:
            return super().notes
        return (
            *super().notes,
            f"{counted(self.stake.lines, 'line')} of these streams have too many states to solve. "
            f"The best play here is {_SINGLE}, which ignores the streams showing. Holds that heed "
            "them return a little more.",
        )

    def ev_figures(self) -> FeatureFigures:
        queues = self.feature.state_asked()
        return FeatureFigures({"streams": tuple(map(_text, queues))}, lines=len(queues))

    def ev_notes(self) -> tuple[str, ...]:
        state = self.feature.state_text(self.state_asked)
        other = "" if self.feature.on_screen else say(" Give those on the screen with {streams=}.")
        later = f", if later deals are played by {_SINGLE}" * (self.best_play == _SINGLE)
        return (
            f"these values are for an average line {state}, and count what the hand does to later "
            f"deals' multipliers{later}." + other,
        )

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        figures = super().rtp_figures(in_money=in_money)
        return figures + self._leftover_figures() if self.feature.on_screen else figures

    def _leftover_figures(self) -> FeatureFigures:
        if self.stake.deducts:
            raise VpaError(
                say("streams that were left are priced before tax; drop {tax=} and {tip=}")
            )
        turns, money = self.turns_in(self.state_asked), float(self.stake.line_bet)
        worth = money * float(self.process.worths_of(turns))
        fields: dict[str, object] = {"leftover_worth": worth, "sit_down": True}
        verdict = "yes, and stay: the game has an edge even without them"
        if self.payout.edge < 0:
            profit, plan = self._best_stay(turns)
            profit = Estimate(money * profit.value, money * profit.error)
            fields |= {"leftover_profit": profit.value, "sit_down": profit.value > 0}
            fields |= {"leftover_error": profit.error} if profit.error else {}
            amount = approximately(*profit, "+,.2f")
            verdict = f"{'yes' if profit.value > 0 else 'no'}: {amount} on average, {plan}"
        facts = ("Streams left", f"worth {worth:,.2f} to one who plays on"), ("Sit down?", verdict)
        return FeatureFigures(fields, facts)

    def _best_stay(self, turns: Array) -> tuple[Estimate, str]:
        """The mean profit of sitting down, per coin, and how it is made."""
        cost = float(self.stake.lines * self.stake.bets * (1 - self.stake.cashback))
        if self.best_play == _SINGLE:
            profit, limit = sample_stays(self.process, turns, cost, _SEED)
            worth = f"{limit * float(self.stake.line_bet):,.2f}"
            return profit, f"leaving once they are worth {worth} or less (sampled, seed {_SEED})"
        solve = partial(
            LeavingProcess, pays=self.pays, line=self.line, meters=self.meters, cost=cost
        )
        if self.strategy is OPTIMAL:
            leaving = pruning.best_within(self._box, self._contenders_in, solve)
        else:
            leaving = solve(self.process.contenders)
        return Estimate(leaving.profit(turns)), "playing on until leaving is best"


class _Look(Look):
    def earned_multiplier(self, position: Position) -> int:
        return multiplier_at(position)

    def queued(self, position: Position) -> Queue:
        return _queue(position)[1:]

    def joint_state(self, states: Sequence[State]) -> tuple[Queue, ...]:
        return tuple(map(_queue, states))

    def line_states(self, state: State, lines: int) -> Sequence[State]:
        assert isinstance(state, tuple)
        return state


@dataclass(frozen=True)
class BonusStreak(Feature, kind="bonus-streak"):
    """`step` follows one line. The solver's states are the queues of all the lines."""

    settings = ("streams", "top_multiplier")
    deal = DealForm(is_in_order=False)
    solver = _Solution

    streams: tuple[tuple[str, Queue], ...]  # by row; any other earns none
    top: int
    lines: int
    on_screen: tuple[Queue, ...] | None  # asked about, one for each line

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        streams = terms.by_row("streams", '"three of a kind" = "2-4"', _parse_stream)
        top = parse_multiplier(terms.spec.settings.get("top_multiplier", _USUAL_TOP))
        queues = {stream[used:] for stream in streams.values() for used in range(len(stream))}
        if not queues:
            raise VpaError("[feature.streams] must give some row a stream")
        queues |= {(top,) * (len(queue) - 1) for queue in queues}
        if len(queues) > _MOST_QUEUES:
            raise VpaError(f"these streams leave over {_MOST_QUEUES} different queues; use fewer")
        typed = terms.options.get("streams")
        on_screen = None if typed is None else _parse_screen(typed, terms.lines, queues)
        return cls(tuple(streams.items()), top, terms.lines, on_screen)

    @classmethod
    def unbought(cls, terms: FeatureTerms) -> Feature:
        if "streams" in terms.options:
            raise VpaError(say("streams are played only at the feature's own bet; drop {coins=}"))
        return PLAIN

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        to_come, earned = _queue(state)[1:], dict(self.streams).get(row)
        if earned:
            to_come = (self.top,) * len(to_come) or earned
        return Step(multiplier_at(state) * pay, then=to_come or FRESH)

    def look(self) -> Look:
        return _Look()

    def state_asked(self) -> tuple[Queue, ...]:
        return self.on_screen or ((),) * self.lines

    def state_text(self, state: State) -> str:
        assert isinstance(state, tuple)
        return f"with streams {', '.join(map(_text, state))}" if any(state) else "with no streams"


def _queue(position: Position) -> Queue:
    return position if isinstance(position, tuple) else ()


def _text(queue: Queue) -> str:
    return "-".join(map(str, queue)) or "none"


def _parse_stream(typed: object) -> Queue:
    """Like "2-4-8", or "none"."""
    is_several = isinstance(typed, list | tuple)
    words = (
        list(typed)
        if isinstance(typed, list | tuple)
        else re.split(r"[-–,/>\s]+", str(typed).strip())
    )
    if not is_several and str(typed).strip().lower() in ("", "-", "0", "1", "none"):
        return ()
    if len(words) > _LONGEST:
        raise VpaError(f"a stream has at most {_LONGEST} multipliers")
    return tuple(map(parse_multiplier, words))


def _parse_screen(typed: object, lines: int, known: set[Queue]) -> tuple[Queue, ...]:
    if isinstance(typed, str):
        typed = re.split(r"\s*[,;]\s*|\s+", re.sub(r"\s*-\s*(?=\d)", "-", typed.strip()))
    if isinstance(typed, bytes | Mapping) or not isinstance(typed, Iterable):
        raise VpaError(f"streams are like 2-4-8,none,12, not {quoted(typed)}")
    queues = list(map(_parse_stream, typed))
    if not 1 <= len(queues) <= lines:
        raise VpaError(
            f"{counted(len(queues), 'stream')} cannot be on {counted(lines, 'line')}; join a "
            + say("line's multipliers with dashes, like 2-4-8,none,12, or change {lines=}")
        )
    for queue in set(queues) - known - {()}:
        possible = ", ".join(map(_text, sorted(known - {()})))
        raise VpaError(f"no line can show {_text(queue)} in this game. It can show {possible}")
    return (*queues, *[()] * (lines - len(queues)))
