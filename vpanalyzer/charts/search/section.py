"""One section of a chart being written, priced deal by deal."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.grouping import worst_losses
from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import BLOCK

UNIT = 1e-13  # losses are whole numbers of this share of the return, which floats add exactly


class Decisions(NamedTuple):
    """How a chart plays. Each array is (deals,), with an entry for each class of deal."""

    place: Array  # int16: of the rule that decides; -1 outside the section
    lost: Array  # floats: what that rule loses
    fallback: Array  # floats: what would be lost without that rule


class Section:
    """The deals with one number of wild cards, which get their own list of rules."""

    def __init__(self, types: HoldTypes, deals: Array, losses: Array) -> None:
        self.types = types
        self.deals = deals  # (deals,) bools: those in the section
        self.losses = losses  # (32, deals) floats: each hold's loss, weighted by the deal's chance
        self._matches: dict[str, tuple[Array, Array]] = {}

    def blocks(self) -> Iterator[tuple[Array, Array, Array]]:
        """Few enough deals to stay in cache: their numbers, and their holds' types and losses."""
        deals = np.flatnonzero(self.deals)
        for block in np.split(deals, range(BLOCK, len(deals), BLOCK)):
            yield block, self.types.type_of.take(block, axis=1), self.losses.take(block, axis=1)

    def play_losses(self, plays: Array) -> Array:
        holds, deals = self.types.play_holds.take(plays), self.types.play_deals.take(plays)
        return self.losses.take(holds * np.intp(len(self.deals)) + deals)

    def match(self, rule: ChartRule) -> tuple[Array, Array]:
        """The deals that a rule matches, and what its worst hold loses on each."""
        if rule.text not in self._matches:
            plays = rule.plays(self.types, self.deals)
            deals, losses = self.types.play_deals[plays], self.play_losses(plays)
            self._matches[rule.text] = worst_losses(deals, losses, len(self.deals))
        return self._matches[rule.text]

    def decisions(self, rules: list[ChartRule]) -> Decisions:
        place = np.full(len(self.deals), -1, np.int16)
        lost, fallback = np.zeros((2, len(place)))
        for number in reversed(range(len(rules))):
            matched, losses = self.match(rules[number])
            fallback[matched] = lost[matched]
            place[matched], lost[matched] = number, losses
        return Decisions(place, lost, fallback)

    def loss(self, rules: list[ChartRule]) -> float:
        lost = np.zeros(len(self.deals))
        for matched, losses in map(self.match, reversed(rules)):
            lost[matched] = losses
        return float(lost.sum())
