"""One rule of a chart, and the plays that it allows."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.grouping import highest_of_each
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.penalties import Penalty, penalty_flags
from vpanalyzer.combinatorics import Array

# A hold's ranks, as bits, are multiplied by one of these, and the largest result is preferred.
LOWEST, NO_PREFERENCE, HIGHEST = -1, 0, 1
UNCOVERED = -1  # in place of a line


class ChartRule(NamedTuple):
    holds: str  # in vpa's own words, with every condition but those on penalty cards
    types: Array  # (types,) bools: the types of hold that it names
    breaks: Array  # likewise for its made hands inside better ones, as trips are in a full house
    prefers: int = NO_PREFERENCE  # among several holds
    requires: tuple[Penalty, ...] = ()
    unless: tuple[tuple[Penalty, ...], ...] = ()
    takes_most: bool = False  # among several holds, those with the most cards

    @property
    def exceptions(self) -> str:
        """Its conditions on penalty cards, in words."""
        present = " and ".join(str(test) for test in self.requires if test.present)
        parts = [f"with {present}"] if present else []
        parts += [str(test) for test in self.requires if not test.present]
        parts += [f"unless {' and '.join(map(str, tests))}" for tests in self.unless]
        return ", ".join(parts)

    @property
    def text(self) -> str:
        return f"{self.holds}, {self.exceptions}" if self.requires or self.unless else self.holds

    def plays(self, types: HoldTypes, open_deals: Array) -> Array:
        """The plays that the rule allows on `open_deals`, which is (deals,) bools."""
        plays = types.plays(self.types)
        plays = plays[open_deals.take(types.play_deals.take(plays))]
        if self.requires or self.unless:
            flags = penalty_flags(types, plays)

            def all_hold(penalties: tuple[Penalty, ...]) -> Array:
                result = np.ones(len(flags), np.bool_)
                for penalty in penalties:
                    result &= penalty.holds_for(flags)
                return result

            allowed = all_hold(self.requires)
            for exception in self.unless:
                allowed &= ~all_hold(exception)
            plays = plays[allowed]
        if self.takes_most:
            sizes = types.size[types.types_of(plays)]
            plays = plays[highest_of_each(types.play_deals[plays], sizes, len(open_deals))]
        if self.prefers:
            order = self.prefers * types.ranks[types.types_of(plays)]
            plays = plays[highest_of_each(types.play_deals[plays], order, len(open_deals))]
        return np.asarray(plays)


class PlacedRule(NamedTuple):
    place: int  # of its line, or UNCOVERED for a rule that goes without saying
    rule: ChartRule
    deals: Array  # (deals,) bools: those of its section
