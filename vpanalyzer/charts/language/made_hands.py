"""The holds that make a hand, such as a full house or a pair of aces, and their phrases."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, JACK, RANK_OF_WORD, RANKS
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.wording import OR, RANK
from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.errors import VpaError
from vpanalyzer.rules.matching import satisfying, standing
from vpanalyzer.rules.row_names import clear_row
from vpanalyzer.rules.rule import (
    ALL_RANKS,
    FOUR_WILDS_STANDING,
    NATURAL_ROYAL_STANDING,
    Category,
    Rule,
    rank_bits,
    ranks_text,
)

SET_SIZES = {
    Category.PAIR: 2,
    Category.TWO_PAIR: 4,
    Category.THREE_OF_A_KIND: 3,
    Category.FOUR_OF_A_KIND: 4,
}
USUAL_HIGH = frozenset(range(JACK, ACE + 1))
_PAIR_NAMES = {USUAL_HIGH: "high pair", ALL_RANKS - USUAL_HIGH: "low pair"}


class Held(NamedTuple):
    """The cards that a rule holds."""

    words: str  # in vpa's own wording
    types: Array  # (types,) bools
    is_made: bool = False  # if so, what else was dealt decides whether it counts
    may_drop_wilds: bool = False
    takes_most: bool = False  # `4 or 5 to a royal` does not break a royal
    keeps_top: bool = False  # its one natural card is the highest dealt


def row_of(words: str) -> Rule | None:
    rule = clear_row(words)
    return None if rule is None or rule.needs_format_2 else rule


def check_suits(suits: frozenset[int], types: HoldTypes) -> None:
    groups = types.deck.suit_groups
    if any(groups[other] == groups[suit] for suit in suits for other in {0, 1, 2, 3} - suits):
        raise VpaError("this game treats that suit like another, so a chart cannot single it out")


def standings(rule: Rule, types: HoldTypes) -> list[int]:
    if rule.category is Category.ROYAL_FLUSH and not rule.natural:
        return [Category.WILD_ROYAL_FLUSH, NATURAL_ROYAL_STANDING]
    return [standing(rule, types.kinds)]


def among(values: Array, wanted: "frozenset[int] | list[int] | range") -> Array:
    """`np.isin` for small numbers, ten times as fast. A value of -1 is among none."""
    table = np.zeros(NATURAL_ROYAL_STANDING + 3, np.bool_)
    table[list(wanted)] = True
    return table.take(values)


def made(rule: Rule, types: HoldTypes) -> Held:
    check_suits(rule.suits, types)
    found = among(types.made, standings(rule, types))
    if rule.category not in SET_SIZES or rule.kickers is not None:
        found &= (types.size == 5) & satisfying(rule, types.kinds)[types.kind]
    else:
        found &= (types.size < 5) & among(types.set_rank, rule.ranks)
        found &= (types.wilds == 0) | (not rule.natural)
    name = rule.name
    if rule.category is Category.PAIR and rule.ranks != ALL_RANKS and not rule.natural:
        name = _PAIR_NAMES.get(rule.ranks, f"pair of {ranks_text(rule.ranks)}")
    return Held(name, found, is_made=True)


def set_ranks(words: str) -> Rule | None:
    """Ranks, and any kickers, as a row for quads has them; or written like JJ-AA or AA-JJ."""
    if repeated := re.fullmatch(r"([2-9tjqka])\1\1?(?:-([2-9tjqka])\2\2?)?", words):
        first, last = repeated[1], repeated[2]
        if first == "a" and last in ("2", "3", "4"):
            raise VpaError(f"the ace may be high or low there; write 'A-{last}' or '{last}-A'")
        words = (
            "-".join(sorted((first, last), key=RANK_OF_WORD.__getitem__)) if last else f"{first}s"
        )
    elif lowest := re.fullmatch(rf"({RANK})e?s? or (?:better|higher)", words):
        words = f"{RANKS[RANK_OF_WORD[lowest[1]]]}-a" if RANK_OF_WORD[lowest[1]] < ACE else "aces"
    elif highest := re.fullmatch(rf"({RANK})e?s? or (?:lower|less|worse)", words):
        words = f"2-{highest[1]}" if RANK_OF_WORD[highest[1]] else "deuces"
    elif above := re.fullmatch(rf"(?:below|under|(?:less|lower) than) ({RANK})e?s?", words):
        words = f"2-{RANKS[max(RANK_OF_WORD[above[1]] - 1, 0)]}"
    like = row_of(f"four {'of a kind ' * words.startswith('with')}{words}")
    return like if like and like.category is Category.FOUR_OF_A_KIND else None


def _small_set(words: str, types: HoldTypes) -> Held | None:
    """Pairs and trips by rank, with or without a kicker."""
    if pair := re.fullmatch("(high|low) pairs?", words):
        high = frozenset(positions(types.high_ranks))
        return made(Rule(Category.PAIR, high if pair[1] == "high" else ALL_RANKS - high), types)
    words = re.sub(rf"^(?:two|2) (?={RANK}s(?:{OR}{RANK}s)*$)", "pair of ", words)
    if repeated := re.fullmatch(r"([2-9tjqka])\1(\1?)(?:-([2-9tjqka])\3\3?)?", words):
        words = f"{'three' if repeated[2] else 'pair of'} {words}"
    match = re.fullmatch(r"(?:(pairs? of|pair(?= with))|three|3|trips?) (.+)", words)
    like = match and set_ranks(match[2])
    if not match or not like:
        return None
    category = Category.PAIR if match[1] else Category.THREE_OF_A_KIND
    if like.kickers is None:
        return made(Rule(category, like.ranks), types)
    size, kicker = SET_SIZES[category], types.ranks & ~(1 << types.set_rank)
    name = like.name.replace("four", "pair of" if match[1] else "three", 1)
    return Held(
        name.replace("of of a kind ", ""),  # `four of a kind with ace` becomes `pair with ace`
        (types.size == size + 1)
        & (types.most + types.wilds == size)
        & among(types.set_rank, like.ranks)
        & ((kicker & rank_bits(like.kickers)) > 0),
    )


def best_hand(types: HoldTypes) -> Array:
    """Flags for the types that are the cards of the hand dealt: five only where it takes five."""
    is_whole = (types.size < 5) | ~among(types.made, [FOUR_WILDS_STANDING, *SET_SIZES])
    return np.asarray(is_whole & types.is_best)


def made_hand(words: str, types: HoldTypes) -> Held | None:
    words = "straight or better" if re.fullmatch("pat hands?", words) else words
    words = re.sub(r"^(?:pat|made|dealt) ", "", words).replace(" or higher", " or better")
    lowest = row_of(words.removesuffix(" or better")) if words.endswith(" or better") else None
    if lowest and (lowest.ranks == ALL_RANKS or standings(lowest, types) == [FOUR_WILDS_STANDING]):
        found = best_hand(types) & (types.made >= min(standings(lowest, types)))
        return Held(f"{lowest.name} or better", found, is_made=True)
    if small := _small_set(words, types):
        return small
    rule = row_of(words)
    return None if rule is None else made(rule, types)
