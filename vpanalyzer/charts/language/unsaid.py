"""What a chart leaves unsaid because every player knows it."""

from collections.abc import Iterator, Sequence

import numpy as np

from vpanalyzer.charts.language.chart_rule import UNCOVERED, ChartRule, PlacedRule
from vpanalyzer.charts.language.held_cards import among, best_hand, made, standings
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.rule import Category, Rule


def _holding(held: Array, deals: Array) -> PlacedRule:
    return PlacedRule(UNCOVERED, ChartRule("", held, np.zeros_like(held)), deals)


def paying_deals(types: HoldTypes, paid: Sequence[Rule]) -> Array:
    """(deals,) bools: those dealt a paying hand that is better than a pair."""
    paying = [standing for row in paid for standing in standings(row, types)]
    return np.asarray(among(types.deal_made, paying) & (types.deal_made > Category.PAIR))


def _keeping(types: HoldTypes, paid: Sequence[Rule], deals: Array) -> list[PlacedRule]:
    """Rules that keep the hand dealt, with its kicker if that pays."""
    kickers = [made(row, types).types for row in paid if row.kickers and not row.needs_format_2]
    return [_holding(held, deals) for held in (*kickers, best_hand(types))]


def with_pair_from_two(
    rules: list[PlacedRule], types: HoldTypes, paid: Sequence[Rule]
) -> list[PlacedRule] | None:
    """Where two pair neither pays nor is mentioned, `pair` means one of two pairs as well."""
    from_two = types.dealt == Category.TWO_PAIR
    is_paid = any(row.category is Category.TWO_PAIR for row in paid)
    is_mentioned = any(rule.types[from_two].any() for _, rule, _ in rules)
    if is_paid or is_mentioned or not any(rule.breaks[from_two].any() for _, rule, _ in rules):
        return None
    return [
        PlacedRule(place, rule._replace(types=rule.types | (rule.breaks & from_two)), deals)
        for place, rule, deals in rules
    ]


def missing_rules(
    types: HoldTypes, paid: Sequence[Rule], unnamed: Array, kept_by: Array
) -> Iterator[tuple[int, list[PlacedRule]]]:
    """Whoever keeps a full house keeps four of a kind, though no line says so.

    `unnamed` flags the deals whose made hand no rule names. `kept_by` has, for each deal, the
    number of the rule that keeps its made hand, or -1. Each result is some rules, and the number of
    the rule above which they belong.
    """
    dealt, missing = types.deal_made, unnamed & paying_deals(types, paid)
    for wilds in np.unique(types.deal_wilds[missing]).tolist():
        section = types.deal_wilds == wilds
        kept = section & (kept_by >= 0)
        if wilds:  # three deuces and an ace may be kept where a straight flush is not
            kept &= ~among(dealt, np.unique(dealt[section & unnamed]).tolist())
        for standing in np.unique(dealt[section & missing]).tolist():
            lesser = kept_by[kept & (dealt < standing)]
            if len(lesser):
                above = 0 if standing >= Category.FOUR_OF_A_KIND else int(lesser.min())
                yield above, _keeping(types, paid, section & missing & (dealt == standing))


def closing_rules(types: HoldTypes, paid: Sequence[Rule]) -> list[PlacedRule]:
    """For deals that no line fits. Wild cards alone are often worth more than a small win."""
    is_sure = (types.deal_wilds == 0) | (types.deal_made >= Category.WILD_ROYAL_FLUSH)
    only_wilds = (types.size == types.wilds) & ~types.drops_wilds
    keeping = _keeping(types, paid, is_sure & paying_deals(types, paid))
    return [*keeping, _holding(only_wilds, np.ones_like(is_sure))]
