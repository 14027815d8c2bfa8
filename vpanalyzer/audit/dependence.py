"""Tests for cards that depend on earlier cards, though every position looks fair by itself.

Deals come in blocks of (deals, deck) uint8: the cards in the order dealt, and then NO_CARD. A set
of cards is a uint64 with a bit for each card.
"""

from collections.abc import Iterator
from math import comb, expm1, log1p, perm

import numpy as np

from vpanalyzer.audit.count_tests import CountTest, Trials, count_test
from vpanalyzer.cards import JOKER, STRAIGHTS, TEN
from vpanalyzer.combinatorics import Array

NO_CARD = 255
_HAND = 5
_HAND_AND_DRAW = 10
_BIT = np.array([1 << card if card < JOKER + 2 else 0 for card in range(NO_CARD + 1)], np.uint64)
_JOKERS = _BIT[JOKER] | _BIT[JOKER + 1]
_RANK_SETS = np.array([0b1111 << (4 * rank) for rank in range(13)], np.uint64)
_SUIT_SETS = np.array([sum(1 << c for c in range(suit, JOKER, 4)) for suit in range(4)], np.uint64)
_IN_STRAIGHT = np.array([[(run >> rank) & 1 for rank in range(13)] for run in STRAIGHTS], np.bool_)


def _union(sets: Array) -> Array:
    return np.asarray(np.bitwise_or.reduce(sets, axis=-1))


def _with_either_joker(sets: Array) -> Array:
    """A log cannot tell two jokers apart."""
    return np.where(sets & _JOKERS, sets | _JOKERS, sets)


class _Decks:
    """A block of deals, and the cards that each had left before each position."""

    def __init__(self, deals: Array) -> None:
        self._size = deals.shape[1]
        self.longest = int((deals != NO_CARD).any(axis=0).sum())
        self._cards = _BIT[deals.T[: self.longest]]
        dealt_before = np.bitwise_or.accumulate(self._cards) ^ self._cards
        self._left = np.uint64((1 << self._size) - 1) & ~dealt_before

    def trial(self, at: int, wanted: Array) -> tuple[Array, Array]:
        """Whether the card at a position is among those wanted, and the chance that it would be.

        The chance allows for the earlier cards, as they may decide how far a deal is logged.
        """
        chances = np.bitwise_count(wanted & self._left[at]) / (self._size - at)
        return (self._cards[at] & wanted) > 0, chances * (self._cards[at] > 0)


def _outs(hands: Array) -> Iterator[tuple[str, Array]]:
    """Each kind of draw, and the cards that would help each of the (deals,) sets of five cards."""
    of_rank = np.bitwise_count(hands[:, None] & _RANK_SETS)
    of_suit = np.bitwise_count(hands[:, None] & _SUIT_SETS)
    for count, name in ((1, "an unpaired card"), (2, "a pair"), (3, "three of a kind")):
        yield f"matches {name}", _union((of_rank == count) * _RANK_SETS)
    yield "suits three to a flush", _union((of_suit == 3) * _SUIT_SETS)
    flush = _union((of_suit == 4) * _SUIT_SETS)
    yield "completes four to a flush", flush

    straights = _union(_IN_STRAIGHT * _RANK_SETS)
    has_rank = _union((of_rank > 0) * _RANK_SETS)
    gaps = straights & ~has_rank[:, None]
    yield "completes four to a straight", _union((np.bitwise_count(gaps) == 4) * gaps)
    gaps = (straights[:, None] & _SUIT_SETS).ravel() & ~hands[:, None]
    gaps *= np.bitwise_count(gaps) == 1
    yield "completes four to a straight flush", _union(gaps)
    yield "completes four to a royal", _union(gaps[:, 4 * (TEN + 1) :])


class DrawsAgainstDeal(Trials):
    """How often each of the next five cards helped the first five."""

    def add(self, deals: Array) -> None:
        decks = _Decks(deals)
        if decks.longest == _HAND:
            return
        for helps, outs in _outs(_union(_BIT[deals[:, :_HAND]])):
            for at in range(_HAND, min(decks.longest, _HAND_AND_DRAW)):
                self.count(f"card {at + 1} {helps}", *decks.trial(at, outs))


