"""One section of a chart being written, priced deal by deal."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.grouping import worst_losses
from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.draws import BLOCK, DrawTable

UNIT = 1e-13  # losses are whole numbers of this share of the return, which floats add exactly
_LARGE = 2**31  # few losses reach this


class Losses:
    """What each hold of each deal costs the whole game's return, in whole UNITs.

    As floats they would be the search's largest array, so they are kept in 32 bits. A large loss
    is kept apart, and _LARGE plus its number stands in for it.
    """

    def __init__(self, table: DrawTable, values: Sequence[Fraction]) -> None:
        weights = table.index.deals.weights
        self.best_evs = np.concatenate([evs.max(axis=0) for _, evs in table.evs_by_block(values)])
        whole_return = abs(self.best_evs @ weights) or 1  # a game may pay nothing at all
        self._codes, self._large = np.empty((HOLDS, len(weights)), np.uint32), np.zeros(0)
        for block, evs in table.evs_by_block(values):
            losses = np.subtract(self.best_evs[block], evs, out=evs)
            losses *= weights[block] / (UNIT * whole_return)
            large = np.flatnonzero(np.rint(losses, out=losses) >= _LARGE)
            numbers = len(self._large) + np.arange(len(large), dtype=float)
            self._large = np.append(self._large, losses.take(large))
            losses.put(large, _LARGE + numbers)
            self._codes[:, block] = losses

    def of(self, holds: Array, deals: Array) -> Array:
        return self._decoded(self._codes.ravel()[holds * np.intp(len(self.best_evs)) + deals])

    def of_deals(self, deals: Array) -> Array:
        """With a row for each hold."""
        return self._decoded(self._codes.take(deals, axis=1, mode="clip"))

    def _decoded(self, codes: Array) -> Array:
        losses, large = codes.astype(float), np.flatnonzero(codes >= _LARGE)
        losses.put(large, self._large[codes.take(large) - _LARGE])
        return losses


class Decisions(NamedTuple):
    """How a chart plays. Each array is (deals,), with an entry for each class of deal."""

    place: Array  # int16: of the rule that decides; -1 outside the section
    lost: Array  # floats: what that rule loses
    fallback: Array  # floats: what would be lost without that rule


class Section:
    """The deals with one number of wild cards, which get their own list of rules."""

    def __init__(self, types: HoldTypes, deals: Array, losses: Losses) -> None:
        self.types = types
        self.deals = deals  # (deals,) bools: those in the section
        self.losses = losses
        self._matches: dict[str, tuple[Array, Array]] = {}

    def blocks(self) -> Iterator[tuple[Array, Array, Array]]:
        """Few enough deals to stay in cache: their numbers, and their holds' types and losses."""
        deals = np.flatnonzero(self.deals)
        for block in np.split(deals, range(BLOCK, len(deals), BLOCK)):
            yield (
                block,
                self.types.type_of.take(block, axis=1, mode="clip"),
                self.losses.of_deals(block),
            )

    def play_losses(self, plays: Array) -> Array:
        return self.losses.of(self.types.play_holds.take(plays), self.types.play_deals.take(plays))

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
