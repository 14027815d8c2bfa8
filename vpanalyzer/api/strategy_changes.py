"""The plays that change between two games, worded so that a player can tell when each applies.

"4 to an outside straight instead of low pair" may be true of only a few such deals. So each change
is narrowed to the ranks and the wild cards that it is about, and says how often it is then right.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import describe, either, narrowed, rank_letters, wild_word
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.solving.hold_changes import (
    HoldChange,
    Shortfall,
    hold_changes,
    mistakes,
    named_groups,
)
from vpanalyzer.model.solving.solution import Solution

_MOST_LISTED = 4  # sets of ranks after a hold's name


class _Wording(NamedTuple):
    words: str
    fits: Array  # (types,) bools


def _hold_wordings(types: HoldTypes, names: Array, held: Array) -> Iterator[_Wording]:
    """Words for some types of hold that share a name, and then narrower words if there are any."""
    name = str(names[held[0]])
    fits = (names == name) & np.isin(types.drops_wilds, types.drops_wilds[held])
    yield _Wording(name, fits)
    ranks = np.unique(types.ranks[held])[::-1].tolist()
    if (of_sets := narrowed(types, name, held)) != name:
        of_sets = re.sub(r"^three (\w-\w.*)", r"three of a kind (\1)", of_sets)
        yield _Wording(of_sets, fits & np.isin(types.set_rank, types.set_rank[held]))
    elif not types.made[held[0]] and len(ranks) <= _MOST_LISTED and all(ranks):
        listed = either(map(rank_letters, ranks))
        yield _Wording(f"{name} ({listed})", fits & np.isin(types.ranks, ranks))


def _wild_wordings(types: HoldTypes, held: Array, old: Array) -> Iterator[_Wording]:
    """Likewise for how many wild cards are held. A change that needs some always says so."""
    counts = np.unique(types.wilds[held]).tolist()
    if 0 in counts or (types.size[old] == types.wilds[old]).all():
        yield _Wording("", np.ones(types.count, np.bool_))
    words = f", with {either(each or 'no' for each in counts)} {wild_word(types)}"
    yield _Wording(words + "s" * (counts != [1]), np.isin(types.wilds, counts))


class _Rivals:
    """Every hold that has one name, on the deals where the old strategy's hold has another."""

    def __init__(self, types: HoldTypes, gains: Array, deals: Array, new_fits: Array) -> None:
        """`gains` is (32, all deals): how much better each hold is than the old strategy's."""
        holds, places = np.nonzero(new_fits[types.type_of[:, deals]] & (gains[:, deals] != 0))
        self.deals, self._weights = deals[places], types.weights
        self.types = types.type_of[holds, self.deals]
        self._is_better = gains[holds, self.deals] > 0

    def share_better(self, fit: Array) -> float:
        """Of the deals on which any of them `fit`, those on which one that fits is better."""
        offered, better = (np.unique(self.deals[each]) for each in (fit, fit & self._is_better))
        return int(self._weights[better].sum()) / max(1, int(self._weights[offered].sum()))


def narrowed_changes(best: Solution, types: HoldTypes, lost: Shortfall) -> tuple[HoldChange, ...]:
    """Each change in the broadest of the wordings that are right most often."""
    gains, wrong = best.machine.table.hold_evs(best.chart_terms.values), mistakes(types, lost)
    every = np.arange(len(lost.played))
    gains -= gains[lost.played, every]
    gains.round(12, out=gains)  # so that equal holds tie
    old_types = types.type_of[lost.played, every]
    names = np.array([describe(types, each) for each in range(types.count)])
    groups, found = named_groups(types, wrong.classes, wrong.better, wrong.played), []
    for change in hold_changes(types, lost):
        group = groups[change.play, change.instead_of]
        held = types.type_of[wrong.better[group], wrong.classes[group]]
        was_held = old_types[wrong.classes[group]]
        news, olds = (list(_hold_wordings(types, names, each)) for each in (held, was_held))
        rivals = _Rivals(types, gains, np.flatnonzero(olds[0].fits[old_types]), news[0].fits)
        options = (
            replace(
                change,
                play=new.words + wilds.words,
                instead_of=old.words,
                share=rivals.share_better(
                    (new.fits & wilds.fits)[rivals.types] & old.fits[old_types[rivals.deals]]
                ),
            )
            for wilds, old, new in product(_wild_wordings(types, held, was_held), olds, news)
        )
        found.append(max(options, key=lambda option: option.share or 0))
    return tuple(found)
