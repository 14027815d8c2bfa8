"""What the features share whose multiplier comes by chance, and serves all the lines of a deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from vpanalyzer.model.feature import Feature, Position, State, Step
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.rules.rule import NOTHING


class _Solution(Solution):
    holds_as_plain = True

    def ev_notes(self) -> tuple[str, ...]:
        if not self.holds_as_plain:
            return (
                "these values are for a deal that shows no multiplier. One that does leaves a "
                "meter's rise as it is, and so is played more like the base game.",
            )
        return (
            "these values are before any multiplier, which scales them all and changes no hold.",
        )


@dataclass(frozen=True)
class ChanceMultipliers(Feature):
    solver = _Solution

    chances: tuple[tuple[State, Fraction], ...]  # of each multiplier, starting with 1

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        return self.chances

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        assert isinstance(state, int)
        return Step(state * pay)

    def state_text(self, state: State) -> str:
        multiplier = self.step(state, NOTHING, Fraction(1)).pay
        return "" if multiplier == 1 else f"at {multiplier}×"
