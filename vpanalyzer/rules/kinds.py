"""Kinds of hand: all that any row can ask about five cards.

Rows look at ranks, wild cards and whether the other cards share a suit. That leaves about 11,000
kinds, so a row is matched against those, once, and not against millions of hands.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, FIFTH_SUIT, JOKER, JOKER_RANK, STRAIGHTS, TEN, Pack
from vpanalyzer.combinatorics import (
    RANK_SYMBOLS,
    Array,
    hand_blocks,
    multiset_number,
    rank_multisets,
    sort_five,
)

MIXED = 4  # in place of a suit
ROYALS = 4 * np.arange(TEN, 13, dtype=np.uint8)[:, None] + np.arange(4, dtype=np.uint8)
_CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(55)])
# The suits that a hand's natural cards could all be, as bits, to the one suit or MIXED.
_COMMON_SUIT = np.array([{1: 0, 2: 1, 4: 2, 8: 3}.get(bits, MIXED) for bits in range(16)])
_KICKER_KEYS = JOKER + 1  # room for one card, or for two suits


class HandKinds:
    """Every kind of hand in one deck. Each attribute has an entry, or a column, per kind."""

    def __init__(self, wild: frozenset[int], pack: Pack) -> None:
        self.has_wilds = bool(wild or pack.jokers)
        self.pack = pack
        self.wild_ranks = [r for r in range(13) if all(4 * r + s in wild for s in range(4))]
        cards = np.arange(pack.size)
        is_fifth_ace = (cards == JOKER) & pack.fifth_ace
        self.card_ranks = np.where(is_fifth_ace, ACE, cards >> 2).astype(np.uint8)
        self.card_suits = np.where(is_fifth_ace, FIFTH_SUIT, cards & 3).astype(np.uint8)
        self.is_wild = np.array([card in wild for card in cards.tolist()]) | (
            self.card_ranks == JOKER_RANK
        )
        # A wild rank keeps its rank, for `four deuces`; other wild cards are as good as jokers.
        is_wild_symbol = np.array([r in self.wild_ranks or r == JOKER_RANK for r in range(14)])
        keeps_rank = ~self.is_wild | is_wild_symbol[cards >> 2]
        self.symbol = np.where(keeps_rank, self.card_ranks, JOKER_RANK).astype(np.uint8)
        self._suit_bits = np.where(self.is_wild, 15, (1 << self.card_suits) & 15).astype(np.uint8)

        multisets = rank_multisets(5)
        symbols = np.arange(RANK_SYMBOLS, dtype=np.uint8)[:, None]
        held = sum((row == symbols).view(np.uint8) for row in multisets)
        assert isinstance(held, np.ndarray)
        hands = self._count_hands(held, is_wild_symbol).ravel()
        # The four real royals are kinds of their own, since a wild card there counts as itself.
        royal_keys = self._keys(ROYALS)
        np.subtract.at(hands, royal_keys, 1)
        keys = np.concatenate([np.flatnonzero(hands), royal_keys])
        self._first_royal = len(keys) - 4
        self.kind_of_key = np.zeros(len(hands), np.uint16)
        self.kind_of_key[keys[:-4]] = np.arange(self._first_royal)

        suit, multiset = np.divmod(keys, multisets.shape[1])
        self.hands = np.concatenate([hands[keys[:-4]], [1] * 4])
        self.suit = np.concatenate([suit[:-4], range(4)])
        self.real_royal = np.arange(len(keys)) >= self._first_royal
        self.held = held.take(multiset, axis=1)  # cards of each rank, wild or not
        self.wilds = self.held[is_wild_symbol].sum(axis=0, dtype=np.uint8)
        self.naturals = (self.held * ~is_wild_symbol[:, None])[:13]
        ranks = np.zeros(len(keys), np.uint16)
        for rank, count in enumerate(self.naturals):
            ranks |= (count > 0) * np.uint16(1 << rank)
        distinct = self.naturals.max(axis=0) <= 1
        fits = [distinct & ((ranks | straight) == straight) for straight in STRAIGHTS]
        self.fits_straight = np.logical_or.reduce(fits)
        self.fits_royal = fits[-1]

    def _count_hands(self, held: Array, is_wild_symbol: Array) -> Array:
        """The number of hands for each suit (and MIXED) and each multiset of rank symbols."""

        def ways(usable: Array) -> Array:
            supply = np.bincount(self.symbol[usable], minlength=RANK_SYMBOLS)
            result = np.ones(held.shape[1], np.int64)
            for available, wanted in zip(supply, held, strict=True):
                result *= _CHOOSE[available].take(wanted)
            return result

        has_natural = held[~is_wild_symbol].any(axis=0)
        suited = [ways(((self._suit_bits >> suit) & 1) == 1) * has_natural for suit in range(4)]
        return np.array([*suited, ways(np.ones_like(self.is_wild)) - sum(suited)])

    def _keys(self, cards: Array | Sequence[Array]) -> Array:
        suits = np.bitwise_and.reduce([self._suit_bits.take(row) for row in cards])
        keys = multiset_number(sort_five([self.symbol.take(row) for row in cards]))
        keys += (_COMMON_SUIT * rank_multisets(5).shape[1]).take(suits)
        return keys

    def of(self, cards: Array) -> Array:
        """The kind of each hand. `cards` has a row per position, ascending."""
        kinds: Array = self.kind_of_key.take(self._keys(cards))
        high = np.flatnonzero(cards[0] >= 4 * TEN)
        for suit, royal in enumerate(ROYALS.T):
            kinds[high[(cards[:, high] == royal[:, None]).all(axis=0)]] = self._first_royal + suit
        return kinds


class KickerKinds(HandKinds):
    """Kinds that also tell which card a kicker is, at the cost of going through every hand once."""

    def __init__(self, wild: frozenset[int], pack: Pack) -> None:
        super().__init__(wild, pack)
        # Beside quads and any wild cards, the kicker is the lowest or the highest card.
        ranks = (self.naturals > 0).sum(axis=0)
        self._has_kicker = (ranks <= 2) & (self.naturals == 1).any(axis=0)
        self._has_wild_kicker = (self.naturals == 4).any(axis=0) & (self.wilds == 1)
        hands = np.zeros(_KICKER_KEYS * len(ranks), np.int64)
        for cards in hand_blocks(len(self.is_wild)):
            hands += np.bincount(self._finer_keys(cards), minlength=len(hands))
        self._kind_of_finer_key = ((hands > 0).cumsum() - 1).astype(np.uint16)
        coarse, kicker_key = np.divmod(np.flatnonzero(hands), _KICKER_KEYS)
        self.lowest_suit, self.highest_suit = np.divmod(kicker_key, FIFTH_SUIT + 1)
        # The wild card beside natural quads, as it is printed; elsewhere, as good as a joker.
        self.wild_kicker = np.where(self._has_wild_kicker[coarse], kicker_key, JOKER)
        self.hands = hands[hands > 0]
        self.suit, self.real_royal = self.suit[coarse], self.real_royal[coarse]
        self.held, self.naturals = self.held[:, coarse], self.naturals[:, coarse]
        self.fits_straight, self.fits_royal = self.fits_straight[coarse], self.fits_royal[coarse]
        self.wilds = self.wilds[coarse]

    def _finer_keys(self, cards: Array) -> Array:
        kinds = super().of(cards).astype(np.intp)
        keys = kinds * _KICKER_KEYS
        with_kicker = np.flatnonzero(self._has_kicker[kinds])
        hands = cards[:, with_kicker]
        is_natural = ~self.is_wild[hands]
        lowest = hands.min(axis=0, where=is_natural, initial=JOKER)
        highest = hands.max(axis=0, where=is_natural, initial=0)
        keys[with_kicker] += (FIFTH_SUIT + 1) * self.card_suits[lowest] + self.card_suits[highest]
        with_wild_kicker = np.flatnonzero(self._has_wild_kicker[kinds])
        hands = cards[:, with_wild_kicker]
        keys[with_wild_kicker] += hands.min(axis=0, where=self.is_wild[hands], initial=JOKER)
        return keys

    def of(self, cards: Array) -> Array:
        return np.asarray(self._kind_of_finer_key.take(self._finer_keys(cards)))


class KindsKey(NamedTuple):
    """All that decides a game's kinds of hand."""

    wild: frozenset[int]
    pack: Pack
    has_kicker_cards: bool = False


@lru_cache(maxsize=16)
def hand_kinds(key: KindsKey) -> HandKinds:
    return (KickerKinds if key.has_kicker_cards else HandKinds)(key.wild, key.pack)
