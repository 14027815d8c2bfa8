"""Reading a row's rule from its name, in any usual spelling.

    row      = hand, with any of: a suit or colour, "natural", "other", "dealt", "sequential"
    hand     = plain | pair | fours | fives | threes | two pair | full | straight | flush
    plain    = a phrase of _PLAIN_HANDS                           full house, 4oaK
    pair     = ["pair of"] RANK "or better" | "pair of" RANKS     Js+, pair T-A
    fours    = "four" ["of a kind"] [RANKS] ["with" RANKS]        4 aces w/ 2,3,4
    fives    = "five" ["of a kind"] [RANKS] ["with" COUNT "wild"] five 3s thru 5s
    threes   = "three" ["of a kind"] RANKS                        three aces, trip 2s
    two pair = "two pair" ["with"] RANKS | "aces up"              two pair aces and eights
    full     = RANKS "full" ["of" RANKS] | "full house" RANKS     aces full of kings
    straight = "straight" ["flush"] (RANGE | TOP)                 straight flush A-5
    flush    = "flush" TOP, where TOP = RANKS "high"              ace-high flush

A parser returns None for a name that is not of its kind, and raises for one that is but is unclear.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from vpanalyzer.cards import ACE, DEUCE, JACK, KING, RANK_OF_WORD, STRAIGHTS, SUIT_NAMES, TEN
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.row_doubts import NO_KICKER_RANKS, name_doubt, why_unknown
from vpanalyzer.rules.rule import (
    ALL_RANKS,
    ANY_ORDER,
    COLOURS,
    COUNT_WORDS,
    NOTHING,
    REVERSIBLE,
    SEQUENTIAL,
    SUITED,
    Category,
    Rule,
    rank_bits,
)
from vpanalyzer.rules.spelling import (
    UNCLEAR_KICKERS,
    Cursor,
    Words,
    maybe,
    phrases,
    ranks_in,
    squashed,
    take_rank,
    take_rank_list,
    without_article,
)

_LONGEST_NAME = 200
# Garbled UTF-8 starts with one of these, and without its accent each would read as an ace.
_GARBLED = frozenset("ÂÃâ")

_S = maybe("s")
_PAUSE = maybe(",", "-")
_FOUR = ("four", "4")
_FOUR_AGAIN = r"(?i)(?<=s)( ?[,/&] ?| or | and )(?:four|4) (?=[\w'’]+s\b)"  # 4 aces or 4 eights
_SAME_FOUR = r"(?i)\b([2-9tjqka])\1{3}\b"
_QUADS_AS_CARDS = r"(?i)(?:([2-9tjqka])\1{3}\b[-–,/ ]*)+(?:$|\+|w)"  # JJJJ-KKKK + A
_FIVE = ("five", "5")
_WITH = ("with", "w/", "w", "+", "plus")
_WITHOUT = ("no", "without", "w/o")
_WILD = ("2s", *phrases(("deuce", "joker"), _S), *phrases("wild", _S, maybe("card", "cards")))
_ROYAL = ("rf", *phrases("royal", maybe("flush", "straightflush")))
_STRAIGHT = ("straight", "strt", "str", "st")
_OF_A_KIND = ("oak", *phrases(maybe("-"), maybe("of"), maybe("a"), "kind"))
_QUADS = ("quad", "quads")
_QUINTS = ("quint", "quints")
_PAIR = phrases(maybe("a", "one", "1"), "pair")

# Each hand's phrases, as the parts that make them up.
_PLAIN_HANDS: dict[Category, list[list[str | Words]]] = {
    Category.ROYAL_FLUSH: [[_ROYAL]],
    Category.WILD_ROYAL_FLUSH: [
        [("wrf", "wr")],
        [(*_WILD, "dirty"), _ROYAL],
        [_ROYAL, _PAUSE, _WILD],
        [_ROYAL, _PAUSE, _WITH, maybe("a"), _WILD],
    ],
    Category.FIVE_WILDS: [
        [_FIVE, "wild", maybe("s", "cards")],
        [_FOUR, ("deuces", "2s"), _WITH, maybe("a"), "joker"],
    ],
    Category.FIVE_OF_A_KIND: [[_FIVE, _OF_A_KIND], [_QUINTS]],
    Category.STRAIGHT_FLUSH: [[_STRAIGHT, "flush"], ["sf"]],
    Category.FOUR_OF_A_KIND: [[_FOUR, _OF_A_KIND], [_QUADS]],
    Category.FULL_HOUSE: [["fullhouse"], ["fh"]],
    Category.FLUSH: [["flush"], ["fl"]],
    Category.STRAIGHT: [[_STRAIGHT]],
    Category.THREE_OF_A_KIND: [[("three", "3"), _OF_A_KIND], ["trips"], ["triplet", _S]],
    Category.TWO_PAIR: [[("two", "2"), ("pair", "pairs", "pr", "p"), maybe("orbetter")]],
    Category.PAIR: [[_PAIR]],
}

_SUIT_OF_PHRASE = {
    phrase: frozenset({suit})
    for suit, plural in enumerate(SUIT_NAMES)
    for phrase in phrases(maybe("in", "of"), plural.removesuffix("s"), _S)
} | {phrase: suits for name, suits in COLOURS.items() for phrase in phrases(maybe("in"), name)}
_NATURAL = ("nat", "natural")
_NATURAL_BEFORE = phrases(_NATURAL, maybe("-"))
_NATURAL_AFTER = phrases(_PAUSE, (*_NATURAL, *phrases((*_WITHOUT, "withno"), _WILD)))
_OTHER_BEFORE = ("any", "other", "allother", "anyother")
_OTHER_AFTER = phrases(maybe(","), maybe("all"), "other", _S)

_LOWEST_PAIR_OF_INITIALS = {"tob": TEN, "job": JACK, "kob": KING}
_PAIR_OF = phrases(_PAIR, maybe("of"), _PAUSE)
_OR_BETTER = phrases(("orbetter", "orhigher", "andup", "+"), maybe("pair"))

_THEN_WITH = phrases(maybe(","), _WITH)
_KICKER = ("kicker", "kickers")
_NO_KICKER = phrases(maybe(","), _WITHOUT, _KICKER)
_A_RANK = tuple(f"a{word}" for word in RANK_OF_WORD if len(word) > 2)
_AND = maybe("and", "&", "/")
# Machines pay these with a kicker, but as written they could be quads of each rank.
_ACES_AND_LOW_CARDS = phrases("aces", _AND, ("2", "3", "4"))
_DEUCES_AND_ACE = phrases(("deuces", "2s"), _AND, ("a", "ace"))
_WILD_COUNTS = {word: count for count in range(1, 5) for word in (str(count), COUNT_WORDS[count])}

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

_DIRECTIONS = {"sequential": SEQUENTIAL, "reversible": REVERSIBLE}
_MODIFIER = r"(?i)dealt|sequential|reversible"


def _pair_from(lowest: int) -> Rule:
    return Rule(Category.PAIR, frozenset(range(lowest, ACE + 1)))


_CANONICAL = {Rule(category).name: Rule(category) for category in Category}
_CANONICAL["natural royal flush"] = Rule(Category.ROYAL_FLUSH, natural=True)
_CANONICAL["jacks or better"] = _pair_from(JACK)
_EXAMPLES = (*_CANONICAL, "kings or better", "four aces", "four deuces", "four aces with 2-4")
_EXAMPLES += ("sequential royal flush", "reversible royal flush", "dealt royal flush")


def parse_row(name: str) -> Rule:
    rule = known_row(name)
    if rule is None:
        raise VpaError(why_unknown(name, _EXAMPLES))
    return rule


def parse_row_among(name: str, table: Sequence[Rule]) -> Rule:
    """Players call a table's own quads by their ranks: `deuces`, `aces w/ kicker` or `AWAK`."""
    if name.upper() == "5K" and Rule(Category.FIVE_OF_A_KIND) in table:  # no bonus is on five kings
        return Rule(Category.FIVE_OF_A_KIND)
    ranks, has_kicker = re.subn(NO_KICKER_RANKS, "", re.sub("(?i)^awak$", "aces w/ kicker", name))
    quads = clear_row(ranks) or clear_row(f"four {ranks}")
    alike = [rule for rule in table if quads and rule.ranks == quads.ranks != ALL_RANKS]
    fitting = [rule for rule in alike if bool(rule.kickers) == bool(has_kicker)]
    if [rule._replace(kickers=None) for rule in fitting] == [quads] and not name_doubt(ranks):
        return fitting[0]
    if doubt := name_doubt(name):
        raise VpaError(doubt)
    return parse_row(name)


