"""Hot Roll: for double the bet, some deals are multiplied by the sum of two dice."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from vpanalyzer.features.chance_multipliers import ChanceMultipliers
from vpanalyzer.model.feature_terms import FeatureTerms


@dataclass(frozen=True)
class HotRoll(ChanceMultipliers, kind="hot-roll"):
    settings = ("chance",)

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        chance = terms.chance("chance", "1/6")
        rolls = ((total, chance * Fraction(6 - abs(total - 7), 36)) for total in range(2, 13))
        return cls(((1, 1 - chance), *rolls))
