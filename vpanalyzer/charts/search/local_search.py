"""A local search for a good decision list: a chart in which the first rule that matches decides.

Here a chart is a list of rule numbers. Its *score* is the return that it loses plus the price of
each of its rules. The search adds, drops and replaces rules until no step lowers the score.

To try every candidate at every place by playing the chart would cost candidates x places x groups
for one step. But a candidate put above rule r takes just the groups that it matches among those
decided by r or by a rule below r. So two tables are kept, with a row for each deciding rule d and a
column for each candidate c. Over the groups that d decides and c matches,

    lost_now[d, c] is what d loses, and lost_instead[d, c] is what c would lose.

The gain of c above r is the sum of lost_now - lost_instead over d from r down. One running sum up
the chart therefore prices every candidate at every place. When the chart changes, only the groups
that change hands are taken out of the tables and put back. Losses are whole numbers, so that this
leaves no rounding residue.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.grouping import items_of
from vpanalyzer.charts.search.deal_groups import Match
from vpanalyzer.combinatorics import Array

CLOSING_RULE = 0  # matches every group, and always stands last
_FIRST_ROWS = 64
_GROUPS = 1024  # tallied at a time, since each may have hundreds of candidates
_MOST_REPLACEMENTS = 5  # rules added in place of those taken out, at each caution
_RUN_LENGTHS = (1, 2)  # how many neighbouring rules are taken out together
# A broad rule added early hides the narrow ones that would do better, so at first a rule's own
# losses count many times over. The factor is the *caution*.
_TRUE_COST = 1
_CAUTIONS = (100, 8, _TRUE_COST)


class _Outcome(NamedTuple):
    """How a chart plays. Each array is (groups,)."""

    decider: Array  # int32: the first rule that matches
    lost: Array  # floats: what that rule loses


class _Scored(NamedTuple):
    chart: list[int]
    score: float


class LocalSearch:
    """Improves `chart`. `matches` and `prices`, (rules,) floats, have an entry for each rule."""

    def __init__(
        self, matches: list[Match], group_count: int, prices: Array, chart: list[int]
    ) -> None:
        self._matches, self._prices = matches, prices
        self._rule_count = len(matches)
        # The matches turned about: for each group, the rules that match it and their losses.
        counts = np.zeros(group_count, np.intp)
        for groups, _ in matches:
            counts[groups] += 1
        self._starts = np.append(0, counts.cumsum())
        self._rules = np.empty(self._starts[-1], np.min_scalar_type(self._rule_count))
        self._losses, next_entries = np.empty(self._starts[-1]), self._starts.copy()
        for rule, (groups, losses) in enumerate(matches):
            entries = next_entries[groups]
            self._rules[entries], self._losses[entries] = rule, losses
            next_entries[groups] = entries + 1

        # Few of the candidates are ever in the chart, so each gets its rows when it first enters.
        self._row_of_rule = np.full(self._rule_count, -1)
        self._lost_now, self._lost_instead = np.zeros((2, _FIRST_ROWS, self._rule_count))
        self._make_rows(chart)
        self.chart = chart
        self._outcome = self._play(chart)
        self._tally(np.arange(group_count), (np.add, self._outcome))

    def improve(self, passes: int) -> None:
        """Add rules and drop rules; then try to replace each rule, up to `passes` times over."""
        self._grow(self._rule_count)
        best = self._pruned(self.chart)
        for _ in range(passes):
            before = best.score
            for run_length in _RUN_LENGTHS:
                best = self._replace_each(best, run_length)
            if best.score == before:
                break
        self._adopt(best.chart)

    def _play(self, chart: list[int], fallback: Array | None = None) -> _Outcome:
        """Rules are laid down from the bottom up, so that each covers those below it.

        If given, `fallback` is filled with what each group would lose without its deciding rule.
        """
        lost = self._matches[CLOSING_RULE].losses.copy()
        decider = np.full(len(lost), CLOSING_RULE, np.int32)
        for rule in reversed(chart[:-1]):
            groups, losses = self._matches[rule]
            if fallback is not None:
                fallback[groups] = lost[groups]
            decider[groups], lost[groups] = rule, losses
        return _Outcome(decider, lost)

    def _make_rows(self, chart: list[int]) -> None:
        new = np.compress(self._row_of_rule[chart] < 0, chart)
        used = self._row_of_rule.max() + 1
        self._row_of_rule[new] = range(used, used + len(new))
        while used + len(new) > len(self._lost_now):
            self._lost_now, self._lost_instead = (
                np.vstack([table, np.zeros_like(table)])
                for table in (self._lost_now, self._lost_instead)
            )

    def _tally(self, all_groups: Array, *changes: tuple[np.ufunc, _Outcome]) -> None:
        """Put these groups into the two tables with `np.add`, or take them out: `np.subtract`."""
        for start in range(0, len(all_groups), _GROUPS):
            groups = all_groups[start : start + _GROUPS]
            entries = items_of(self._starts, groups)  # one for each candidate of each group
            lengths = self._starts[groups + 1] - self._starts[groups]
            candidates, losses = self._rules.take(entries), self._losses.take(entries)
            for operation, (decider, lost) in changes:
                cells = np.repeat(self._row_of_rule[decider[groups]] * self._rule_count, lengths)
                cells += candidates
                operation.at(self._lost_now.ravel(), cells, np.repeat(lost[groups], lengths))
                operation.at(self._lost_instead.ravel(), cells, losses)

    def _adopt(self, chart: list[int]) -> None:
        self._make_rows(chart)
        outcome = self._play(chart)
        moved = np.flatnonzero(outcome.decider != self._outcome.decider)
        self._tally(moved, (np.subtract, self._outcome), (np.add, outcome))
        self.chart, self._outcome = chart, outcome

    def _promising_rules(self) -> Array:
        """The rules that gain more than their price somewhere. Caution only makes them fewer."""
        upward = self._row_of_rule[self.chart[::-1]]
        gains = self._lost_now[upward]
        gains -= self._lost_instead[upward]
        for below, above in pairwise(gains):  # `cumsum` is three times as slow on so wide a table
            above += below
        is_promising = gains.max(axis=0) > self._prices
        is_promising[CLOSING_RULE] = False
        return np.flatnonzero(is_promising)

    def _with_best_addition(self, rules: Array, caution: float) -> list[int] | None:
        """The chart with the one of `rules` that gains most over its price, if any does gain.

        The rule may be one that the chart has lower down. It then moves up.
        """
        if len(rules) == 0:
            return None
        cells = self._row_of_rule[self.chart[::-1], None] * self._rule_count + rules
        # (places, rules) floats, where place 0 is just above the closing rule.
        gains = (self._lost_now.take(cells) - caution * self._lost_instead.take(cells)).cumsum(0)
        net_gains = gains.max(axis=0) - self._prices[rules]
        best = net_gains.argmax()
        if net_gains[best] <= 0:
            return None
        rule, place = int(rules[best]), len(self.chart) - 1 - int(gains[:, best].argmax())
        below = [other for other in self.chart[place:] if other != rule]
        return [*self.chart[:place], rule, *below]

    def _grow(self, most_added: int, barred: int = CLOSING_RULE) -> None:
        """Add rules greedily. The `barred` rule may return only after others have had a turn."""
        promising = self._promising_rules()
        for caution in _CAUTIONS:
            for _ in range(most_added):
                allowed = promising if caution == _TRUE_COST else promising[promising != barred]
                chart = self._with_best_addition(allowed, caution)
                if chart is None:
                    break
                self._adopt(chart)
                promising = self._promising_rules()

    def _pruned(self, chart: list[int]) -> _Scored:
        """The chart less any rules that do not save their price, dropped worst first."""
        while True:
            fallback = self._matches[CLOSING_RULE].losses.copy()
            decider, lost = self._play(chart, fallback)
            saved = np.bincount(decider, fallback - lost, self._rule_count)
            net_savings = (saved - self._prices)[chart[:-1]]
            if len(net_savings) == 0 or net_savings.min() > 0:
                return _Scored(chart, float(lost.sum() + self._prices[chart].sum()))
            worst = chart[int(net_savings.argmin())]
            chart = [rule for rule in chart if rule != worst]

    def _replace_each(self, best: _Scored, run_length: int) -> _Scored:
        """At each rule in turn, take a run of rules out and grow again. Keep what scores better."""
        for rule in best.chart[:-1]:
            if rule not in best.chart:  # an earlier replacement took it out
                continue
            start = best.chart.index(rule)
            stop = min(start + run_length, len(best.chart) - 1)
            self._adopt(best.chart[:start] + best.chart[stop:])
            self._grow(_MOST_REPLACEMENTS, barred=rule)
            trial = self._pruned(self.chart)
            if trial.score < best.score:
                best = trial
        return best