class DealsAgainstLast(Trials):
    """How often a deal had cards of the one before, as when a reused deck is badly shuffled."""

    def __init__(self, jokers: int) -> None:
        super().__init__()
        self._last = np.full((1, JOKER + jokers), NO_CARD, np.uint8)

    def add(self, deals: Array) -> None:
        before = np.concatenate([self._last, deals[:-1]])
        self._last = deals[-1:]
        decks, cards = _Decks(deals), _BIT[before]
        last_hand = _with_either_joker(_union(cards[:, :_HAND]))
        for at in range(decks.longest):
            for was_at in range(_HAND) if at < _HAND else [at]:
                trial = decks.trial(at, _with_either_joker(cards[:, was_at]))
                self.count(f"the last deal's card {was_at + 1} at position {at + 1}", *trial)
                if was_at == at:
                    self.count("a card in the same place as in the last deal", *trial)
            if at < _HAND:
                self.count("a card of the last hand dealt again", *decks.trial(at, last_hand))
        self._add_same_hands(_union(_BIT[deals[:, :_HAND]]), _union(cards[:, :_HAND]))

    def _add_same_hands(self, hands: Array, last_hands: Array) -> None:
        size = self._last.shape[1]
        # With two jokers in the deck, a hand with one of them can be dealt in two ways.
        ways = np.where(np.bitwise_count(last_hands & _JOKERS) == 1, size - JOKER, 1)
        chances = (last_hands > 0) * ways / comb(size, _HAND)
        self.count("the same hand as the last deal", hands == last_hands, chances)


def _expected_repeats(deals: int, jokers: int) -> float:
    """How many of so many fair deals start with the same five cards as an earlier one."""
    orders, without_jokers = perm(JOKER + jokers, _HAND), perm(JOKER, _HAND)
    alike = max(jokers, 1)  # swapping two jokers changes nothing in the log
    different = sum(
        -count * expm1(deals * log1p(-ways / orders))
        for count, ways in ((without_jokers, 1), ((orders - without_jokers) // alike, alike))
    )
    return deals - different


class Duplicates:
    """How often a deal repeated any earlier one, as it does if the generator has few seeds."""

    _BITS = 6  # for each card of a key

    def __init__(self, jokers: int) -> None:
        self._jokers = jokers
        self._hands: list[Array] = []
        self._with_draws: list[Array] = []

    def add(self, deals: Array) -> None:
        places = 1 << (self._BITS * np.arange(_HAND_AND_DRAW, dtype=np.int64)[::-1])
        self._hands.append((deals[:, :_HAND] @ places[_HAND:]).astype(np.int32))
        is_long = deals[:, _HAND_AND_DRAW - 1] != NO_CARD
        self._with_draws.append(deals[is_long, :_HAND_AND_DRAW] @ places)

    def tests(self) -> list[CountTest]:
        hands, with_draws = np.concatenate(self._hands), np.concatenate(self._with_draws)
        if len(hands) < 2:
            return []
        repeats = int((np.diff(np.sort(hands)) == 0).sum())
        expected = _expected_repeats(len(hands), self._jokers)
        tests = [count_test("an earlier deal's first five cards", repeats, len(hands), expected)]
        # Five cards repeat by chance in a long log; ten all but never do. Only deals with the same
        # hand are compared, as the hand may decide whether a draw is logged.
        _, copies = np.unique(with_draws >> (self._BITS * _HAND), return_counts=True)
        if pairs := int((copies * (copies - np.int64(1)) // 2).sum()):
            repeats = int((np.diff(np.sort(with_draws)) == 0).sum())
            chance = max(self._jokers, 1) / perm(JOKER + self._jokers - _HAND, _HAND)
            tests.append(
                count_test("an earlier deal's first ten cards", repeats, pairs, pairs * chance)
            )
        return tests
