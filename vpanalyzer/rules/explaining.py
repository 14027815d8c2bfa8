"""A row's rule in plain words."""

from vpanalyzer.cards import RANK_PLURALS
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.matching import standing
from vpanalyzer.rules.rule import (
    ALL_RANKS,
    ALL_SUITS,
    COLOURS,
    FOUR_WILDS_STANDING,
    Category,
    Rule,
    ranks_text,
    suits_text,
)

_MEANINGS = {
    Category.PAIR: "two cards of one rank",
    Category.TWO_PAIR: "pairs of two different ranks",
    Category.THREE_OF_A_KIND: "three cards of one rank",
    Category.STRAIGHT: "five ranks in a row, ace high or low",
    Category.FLUSH: "five cards of one suit",
    Category.FULL_HOUSE: "three of one rank and two of another",
    Category.FOUR_OF_A_KIND: "four cards of one rank",
    Category.STRAIGHT_FLUSH: "a straight in one suit",
    Category.FIVE_OF_A_KIND: "five cards of one rank",
    Category.WILD_ROYAL_FLUSH: "ten to ace in one suit, with a wild card",
    Category.ROYAL_FLUSH: "ten to ace in one suit",
    Category.FIVE_WILDS: "five wild cards",
}


_RANKS_MEAN = {
    Category.TWO_PAIR: ": a pair of {}",
    Category.STRAIGHT: ", using only {}",
    Category.FLUSH: ", the highest among {}",
    Category.FULL_HOUSE: ": three {}",
    Category.STRAIGHT_FLUSH: ", using only {}",
}


def meaning(rule: Rule, kinds: HandKinds) -> str:
    text = _MEANINGS[rule.category]
    if standing(rule, kinds) == FOUR_WILDS_STANDING:
        text = f"all four real {RANK_PLURALS[min(rule.ranks)]}"
    elif rule.ranks != ALL_RANKS:
        text += _RANKS_MEAN.get(rule.category, " ({})").format(ranks_text(rule.ranks))
    if rule.suits != ALL_SUITS:
        suits = suits_text(rule.suits)
        text = text.replace("one suit", f"one {suits} suit" if suits in COLOURS else suits)
    if rule.kickers is not None and rule.category is Category.FOUR_OF_A_KIND:
        text += f", fifth card {rule.kicker_text}"
    elif rule.kickers is not None:
        text += f", and a pair of {ranks_text(rule.kickers)}"
    text += ("", ", in that order from the left", ", in order from either end")[rule.directions]
    text += ", as dealt and all held" * rule.dealt
    if rule.wilds is not None:
        text += f", exactly {rule.wilds} wild"
    if rule.is_natural_with_kicker and kinds.has_wilds:
        return f"{text}, every card counting only as itself"
    return f"{text}, made without wild cards" if rule.natural and kinds.has_wilds else text
