"""Names of made hands in certain ranks, below four of a kind. All are rows of format 2.

threes    = "three" ["of a kind"] RANKS                     three aces, trip 2s
two pair  = "two pair" ["with"] RANKS | "aces up"           two pair aces and eights
full      = RANKS "full" ["of" RANKS] | "full house" RANKS  aces full of kings
straight  = "straight" ["flush"] (RANGE | TOP)              straight flush A-5
flush     = "flush" TOP, where TOP = RANKS "high"           ace-high flush
"""

import re

from vpanalyzer.cards import ACE, STRAIGHTS
from vpanalyzer.errors import VpaError
from vpanalyzer.rules.rank_lists import ranks_in, take_rank_list
from vpanalyzer.rules.rule import ALL_RANKS, Category, Rule, rank_bits
from vpanalyzer.rules.spelling import Cursor, maybe, phrases

_PAUSE = maybe(",", "-")
_THREE = phrases(("three", "3", "trip", "trips"), maybe("ofakind", "oak"), _PAUSE)
_TWO_PAIR = phrases(("two", "2"), ("pair", "pairs"), _PAUSE)
_FULL_HOUSE = phrases("fullhouse", _PAUSE)
_FIVE_CARD_HANDS = {
    "straightflush": Category.STRAIGHT_FLUSH,
    "straight": Category.STRAIGHT,
    "flush": Category.FLUSH,
}
_BARE_NUMBER = r"(?<![\d-])\d++(?![s-]|high)"
_LOWEST_TOP = 3  # a five


def ranks_of(text: str) -> frozenset[int] | None:
    """A digit that is neither plural nor in a range is no rank: in `Flush 6` it is the pay."""
    name = Cursor(text.strip(",-"))
    listed = take_rank_list(name)
    if name.rest or re.search(_BARE_NUMBER, text) or (listed and listed[0].link):
        return None
    return ranks_in(listed)


def threes(name: Cursor) -> Rule | None:
    # 3K is three of a kind to some, and three kings to others.
    ranks = ranks_of(name.rest) if name.rest != "3k" and name.take(_THREE) else None
    return Rule(Category.THREE_OF_A_KIND, ranks) if ranks else None


def two_pair(name: Cursor) -> Rule | None:
    """`ranks` has one of the pairs, and `kickers` the other."""
    if name.rest == "acesup":
        return Rule(Category.TWO_PAIR, frozenset({ACE}))
    if not name.take(_TWO_PAIR):
        return None
    names_one_pair = name.take(("with",))
    ranks = ranks_of(name.rest)
    if ranks is None:
        return None
    if names_one_pair or len(ranks) == 1 or ranks == ALL_RANKS:
        return Rule(Category.TWO_PAIR, ranks)
    return Rule(Category.TWO_PAIR, ranks, ranks)


def full_house(name: Cursor) -> Rule | None:
    """`ranks` has the three of a kind, and `kickers` the pair."""
    says_house = name.take(_FULL_HOUSE)
    found = re.fullmatch(r"(.+?)(full|fullhouse)?(?:(?:of|over)(.+))?", name.rest)
    if not found or not (says_house or found[2]):
        return None
    ranks, pairs = ranks_of(found[1]), found[3] and ranks_of(found[3])
    if ranks is None or (found[3] and not pairs):
        return None
    if not found[2] and not pairs and "and" in found[1]:
        raise VpaError("write 'aces full of kings' for the three and the pair, or 'K-A full'")
    return Rule(Category.FULL_HOUSE, ranks, pairs or None)


def five_card_hand(name: Cursor) -> Rule | None:
    """For a straight, `ranks` are those that it may use. For a flush, its highest card."""
    words = name.take(_FIVE_CARD_HANDS) or name.take_last(_FIVE_CARD_HANDS)
    if not words:
        return None
    category, text = _FIVE_CARD_HANDS[words], name.rest.strip(",-")
    if text.endswith("high"):
        tops = ranks_of(re.sub(r"(\d)?-?high$", lambda end: f"{end[1]}s" if end[1] else "", text))
        if tops is None:
            return None
        return Rule(category, tops) if category is Category.FLUSH else _straight_to(category, tops)
    ranks = ranks_of(text) if category is not Category.FLUSH else None
    if ranks and not any((straight & ~rank_bits(ranks)) == 0 for straight in STRAIGHTS):
        raise VpaError("no straight has only those ranks; write a range, like 'straight A-5'")
    return Rule(category, ranks) if ranks else None


def _straight_to(category: Category, tops: frozenset[int]) -> Rule:
    if len(tops) > 1 or min(tops) < _LOWEST_TOP:
        raise VpaError("write a straight's ranks as a range, like 'straight A-5'")
    return Rule(category, frozenset((min(tops) - below) % len(ALL_RANKS) for below in range(5)))
