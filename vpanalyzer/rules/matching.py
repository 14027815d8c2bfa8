"""Which kinds of hand satisfy a rule, and which row pays a hand that satisfies several."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.kinds import MIXED, HandKinds
from vpanalyzer.rules.rule import FOUR_WILDS_STANDING, NATURAL_ROYAL_STANDING, Category, Rule

_SET_SIZES = {
    Category.PAIR: 2,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
    Category.FIVE_OF_A_KIND: 5,
}


def in_table(rule: Rule, table: Sequence[Rule]) -> Rule:
    """The rule as meant among these rows: beside a wild royal row, a royal is a natural one."""
    if rule.category is Category.ROYAL_FLUSH and Rule(Category.WILD_ROYAL_FLUSH) in table:
        return rule._replace(natural=True)
    return rule


def _is_four_wilds(rule: Rule, kinds: HandKinds) -> bool:
    return (
        rule.category is Category.FOUR_OF_A_KIND
        and not rule.natural
        and len(rule.ranks) == 1
        and min(rule.ranks) in kinds.wild_ranks
    )


def _with_kicker(rule: Rule, kinds: HandKinds, wilds: Array) -> Array:
    found = np.zeros(len(wilds), np.bool_)
    for rank in rule.ranks:
        four = kinds.naturals[rank]
        for kicker in (rule.kickers or frozenset()) - {rank}:
            fifth = kinds.naturals[kicker]
            found |= (fifth <= 1) & (four + fifth + wilds == 5)
    return found


def _four_wilds(rule: Rule, kinds: HandKinds) -> Array:
    found: Array = kinds.held[min(rule.ranks)] == 4
    if rule.kickers is not None:
        found &= (kinds.wilds == 5) | kinds.naturals[sorted(rule.kickers)].any(axis=0)
    return found


def _suited(rule: Rule, kinds: HandKinds) -> Array:
    in_suit: Array = kinds.suit != MIXED if rule.suit is None else kinds.suit == rule.suit
    flush: Array = in_suit & (kinds.wilds == 0) if rule.natural else in_suit | (kinds.wilds == 5)
    found: Array = flush
    if rule.category is Category.STRAIGHT_FLUSH:
        found = flush & kinds.fits_straight
    elif rule.category is Category.WILD_ROYAL_FLUSH:
        found = flush & kinds.fits_royal & ~kinds.real_royal
    elif rule.category is Category.ROYAL_FLUSH:
        found = in_suit & kinds.real_royal if rule.natural else flush & kinds.fits_royal
    return found


@lru_cache(maxsize=512)
def satisfying(rule: Rule, kinds: HandKinds) -> Array:
    """For each kind of hand, whether it contains the rule's hand. Do not modify the result."""
    wilds = np.zeros_like(kinds.wilds) if rule.natural else kinds.wilds
    found: Array
    if _is_four_wilds(rule, kinds):
        found = _four_wilds(rule, kinds)
    elif rule.kickers is not None:
        found = _with_kicker(rule, kinds, wilds)
    elif rule.category in _SET_SIZES:
        found = kinds.naturals[sorted(rule.ranks)].max(axis=0) + wilds >= _SET_SIZES[rule.category]
    elif rule.category in (Category.TWO_PAIR, Category.FULL_HOUSE):
        most = kinds.naturals.max(axis=0)
        paired = (kinds.naturals >= 2).sum(axis=0, dtype=np.uint8)
        present = (kinds.naturals >= 1).sum(axis=0, dtype=np.uint8)
        second = np.where(paired >= 2, 2, present >= 2)
        first_size = 2 if rule.category is Category.TWO_PAIR else 3
        found = np.minimum(most, first_size) + second + wilds >= first_size + 2
    elif rule.category is Category.STRAIGHT:
        found = kinds.fits_straight & (kinds.wilds == wilds)
    elif rule.category is Category.FIVE_WILDS:
        found = kinds.wilds == 5
    else:
        found = _suited(rule, kinds)
    return found if rule.wilds is None else found & (kinds.wilds == rule.wilds)


def standing(rule: Rule, kinds: HandKinds) -> int:
    """How high a poker hand the rule is."""
    if rule.category is Category.ROYAL_FLUSH and (rule.natural or not kinds.has_wilds):
        return NATURAL_ROYAL_STANDING
    if rule.category is Category.ROYAL_FLUSH:
        return Category.WILD_ROYAL_FLUSH
    return FOUR_WILDS_STANDING if _is_four_wilds(rule, kinds) else rule.category


@lru_cache(maxsize=512)
def _precedence(rule: Rule, kinds: HandKinds) -> tuple[int, int, str]:
    """Among equal pays: the higher hand, then the narrower row. The name rules out file order."""
    return -standing(rule, kinds), int(kinds.hands[satisfying(rule, kinds)].sum()), rule.name


def paying_order(rules: Sequence[Rule], pays: Sequence[Fraction], kinds: HandKinds) -> list[int]:
    """Row numbers in the order in which they get to claim a hand."""
    return sorted(range(len(rules)), key=lambda row: (-pays[row], _precedence(rules[row], kinds)))


def paying_rows(rules: Sequence[Rule], order: Sequence[int], kinds: HandKinds) -> Array:
    """For each kind of hand, the row that pays it, or len(rules) for nothing."""
    rows = np.full(len(kinds.hands), len(rules), np.uint8)
    for row in reversed(order):
        rows[satisfying(rules[row], kinds)] = row
    return rows
