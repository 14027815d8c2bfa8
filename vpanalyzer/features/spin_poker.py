"""Spin Poker: the lines cross a grid of three rows, whose cells are all drawn from one pack."""

from dataclasses import dataclass
from typing import Self

from vpanalyzer.errors import VpaError
from vpanalyzer.model.feature import Feature
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.montecarlo.lines import CardGrid
from vpanalyzer.readers.feature_presets import preset_for

_KIND = "spin-poker"
_ROWS = "TMB"  # top, middle and bottom
_UNCONFIRMED = ("MTMBM", "MBMTM")  # no source was found, though they give the published deviations


@dataclass(frozen=True)
class SpinPoker(Feature, kind=_KIND):
    settings = ("paylines",)

    grid: CardGrid

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        terms.needed("lines", "lines = 9")
        settings = {**preset_for(_KIND, terms.game).settings, **terms.spec.settings}
        grid = CardGrid(_ROWS, settings["paylines"], _UNCONFIRMED)
        if grid.lines > (most := terms.spec.about.most_lines):
            raise VpaError(f"there are {grid.lines} paylines, and at most {most} can be played")
        return cls(grid)