def clear_row(typed: str) -> Rule | None:
    """None for a name that is unclear, as for one that is unknown."""
    try:
        return known_row(typed)
    except VpaError:
        return None


@lru_cache(maxsize=1024)
def known_row(typed: str) -> Rule | None:
    """As `parse_row`, but None for an unknown name: finding a suggestion is slow."""
    if typed in _CANONICAL:
        return _CANONICAL[typed]
    if len(typed) > _LONGEST_NAME or not _GARBLED.isdisjoint(typed):
        return None
    if modified := _with_modifiers(typed):
        return modified
    if re.match(_QUADS_AS_CARDS, typed):
        typed = "four " + re.sub(_SAME_FOUR, r"\1", typed)
    name = Cursor(squashed(re.sub(_FOUR_AGAIN, r"\1", without_article(typed))))
    if name.rest == NOTHING:
        raise VpaError("'nothing' is what is left when no row pays; it cannot be given a pay")
    whole = name.rest
    suit_words = name.take_anywhere(_SUIT_OF_PHRASE)
    natural = _take_natural(name)
    name.take(_OTHER_BEFORE)
    name.take_last(_OTHER_AFTER)
    rule = _hand(name.rest)
    if rule is None:
        return None
    if suit_words:
        follows_with = any(word in whole.partition(suit_words)[0] for word in _WITH)
        is_kickers = rule.category is Category.FOUR_OF_A_KIND and rule.kickers and follows_with
        if rule.category not in SUITED and not is_kickers:
            raise VpaError(
                f"{quoted(typed)}: vpa cannot express this rule. Only a flush, straight flush, "
                "royal or the kicker of quads can have a suit or a colour"
            )
        rule = rule._replace(suits=_SUIT_OF_PHRASE[suit_words])
    is_wild = rule.wilds or rule.category in (Category.WILD_ROYAL_FLUSH, Category.FIVE_WILDS)
    if natural and is_wild:
        raise VpaError(f"{quoted(typed)} cannot be both natural and wild")
    return rule._replace(natural=natural)


