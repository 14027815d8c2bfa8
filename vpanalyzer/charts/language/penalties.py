"""Penalty cards: discards that the hold could have used. Each test is one bit of a play's flags."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import RANK_OF_WORD, RANKS
from vpanalyzer.charts.language.holds import HIGH_RANKS, HoldTypes
from vpanalyzer.charts.language.vocabulary import RANK
from vpanalyzer.combinatorics import Array

_SORTS = ("flush", "straight", "straight flush", "high card")
NAMES = (
    *(f"{sort} penalty" for sort in _SORTS),
    *(f"2 {sort} penalties" for sort in _SORTS),
    *(f"{rank} penalty" for rank in RANKS),
    *(f"suited {rank} penalty" for rank in RANKS),
)


class Penalty(NamedTuple):
    bit: int
    present: bool

    def __str__(self) -> str:
        name = NAMES[self.bit]
        if self.present:
            return name
        return f"at most 1 {name[2:-3]}y" if name.endswith("ies") else f"no {name}"

    def holds_for(self, flags: Array) -> Array:
        return np.asarray(flags >> self.bit & 1 == self.present)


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
    thrown, in_suit = (ranks.astype(np.int64) for ranks in types.discards(plays))
    helpers = types.helpers[types.types_of(plays)]
    flags = (thrown | in_suit << 13) << 2 * len(_SORTS)
    for bit, ranks in enumerate(
        (in_suit, thrown & helpers, in_suit & helpers, thrown & HIGH_RANKS)
    ):
        count = np.bitwise_count(ranks)
        flags |= (count >= 1) << bit | (count >= 2) << bit + len(_SORTS)
    return flags
