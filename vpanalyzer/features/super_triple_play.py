"""Super Triple Play: a sixth coin buys a higher paytable."""

from dataclasses import dataclass
from typing import Self

from vpanalyzer.errors import VpaError
from vpanalyzer.features.raised_pays import RaisedPays
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.quantities import decimal_text
from vpanalyzer.rules.schedule import USUAL_COINS

_EXAMPLE = '"four of a kind" = 500'


@dataclass(frozen=True)
class SuperTriplePlay(RaisedPays, kind="super-triple-play"):
    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        feature, usual = cls.reading(terms, _EXAMPLE), terms.game.pays
        # Pays per coin, as [pays] has them, would be read as a fifth of what was meant.
        for rule, pay in feature.pays:
            if pay < usual[rule.name]:
                six, five = (decimal_text(USUAL_COINS * each) for each in (pay, usual[rule.name]))
                raise VpaError(
                    f"{rule.name} would pay {six} for six coins, but {five} for five. "
                    f"[feature.pays] has the coins paid for the whole bet, like {_EXAMPLE}"
                )
        return feature
