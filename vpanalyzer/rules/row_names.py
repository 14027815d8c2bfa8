"""Reading a row's rule from its name, in any usual spelling.

    row    = hand, with any of: a suit or colour, "natural", "other", "dealt", "sequential"
    hand   = plain | pair | fours | fives | a hand of ranked_hands.py
    plain  = a phrase of _PLAIN_HANDS                           full house, 4oaK
    pair   = ["pair of"] RANK "or better" | "pair of" RANKS     Js+, pair T-A
    fours  = "four" ["of a kind"] [RANKS] ["with" RANKS]        4 aces w/ 2,3,4
    fives  = "five" ["of a kind"] [RANKS] ["with" COUNT "wild"] five 3s thru 5s

A parser returns None for a name that is not of its kind, and raises for one that is but is unclear.
"""

from functools import cache, lru_cache

from vpanalyzer.cards import ACE, JACK, RANK_OF_WORD, SUIT_NAMES, TEN
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.rank_lists import (
    KING,
    UNCLEAR_KICKERS,
    ranks_in,
    take_rank,
    take_rank_list,
    without_article,
)
from vpanalyzer.rules.ranked_hands import five_card_hand, full_house, ranks_of, threes, two_pair
from vpanalyzer.rules.row_doubts import why_unknown
from vpanalyzer.rules.row_modifiers import with_modifiers
from vpanalyzer.rules.rule import ALL_RANKS, COLOURS, COUNT_WORDS, NOTHING, SUITED, Category, Rule
from vpanalyzer.rules.spelling import Cursor, Words, maybe, phrases, squashed

_LONGEST_NAME = 200
# Garbled UTF-8 starts with one of these, and without its accent each would read as an ace.
_GARBLED = frozenset("ÂÃâ")

_S = maybe("s")
_PAUSE = maybe(",", "-")
_FOUR = ("four", "4")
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
        [_WILD, _ROYAL],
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


@lru_cache(maxsize=1024)
def known_row(typed: str) -> Rule | None:
    """As `parse_row`, but None for an unknown name: finding a suggestion is slow."""
    if typed in _CANONICAL:
        return _CANONICAL[typed]
    if len(typed) > _LONGEST_NAME or not _GARBLED.isdisjoint(typed):
        return None
    if modified := with_modifiers(typed, known_row):
        return modified
    name = Cursor(squashed(without_article(typed)))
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
    for parser in (_plain, _pair, _fours, _fives, threes, two_pair, full_house, five_card_hand):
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
    return rule if rule.is_or_better or ranks_of(listed) else None


def _take_set(name: Cursor, sizes: Words) -> bool:
    """Take `four of a kind`, or the `four` of `four aces`; and likewise five."""
    size = name.take(sizes)
    if size.isdigit() and name.rest == "k":  # 4K is four of a kind to some, four kings to others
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
        return Rule(Category.FOUR_OF_A_KIND, frozenset({0}))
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
    if name.sees(("any", "anace", "aneight", "an8", "the")):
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
