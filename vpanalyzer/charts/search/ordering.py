"""Choosing and ordering rules that look at held cards only.

The search lowers: the return lost, plus a price for each rule's effort. It adds, drops and replaces
rules until no step helps. Three things make a step quick:

- It sees only each deal's few best holds. Whenever the chart then picks a hold that was out of
  sight, that hold is shown too and the search goes on.
- Deals that offer the same rules are merged into groups.
- A table keeps what every candidate would gain by taking the groups of each rule in the chart. A
  running sum along the chart gives the gain of every candidate at every place, and a change updates
  only the groups that it moves.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csc_array

from vpanalyzer.charts.language.holds import HoldTypes, spans
from vpanalyzer.charts.language.reading import ChartRule, highest_of_each
from vpanalyzer.charts.search.candidates import effort
from vpanalyzer.charts.search.section import Section
from vpanalyzer.combinatorics import Array

_HOLDS_SEEN = 4
_MANY_GROUPS = 15_000  # as where suits differ; such a section gets a single pass
_PASSES = (1, 2, 1, 1, 0, 0, 0, 0)  # of replacing every rule, after each look for unseen holds
_REPLACEMENTS = 5  # rules tried in place of those taken out, at each caution
# A broad rule added early hides the narrow ones that would do better, so at first a rule's own
# mistakes count many times over.
_CAUTIONS = (100, 8, 1)


def _starts(owners: Array, count: int) -> Array:
    return np.concatenate([[0], np.bincount(owners, minlength=count).cumsum()])


def _merged_types(types: HoldTypes, rules: Sequence[ChartRule]) -> tuple[Array, Array]:
    """Types that the same rules match are as one: an example of each, and each type's number.

    Number 0 stands for the types that no rule matches.
    """
    keys = np.random.default_rng(0).integers(2**63, size=len(rules) + 1, dtype=np.uint64)
    signature = np.zeros(types.count, np.uint64)
    for rule, key in zip(rules, keys, strict=False):
        signature[rule.types] += key
        if rule.prefers:
            signature[rule.types] += keys[-1] * types.ranks[rule.types].astype(np.uint64)
    _, example, merged = np.unique(signature, return_index=True, return_inverse=True)
    return example, merged


def _grouped_losses(
    section: Section, rules: Sequence[ChartRule], example: Array, merged: Array, seen: Array
) -> tuple[list[tuple[Array, Array]], int]:
    """For each rule, the groups of deals that it matches and what it loses on each."""
    types, deal_count = section.types, len(section.deals)
    plays = np.flatnonzero(seen)
    keys = merged[types.type_of.ravel()[plays]] * deal_count + plays % deal_count
    order = np.argsort(keys)
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    offer_losses = np.maximum.reduceat(section.losses.ravel()[plays[order]], firsts)
    offer_types, offer_deals = np.divmod(keys[order[firsts]], deal_count)

    signature = np.zeros(deal_count, np.uint64)
    keys = np.random.default_rng(1).integers(2**63, size=len(example), dtype=np.uint64)
    np.add.at(signature, offer_deals, keys[offer_types])
    groups = np.zeros(deal_count, np.intp)
    different, groups[section.deals] = np.unique(signature[section.deals], return_inverse=True)
    count = len(different)
    cells, cell_of = np.unique(offer_types * count + groups[offer_deals], return_inverse=True)
    cell_losses = np.bincount(cell_of, offer_losses)
    cell_types, cell_groups = np.divmod(cells, count)
    starts = _starts(cell_types, len(example))

    found = []
    for rule in rules:
        chosen = spans(starts, np.flatnonzero(rule.types[example]))
        if rule.prefers:
            preferred = rule.prefers * types.ranks[example[cell_types[chosen]]]
            chosen = chosen[highest_of_each(cell_groups[chosen], preferred, count)]
        most = np.full(count, -1.0)
        np.maximum.at(most, cell_groups[chosen], cell_losses[chosen])
        matched = np.flatnonzero(most >= 0)
        found.append((matched, most[matched]))
    return found, count


class _Search:
    """A chart as a list of rule numbers. Rule 0 matches every deal and always stands last."""

    def __init__(
        self, matches: list[tuple[Array, Array]], groups: int, prices: Array, chart: list[int]
    ) -> None:
        self._matches, self._prices = matches, prices
        matched, lost = (np.concatenate(part) for part in zip(*matches, strict=True))
        starts = np.cumsum([0, *(len(each) for each, _ in matches)])
        by_group = csc_array((lost, matched, starts), shape=(groups, len(matches))).tocsr()
        self._starts, self._rules, self._losses = by_group.indptr, by_group.indices, by_group.data
        # Losses are whole numbers, so that adding and taking away leaves no residue.
        self._lost_now, self._lost_then = np.zeros((2, len(matches), len(matches)))
        self.chart = chart
        self._winner, self._lost = self._outcome(chart)
        self._count(np.arange(groups), 1)

    def _count(self, groups: Array, sign: int) -> None:
        entries = spans(self._starts, groups)
        lengths = self._starts[groups + 1] - self._starts[groups]
        cells = np.repeat(self._winner[groups] * len(self._matches), lengths) + self._rules.take(
            entries
        )
        np.add.at(self._lost_now.ravel(), cells, np.repeat(sign * self._lost[groups], lengths))
        (np.add if sign > 0 else np.subtract).at(
            self._lost_then.ravel(), cells, self._losses.take(entries)
        )

    def _outcome(self, chart: list[int], fallback: Array | None = None) -> tuple[Array, Array]:
        """Each group's deciding rule and its loss; in `fallback`, the loss without that rule."""
        winner, lost = np.zeros(len(self._starts) - 1, np.int32), self._matches[0][1].copy()
        for rule in chart[-2::-1]:
            matched, losses = self._matches[rule]
            if fallback is not None:
                fallback[matched] = lost[matched]
            winner[matched], lost[matched] = rule, losses
        return winner, lost

    def adopt(self, chart: list[int]) -> None:
        winner, lost = self._outcome(chart)
        moved = np.flatnonzero(winner != self._winner)
        self._count(moved, -1)
        self.chart, self._winner, self._lost = chart, winner, lost
        self._count(moved, 1)

    def with_best_addition(self, caution: float, barred: int) -> list[int] | None:
        upward = self.chart[::-1]
        gains = (self._lost_now[upward] - caution * self._lost_then[upward]).cumsum(axis=0)
        net = gains.max(axis=0) - self._prices
        net[[barred, 0]] = 0
        rule = int(net.argmax())
        if net[rule] <= 0:
            return None
        place = len(self.chart) - 1 - int(gains[:, rule].argmax())
        return [
            *self.chart[:place],
            rule,
            *(other for other in self.chart[place:] if other != rule),
        ]

    def pruned(self, chart: list[int]) -> tuple[list[int], float]:
        """The chart less any rules that are not worth their price, and its score."""
        while True:
            fallback = self._matches[0][1].copy()
            winner, lost = self._outcome(chart, fallback)
            worth = (np.bincount(winner, fallback - lost, len(self._prices)) - self._prices)[
                chart[:-1]
            ]
            if len(worth) == 0 or worth.min() > 0:
                return chart, float(lost.sum() + self._prices[chart].sum())
            chart = [rule for rule in chart if rule != chart[int(worth.argmin())]]

    def grow(self, limit: int, barred: int = 0) -> None:
        for caution in _CAUTIONS:
            for _ in range(limit):
                chart = self.with_best_addition(caution, barred if caution > 1 else 0)
                if chart is None:
                    break
                self.adopt(chart)

    def improve(self, passes: int) -> None:
        self.grow(len(self._prices))
        best, score = self.pruned(self.chart)
        for _ in range(passes):
            before = score
            for width in (1, 2):
                for rule in best[:-1]:
                    if rule in best:
                        place = best.index(rule)
                        self.adopt(best[:place] + best[min(place + width, len(best) - 1) :])
                        self.grow(_REPLACEMENTS, barred=rule)
                        chart, new_score = self.pruned(self.chart)
                        if new_score < score:
                            best, score = chart, new_score
            if score == before:
                break
        self.adopt(best)


