"""Quick Quads: for a sixth coin, three of a kind whose other two cards add up to it is quads."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from vpanalyzer.cards import TEN
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import Deck
from vpanalyzer.errors import VpaError
from vpanalyzer.features.raised_pays import RaisedPays
from vpanalyzer.machine import Machine, machine_for
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.rules.matching import QUICK_QUAD_POINTS
from vpanalyzer.rules.rule import Category, Rule
from vpanalyzer.rules.schedule import PaySchedule


@dataclass(frozen=True)
class QuickQuads(RaisedPays, kind="quick-quads"):
    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        schedule = terms.game.schedule
        if schedule.kinds.has_wilds:
            raise VpaError("Quick Quads is solved only for games without wild cards")
        if not any(_pays_quick_quads(rule) for rule in schedule.rules):
            raise VpaError("Quick Quads needs a row for four of a kind with no kicker")
        feature = cls.reading(terms, '"four of a kind" = 236')
        if any(rule.category is not Category.FOUR_OF_A_KIND for rule, _ in feature.pays):
            raise VpaError("[feature.pays] must list rows of four of a kind, and no others")
        return feature

    def machine(self, schedule: PaySchedule, deck: Deck | None) -> Machine:
        return machine_for(self.raised(schedule), deck, _regrade)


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
