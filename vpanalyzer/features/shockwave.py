"""Shockwave: four of a kind starts a countdown, during which another pays like a royal."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.feature import FRESH, Feature, State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.quantities import counted, parse_count
from vpanalyzer.results import FeatureFigures
from vpanalyzer.rules.rule import Category
from vpanalyzer.rules.schedule import parse_pay

_LONGEST_COUNTDOWN = 30


class _Solution(Solution):
    feature: "Shockwave"
    why_no_chart = (
        "its holds change with the countdown, and each change moves what the rest are worth"
    )

    def ev_figures(self) -> FeatureFigures:
        return FeatureFigures({"countdown": self.feature.countdown})

    def ev_notes(self) -> tuple[str, ...]:
        state = self.feature.state_text(self.state_asked)
        other = "" if self.feature.countdown else say(" For a hand inside one, give {countdown=}.")
        return (f"these values are for a hand {state}, and count the hands after it." + other,)


@dataclass(frozen=True)
class Shockwave(Feature, kind="shockwave"):
    """A state is the hands left in the countdown, this one included, or FRESH outside it."""

    settings = ("hands", "pay")
    solver = _Solution

    quad_rows: frozenset[str]
    hands: int
    pay: Fraction
    countdown: int  # asked about

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        hands = parse_count(
            terms.needed("hands", "hands = 10, pay = 800"), "hands", 1, _LONGEST_COUNTDOWN
        )
        rules = [row.rule for row in terms.game.schedule.rows]
        quads = frozenset(rule.name for rule in rules if rule.category is Category.FOUR_OF_A_KIND)
        if not quads:
            raise VpaError(
                f"Shockwave needs a row for four of a kind, and {terms.game.id} has none"
            )
        countdown = parse_count(terms.options.get("countdown", 0), "the countdown", 0, hands)
        return cls(quads, hands, parse_pay(terms.needed("pay", "pay = 800")), countdown)

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        if not isinstance(state, int):
            return Step(pay, then=self.hands if row in self.quad_rows else FRESH)
        if row in self.quad_rows:
            return Step(self.pay)
        return Step(pay, then=state - 1 or FRESH)

    def state_text(self, state: State) -> str:
        if not isinstance(state, int):
            return "outside a Shockwave"
        return f"with {counted(state, 'hand')} left in the Shockwave"

    def state_asked(self) -> State:
        return self.countdown or FRESH
