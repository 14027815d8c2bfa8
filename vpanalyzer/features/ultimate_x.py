"""Ultimate X: for double the bet, each line's final hand sets that line's next multiplier."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from vpanalyzer.engine.contenders import Contenders
from vpanalyzer.errors import VpaError, quoted, say
from vpanalyzer.features.carried_multipliers.solution import (
    MultiplierSolution,
    multiplier_at,
    parse_multiplier,
    pays_at,
)
from vpanalyzer.features.carried_multipliers.sums import SumProcess, best_for_sums
from vpanalyzer.machine import mean
from vpanalyzer.model.feature import FRESH, PLAIN, DealForm, Feature, Position, State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.quantities import counted, percent_text
from vpanalyzer.results import FeatureFigures


class _Solution(MultiplierSolution):
    feature: "UltimateX"

    def ev_figures(self) -> FeatureFigures:
        return _screen_figures(self.feature.state_asked())

    def best_process(self) -> SumProcess:
        slope = float(mean(self.machine.optimal_counts, self.graph.base_pays))
        return best_for_sums(self.machine.table, self.pays, self.line, self.meters, slope)

    def process_among(self, contenders: Contenders) -> SumProcess:
        return SumProcess(contenders, self.pays, self.line, self.meters)

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        figures, on_screen = super().rtp_figures(in_money=in_money), self.feature.on_screen
        return (
            figures + _leftover_figures(self, on_screen, in_money=in_money)
            if on_screen
            else figures
        )

    def ev_notes(self) -> tuple[str, ...]:
        state = self.feature.state_text(self.state_asked)
        other = "" if self.feature.on_screen else say(" Give those in force with {multipliers=}.")
        return (
            f"these values are for an average line {state}, and "
            "count the multipliers that the hand may earn." + other,
        )


class _Look(Look):
    def earned_multiplier(self, position: Position) -> int:
        return multiplier_at(position)

    def joint_state(self, states: Sequence[State]) -> tuple[int, ...]:
        return tuple(map(multiplier_at, states))

    def line_states(self, state: State, lines: int) -> Sequence[State]:
        assert isinstance(state, tuple)
        return state


@dataclass(frozen=True)
class UltimateX(Feature, kind="ultimate-x"):
    """`step` follows one line. The solver's states are the multipliers of all the lines."""

    settings = ("multipliers",)
    deal = DealForm(is_in_order=False)
    solver = _Solution

    earned: tuple[tuple[str, int], ...]  # by row; any other earns 1
    lines: int
    on_screen: tuple[int, ...] | None  # asked about, one for each line

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        earned = terms.by_row("multipliers", '"full house" = 12', parse_multiplier)
        typed = terms.options.get("multipliers")
        on_screen = None if typed is None else _parse_screen(typed, terms.lines)
        largest = max([1, *earned.values()])
        if on_screen and max(on_screen) > largest:
            raise VpaError(
                f"no hand earns a multiplier of {max(on_screen)} here; the largest is {largest}"
            )
        return cls(tuple(earned.items()), terms.lines, on_screen)

    @classmethod
    def unbought(cls, terms: FeatureTerms) -> Feature:
        typed = terms.options.get("multipliers")
        return PLAIN if typed is None else _LeftOver(_parse_screen(typed, terms.lines))

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        in_force, earned = multiplier_at(state), dict(self.earned).get(row, 1)
        return Step(in_force * pay, then=FRESH if earned == 1 else earned)

    def look(self) -> Look:
        return _Look()

    def state_asked(self) -> tuple[int, ...]:
        return self.on_screen or (1,) * self.lines

    def state_text(self, state: State) -> str:
        assert isinstance(state, tuple)
        return _screen_text(state)


class _LeftOverSolution(Solution):
    feature: "_LeftOver"
    holds_as_plain = True

    def ev_figures(self) -> FeatureFigures:
        return _screen_figures(self.feature.on_screen)

    def ev_notes(self) -> tuple[str, ...]:
        screen = _screen_text(self.feature.on_screen)
        return (f"these values are for an average line {screen}. This bet earns no new ones.",)

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        return _leftover_figures(self, self.feature.on_screen, in_money=in_money)


@dataclass(frozen=True)
class _LeftOver(Feature):
    """Multipliers played off at the base game's bet. It earns none, so its holds are the best.

    A state is the mean multiplier of the lines. The one on the screen never comes again.
    """

    name, title = None, "Ultimate X"
    solver = _LeftOverSolution

    on_screen: tuple[int, ...]

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        return [(FRESH, Fraction(1)), (self.state_asked(), Fraction(0))]

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        return Step(pay * state if isinstance(state, Fraction) else pay)

    def state_asked(self) -> Fraction:
        return Fraction(sum(self.on_screen), len(self.on_screen))


def _screen_figures(sizes: tuple[int, ...]) -> FeatureFigures:
    return FeatureFigures({"multipliers": sizes}, lines=len(sizes))


def _leftover_figures(
    solution: Solution, sizes: tuple[int, ...], *, in_money: bool
) -> FeatureFigures:
    """They are played once at the plain bet, which earns no new ones."""
    pays = pays_at(solution, Fraction(sum(sizes), len(sizes)))
    play = SolvedPlay(solution.machine, solution.strategy, pays, meters=solution.meters)
    rtp = float(mean(play.counts, pays) - play.overlap)
    fields, verdict = {"leftover_rtp": rtp}, "worth playing" if rtp > 1 else "not worth playing"
    if in_money:
        fields["leftover_profit"] = solution.stake.on_all_lines(rtp - 1)
        verdict += f", {fields['leftover_profit']:+,.2f} in money"
    fact = "Multipliers left", f"{percent_text(rtp, 2)} at the plain bet: {verdict}"
    return FeatureFigures(fields, (fact,))


def _screen_text(sizes: tuple[int, ...]) -> str:
    if max(sizes) == 1:
        return "with no multipliers"
    listed = ", ".join(map(str, sizes))
    return f"with multipliers {listed} (sum {sum(sizes)})" if sizes[1:] else f"at {listed}×"


def _parse_screen(typed: object, lines: int) -> tuple[int, ...]:
    if isinstance(typed, str):
        typed = typed.replace(",", " ").split()
    if isinstance(typed, bytes | Mapping):
        raise VpaError(f"multipliers are numbers, like 4,1,12, not {quoted(typed)}")
    sizes = [parse_multiplier(each) for each in (typed if isinstance(typed, Iterable) else [typed])]
    if not 1 <= len(sizes) <= lines:
        raise VpaError(
            f"{counted(len(sizes), 'multiplier')} cannot be on {counted(lines, 'line')}; "
            + say("give one for each line or fewer, or change {lines=}")
        )
    return (*sizes, *[1] * (lines - len(sizes)))
