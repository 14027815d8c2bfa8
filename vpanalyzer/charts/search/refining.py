"""Mending a chart's remaining mistakes with penalty cards.

Each step starts from one costly misplayed deal. It tries a rule for the right hold, above the rule
that went wrong and *with* some of that deal's penalties; and it tries the wrong rule *unless* some
of them. Only tests that are true of that deal are candidates, so few combinations need counting.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.penalties import NAMES, Penalty, penalty_flags
from vpanalyzer.charts.language.reading import ChartRule
from vpanalyzer.charts.search.candidates import effort
from vpanalyzer.charts.search.section import Decisions, Section
from vpanalyzer.combinatorics import Array

LONGEST_LINE = 100
_BITS = np.arange(len(NAMES))
_BEAM = 4  # first tests from which to look for three together
_BASES = 5  # rules tried for the right hold
_CHECKED = 3  # proposals priced exactly
_PER_TEST = 0.97  # a longer condition must gain this much more to be preferred


class Mistake(NamedTuple):
    cost: float  # of all the deals that are misplayed in the same way
    deal: int  # the costliest of them


class _Condition(NamedTuple):
    gain: float
    bits: tuple[int, ...]  # of the tests that must all come out as on the misplayed deal


class _Plays(NamedTuple):
    """The plays that a rule allows. Each array is (plays,)."""

    deals: Array
    losses: Array
    flags: Array  # from `penalty_flags`


class _Proposal(NamedTuple):
    gain: float  # an estimate, which counts a deal once for each of its plays
    rules: list[ChartRule]


class _Trial(NamedTuple):
    rules: list[ChartRule]
    decisions: Decisions


def _pair_gains(agrees: Array, gains: Array, chosen: tuple[int, ...]) -> Array:
    """(tests, tests) floats: the total gain of the plays that agree in `chosen`, i and j.

    `agrees` is (plays, tests) of 0.0 and 1.0, so the entry is the sum over the plays of
    agrees[i] * agrees[j] * gain: one matrix product. The diagonal has the gain of each test alone.
    """
    kept = agrees[:, chosen].all(axis=1)
    return np.asarray(agrees[kept].T @ (agrees[kept] * gains[kept, None]))


def _extensions(pair_gains: Array, chosen: tuple[int, ...]) -> list[_Condition]:
    """The tests chosen with the best one more, and with the best two more."""
    single = int(pair_gains.diagonal().argmax())
    one, other = divmod(int(pair_gains.argmax()), len(_BITS))
    return [
        _Condition(pair_gains[single, single], (*chosen, single)),
        _Condition(pair_gains[one, other], (*chosen, one, other)),
    ]


def _best_tests(flags: Array, gains: Array, example: int) -> tuple[float, tuple[Penalty, ...]]:
    """Up to four tests, all true of the flags `example`, that pick the plays of most total gain.

    It is a beam search: every test and pair; then every pair after each of the best few tests; then
    every pair after the first two tests of the best so far.
    """
    matters = gains != 0
    flags, merged = np.unique(flags[matters], return_inverse=True)
    gains = np.bincount(merged, gains[matters], len(flags))
    same_bits = ~(flags ^ example)
    agrees = ((same_bits[:, None] >> _BITS) & 1).astype(np.float64)

    pair_gains = _pair_gains(agrees, gains, ())
    conditions = [_Condition(gains.sum(), ()), *_extensions(pair_gains, ())]
    for first in np.argsort(-pair_gains.diagonal(), kind="stable")[:_BEAM].tolist():
        conditions += _extensions(_pair_gains(agrees, gains, (first,)), (first,))
    best_two = max(conditions).bits[:2]
    conditions += _extensions(_pair_gains(agrees, gains, best_two), best_two)

    best = max(conditions, key=lambda each: each.gain * _PER_TEST ** len(each.bits))
    tests = (Penalty(bit, bool((example >> bit) & 1)) for bit in sorted(set(best.bits)))
    return best.gain, tuple(sorted(tests, key=lambda test: not test.present))


def _requiring(rule: ChartRule, tests: tuple[Penalty, ...]) -> ChartRule:
    present = " and ".join(str(test) for test in tests if test.present)
    parts = [f"with {present}"] * bool(present) + [str(test) for test in tests if not test.present]
    return rule._replace(text=", ".join([rule.text, *parts]), requires=rule.requires + tests)


def _excepting(rule: ChartRule, tests: tuple[Penalty, ...]) -> ChartRule:
    if len(tests) == 1:
        return _requiring(rule, (Penalty(tests[0].bit, not tests[0].present),))
    text = f"{rule.text}, unless {' and '.join(map(str, tests))}"
    return rule._replace(text=text, unless=(*rule.unless, tests))


class Refiner:
    """Mends the `rules` of one section. A change must save `price` for each unit of effort."""

    def __init__(
        self,
        section: Section,
        rules: list[ChartRule],
        candidates: Sequence[ChartRule],
        price: float,
    ) -> None:
        self._section, self._price = section, price
        self._candidates = [rule for rule in candidates if not rule.prefers]
        self._sizes = {
            rule.text: int(np.diff(section.types.starts)[rule.types].sum())
            for rule in self._candidates
        }
        self._plays: dict[str, _Plays] = {}
        # (deals,) ints: the type of each deal's best hold.
        self._best_types = np.take_along_axis(
            section.types.type_of, section.losses.argmin(axis=0)[None], axis=0
        )[0]
        # (deals,) floats: how much a deal's loss counts, which falls as attempts to mend it fail.
        self._priority = np.ones(len(section.deals))
        self.rules = rules
        self._outcome = section.decisions(rules)

    @property
    def loss(self) -> float:
        return float(self._outcome.lost.sum())

    def _plays_of(self, rule: ChartRule) -> _Plays:
        if rule.text not in self._plays:
            types = self._section.types
            plays = rule.plays(types, self._section.deals)
            self._plays[rule.text] = _Plays(
                types.play_deals[plays],
                self._section.play_losses(plays),
                penalty_flags(types, plays),
            )
        return self._plays[rule.text]

    def next_mistake(self) -> Mistake:
        """The costliest kind of mistake still open. A kind is a deciding rule and a best type."""
        weight = self._outcome.lost * self._priority
        wrong = np.flatnonzero(weight)
        if len(wrong) == 0:
            return Mistake(cost=0.0, deal=0)
        type_count = np.int64(self._section.types.count)
        kinds = self._outcome.place[wrong] * type_count + self._best_types[wrong]
        _, kind_of = np.unique(kinds, return_inverse=True)
        totals = np.bincount(kind_of, weight[wrong])
        alike = wrong[kind_of == totals.argmax()]
        return Mistake(cost=float(totals.max()), deal=int(alike[weight[alike].argmax()]))

    def _rules_for_best_hold(self, deal: int) -> list[ChartRule]:
        """A few that name it: the narrowest, the shortest, and those that the chart has."""
        fitting = [rule for rule in self._candidates if rule.types[self._best_types[deal]]]
        narrowest = sorted(fitting, key=lambda rule: self._sizes[rule.text])[:1]
        shortest = sorted(fitting, key=lambda rule: effort(rule.text))[:2]
        listed = [
            rule for rule in fitting if any(own.text.startswith(rule.text) for own in self.rules)
        ]
        by_text = {rule.text: rule for rule in (*narrowest, *shortest, *listed)}
        return list(by_text.values())[:_BASES]

    def _additions(self, deal: int) -> Iterator[_Proposal]:
        """Charts with a new rule for the right hold, just above the rule that went wrong."""
        rules, outcome = self.rules, self._outcome
        place = int(outcome.place[deal])
        for base in self._rules_for_best_hold(deal):
            deals, losses, flags = self._plays_of(base)
            own = np.flatnonzero(deals == deal)
            if len(own) == 0:
                continue
            gains = (outcome.lost[deals] - losses) * (outcome.place[deals] >= place)
            best_play = own[losses[own].argmin()]
            gain, tests = _best_tests(flags, gains, int(flags[best_play]))
            added = _requiring(base, tests)
            if len(added.text) <= LONGEST_LINE:
                yield _Proposal(gain, [*rules[:place], added, *rules[place:]])

    def _exceptions(self, deal: int) -> Iterator[_Proposal]:
        """The chart with an exception to the rule that went wrong, unless that rule closes it."""
        rules, outcome = self.rules, self._outcome
        place = int(outcome.place[deal])
        if place == len(rules) - 1:
            return
        deals, losses, flags = self._plays_of(rules[place])
        own = np.flatnonzero(deals == deal)
        gains = (losses - outcome.fallback[deals]) * (outcome.place[deals] == place)
        worst_play = own[losses[own].argmax()]
        gain, tests = _best_tests(flags, gains, int(flags[worst_play]))
        changed = _excepting(rules[place], tests)
        if tests and len(changed.text) <= LONGEST_LINE:
            yield _Proposal(gain, [*rules[:place], changed, *rules[place + 1 :]])

    def _score(self, trial: _Trial) -> float:
        price = self._price * sum(effort(rule.text) for rule in trial.rules)
        return float(trial.decisions.lost.sum()) + price

    def _pruned(self, trial: _Trial) -> _Trial:
        """The chart less any rules that no longer save their price, dropped worst first."""
        rules, decisions = trial
        while len(rules) > 1:
            # Bin 0 takes the deals outside the section, and the last bin the closing rule's.
            saved = np.bincount(
                decisions.place + 1, decisions.fallback - decisions.lost, len(rules) + 1
            )[1:-1]
            net_savings = saved - [self._price * effort(rule.text) for rule in rules[:-1]]
            if net_savings.min() > 0:
                break
            rules = [rule for place, rule in enumerate(rules) if place != net_savings.argmin()]
            decisions = self._section.decisions(rules)
        return _Trial(rules, decisions)

    def mend(self, deal: int) -> bool:
        """Try to mend the mistake on this deal and others like it."""
        proposals = [*self._additions(deal), *self._exceptions(deal)]
        proposals.sort(key=lambda proposal: -proposal.gain)
        trials = [
            _Trial(proposal.rules, self._section.decisions(proposal.rules))
            for proposal in proposals[:_CHECKED]
            if proposal.gain > self._price
        ]
        best = min(trials, key=self._score, default=None)
        if best and self._score(best) < self._score(_Trial(self.rules, self._outcome)):
            self.rules, self._outcome = self._pruned(best)
            return True
        places = self._outcome.place
        self._priority[(places == places[deal]) & (self._best_types == self._best_types[deal])] /= 2
        self._priority[deal] = 0
        return False
