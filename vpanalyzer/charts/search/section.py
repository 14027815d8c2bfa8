"""One section of a chart being written, priced deal by deal."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.reading import ChartRule
from vpanalyzer.combinatorics import Array


class Decisions(NamedTuple):
    """An entry for each class of deal."""

    place: Array  # of the rule that decides; -1 outside the section
    lost: Array
    fallback: Array  # what would be lost without that rule


class Section:
    def __init__(self, types: HoldTypes, deals: Array, losses: Array) -> None:
        self.types = types
        self.deals = deals  # flags
        self.losses = losses  # for each hold and deal, weighted by the deal's chance
        self._matches: dict[str, tuple[Array, Array]] = {}

    def play_losses(self, plays: Array) -> Array:
        return np.asarray(self.losses[self.types.play_holds[plays], self.types.play_deals[plays]])

    def match(self, rule: ChartRule) -> tuple[Array, Array]:
        """The deals that a rule matches, and what its worst hold loses on each."""
        if rule.text not in self._matches:
            plays = rule.plays(self.types, self.deals)
            most = np.full(len(self.deals), -1.0)
            np.maximum.at(most, self.types.play_deals[plays], self.play_losses(plays))
            matched = np.flatnonzero(most >= 0)
            self._matches[rule.text] = matched, most[matched]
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
        return float(self.decisions(rules).lost.sum())
