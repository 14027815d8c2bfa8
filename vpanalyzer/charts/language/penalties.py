"""Penalty cards: discards that the hold could have used. Each test is one bit of a play's flags."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import RANK_OF_WORD, RANKS
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.rank_sets import HIGH_RANKS
from vpanalyzer.charts.language.vocabulary import RANK
from vpanalyzer.combinatorics import Array

_SORTS = ("flush", "straight", "straight flush", "high card")
# The tests, in the order of their bits.
NAMES = (
    *(f"{sort} penalty" for sort in _SORTS),
    *(f"2 {sort} penalties" for sort in _SORTS),
    *(f"{rank} penalty" for rank in RANKS),
    *(f"suited {rank} penalty" for rank in RANKS),
)
_FIRST_RANK_BIT = NAMES.index(f"{RANKS[0]} penalty")
_FIRST_SUITED_RANK_BIT = NAMES.index(f"suited {RANKS[0]} penalty")


class Penalty(NamedTuple):
    bit: int  # the test's place in NAMES
    present: bool  # whether the test must pass, or must fail

    def __str__(self) -> str:
        name = NAMES[self.bit]
        if self.present:
            return name
        if two := re.fullmatch("2 (.+) penalties", name):
            return f"at most 1 {two[1]} penalty"
        return f"no {name}"

    def holds_for(self, flags: Array) -> Array:
        return np.asarray(((flags >> self.bit) & 1) == self.present)


def parse_penalty(words: str) -> Penalty | None:
    words = re.sub(r"^(?:with|if) (?:an? (?!penalty))?|^an? (?!penalty)", "", words)
    words = re.sub(r"(?<=penalty) cards?$", "", words)
    absent = re.match(r"(?:no|without(?: an?(?! penalty))?) ", words)
    words = words[absent.end() :] if absent else words
    if match := re.fullmatch(r"at most (?:1|one) (.+) penalty", words):
        words, absent = f"2 {match[1]} penalties", match
    if match := re.fullmatch(rf"(suited )?({RANK}) penalty", words):
        words = f"{match[1] or ''}{RANKS[RANK_OF_WORD[match[2]]]} penalty"
    words = re.sub(r"^(?:two|2\+) ", "2 ", words)
    words = words if words.startswith("2 ") else words.replace("penalties", "penalty")
    return Penalty(NAMES.index(words), not absent) if words in NAMES else None


def penalty_flags(types: HoldTypes, plays: Array) -> Array:
    """(plays,) int64: bit i is set if the play's discards pass the test NAMES[i]."""
    thrown, in_suit = (ranks.astype(np.int64) for ranks in types.discards(plays))
    helpers = types.helpers[types.types_of(plays)]
    ranks_of_sort = {
        "flush": in_suit,
        "straight": thrown & helpers,
        "straight flush": in_suit & helpers,
        "high card": thrown & HIGH_RANKS,
    }
    flags = (thrown << _FIRST_RANK_BIT) | (in_suit << _FIRST_SUITED_RANK_BIT)
    for sort, ranks in ranks_of_sort.items():
        count = np.bitwise_count(ranks)
        flags |= (count >= 1) << NAMES.index(f"{sort} penalty")
        flags |= (count >= 2) << NAMES.index(f"2 {sort} penalties")
    return flags
