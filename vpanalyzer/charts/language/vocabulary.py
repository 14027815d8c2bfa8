"""What each phrase of a chart means. No meaning depends on a game's pays.

Every function takes lower-case words and returns a flag for each type of hold, or None if the words
are not its kind of phrase.
"""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, RANK_OF_WORD, RANK_PATTERN, SUIT_NAMES
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.rank_sets import (
    HIGH_RANKS,
    NO_STRAIGHT,
    ROYAL_RANKS,
    WHEEL_RANKS,
    lie_within,
)
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, quoted
from vpanalyzer.rules.matching import satisfying, standing
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import (
    ALL_RANKS,
    COUNT_WORDS,
    FOUR_WILDS_STANDING,
    NATURAL_ROYAL_STANDING,
    Category,
    Rule,
)

COUNT = rf"(?:[0-5]|{'|'.join(COUNT_WORDS)}|an?)"
WILD_WORD = r"(?:wild cards?|wilds?|deuces?|jokers?)"
RANK = rf"(?:{RANK_PATTERN})"
SUITS_WORD = r"\b(?:suited|unsuited|off-?suit)\b"
_SET_SIZES = {
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
}
_ABBREVIATIONS = {"rf": "royal", "sf": "straight flush", "fl": "flush", "st": "straight"}


class Head(NamedTuple):
    """The cards that a rule holds."""

    types: Array  # (types,) bools
    is_made: bool = False  # if so, it counts only where it is the best hand dealt
    may_drop_wilds: bool = False


def count_of(word: str) -> int:
    return int(word) if word.isdigit() else 1 if word[0] == "a" else COUNT_WORDS.index(word)


def _bits(ranks: frozenset[int]) -> int:
    return sum(1 << rank for rank in ranks)


def _row(words: str) -> Rule | None:
    try:
        rule = parse_row(words)
        return None if rule.needs_format_2 else rule
    except VpaError:
        return None


def check_suits(suits: set[int], types: HoldTypes) -> None:
    groups = types.deck.suit_groups
    if any(groups[other] == groups[suit] for suit in suits for other in {0, 1, 2, 3} - suits):
        raise VpaError("this game treats that suit like another, so a chart cannot single it out")


def standings(rule: Rule, types: HoldTypes) -> list[int]:
    any_royal = rule.category is Category.ROYAL_FLUSH and not rule.natural
    if any_royal:
        return [Category.WILD_ROYAL_FLUSH, NATURAL_ROYAL_STANDING]
    return [standing(rule, types.kinds)]


def _whole_hand(types: HoldTypes) -> Array:
    """Holds that are exactly the cards of their hand: five only where it takes five."""
    short = np.isin(types.made, [0, FOUR_WILDS_STANDING, *_SET_SIZES])
    return np.asarray((types.made > 0) & ((types.size < 5) | ~short))


def _made(rule: Rule, types: HoldTypes) -> Array:
    check_suits(set(rule.suits), types)
    found = np.isin(types.made, standings(rule, types))
    if rule.category not in _SET_SIZES or rule.kickers is not None:
        return np.asarray(found & (types.size == 5) & satisfying(rule, types.kinds)[types.kind])
    found &= (types.size < 5) & np.isin(types.set_rank, list(rule.ranks))
    return np.asarray(found & (types.wilds == 0) if rule.natural else found)


def _run_of_sets(first: str, last: str) -> str:
    """The ranks of JJ-AA or AA-JJ, lowest first."""
    if first == "a" and last in "234":
        raise VpaError(f"the ace may be high or low there; write 'A-{last}' or '{last}-A' as ranks")
    return "-".join(sorted((first, last), key=RANK_OF_WORD.__getitem__))


