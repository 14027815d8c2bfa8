"""Mending a chart's remaining mistakes with penalty cards.

Each step starts from one costly misplayed deal. It tries a rule for the right hold, above the rule
that went wrong and *with* some of that deal's penalties; and it tries the wrong rule *unless* some
of them. Only tests that are true of that deal are candidates, so few combinations need counting.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.chart_rule import (
    NAMES,
    ChartRule,
    Penalty,
    penalty_flags,
    tests_about,
)
from vpanalyzer.charts.language.rank_sets import HIGH_RANKS
from vpanalyzer.charts.search.candidates import LONGEST_RULE, Candidate, Phrasebook, effort
from vpanalyzer.charts.search.section import Decisions, Section
from vpanalyzer.combinatorics import Array

_MOST_TESTS = 2  # on one rule
_BITS = np.arange(len(NAMES), dtype=np.int64)
_MOST_ATTEMPTS = 100
_PLAYS = 1 << 14  # whose penalties are found at a time, to spare memory
_BASES = 5  # rules tried for the right hold
_CHECKED = 3  # proposals priced exactly
_PER_TEST = 0.9  # a longer condition must gain this much more to be preferred


class _Condition(NamedTuple):
    gain: float
    bits: tuple[int, ...]  # of the tests that must all come out as on the misplayed deal


class _Plays(NamedTuple):
    """The plays that a rule allows. Each array is (plays,)."""

    deals: Array
    losses: Array
    flags: Array  # from `penalty_flags`
    holds: Array


class _Proposal(NamedTuple):
    gain: float  # an estimate, which counts a deal once for each of its plays
    rules: list[ChartRule]


class _Trial(NamedTuple):
    rules: list[ChartRule]
    decisions: Decisions


def _best_tests(
    flags: Array, gains: Array, example: int, alone: Array, paired: Array, most: int
) -> tuple[float, tuple[Penalty, ...]]:
    """Up to two tests, true of the flags `example`, that pick the plays of most total gain.

    `alone` flags the tests that may stand alone, and `paired` those that may beside another.
    """
    matters = gains != 0
    flags, merged = np.unique(flags[matters], return_inverse=True)
    gains = np.bincount(merged, gains[matters], len(flags))
    agrees = ((~(flags ^ example)[:, None] >> _BITS) & 1).astype(np.float64)
    # Entry i, j is the gain of the plays that agree in both tests; the diagonal, in one.
    pair_gains = agrees.T @ (agrees * gains[:, None])
    single = int(np.where(alone, pair_gains.diagonal(), -np.inf).argmax())
    pair = np.where(np.outer(paired, paired), pair_gains, -np.inf).argmax()
    one, other = divmod(int(pair), len(_BITS))
    conditions = [
        _Condition(gains.sum(), ()),
        _Condition(pair_gains[single, single], (single,)),
        *[_Condition(pair_gains[one, other], (one, other))] * bool(paired.any()),
    ]
    best = max(conditions[: most + 1], key=lambda each: each.gain * _PER_TEST ** len(each.bits))
    tests = (Penalty(bit, bool((example >> bit) & 1)) for bit in sorted(set(best.bits)))
    return best.gain, tuple(tests)


def _excepting(rule: ChartRule, tests: tuple[Penalty, ...]) -> ChartRule:
    if len(tests) == 1:
        return rule._replace(requires=(*rule.requires, Penalty(tests[0].bit, not tests[0].present)))
    return rule._replace(unless=(*rule.unless, tests))


class _Refiner:
    """Mends the `rules` of one section. A change must save `price` for each unit of effort."""

    def __init__(
        self,
        section: Section,
        rules: list[ChartRule],
        phrasebook: Phrasebook,
        candidates: Sequence[Candidate],
        price: float,
    ) -> None:
        self._section, self._phrasebook, self._price = section, phrasebook, price
        # A rule that holds no natural card has no penalty that a player could make sense of.
        holds_ranks = section.types.ranks > 0
        self._candidates = [
            rule for rule in candidates if not rule.prefers and holds_ranks[rule.members].any()
        ]
        members = [rule.members for rule in self._candidates]
        self._members = np.concatenate([np.zeros(0, np.intp), *members])
        self._member_of = np.arange(len(members)).repeat(list(map(len, members)))
        self._plays: dict[str, _Plays] = {}
        # (deals,) ints: the type of the best hold of each deal in the section.
        self._best_types = np.zeros(len(section.deals), np.intp)
        for deals, type_of, losses in section.blocks():
            best_holds = (losses == 0).argmax(axis=0)
            self._best_types[deals] = np.take_along_axis(type_of, best_holds[None], axis=0)[0]
        # (deals,) floats: how much a deal's loss counts, which falls as attempts to mend it fail.
        self._priority = np.ones(len(section.deals))
        self.rules = rules
        self._outcome = section.decisions(rules)

    def _plays_of(self, rule: ChartRule) -> _Plays:
        if rule.text not in self._plays:
            types = self._section.types
            plays = rule.plays(types, self._section.deals)
            slices = np.array_split(plays, 1 + len(plays) // _PLAYS)
            self._plays[rule.text] = _Plays(
                types.play_deals[plays],
                self._section.play_losses(plays),
                np.concatenate([penalty_flags(types, some) for some in slices]),
                types.play_holds[plays],
            )
        return self._plays[rule.text]

    def next_mistake(self) -> int | None:
        """The worst deal of the costliest kind of mistake, if that could pay for more words.

        A kind is a deciding rule and a best type.
        """
        weight = self._outcome.lost * self._priority
        wrong = np.flatnonzero(weight > 0)
        type_count = np.int64(self._section.types.count)
        kinds = self._outcome.place[wrong] * type_count + self._best_types[wrong]
        _, kind_of = np.unique(kinds, return_inverse=True)
        totals = np.bincount(kind_of, weight[wrong])
        if totals.max(initial=0) <= self._price / 2:
            return None
        alike = wrong[kind_of == totals.argmax()]
        return int(alike[weight[alike].argmax()])

    def _rules_for_best_hold(self, deal: int) -> list[ChartRule]:
        """A few that name it: the narrowest, the shortest, and those that the chart has."""
        fitting = [
            self._candidates[at] for at in self._member_of[self._members == self._best_types[deal]]
        ]
        narrowest = sorted(fitting, key=lambda rule: len(rule.members))[:1]
        shortest = sorted(fitting, key=lambda rule: effort(rule.text))[:2]
        listed = [rule for rule in fitting if any(own.holds == rule.text for own in self.rules)]
        by_text = {rule.text: rule for rule in (*narrowest, *shortest, *listed)}
        return [self._phrasebook.rule(rule) for rule in list(by_text.values())[:_BASES]]

    def _sensible_tests(self, held: int) -> Array:
        """A player can see why a rank is a penalty only if it is high or fits a straight."""
        return tests_about(int(self._section.types.helpers[held]) | HIGH_RANKS)

    def _additions(self, deal: int) -> Iterator[_Proposal]:
        """Charts with a new rule for the right hold, just above the rule that went wrong."""
        rules, outcome = self.rules, self._outcome
        place = int(outcome.place[deal])
        for base in self._rules_for_best_hold(deal):
            deals, losses, flags, _ = self._plays_of(base)
            own = np.flatnonzero(deals == deal)
            if len(own) == 0:
                continue
            gains = (outcome.lost[deals] - losses) * (outcome.place[deals] >= place)
            best_play = own[losses[own].argmin()]
            sensible, example = self._sensible_tests(self._best_types[deal]), int(flags[best_play])
            gain, tests = _best_tests(flags, gains, example, sensible, sensible, _MOST_TESTS)
            added = base._replace(requires=tests)
            if len(added.text) <= LONGEST_RULE:
                yield _Proposal(gain, [*rules[:place], added, *rules[place:]])

    def _exceptions(self, deal: int) -> Iterator[_Proposal]:
        """The chart with an exception to the rule that went wrong, unless that rule closes it."""
        rules, outcome = self.rules, self._outcome
        place = int(outcome.place[deal])
        room = _MOST_TESTS - len(rules[place].requires) - sum(map(len, rules[place].unless))
        if place == len(rules) - 1 or room == 0:
            return
        deals, losses, flags, holds = self._plays_of(rules[place])
        own = np.flatnonzero(deals == deal)
        gains = (losses - outcome.fallback[deals]) * (outcome.place[deals] == place)
        worst_play = own[losses[own].argmax()]
        held = self._section.types.type_of[holds[worst_play], deal]
        # "Unless no penalty" would be a double negative.
        sensible, example = self._sensible_tests(held), int(flags[worst_play])
        present = sensible & (((example >> _BITS) & 1) == 1)
        gain, tests = _best_tests(flags, gains, example, sensible, present, room)
        changed = _excepting(rules[place], tests)
        if tests and len(changed.text) <= LONGEST_RULE:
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

    def mend(self, deal: int) -> None:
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
            return
        places = self._outcome.place
        self._priority[(places == places[deal]) & (self._best_types == self._best_types[deal])] /= 2
        self._priority[deal] = 0


def refined(
    section: Section,
    rules: list[ChartRule],
    phrasebook: Phrasebook,
    candidates: Sequence[Candidate],
    price: float,
) -> list[ChartRule]:
    """Mend the costliest mistake, for as long as that could pay for the words."""
    refiner = _Refiner(section, rules, phrasebook, candidates, price)
    for _ in range(_MOST_ATTEMPTS):
        if (deal := refiner.next_mistake()) is None:
            break
        refiner.mend(deal)
    return refiner.rules
