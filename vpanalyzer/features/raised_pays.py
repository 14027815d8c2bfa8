"""What the features share whose sixth coin buys other pays for some rows."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from vpanalyzer.engine.deck import Deck
from vpanalyzer.errors import VpaError
from vpanalyzer.machine import Machine, machine_for
from vpanalyzer.model.feature import Feature
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import USUAL_COINS, PaySchedule, parse_pay


@dataclass(frozen=True)
class RaisedPays(Feature):
    settings = ("pays",)

    pays: tuple[tuple[Rule, Fraction], ...]  # the rows that the sixth coin raises, per coin of five

    @classmethod
    def reading(cls, terms: FeatureTerms, example: str) -> Self:
        """`example` is a line of [feature.pays], which has the coins paid for a bet of six."""
        pays = terms.by_row("pays", example, lambda pay: parse_pay(pay, 6))
        raised = {terms.game.row_named(row).rule: pay / USUAL_COINS for row, pay in pays.items()}
        if not raised:
            raise VpaError(f"[feature.pays] lists no row. Write them like: {example}")
        for rule in (reading.rule for reading in terms.game.readings):
            if rule in raised:
                raise VpaError(f"{cls.title} sets the pay of {rule.name}, so it has no meter")
        return cls(tuple(raised.items()))

    def raised(self, schedule: PaySchedule) -> PaySchedule:
        for rule, pay in self.pays:
            schedule = schedule.with_pay(rule, pay)
        return schedule

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        return machine_for(self.raised(schedule), deck)