def _small_set(words: str, types: HoldTypes) -> Head | None:
    """Pairs and trips by rank, which no paytable row names, with or without a kicker."""
    if words in ("high pair", "low pair"):
        words = "pair of j-a" if words == "high pair" else "pair of 2-t"
    if repeated := re.fullmatch(r"([2-9tjqka])\1(\1?)(?:-([2-9tjqka])\3\3?)?", words):
        ranks = _run_of_sets(repeated[1], repeated[3]) if repeated[3] else f"{repeated[1]}s"
        words = f"{'three' if repeated[2] else 'pair of'} {ranks}"
    words = re.sub(rf"^(?:two|2) (?={RANK}s$)", "pair of ", words)
    match = re.fullmatch(r"(?:(pair of|pair(?= with))|three|3|trips?) (.+)", words)
    # Ranks and kickers are written as in a row for quads.
    like = match and _row(f"four {'of a kind ' * match[2].startswith('with')}{match[2]}")
    if not match or not like or like.category is not Category.FOUR_OF_A_KIND:
        return None
    category = Category.PAIR if match[1] else Category.THREE_OF_A_KIND
    if like.kickers is None:
        return Head(_made(Rule(category, like.ranks), types), is_made=True)
    size = _SET_SIZES[category]
    kicker = types.ranks & ~(1 << types.set_rank)
    return Head(
        (types.size == size + 1)
        & (types.most + types.wilds == size)
        & np.isin(types.set_rank, list(like.ranks))
        & ((kicker & _bits(like.kickers)) > 0)
    )


def _made_hand(words: str, types: HoldTypes) -> Head | None:
    words = re.sub(r"^(?:pat|made|dealt) ", "", words).replace(" or higher", " or better")
    lowest = _row(words.removesuffix(" or better")) if words.endswith(" or better") else None
    if lowest and (lowest.ranks == ALL_RANKS or standings(lowest, types) == [FOUR_WILDS_STANDING]):
        found = _whole_hand(types) & (types.made >= min(standings(lowest, types)))
        return Head(found, is_made=True)
    if head := _small_set(words, types):
        return head
    rule = _row(words)
    return None if rule is None else Head(_made(rule, types), is_made=True)


def _draw(words: str, types: HoldTypes) -> Head | None:
    if short := re.fullmatch(r"(rf|sf|fl|st) ?([2-4])|([2-4]) ?(rf|sf|fl|st)", words):
        words = f"{short[2] or short[3]} to a {_ABBREVIATIONS[short[1] or short[4]]}"
    match = re.fullmatch(
        rf"({COUNT})(?: cards? to | to |[ -]card )(?:an? |the )?"
        r"(outside|open(?:[ -]ended)?|inside|natural|wild)? ?"
        r"(royal(?: flush)?|straight flush|flush|straight)(?: draw)?",
        words,
    )
    if not match:
        return None
    count, manner, goal = match.groups()
    found = (types.size == count_of(count)) & (types.most == 1)
    if goal != "straight":
        found &= types.suited
    if goal != "flush":
        found &= types.gaps != NO_STRAIGHT
    is_royal = goal.startswith("royal")
    if is_royal:
        found &= lie_within(types.ranks, ROYAL_RANKS)
    if manner in ("natural", "wild"):
        natural = types.real_royal if is_royal else types.wilds == 0
        found &= natural == (manner == "natural")
    elif manner:
        found &= ((types.gaps == 0) & (types.top != ACE)) == (manner != "inside")
    return Head(found, may_drop_wilds=is_royal and manner == "natural")


def listed_ranks(words: str) -> frozenset[int]:
    """The different ranks of `ace`, `KQJ`, `10/J` or `K-Q-J`; none for other words."""
    if words in RANK_OF_WORD:
        return frozenset([RANK_OF_WORD[words]])
    letters = re.sub("[ /-]", "", words.replace("10", "t"))
    ranks = frozenset(RANK_OF_WORD[letter] for letter in letters if letter in RANK_OF_WORD)
    # J-A could be a range; between neighbours a dash can only join two cards.
    may_be_range = "-" in words and len(ranks) == 2 and max(ranks) - min(ranks) > 1
    return ranks if len(ranks) == len(letters) and not may_be_range else frozenset()


def _loose_cards(words: str, types: HoldTypes) -> Head | None:
    """High cards by number, or cards by rank, with or without a word on their suits."""
    suits = re.search(SUITS_WORD, words)
    rest = " ".join(words.replace(suits[0], "").split()) if suits else words
    rest = re.sub(r"^(?:any |(?:an? )?(?:single|lone) )| (?:only|alone)$", "", rest)
    found = types.most == 1
    if suits:
        found &= types.suited == (suits[0] == "suited")
    if match := re.fullmatch(rf"(?:({COUNT}) )?high cards?", rest):
        count = count_of(match[1] or "1")
        return Head(found & (types.highs == count) & lie_within(types.ranks, HIGH_RANKS))
    ranks = listed_ranks(rest)
    return Head(found & (types.ranks == _bits(ranks))) if ranks else None


