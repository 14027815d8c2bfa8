"""What has been read of a rule, and the `ChartRule` that it comes to."""

import re
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import RANKS
from vpanalyzer.charts.language import conditions, wording
from vpanalyzer.charts.language.chart_rule import (
    HIGHEST,
    LOWEST,
    NO_PREFERENCE,
    ChartRule,
    PenaltyTerms,
)
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.made_hands import Held
from vpanalyzer.charts.language.naming import Phrase, either
from vpanalyzer.charts.language.rank_sets import HIGH_RANKS
from vpanalyzer.combinatorics import Array, positions
from vpanalyzer.errors import VpaError
from vpanalyzer.rules.rule import FOUR_WILDS_STANDING, ranks_text

_CARDS = r"(?:(?:un)?suited )?[2-9TJQKA]+"


class Clause(NamedTuple):
    """Some holds, and the conditions that they share."""

    held: tuple[Held, ...] = ()
    tests: tuple[Phrase, ...] = ()
    dealt: conditions.BrokenHands | None = None  # what a made hand may be taken from
    prefers: int = NO_PREFERENCE
    penalties: PenaltyTerms = PenaltyTerms()
    keeps_five: bool = False  # even of four of a kind

    @property
    def has_conditions(self) -> bool:
        return bool(self.tests or self.dealt or self.prefers or any(self.penalties))

    @property
    def ends_in_exception(self) -> bool:
        return any(test.words.startswith("except ") for test in self.tests[-1:])

    def never_holds(self, rank: int) -> bool:
        """Whether it lists its holds by their ranks, and this is none of them."""
        words = " or ".join(held.words for held in self.held)
        return (
            bool(re.fullmatch(rf"{_CARDS}(?:{wording.OR}{_CARDS})*", words))
            and RANKS[rank] not in words
        )

    @property
    def has_several_sorts(self) -> bool:
        """Whether it is so far only a list, which has a made hand or a draw."""
        is_list = len(self.held) > 1 and not self.has_conditions
        return is_list and any(held.is_made or " to a" in held.words for held in self.held)

    def fits(self, test: Phrase) -> bool:
        """Whether any hold would be left."""
        return bool(self._named(self.held)[test.types].any())

    def holds_only(self, wanted: Array) -> bool:
        return not self.fits(Phrase("", ~wanted))

    def has_size(self, count: int, types: HoldTypes) -> bool:
        """Whether every hold has that many cards, with or without its wild cards."""
        return self.holds_only((types.size == count) | (types.size - types.wilds == count))

    def may_deny(self, words: str) -> bool:
        """In `no ace and ten`, the `no` may or may not reach the words after `and`."""
        last = [*(test.words for test in self.tests[-1:]), *map(str, self.penalties.requires[-1:])]
        stand_alone = re.match(rf"(?:no|with|without|unless) |{wording.COUNT}", words)
        return any(each.startswith("no ") for each in last) and not stand_alone

    def _named(self, held: tuple[Held, ...]) -> Array:
        named = np.logical_or.reduce([each.types for each in held])
        return np.asarray(np.logical_and.reduce([named, *(test.types for test in self.tests)]))

    def rule(self, types: HoldTypes) -> ChartRule:
        context = self.dealt.types if self.dealt else types.is_best
        named, breaks = np.zeros((2, types.count), np.bool_)
        for held in self.held:
            fits = self._named((held,)) & (~types.drops_wilds | held.may_drop_wilds)
            named |= fits & context if held.is_made else fits
            if held.is_made and not (self.dealt and self.dealt.words.startswith("from")):
                breaks |= fits & (types.dealt > types.made) & ~context
        words = either([held.words for held in self.held])
        if self.keeps_five:
            hands = types.made * len(RANKS) + types.set_rank * (types.made != FOUR_WILDS_STANDING)
            with_kickers = types.is_best & np.isin(hands, hands[named & (types.size < 5)])
            named, words = (named | with_kickers) & (types.size == 5), f"{words}, keep all five"
            breaks[:] = False
        for phrase in self.tests:
            words += f" {phrase.words}" if phrase.words.startswith("(") else f", {phrase.words}"
        words += f", {self.dealt.words}" if self.dealt else ""
        words += {NO_PREFERENCE: "", HIGHEST: ", highest", LOWEST: ", lowest"}[self.prefers]
        if types.high_ranks != HIGH_RANKS:
            high = ranks_text(frozenset(positions(types.high_ranks)))
            words = re.sub(r"high cards?\b", rf"\g<0> ({high})", words)
        takes_most = all(held.takes_most for held in self.held)
        keeps_top = any(held.keeps_top for held in self.held)
        if keeps_top and len(self.held) > 1:
            raise VpaError("give 'the highest card' a rule of its own")
        rule = ChartRule(words, named, breaks, self.prefers, *self.penalties, takes_most, keeps_top)
        return rule._replace(overrides=self.dealt.standings) if self.dealt else rule
