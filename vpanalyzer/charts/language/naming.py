"""How vpa itself words things in a chart, and what it calls each hold."""

from collections.abc import Iterable
from typing import NamedTuple

from vpanalyzer.cards import ACE, DEUCE, JACK, JOKER, RANKS
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.rank_sets import NO_STRAIGHT, ROYAL_RANKS
from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.rules.rule import (
    FOUR_WILDS_STANDING,
    NATURAL_ROYAL_STANDING,
    Category,
    Rule,
    ranks_text,
)


class Phrase(NamedTuple):
    """Some words that were understood."""

    words: str  # in vpa's own wording
    types: Array  # (types,) bools: the types of hold that fit
    sort: str = ""  # what it is about, such as "gaps"


def some(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def either(options: Iterable[object]) -> str:
    *others, last = map(str, options)
    return f"{', '.join(others)} or {last}" if others else last


def with_article(words: str) -> str:
    if " of " in words or "pair" in words or words.startswith(("four", "five")):
        return words
    return f"{'an' if words[0] in 'aeiouA8' else 'a'} {words}"


def rank_letters(ranks: int) -> str:
    """From high to low, as in KQJ or A43."""
    return "".join(RANKS[rank] for rank in reversed(positions(ranks)))


def highest_card_name(ranks: frozenset[int]) -> str:
    low, high = min(ranks), max(ranks)
    if len(ranks) == len(RANKS):
        return "the highest card"
    which = either(RANKS[rank] for rank in sorted(ranks, reverse=True))
    if len(ranks) == high - low + 1 > 2 and (low == DEUCE or high == ACE):
        which = f"{RANKS[low]} or higher" if high == ACE else f"{RANKS[high]} or lower"
    return f"the highest card, if {which}"


def wild_word(types: HoldTypes) -> str:
    wild = types.kinds.is_wild
    if types.kinds.wild_ranks == [DEUCE] and wild.sum() == 4:
        return "deuce"
    return "joker" if wild.any() and not wild[:JOKER].any() else "wild card"


def amount_text(numbers: range, noun: str, most: int) -> str:
    """Such as `no gaps`, `1-2 gaps`, `at most 1 gap` or `2+ gaps`, where `most` is the limit."""
    low, high = numbers[0], numbers[-1]
    if low == high:
        return some(low, noun)
    if high >= most:
        return f"{low}+ {noun}s"
    return f"{low}-{high} {noun}s" if low else f"at most {some(high, noun)}"


def made_name(made: int, types: HoldTypes) -> str:
    if made == FOUR_WILDS_STANDING:
        rank = min(types.kinds.wild_ranks, default=DEUCE)
        return Rule(Category.FOUR_OF_A_KIND, frozenset([rank])).name
    if made == NATURAL_ROYAL_STANDING:
        return Rule(Category.ROYAL_FLUSH, natural=types.kinds.has_wilds).name
    return Rule(Category(made)).name


def _draw_name(types: HoldTypes, held: int) -> str | None:
    size, ranks, gaps = (int(column[held]) for column in (types.size, types.ranks, types.gaps))
    highs = some(int(types.highs[held]), "high card")
    if size < 3 or types.size[held] - types.wilds[held] < 2:
        return None
    if types.suited[held] and (ranks & ~ROYAL_RANKS) == 0:
        return f"{size} to a {'natural ' if types.drops_wilds[held] else ''}royal"
    if types.suited[held] and gaps != NO_STRAIGHT:
        return f"{size} to a straight flush, {some(gaps, 'gap')}"
    if types.suited[held]:
        return f"{size} to a flush"
    if size == 4 and gaps == 0 and types.top[held] != ACE:
        return "4 to an outside straight"
    return f"4 to an inside straight, {highs}" if size == 4 and gaps != NO_STRAIGHT else None


def describe(types: HoldTypes, held: int) -> str:
    """A short name for one type of hold."""
    size, wilds, made = (int(column[held]) for column in (types.size, types.wilds, types.made))
    rank = int(types.set_rank[held])
    if size == wilds and made < FOUR_WILDS_STANDING:
        return f"{wild_word(types)}{'s' * (size > 1)} only" if size else "discard everything"
    if size == 5 and made in (0, Category.PAIR, Category.TWO_PAIR, Category.THREE_OF_A_KIND):
        return "all five cards"
    if made == Category.PAIR:
        return "high pair" if rank >= JACK else "low pair"
    if made:
        has_kicker = size == 5 and made in (Category.FOUR_OF_A_KIND, FOUR_WILDS_STANDING)
        name = made_name(made, types)
        return f"{name} with kicker" if has_kicker else name
    if types.most[held] > 1:
        count = "three" if types.most[held] + wilds == 3 else "pair of"
        return f"{count} {ranks_text(frozenset([rank]))} with kicker"
    return _draw_name(types, held) or cards_name(types, held)


def cards_name(types: HoldTypes, held: int) -> str:
    """A hold of different ranks by those ranks, and by what it draws to if that is not plain."""
    size, wilds, ranks = (int(each[held]) for each in (types.size, types.wilds, types.ranks))
    letters, is_suited = rank_letters(ranks), types.suited[held]
    if ranks.bit_count() == 1:
        return f"{wild_word(types)} with {letters}" if wilds else letters
    makes_straights = types.gaps[held] != NO_STRAIGHT
    if is_suited and size > 2:
        goal = "straight flush" if makes_straights else "flush"
        return f"{size} to a {'royal' if (ranks & ~ROYAL_RANKS) == 0 else goal} ({letters})"
    if wilds and makes_straights:
        return f"{size} to a straight ({letters})"
    return f"{'' if is_suited else 'un'}suited {letters}"


def narrowed(types: HoldTypes, name: str, held: Array) -> str:
    """`pair of aces` for `high pair`, and the like, where the types held have only some ranks."""
    word, ranks_in_name = {
        "high pair": ("pair of", 4),
        "low pair": ("pair of", 9),
        "three of a kind": ("three", 13),
    }.get(name, ("", 0))
    ranks = frozenset(types.set_rank[held].tolist())
    is_narrower = len(ranks | set(types.kinds.wild_ranks)) < ranks_in_name
    return f"{word} {ranks_text(ranks)}" if is_narrower else name
