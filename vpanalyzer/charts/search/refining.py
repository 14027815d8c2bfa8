"""Mending a chart's remaining mistakes with penalty cards.

Each step starts from one costly misplayed deal. It tries a rule for the right hold, above the rule
that went wrong and *with* some of that deal's penalties; and it tries the wrong rule *unless* some
of them. Only tests that are true of that deal are candidates, so few combinations need counting.
"""

from collections.abc import Iterator, Sequence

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


def _best_tests(flags: Array, gains: Array, seed: int) -> tuple[float, tuple[Penalty, ...]]:
    """Up to four tests, all true of `seed`, that pick out the plays of greatest total gain."""
    flags, merged = np.unique(flags[gains != 0], return_inverse=True)
    gains = np.bincount(merged, gains[gains != 0], len(flags))
    passes = ((flags ^ ~seed)[:, None] >> _BITS & 1).astype(np.float64)
    options: list[tuple[float, tuple[int, ...]]] = [(gains.sum(), ())]

    def extend(chosen: tuple[int, ...]) -> Array:
        kept = passes[:, chosen].all(axis=1)
        pairs: Array = passes[kept].T @ (passes[kept] * gains[kept, None])
        single, (one, other) = (
            int(pairs.diagonal().argmax()),
            divmod(int(pairs.argmax()), len(_BITS)),
        )
        options.append((pairs[single, single], (*chosen, single)))
        options.append((pairs[one, other], (*chosen, one, other)))
        return pairs.diagonal()

    for first in np.argsort(-extend(()), kind="stable")[:_BEAM].tolist():
        extend((first,))
    extend(max(options)[1][:2])
    gain, bits = max(options, key=lambda option: option[0] * _PER_TEST ** len(option[1]))
    tests = (Penalty(bit, bool(seed >> bit & 1)) for bit in sorted(set(bits)))
    return gain, tuple(sorted(tests, key=lambda test: not test.present))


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
        self._plays: dict[str, tuple[Array, Array, Array]] = {}
        self._best_types = np.take_along_axis(
            section.types.type_of, section.losses.argmin(axis=0)[None], axis=0
        )[0]
        self._patience = np.ones(len(section.deals))
        self.rules = rules
        self._outcome = section.decisions(rules)

    @property
    def loss(self) -> float:
        return float(self._outcome.lost.sum())

    def _plays_of(self, rule: ChartRule) -> tuple[Array, Array, Array]:
        """Each play's deal, loss and penalty flags."""
        if rule.text not in self._plays:
            types = self._section.types
            plays = rule.plays(types, self._section.deals)
            self._plays[rule.text] = (
                types.play_deals[plays],
                self._section.play_losses(plays),
                penalty_flags(types, plays),
            )
        return self._plays[rule.text]

    def next_mistake(self) -> tuple[float, int]:
        """The loss from the costliest kind of mistake still open, and a deal that shows it."""
        weight = self._outcome.lost * self._patience
        wrong = np.flatnonzero(weight)
        if len(wrong) == 0:
            return 0.0, 0
        kinds = self._outcome.place[wrong] * np.int64(1 << 20) + self._best_types[wrong]
        _, kind_of = np.unique(kinds, return_inverse=True)
        totals = np.bincount(kind_of, weight[wrong])
        alike = wrong[kind_of == totals.argmax()]
        return float(totals.max()), int(alike[weight[alike].argmax()])

    def _proposals(self, deal: int) -> Iterator[tuple[float, list[ChartRule]]]:
        rules, (places, lost, fallback) = self.rules, self._outcome
        place = int(places[deal])
        fitting = [rule for rule in self._candidates if rule.types[self._best_types[deal]]]
        listed = [rule for rule in fitting if any(own.text.startswith(rule.text) for own in rules)]
        shortest = sorted(fitting, key=lambda rule: effort(rule.text))[:2]
        narrowest = sorted(fitting, key=lambda rule: self._sizes[rule.text])[:1]
        for base in list({r.text: r for r in (*narrowest, *shortest, *listed)}.values())[:_BASES]:
            deals, losses, flags = self._plays_of(base)
            own = np.flatnonzero(deals == deal)
            if len(own):
                gains = (lost[deals] - losses) * (places[deals] >= place)
                gain, tests = _best_tests(flags, gains, int(flags[own[losses[own].argmin()]]))
                added = _requiring(base, tests)
                if len(added.text) <= LONGEST_LINE:
                    yield gain, [*rules[:place], added, *rules[place:]]
        if place < len(rules) - 1:
            deals, losses, flags = self._plays_of(rules[place])
            own = np.flatnonzero(deals == deal)
            gains = (losses - fallback[deals]) * (places[deals] == place)
            gain, tests = _best_tests(flags, gains, int(flags[own[losses[own].argmax()]]))
            changed = _excepting(rules[place], tests)
            if tests and len(changed.text) <= LONGEST_LINE:
                yield gain, [*rules[:place], changed, *rules[place + 1 :]]

    def _score(self, rules: list[ChartRule], decisions: Decisions) -> float:
        return float(decisions.lost.sum()) + self._price * sum(effort(rule.text) for rule in rules)

    def _pruned(
        self, rules: list[ChartRule], decisions: Decisions
    ) -> tuple[list[ChartRule], Decisions]:
        while len(rules) > 1:
            saved = np.bincount(
                decisions.place + 1, decisions.fallback - decisions.lost, len(rules) + 1
            )
            worth = saved[1:-1] - [self._price * effort(rule.text) for rule in rules[:-1]]
            if worth.min() > 0:
                break
            rules = [rule for place, rule in enumerate(rules) if place != worth.argmin()]
            decisions = self._section.decisions(rules)
        return rules, decisions

    def mend(self, deal: int) -> bool:
        """Try to mend the mistake on this deal and others like it."""
        proposals = sorted(self._proposals(deal), key=lambda proposal: -proposal[0])[:_CHECKED]
        tried = [
            (rules, self._section.decisions(rules))
            for gain, rules in proposals
            if gain > self._price
        ]
        best = min(tried, key=lambda trial: self._score(*trial), default=None)
        if best and self._score(*best) < self._score(self.rules, self._outcome):
            self.rules, self._outcome = self._pruned(*best)
            return True
        places = self._outcome.place
        self._patience[(places == places[deal]) & (self._best_types == self._best_types[deal])] /= 2
        self._patience[deal] = 0
        return False