def _unseen_choices(section: Section, chart: list[ChartRule], seen: Array) -> tuple[Array, Array]:
    """The holds and deals that the chart allows although the search has not seen them."""
    types, open_deals = section.types, section.deals.copy()
    chosen = []
    for rule in chart:
        chosen.append(rule.plays(types, open_deals))
        open_deals[types.play_deals[chosen[-1]]] = False
    plays = np.concatenate(chosen)
    plays = plays[~seen[types.play_holds[plays], types.play_deals[plays]]]
    return types.play_holds[plays], types.play_deals[plays]


def choose_rules(
    section: Section, rules: Sequence[ChartRule], price: float, most_rules: int
) -> list[ChartRule]:
    """A good order of some of `rules`. The first must match every deal of the section."""
    example, merged = _merged_types(section.types, rules)
    type_of = section.types.type_of[:, section.deals]
    losses = np.where((merged > 0)[type_of], section.losses[:, section.deals], np.inf)
    limit = np.partition(losses, _HOLDS_SEEN - 1, axis=0)[_HOLDS_SEEN - 1]
    seen = np.zeros(section.losses.shape, np.bool_)
    seen[:, section.deals] = (losses <= limit) & (losses < np.inf) | rules[0].types[type_of]

    prices = np.array([round(price * effort(rule.text)) + 1.0 for rule in rules])
    chart, tried = [0], []
    for attempt, passes in enumerate(_PASSES):
        matches, groups = _grouped_losses(section, rules, example, merged, seen)
        search = _Search(matches, groups, prices, chart)
        search.improve(passes if groups < _MANY_GROUPS else int(attempt == 1))
        chart = search.chart
        chosen = [rules[rule] for rule in chart]
        tried.append((section.loss(chosen) + prices[chart].sum(), chosen))
        unseen = _unseen_choices(section, chosen, seen)
        if len(chart) > most_rules and passes:
            prices, tried = prices * 3, []
        elif section.losses[unseen].sum() <= price and len(tried) > 1:
            break
        seen[unseen] = True
    return min(tried, key=lambda trial: trial[0])[1]