def _take_natural(name: Cursor) -> bool:
    before = name.take(("n",) if name.sees("nrf") else _NATURAL_BEFORE)
    after = name.take_last(_NATURAL_AFTER)
    return bool(before or after)


def _hand(text: str) -> Rule | None:
    for parser in (_plain, _pair, _fours, _fives, _threes, _two_pair, _full_house, _five_card_hand):
        if rule := parser(Cursor(text)):
            return rule
    return None


@cache
def _category_of_phrase() -> dict[str, Category]:
    return {
        phrase: category
        for category, spellings in _PLAIN_HANDS.items()
        for parts in spellings
        for phrase in phrases(*parts)
    }


def _plain(name: Cursor) -> Rule | None:
    category = _category_of_phrase().get(name.rest)
    return None if category is None else Rule(category)


def _final_ranks(name: Cursor) -> frozenset[int] | None:
    """The ranks that end a name, or None if it ends in anything else."""
    listed = take_rank_list(name)
    return None if name.rest else ranks_in(listed)


def _pair(name: Cursor) -> Rule | None:
    if name.rest in _LOWEST_PAIR_OF_INITIALS:
        return _pair_from(_LOWEST_PAIR_OF_INITIALS[name.rest])
    says_pair = name.take(_PAIR_OF)
    if name.take_last(_OR_BETTER):
        word = take_rank(name)
        name.take((word,))  # JJ+
        return _pair_from(RANK_OF_WORD[word]) if word and not name.rest else None
    listed = name.rest
    ranks = _final_ranks(name) if says_pair else None
    if ranks is None:
        return None
    rule = Rule(Category.PAIR, ranks)
    return rule if rule.is_or_better or _ranks_of(listed) else None


