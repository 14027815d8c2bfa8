"""Which kinds of hand satisfy a rule, and which row pays a hand that satisfies several."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from vpanalyzer.cards import STRAIGHTS
from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.rules.kinds import MIXED, HandKinds, KickerKinds
from vpanalyzer.rules.rule import (
    ALL_RANKS,
    ANY_ORDER,
    FOUR_WILDS_STANDING,
    NATURAL_ROYAL_STANDING,
    SEQUENTIAL,
    SET_OF_SIZE,
    Category,
    Rule,
    rank_bits,
)

# The ways in which a hand can come: drawn or dealt, by out of order, ten to ace or ace to ten.
PLAYS = (2, 3)
# What each rank counts in a sum: an ace is 1, and a court card is too much for any.
QUICK_QUAD_POINTS = np.array([*range(2, 11), 99, 99, 99, 1])
_SET_SIZES = {category: size for size, category in SET_OF_SIZE.items()}


def in_table(rule: Rule, table: Sequence[Rule]) -> Rule:
    """The rule as meant among these rows: beside a wild royal row, a royal is a natural one."""
    is_royal = rule.category is Category.ROYAL_FLUSH
    if is_royal and (rule.directions or Rule(Category.WILD_ROYAL_FLUSH) in table):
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
            has_suit = _has_kicker_suit(rule, kinds, is_highest=kicker > rank)
            fits = (fifth == 0) | ((fifth == 1) & has_suit)
            found |= fits & (four < 5) & (four + fifth + wilds == 5)
            if rule.natural and isinstance(kinds, KickerKinds):  # a wild card counts as itself
                cards = [4 * kicker + suit for suit in rule.suits]
                found |= (four == 4) & np.isin(kinds.wild_kicker, cards)
    return found


def _has_kicker_suit(rule: Rule, kinds: HandKinds, *, is_highest: bool) -> Array | bool:
    if not rule.names_kicker_suits:
        return True
    assert isinstance(kinds, KickerKinds)
    return np.isin(kinds.highest_suit if is_highest else kinds.lowest_suit, list(rule.suits))


def _two_sets(rule: Rule, kinds: HandKinds, wilds: Array) -> Array:
    """Two pair or a full house: the wild cards make up what the two sets lack."""
    size = 2 if rule.category is Category.TWO_PAIR else 3
    in_first, in_pair = np.minimum(kinds.naturals, size), np.minimum(kinds.naturals, 2)
    found = np.zeros(len(wilds), np.bool_)
    for rank in rule.ranks:
        if others := sorted((rule.kickers or ALL_RANKS) - {rank}):
            found |= in_first[rank] + in_pair[others].max(axis=0) + wilds >= size + 2
    return found


def _straight(rule: Rule, kinds: HandKinds) -> Array:
    if rule.ranks == ALL_RANKS:
        return np.asarray(kinds.fits_straight)
    allowed = [straight for straight in STRAIGHTS if (straight & ~rank_bits(rule.ranks)) == 0]
    fits = [kinds.naturals[positions(straight)].clip(max=1).sum(axis=0) for straight in allowed]
    return np.asarray(np.max(fits, axis=0) + kinds.wilds == 5)


def _highest_card(rule: Rule, kinds: HandKinds) -> Array:
    tops = [
        ~kinds.naturals[rank + 1 :].any(axis=0) & (kinds.naturals[rank] + kinds.wilds > 0)
        for rank in rule.ranks
    ]
    return np.asarray(np.any(tops, axis=0))


def _four_wilds(rule: Rule, kinds: HandKinds) -> Array:
    found: Array = kinds.held[min(rule.ranks)] == 4
    if rule.kickers is not None:
        has_kicker = kinds.naturals[sorted(rule.kickers)].any(axis=0)
        found &= (kinds.wilds == 5) | (has_kicker & np.isin(kinds.suit, list(rule.suits)))
    return found


def _suited(rule: Rule, kinds: HandKinds) -> Array:
    in_suit: Array = np.array([suit in rule.suits for suit in range(MIXED + 1)]).take(kinds.suit)
    flush: Array = in_suit & (kinds.wilds == 0) if rule.natural else in_suit | (kinds.wilds == 5)
    found: Array = flush
    if rule.category is Category.FLUSH and rule.ranks != ALL_RANKS:
        found = flush & _highest_card(rule, kinds)
    elif rule.category is Category.STRAIGHT_FLUSH:
        found = flush & _straight(rule, kinds)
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
    elif rule.category in (Category.TWO_PAIR, Category.FULL_HOUSE):
        found = _two_sets(rule, kinds, wilds)
    elif rule.kickers is not None:
        found = _with_kicker(rule, kinds, wilds)
    elif rule.category in _SET_SIZES:
        found = kinds.naturals[sorted(rule.ranks)].max(axis=0) + wilds >= _SET_SIZES[rule.category]
    elif rule.category is Category.STRAIGHT:
        found = _straight(rule, kinds) & (kinds.wilds == wilds)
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
def _precedence(rule: Rule, kinds: HandKinds) -> tuple[int, int, int, str]:
    """Among equal pays: the higher hand, then the narrower row. The name rules out file order."""
    hands = int(kinds.hands[satisfying(rule, kinds)].sum())
    return -standing(rule, kinds), int(_plays(rule).sum()), hands, rule.name


def _plays(rule: Rule) -> Array:
    """For each of `PLAYS`, whether the rule allows it."""
    drawn, dealt = not rule.dealt, True
    out_of_order, ten_to_ace = rule.directions == ANY_ORDER, True
    ace_to_ten = rule.directions != SEQUENTIAL
    return np.outer([drawn, dealt], [out_of_order, ten_to_ace, ace_to_ten])


def satisfying_plays(rule: Rule, kinds: HandKinds) -> Array:
    """`satisfying` for each of `PLAYS`."""
    return np.asarray(_plays(rule)[..., None] & satisfying(rule, kinds))


def paying_order(rules: Sequence[Rule], pays: Sequence[Fraction], kinds: HandKinds) -> list[int]:
    """Row numbers in the order in which they get to claim a hand."""
    return sorted(range(len(rules)), key=lambda row: (-pays[row], _precedence(rules[row], kinds)))


def paying_rows(rules: Sequence[Rule], order: Sequence[int], kinds: HandKinds) -> Array:
    """For each of `PLAYS` and each kind of hand, the row that pays it; len(rules) for nothing."""
    rows = np.full((*PLAYS, len(kinds.hands)), len(rules), np.uint8)
    for row in reversed(order):
        np.copyto(rows, row, where=satisfying_plays(rules[row], kinds))
    return rows
