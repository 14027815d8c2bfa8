"""Quick Quads: for a sixth coin, three of a kind whose other two cards add up to it is quads."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from vpanalyzer.cards import TEN
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import Deck
from vpanalyzer.errors import VpaError
from vpanalyzer.machine import Machine, machine_for
from vpanalyzer.model.feature import Feature
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.rules.matching import QUICK_QUAD_POINTS
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import USUAL_COINS, PaySchedule, parse_pay


@dataclass(frozen=True)
class QuickQuads(Feature, kind="quick-quads"):
    settings = ("pays",)

    pays: tuple[tuple[Rule, Fraction], ...]  # the rows that the sixth coin raises, per coin of five

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        schedule = terms.game.schedule
        if schedule.kinds.has_wilds:
            raise VpaError("Quick Quads is solved only for games without wild cards")
        if not any(_pays_quick_quads(rule) for rule in schedule.rules):
            raise VpaError("Quick Quads needs a row for four of a kind with no kicker")
        pays = terms.by_row("pays", '"four of a kind" = 236', lambda pay: parse_pay(pay, 6))
        raised = {terms.game.row_named(row).rule: pay / USUAL_COINS for row, pay in pays.items()}
        if not raised or any(rule.category is not Category.FOUR_OF_A_KIND for rule in raised):
            raise VpaError("[feature.pays] must list rows of four of a kind, and no others")
        for rule in (reading.rule for reading in terms.game.readings):
            if rule in raised:
                raise VpaError(f"Quick Quads sets the pay of {rule.name}, so it has no meter")
        return cls(tuple(raised.items()))

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        for rule, pay in self.pays:
            schedule = schedule.with_pay(rule, pay)
        return machine_for(schedule, deck, _regrade)


def _pays_quick_quads(rule: Rule) -> bool:
    return rule == Rule(Category.FOUR_OF_A_KIND, rule.ranks, natural=rule.natural)


def _regrade(schedule: PaySchedule, rows_by_play: Array) -> Array:
    held, pays = schedule.kinds.naturals, [*schedule.pays.values(), Fraction(0)]
    points, rows = QUICK_QUAD_POINTS @ held, rows_by_play.copy()
    for rank in range(TEN + 1):
        quads = [
            row
            for row, rule in enumerate(schedule.rules)
            if _pays_quick_quads(rule) and rank in rule.ranks
        ]
        if quads:
            best = max(quads, key=pays.__getitem__)
            pays_less = np.array([pay < pays[best] for pay in pays])[rows_by_play]
            rows[(held[rank] == 3) & (points == 4 * QUICK_QUAD_POINTS[rank]) & pays_less] = best
    return rows