def _take_set(name: Cursor, sizes: Words) -> bool:
    """Take `four of a kind`, or the `four` of `four aces`; and likewise five."""
    size = name.take(sizes)
    # 4K is four of a kind to some, and four kings to others. 5-K is a range.
    if size.isdigit() and name.rest in ("k", "-k"):
        return False
    says_kind = name.take(_OF_A_KIND)
    name.take(_PAUSE)
    return bool(size and (says_kind or (name.rest and not _sees_with(name))))


def _sees_with(name: Cursor) -> bool:
    return name.sees(_THEN_WITH) and name.rest not in _NO_KICKER


def _with_follows_ranks(name: Cursor) -> bool:
    ahead = Cursor(name.rest)
    take_rank_list(ahead)
    return _sees_with(ahead)


def _take_set_ranks(name: Cursor) -> frozenset[int] | None:
    """The ranks of a set, which run to `with` or to the end. It need not name any."""
    listed = take_rank_list(name)
    if name.rest and not _sees_with(name):
        return None
    return ranks_in(listed) if listed else ALL_RANKS


def _fours(name: Cursor) -> Rule | None:
    if name.rest == "4d":  # as surveys head the column of four deuces
        return Rule(Category.FOUR_OF_A_KIND, frozenset({DEUCE}))
    if not _take_set(name, _FOUR + _QUADS):
        return None
    denies_kicker = name.take_last(_NO_KICKER)
    if _with_follows_ranks(name):  # 4 aces with a J-K kicker
        ranks = _take_set_ranks(name)
        name.take(_THEN_WITH)
        name.take_last(_KICKER)
        return None if denies_kicker else _with_kickers(ranks, name)
    if name.sees(("aces", "deuces")) and name.take_last(_KICKER):  # 4 aces (J-K kicker)
        ranks = _final_ranks(Cursor(name.take(("aces", "deuces"))))
        name.take((",", "and", "&"))
        return _with_kickers(ranks, name)
    if name.sees(_ACES_AND_LOW_CARDS) or name.rest in _DEUCES_AND_ACE:
        raise VpaError(UNCLEAR_KICKERS)
    ranks = _take_set_ranks(name)
    return Rule(Category.FOUR_OF_A_KIND, ranks) if ranks else None


def _with_kickers(ranks: frozenset[int] | None, name: Cursor) -> Rule | None:
    """Quads of these ranks, with the kickers that end the name."""
    if ranks is None:
        return None
    _take_article(name)
    kickers = _final_ranks(name)
    return Rule(Category.FOUR_OF_A_KIND, ranks, kickers) if kickers else None


def _take_article(name: Cursor) -> None:
    if name.sees(("any", "ana", "aneight", "an8", "the")):
        name.take(("any", "an", "the"))
    elif name.sees(_A_RANK):  # `a jack`, but not the ace of `A-4` or `A or K`
        name.take(("a",))


def _fives(name: Cursor) -> Rule | None:
    ranks = _take_set_ranks(name) if _take_set(name, _FIVE + _QUINTS) else None
    if ranks is None:
        return None
    if not name.take(_THEN_WITH):
        return Rule(Category.FIVE_OF_A_KIND, ranks)
    wilds = _WILD_COUNTS.get(name.take(_WILD_COUNTS))
    is_whole = wilds and name.take(_WILD) and not name.rest
    return Rule(Category.FIVE_OF_A_KIND, ranks, wilds=wilds) if is_whole else None


