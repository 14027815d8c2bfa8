"""Super Times Pay: for a sixth coin, some deals get a multiplier for all their lines."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from vpanalyzer.errors import VpaError
from vpanalyzer.features.chance_multipliers import ChanceMultipliers
from vpanalyzer.model.feature_terms import FeatureTerms, parse_chance
from vpanalyzer.quantities import decimal_text, parse_count

_MOST_MULTIPLIERS = 12


@dataclass(frozen=True)
class SuperTimesPay(ChanceMultipliers, kind="super-times-pay"):
    settings = ("chance", "chances")

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        chance = terms.chance("chance", "1/15")
        won = ((size, chance * share) for size, share in multiplier_chances(terms).items())
        return cls(((1, 1 - chance), *won))


def multiplier_chances(terms: FeatureTerms) -> dict[int, Fraction]:
    """The chance of each multiplier, given that there is one."""
    typed = terms.needed("chances", '[feature.chances], 2 = "17%"')
    if not isinstance(typed, Mapping) or len(typed) > _MOST_MULTIPLIERS:
        raise VpaError(
            f"chances is a section of at most {_MOST_MULTIPLIERS} multipliers, like: "
            '[feature.chances], 2 = "17%"'
        )
    chances: dict[int, Fraction] = {}
    for size, share in typed.items():
        multiplier = parse_count(str(size).rstrip("xX×"), "a multiplier", 2, 1000)
        if multiplier in chances:
            raise VpaError(f"chances lists the multiplier {multiplier} twice")
        chances[multiplier] = parse_chance(share, f"the chance of {multiplier}×")
    if (total := sum(chances.values(), Fraction(0))) != 1:
        raise VpaError(f"the chances must add up to 100%, not {decimal_text(100 * total)}%")
    return chances
