"""Wheel Poker: for a sixth coin, each line that ends in four of a kind also spins a wheel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from vpanalyzer.errors import VpaError, located
from vpanalyzer.machine import machine_for
from vpanalyzer.model.feature import Feature, FinalRow, State, Step
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look
from vpanalyzer.model.named_rows import rows_by_hand
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.quantities import decimal_text, parse_count, percent_text
from vpanalyzer.results import FeatureFigures
from vpanalyzer.rules.matching import satisfying_plays
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.schedule import USUAL_COINS, PaySchedule

_QUADS = "four of a kind"
_WHEEL = "[feature.wheel], 100 = 5, 2000 = 1"
_SPINS_ON = f'spins_on = ["{_QUADS}"]'
_MOST_PRIZES = 40
_LARGEST_PRIZE = 5_000_000
_LARGEST_WEIGHT = 10**9


class _Solution(Solution):
    feature: "WheelPoker"

    def ev_notes(self) -> tuple[str, ...]:
        mean = decimal_text(round(self.feature.mean_prize * self.stake.coins, 2))
        return (*super().ev_notes(), f"EV counts the wheel, at a mean of {mean} coins a spin.")

    def rtp_figures(self, *, in_money: bool) -> FeatureFigures:
        hits = zip(self.graph.rows, self.row_hits, strict=True)
        chance = float(sum(hit for row, hit in hits if self.feature.spins(row)))
        coins = float(self.feature.mean_prize * self.stake.coins)
        share = chance * float(self.feature.mean_prize / self.stake.bets)
        often = f"1 in {1 / chance:,.1f} a line" if chance else "never"
        return FeatureFigures(
            {"spin_probability": chance, "mean_prize": coins, "wheel_rtp": share},
            facts=(
                ("  from the wheel", percent_text(share)),
                ("Spins", f"{often}, for a mean of {coins:,.2f} coins"),
            ),
        )


@dataclass(frozen=True)
class WheelPoker(Feature, kind="wheel-poker"):
    settings = ("wheel", "spins_on")
    solver = _Solution

    wheel: tuple[tuple[Fraction, Fraction], ...]  # each prize per coin of five, and its chance
    hands: tuple[str, ...]  # those that win a spin

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        asks_hands = "spins_on" in terms.spec.settings or not _tells_quads(terms.game.schedule)
        wheel = _parse_wheel(terms.needed("wheel", f"{_SPINS_ON}, " * asks_hands + _WHEEL))
        hands = terms.needed("spins_on", _SPINS_ON) if asks_hands else [_QUADS]
        if not (hands and isinstance(hands, list) and all(isinstance(h, str) for h in hands)):
            raise VpaError(f"spins_on is a list of hands, like: {_SPINS_ON}")
        return cls(wheel, tuple(hands))

    @property
    def mean_prize(self) -> Fraction:
        return sum((prize * chance for prize, chance in self.wheel), Fraction(0))

    def spins(self, row: FinalRow) -> bool:
        return any(map(row.is_a, self.hands))

    def step(self, state: State, row: FinalRow, pay: Fraction) -> Step | Sequence[Step]:
        if not self.spins(row):
            return Step(pay)
        return [Step(pay + prize, chance=chance) for prize, chance in self.wheel]

    def look(self) -> Look:
        look = Look()
        look.wheel = tuple(prize for prize, _ in self.wheel)
        look.notes = ("the wheel's slices are drawn alike, but are not equally likely.",)
        return look


def _tells_quads(schedule: PaySchedule) -> bool:
    """Whether a hand's row says that it has four cards of one rank."""
    if schedule.kinds.has_wilds:
        return False
    machine = machine_for(schedule)
    paying = machine.rows_by_play[satisfying_plays(parse_row(_QUADS), schedule.kinds)]
    return bool(np.isin(paying, rows_by_hand(machine)(_QUADS)).all())


def _parse_wheel(typed: object) -> tuple[tuple[Fraction, Fraction], ...]:
    if not isinstance(typed, Mapping) or not 1 <= len(typed) <= _MOST_PRIZES:
        raise VpaError(
            f"wheel is a section of 1 to {_MOST_PRIZES} prizes in coins, each with its weight, "
            f"like: {_WHEEL}"
        )
    weights: dict[int, int] = {}
    with located("wheel"):
        for name, weight in typed.items():
            prize = parse_count(name, "a prize in coins", 0, _LARGEST_PRIZE)
            if prize in weights:
                raise VpaError(f"the prize {prize} is listed twice; add up its weights")
            weights[prize] = parse_count(weight, f"the weight of {prize}", 1, _LARGEST_WEIGHT)
    total = sum(weights.values())
    return tuple((Fraction(p, USUAL_COINS), Fraction(w, total)) for p, w in weights.items())