def _ranks_of(text: str) -> frozenset[int] | None:
    """A digit that is neither plural nor in a range is no rank: in `Flush 6` it is the pay."""
    name = Cursor(text.strip(",-"))
    listed = take_rank_list(name)
    if name.rest or re.search(_BARE_NUMBER, text) or (listed and listed[0].link):
        return None
    return ranks_in(listed)


def _threes(name: Cursor) -> Rule | None:
    # 3K is three of a kind to some, and three kings to others.
    ranks = _ranks_of(name.rest) if name.rest != "3k" and name.take(_THREE) else None
    return Rule(Category.THREE_OF_A_KIND, ranks) if ranks else None


def _two_pair(name: Cursor) -> Rule | None:
    """`ranks` has one of the pairs, and `kickers` the other."""
    if name.rest == "acesup":
        return Rule(Category.TWO_PAIR, frozenset({ACE}))
    if not name.take(_TWO_PAIR):
        return None
    names_one_pair = name.take(("with",))
    ranks = _ranks_of(name.rest)
    if ranks is None:
        return None
    if names_one_pair or len(ranks) == 1 or ranks == ALL_RANKS:
        return Rule(Category.TWO_PAIR, ranks)
    return Rule(Category.TWO_PAIR, ranks, ranks)


def _full_house(name: Cursor) -> Rule | None:
    """`ranks` has the three of a kind, and `kickers` the pair."""
    says_house = name.take(_FULL_HOUSE)
    found = re.fullmatch(r"(.+?)(full|fullhouse)?(?:(?:of|over)(.+))?", name.rest)
    if not found or not (says_house or found[2]):
        return None
    ranks, pairs = _ranks_of(found[1]), found[3] and _ranks_of(found[3])
    if ranks is None or (found[3] and not pairs):
        return None
    if not found[2] and not pairs and "and" in found[1]:
        raise VpaError("write 'aces full of kings' for the three and the pair, or 'K-A full'")
    return Rule(Category.FULL_HOUSE, ranks, pairs or None)


def _five_card_hand(name: Cursor) -> Rule | None:
    """For a straight, `ranks` are those that it may use. For a flush, its highest card."""
    words = name.take(_FIVE_CARD_HANDS) or name.take_last(_FIVE_CARD_HANDS)
    if not words:
        return None
    category, text = _FIVE_CARD_HANDS[words], name.rest.strip(",-")
    if text.endswith("high"):
        tops = _ranks_of(re.sub(r"(\d)?-?high$", lambda end: f"{end[1]}s" if end[1] else "", text))
        if tops is None:
            return None
        return Rule(category, tops) if category is Category.FLUSH else _straight_to(category, tops)
    ranks = _ranks_of(text) if category is not Category.FLUSH else None
    if ranks and not any((straight & ~rank_bits(ranks)) == 0 for straight in STRAIGHTS):
        raise VpaError("no straight has only those ranks; write a range, like 'straight A-5'")
    return Rule(category, ranks) if ranks else None


def _straight_to(category: Category, tops: frozenset[int]) -> Rule:
    if len(tops) > 1 or min(tops) < _LOWEST_TOP:
        raise VpaError("write a straight's ranks as a range, like 'straight A-5'")
    return Rule(category, frozenset((min(tops) - below) % len(ALL_RANKS) for below in range(5)))


def _with_modifiers(typed: str) -> Rule | None:
    """The rule of a name that says dealt, or in order; None for any other name."""
    words = re.findall(_MODIFIER, typed)
    if not words:
        return None
    said = {word.lower() for word in words}
    rule = known_row(re.sub(_MODIFIER, " ", typed).strip(" -_,()"))
    if rule is None:
        return None
    directions = max(_DIRECTIONS.get(word, ANY_ORDER) for word in said)
    if directions and rule.category is not Category.ROYAL_FLUSH:
        raise VpaError(f"{quoted(typed)}: only a royal flush can be paid by the order of its cards")
    return rule._replace(dealt="dealt" in said, directions=directions)
