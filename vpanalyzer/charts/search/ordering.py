"""Choosing and ordering rules that look at held cards only.

A good chart seldom picks a hold far from the best, so the search is shown only each deal's few best
holds, and only a sample of the deals whose best hold is plain. That leaves far fewer groups of
deals, but a rule may seem better than it is, by also matching a bad hold that is out of sight. So
the search goes in rounds, as constraint generation does: after each, the chart is played on the
real deals, and any unseen hold that it picks is shown from then on.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.charts.language.chart_rule import ChartRule
from vpanalyzer.charts.search.candidates import Candidate, Phrasebook, effort
from vpanalyzer.charts.search.deal_groups import UNMATCHED, Bundles, bundle_types, match_groups
from vpanalyzer.charts.search.local_search import CLOSING_RULE, LocalSearch
from vpanalyzer.charts.search.section import UNIT, Section
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.solver import pack_holds


class _Round(NamedTuple):
    passes: int  # of trying to replace every rule, which is the slow part
    passes_if_large: int  # the same for a section of _MANY_GROUPS or more
    may_raise_prices: bool  # if the chart comes out too long


class _Trial(NamedTuple):
    score: float  # on the real deals, with every hold in sight
    rules: list[ChartRule]


# The second round is the first to see the holds that trap a chart, and gets the most work.
_FIRST_ROUND = _Round(passes=0, passes_if_large=0, may_raise_prices=True)
_MAIN_ROUND = _Round(passes=2, passes_if_large=1, may_raise_prices=True)
_LATER_ROUND = _Round(passes=1, passes_if_large=0, may_raise_prices=True)
_REPAIR_ROUND = _Round(passes=0, passes_if_large=0, may_raise_prices=False)
_ROUNDS = (_FIRST_ROUND, _MAIN_ROUND, *[_LATER_ROUND] * 2, *[_REPAIR_ROUND] * 4)

_KEEPS_QUADS = "four of a kind or better"
_HOLDS_SEEN = 4  # of each deal, at first
_CLOSE = 0.03  # of the bet, between a deal's best two holds
_CLEAR_DEALS_SEEN = 3000  # a sample of the deals that are not that close
_SEED = 2  # fixed, so that a game always gets the same chart
_MANY_GROUPS = 15_000  # as in a game where suits differ
_PRICE_RISE = 3  # the factor on every price when a chart has too many rules


def _least(losses: Array) -> Array:
    """The _HOLDS_SEEN lowest of each column, ascending. In a browser, a sort is far slower."""
    least = np.full((_HOLDS_SEEN, losses.shape[1]), np.inf, losses.dtype)
    for row in losses:
        np.minimum(least[1:], np.maximum(least[:-1], row), out=least[1:])
        np.minimum(least[0], row, out=least[0])
    return least


def _near_holds(section: Section, closing_rule: ChartRule, bundles: Bundles) -> tuple[Array, Array]:
    """For each deal, the set of its best holds that some rule names, and the closing rule's.

    Also (deals,) bools: whether the best of those beats the next only narrowly.
    """
    handicap = np.where(bundles.of_type == UNMATCHED, np.float32(np.inf), np.float32(0))
    seen = np.zeros(len(section.deals), np.uint32)
    is_close_call = np.zeros_like(section.deals)
    whole_losses = section.types.weights / section.types.deck.deals / UNIT
    for deals, type_of, losses in section.blocks():
        losses = losses.astype(np.float32) + handicap.take(type_of)
        least = _least(losses)
        margins = np.where(least > least[0], least, np.inf).min(axis=0)
        is_close_call[deals] = margins < _CLOSE * whole_losses[deals]
        is_near = (losses <= least[-1]) & (losses < np.inf)
        seen[deals] = pack_holds(is_near | closing_rule.types.take(type_of))
    return seen, is_close_call


def _unseen_mistakes(section: Section, chart: list[ChartRule], seen: Array) -> tuple[Array, Array]:
    """The losing holds, and their deals, that the chart allows and the search has not seen."""
    types, open_deals = section.types, section.deals.copy()
    allowed = []
    for rule in chart:
        plays = rule.plays(types, open_deals)
        allowed.append(plays)
        open_deals[types.play_deals[plays]] = False
    plays = np.concatenate(allowed)
    plays = plays[section.play_losses(plays) > 0]
    unseen = plays[(seen[types.play_deals[plays]] >> types.play_holds[plays]) & 1 == 0]
    return types.play_holds[unseen], types.play_deals[unseen]


def choose_rules(
    section: Section,
    phrasebook: Phrasebook,
    rules: Sequence[Candidate],
    price: float,
    most_rules: int,
) -> list[ChartRule]:
    """A good order of some of `rules`. The first must match every deal of the section.

    A rule must save `price` for each unit of its effort, in the units of the section's losses, and
    more if the chart would otherwise have over `most_rules`.
    """
    bundles = bundle_types(section.types, rules)
    near, is_close_call = _near_holds(section, phrasebook.rule(rules[CLOSING_RULE]), bundles)
    lots = np.random.default_rng(_SEED).random(len(section.deals))
    clear_deals = np.count_nonzero(section.deals & ~is_close_call)
    seen = near * (is_close_call | (lots * clear_deals < _CLEAR_DEALS_SEEN))
    # Whole numbers, like the losses; and never 0, so that a rule that saves nothing is dropped.
    prices = np.array([round(price * effort(rule.text)) + 1.0 for rule in rules])
    # Started from nothing, the search could settle for `three aces` even from four of them.
    chart = [*(at for at, rule in enumerate(rules) if rule.text == _KEEPS_QUADS), CLOSING_RULE]
    trials: list[_Trial] = []
    for plan in _ROUNDS:
        matches, group_count = match_groups(section, rules, bundles, seen)
        search = LocalSearch(matches, group_count, prices, chart)
        search.improve(plan.passes if group_count < _MANY_GROUPS else plan.passes_if_large)
        chart = search.chart
        del matches, search  # before the next round's are made

        chosen = [phrasebook.rule(rules[number]) for number in chart]
        trials.append(_Trial(section.loss(chosen) + prices[chart].sum(), chosen))
        holds, deals = _unseen_mistakes(section, chosen, seen)
        if len(chart) > most_rules and plan.may_raise_prices:
            prices = prices * _PRICE_RISE
            trials.clear()  # scores at the old prices do not compare with those to come
        elif section.losses.of(holds, deals).sum() <= price and len(trials) > 1:
            break  # what the search missed would not pay for one more rule
        np.bitwise_or.at(seen, deals, near[deals] | np.uint32(1) << holds)
    return min(trials, key=lambda trial: trial.score).rules
