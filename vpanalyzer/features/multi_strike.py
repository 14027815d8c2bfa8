"""Multi-Strike: four bets buy four levels, each reached by a win or a Free Ride below it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from vpanalyzer.errors import VpaError, hint, say, term
from vpanalyzer.model.feature import FRESH, Feature, Position, State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.solving.state_graph import feature_position
from vpanalyzer.quantities import parse_count, parse_rate, percent_text
from vpanalyzer.results import FeatureFigures

MULTIPLIERS = (1, 2, 4, 8)
_TOP = len(MULTIPLIERS)
_POSITIONS = (FRESH, "level 2", "level 3", "level 4")


@dataclass(frozen=True)
class StrikeLevel:
    """One level of Multi-Strike.

    Attributes:
        level: From 1 to 4.
        multiplier: What its pays are multiplied by.
        free_ride: The chance of moving up whatever the hand makes.
        chance_reached: The chance that a round gets this far.
        value: The mean pay of this level and those above to one who reaches it, in one level's
            bets.
        contribution: Its part of what the machine pays.
    """

    level: int
    multiplier: int
    free_ride: float
    chance_reached: float
    value: float
    contribution: float


class _Screen(NamedTuple):
    level: int
    has_free_ride: bool


class _Solution(Solution):
    feature: "MultiStrike"
    other_states = "on the other levels, and whenever a Free Ride shows"

    def ev_figures(self) -> FeatureFigures:
        return FeatureFigures({"strike_level": self.feature.level_asked})

    def ev_notes(self) -> tuple[str, ...]:
        level = self.feature.state_asked().level
        note = f"on level {level}, EV counts pays at {MULTIPLIERS[level - 1]}×"
        if moving_up := max(self.values_asked.later or [Fraction(0)]):
            note += (
                f", and {float(moving_up):.4f} for any win, the value of moving up. "
                "With a Free Ride showing, play as on level 4"
            )
        return (f"{note}.",)

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        chain, levels = self.gross_chain, []
        for place, position in enumerate(_POSITIONS):
            # A level has other positions once a meter has been hit below it.
            alike = [each for each in chain.moves if feature_position(each) == position]
            reached = sum(chain.visits[each] for each in alike)
            paid = sum(
                chain.visits[each] * move.chance * move.pay
                for each in alike
                for move in chain.moves[each]
            )
            levels.append(
                StrikeLevel(
                    level=place + 1,
                    multiplier=MULTIPLIERS[place],
                    free_ride=float(self.feature.free_rides[place]),
                    chance_reached=float(reached),
                    value=float(chain.worths[position]),
                    contribution=float(paid / _TOP),
                )
            )
        header = ("Level", "Pays", "Free Ride", "Reached", "Value", "Return")
        return FeatureFigures({"levels": tuple(levels)}, table=(header, *map(_cells, levels)))


def _cells(level: StrikeLevel) -> tuple[str, ...]:
    return (
        str(level.level),
        f"{level.multiplier}×",
        percent_text(level.free_ride, 2),
        percent_text(level.chance_reached, 4),
        f"{level.value:.6f}",
        percent_text(level.contribution, 4),
    )


@dataclass(frozen=True)
class MultiStrike(Feature, kind="multi-strike"):
    settings = ("free_ride",)
    solver = _Solution

    free_rides: tuple[Fraction, ...]  # the chance on each level; 0 on the top one
    level_asked: int | None = None

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        level = terms.options.get("strike_level")
        rates = terms.options.get("free_ride", terms.spec.settings.get("free_ride"))
        if level is not None:
            level = parse_count(level, "the strike level", 1, _TOP)
        # A hold depends only on the rates of the levels above it, and the top level has none.
        if rates is None and level in (_TOP - 1, _TOP):
            rates = (0, 0, 0)
        return cls((*_parse_rates(rates), Fraction(0)), level)

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        level = _POSITIONS.index(position) + 1
        rate = self.free_rides[level - 1]
        return [(_Screen(level, True), rate), (_Screen(level, False), 1 - rate)]

    def step(self, state: State, row: str, pay: Fraction) -> Step:
        assert isinstance(state, _Screen)
        paid = pay * MULTIPLIERS[state.level - 1]
        if state.level < _TOP and (pay > 0 or state.has_free_ride):
            return Step(paid, then=_POSITIONS[state.level], same_round=True)
        return Step(paid)

    def state_text(self, state: State) -> str:
        assert isinstance(state, _Screen)
        return f"on level {state.level}" + " with a Free Ride" * state.has_free_ride

    def state_asked(self) -> _Screen:
        if self.level_asked is None:
            raise VpaError(
                say(
                    "each level of Multi-Strike has holds of its own; "
                    "give {strike_level=}, from 1 to 4"
                )
            )
        return _Screen(self.level_asked, has_free_ride=False)


def _parse_rates(typed: object) -> list[Fraction]:
    listed = typed.split(",") if isinstance(typed, str) else typed
    rates = list(listed) if isinstance(listed, Iterable) else []
    if rates and len(rates) != _TOP - 1:
        raise VpaError(f"give three Free Ride rates, for levels 1 to 3, not {len(rates)}")
    if not rates:
        example = hint(
            shell=term("free_ride", "8.25,7.8,7.8"),
            python=term("free_ride", "8.25%,7.8%,7.8%"),
            page="8.25, 7.8, 7.8",
        )
        raise VpaError(
            "Multi-Strike needs the machine's Free Ride rates on levels 1 to 3, which differ by "
            + say("game: {} for full-pay Deuces, or 0,0,0 for none", example),
            blame="free_ride",
        )
    return [parse_rate(rate, "a Free Ride rate") for rate in rates]
