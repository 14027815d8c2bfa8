"""One rule of a chart, and the plays that it allows.

A rule may ask about *penalty cards*: discards that the hold could have used. Each such test is one
bit of a play's flags.
"""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import RANK_OF_WORD, RANKS
from vpanalyzer.charts.grouping import highest_of_each
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.wording import OR, RANK
from vpanalyzer.combinatorics import Array

_SORTS = ("flush", "straight", "straight flush", "high card")
# The tests, in the order of their bits.
NAMES = (
    *(f"{sort} penalty" for sort in _SORTS),
    *(f"2 {sort} penalties" for sort in _SORTS),
    *(f"{rank} penalty" for rank in RANKS),
    *(f"suited {rank} penalty" for rank in RANKS),
)
_SORT = rf"(?:(?:suited )?{RANK}|{'|'.join(_SORTS)})(?: penalty)?"
_CHOICE = rf"(no |without |with |if |)({_SORT}(?:, {_SORT})*,? or {_SORT}) penalty(?: cards?)?"
_FIRST_RANK_BIT = NAMES.index(f"{RANKS[0]} penalty")
_FIRST_SUITED_RANK_BIT = NAMES.index(f"suited {RANKS[0]} penalty")

# A hold's ranks, as bits, are multiplied by one of these, and the largest result is preferred.
LOWEST, NO_PREFERENCE, HIGHEST = -1, 0, 1
UNCOVERED = -1  # in place of a line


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


class PenaltyTerms(NamedTuple):
    requires: tuple[Penalty, ...] = ()
    unless: tuple[tuple[Penalty, ...], ...] = ()  # each is some tests that must not all hold

    def joined(self, other: "PenaltyTerms") -> "PenaltyTerms":
        return PenaltyTerms(self.requires + other.requires, self.unless + other.unless)


def parse_penalties(words: str) -> PenaltyTerms | None:
    """Such as `no flush penalty`, `no 8 or 9 penalty` or `unless flush penalty and 9 penalty`."""
    if "penalt" not in words:
        return None
    opening = re.match(r"(?:unless|except(?: with| when| if)?) (?:there is )?", words)
    words = words[opening.end() :] if opening else words
    if choice := re.fullmatch(_CHOICE, words):
        sorts = (sort.removesuffix(" penalty") for sort in re.split(OR, choice[2]))
        tests = [_penalty(f"{choice[1]}{sort} penalty") for sort in sorts]
        if not all(tests):
            return None
        none_of_them = tuple(Penalty(test.bit, present=False) for test in tests if test)
        is_denied = choice[1].startswith(("no", "without")) != bool(opening)
        return PenaltyTerms(none_of_them) if is_denied else PenaltyTerms((), (none_of_them,))
    tests = list(map(_penalty, words.split(" and ")))
    found = tuple(filter(None, tests))
    if len(found) < len(tests):
        return None
    if opening and len(found) == 1:
        return PenaltyTerms((found[0]._replace(present=not found[0].present),))
    return PenaltyTerms((), (found,)) if opening else PenaltyTerms(found)


def _penalty(words: str) -> Penalty | None:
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


def tests_about(ranks: int) -> Array:
    """Flags for the tests that name one of these ranks, given as bits, or no rank at all."""
    is_named = ((ranks >> np.arange(len(RANKS))) & 1) == 1
    return np.concatenate([np.ones(_FIRST_RANK_BIT, np.bool_), is_named, is_named])


def penalty_flags(types: HoldTypes, plays: Array) -> Array:
    """(plays,) int64: bit i is set if the play's discards pass the test NAMES[i]."""
    thrown, in_suit = (ranks.astype(np.int64) for ranks in types.discards(plays))
    helpers = types.helpers[types.types_of(plays)]
    ranks_of_sort = {
        "flush": in_suit,
        "straight": thrown & helpers,
        "straight flush": in_suit & helpers,
        "high card": thrown & types.high_ranks,
    }
    flags = (thrown << _FIRST_RANK_BIT) | (in_suit << _FIRST_SUITED_RANK_BIT)
    for sort, ranks in ranks_of_sort.items():
        count = np.bitwise_count(ranks)
        flags |= (count >= 1) << NAMES.index(f"{sort} penalty")
        flags |= (count >= 2) << NAMES.index(f"2 {sort} penalties")
    return flags


def _all_hold(penalties: tuple[Penalty, ...], flags: Array) -> Array:
    result = np.ones(len(flags), np.bool_)
    for bit, present in penalties:
        result &= ((flags >> bit) & 1) == present
    return result


class ChartRule(NamedTuple):
    holds: str  # in vpa's own words, with every condition but those on penalty cards
    types: Array  # (types,) bools: the types of hold that it names
    breaks: Array  # likewise for its made hands inside better ones, as trips are in a full house
    prefers: int = NO_PREFERENCE  # among several holds
    requires: tuple[Penalty, ...] = ()
    unless: tuple[tuple[Penalty, ...], ...] = ()
    takes_most: bool = False  # among several holds, those with the most cards
    keeps_top: bool = False  # only holds that throw away no higher card
    overrides: tuple[int, ...] = ()  # standings of the hands that it says it breaks
    rivals: Array | None = None  # (types,) bools; it is only for deals that offer one of these

    @property
    def exceptions(self) -> str:
        """Its conditions on penalty cards, in words."""
        present = " and ".join(str(test) for test in self.requires if test.present)
        parts = [f"with {present}"] if present else []
        parts += [str(test) for test in self.requires if not test.present]
        parts += [f"unless {' and '.join(map(str, tests))}" for tests in self.unless]
        return ", ".join(parts)

    @property
    def text(self) -> str:
        return f"{self.holds}, {self.exceptions}" if self.requires or self.unless else self.holds

    def plays(self, types: HoldTypes, open_deals: Array) -> Array:
        """The plays that the rule allows on `open_deals`, which is (deals,) bools."""
        plays = types.plays(self.types)
        plays = plays.compress(open_deals.take(types.play_deals.take(plays)))
        if self.rivals is not None:
            plays = plays[
                np.isin(types.play_deals[plays], types.play_deals[types.plays(self.rivals)])
            ]
        if self.requires or self.unless:
            flags = penalty_flags(types, plays)
            allowed = _all_hold(self.requires, flags)
            for exception in self.unless:
                allowed &= ~_all_hold(exception, flags)
            plays = plays[allowed]
        if self.keeps_top:
            thrown, _ = types.discards(plays)
            plays = plays[(thrown >> 1) < types.ranks[types.types_of(plays)]]
        if self.takes_most:
            sizes = types.size[types.types_of(plays)]
            plays = plays[highest_of_each(types.play_deals[plays], sizes, len(open_deals))]
        if self.prefers:
            order = self.prefers * types.ranks[types.types_of(plays)]
            plays = plays[highest_of_each(types.play_deals[plays], order, len(open_deals))]
        return np.asarray(plays)


class PlacedRule(NamedTuple):
    place: int  # of its line, or UNCOVERED for a rule that goes without saying
    rule: ChartRule
    deals: Array  # (deals,) bools: those of its section