def head(words: str, types: HoldTypes) -> Head | None:
    if re.fullmatch(
        r"(?:garbage: )?(?:discard|toss|redraw) (?:everything|all(?: five| 5)?(?: cards)?)"
        r"|draw (?:five|5)(?:(?: new)? cards)?|nothing|garbage",
        words,
    ):
        return Head(types.size == 0, may_drop_wilds=True)
    only_wilds = re.fullmatch(
        rf"(?:only |just )?(?:the |({COUNT}) )?{WILD_WORD}(?: only| alone)?", words
    )
    are_wild = 0 in types.kinds.wild_ranks if "deuce" in words else types.kinds.has_wilds
    if only_wilds and are_wild and not _row(words):
        if only_wilds[1] and count_of(only_wilds[1]) == 0:
            raise VpaError(f"a section ends with a colon; write {quoted(f'{words}:')}")
        counted = types.wilds == count_of(only_wilds[1]) if only_wilds[1] else types.wilds > 0
        return Head((types.size == types.wilds) & counted)
    # With digits alone, 45 is two cards and not four fives.
    return _draw(words, types) or _loose_cards(words, types) or _made_hand(words, types)


def amount(words: str, noun: str) -> range | None:
    """The numbers meant by `2 gaps`, `1+ gaps`, `at most 1 gap`, `1-2 gaps` and the like."""
    if span := re.fullmatch(rf"(?:with )?([0-5])(-| to | or )([0-5]) {noun}", words):
        low, high = int(span[1]), int(span[3])
        is_run = high == low + 1 if span[2] == " or " else high > low
        return range(low, high + 1) if is_run else None
    match = re.fullmatch(
        rf"(?:with )?(at least |at most |up to )?({COUNT})(\+| or more| or fewer| or less)? {noun}",
        words,
    )
    if not match:
        return None
    count, manner = count_of(match[2]), (match[1] or match[3] or "").strip()
    if manner in ("at least", "+", "or more"):
        return range(count, NO_STRAIGHT)
    return range(0 if manner else count, count + 1)


def qualifier(words: str, types: HoldTypes) -> Array | None:
    """A further test on the cards held."""
    for noun, values in (("gaps?", types.gaps), ("high(?: cards?)?", types.highs)):
        is_top_card = noun != "gaps?" and re.fullmatch(r"(?:[2-5] or )?[2-5a] high", words)
        if not is_top_card and (numbers := amount(words, noun)) is not None:
            return np.isin(values, numbers)
    if match := re.fullmatch(rf"({RANK})[ -]high(?: or (better|higher|lower))?", words):
        compare = {None: np.equal, "lower": np.less_equal}.get(match[2], np.greater_equal)
        return np.asarray(compare(types.top, RANK_OF_WORD[match[1]]))
    if match := re.fullmatch(rf"(?:(with)|no|without)(?: an?)? ({RANK})s?", words):
        has_rank = (types.ranks & (1 << RANK_OF_WORD[match[2]])) > 0
        return np.asarray(has_rank == bool(match[1]))
    if match := re.fullmatch(r"(?:(with)|no|without)(?: a| the)? joker", words):
        return np.asarray((types.jokers > 0) == bool(match[1]))
    if words in ("ace low", "ace-low"):
        return np.asarray((types.top == ACE) & lie_within(types.ranks, WHEEL_RANKS))
    if words in ("suited", "unsuited"):
        return np.asarray(types.suited == (words == "suited"))
    names = re.split(" or ", words.removeprefix("in "))
    if words.startswith("in ") and all(name in SUIT_NAMES for name in names):
        suits = set(map(SUIT_NAMES.index, names))
        check_suits(suits, types)
        return np.isin(types.suit, list(suits))
    return None


def broken_hand(words: str, types: HoldTypes) -> Array | None:
    """Where a made hand may be held although, or only if, a better one was dealt."""
    match = re.fullmatch(r"(even )?from (?:an? )?(.+)", words)
    rule = match and _row(match[2])
    if not match or not rule:
        return None
    is_broken = np.isin(types.dealt, standings(rule, types))
    return np.asarray(is_broken | types.is_best) if match[1] else is_broken
