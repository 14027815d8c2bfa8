"""A row's rule in plain words."""

from vpanalyzer.cards import RANK_NAMES, RANK_PLURALS, SUIT_NAMES
from vpanalyzer.rules.kinds import HandKinds
from vpanalyzer.rules.matching import standing
from vpanalyzer.rules.rule import ALL_RANKS, FOUR_WILDS_STANDING, Category, Rule, ranks_text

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


def meaning(rule: Rule, kinds: HandKinds) -> str:
    text = _MEANINGS[rule.category]
    if standing(rule, kinds) == FOUR_WILDS_STANDING:
        text = f"all four real {RANK_PLURALS[min(rule.ranks)]}"
    elif rule.ranks != ALL_RANKS:
        text += f" ({ranks_text(rule.ranks)})"
    if rule.suit is not None:
        text = text.replace("one suit", SUIT_NAMES[rule.suit])
    if rule.kickers is not None:
        text += f", fifth card {ranks_text(rule.kickers, RANK_NAMES)}"
    if rule.wilds is not None:
        text += f", exactly {rule.wilds} wild"
    return f"{text}, made without wild cards" if rule.natural and kinds.has_wilds else text
