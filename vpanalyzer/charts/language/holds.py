"""All that a chart can say about a hold.

Holds that no phrase can tell apart are one *type*. A phrase is then a test on some thousands of
types, and each type lists its *plays*: the deals that offer it, each with the hold's bits.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, JACK, JOKER_RANK, STRAIGHTS, TEN
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS, Deck
from vpanalyzer.engine.index import subset_index
from vpanalyzer.rules.kinds import MIXED, HandKinds
from vpanalyzer.rules.matching import satisfying, standing
from vpanalyzer.rules.rule import FOUR_WILDS_STANDING, Category, Rule

HIGH_RANKS = 0b1111 << JACK
NO_STRAIGHT = 9  # in place of a number of gaps
_CONTEXTS = 32  # the standing of the hand dealt, doubled, plus whether the hold is that hand
_DROPS_WILDS = 30  # the context of any hold that throws a wild card away


class Facts(NamedTuple):
    """An entry for each set of held cards."""

    size: Array
    wilds: Array
    ranks: Array  # of the natural cards, as bits
    most: Array  # natural cards of the commonest rank
    set_rank: Array  # that rank, the highest if several; or the rank of four wild cards
    suit: Array  # of the natural cards, or MIXED
    real_royal: Array  # whether all are real cards of one royal flush
    made: Array  # the standing of the hand that they make with no card to spare, or 0
    kind: Array  # the kind of hand, for five cards
    jokers: Array  # wild cards that are not of a wild rank


def _counts(held: Array) -> tuple[Array, Array, Array]:
    """From the natural cards held of each rank: `ranks`, `most` and `set_rank`."""
    ranks = ((held > 0) << np.arange(13)[:, None]).sum(axis=0)
    return ranks, held.max(axis=0), 12 - held[::-1].argmax(axis=0)


def _partial_facts(cards: Array, kinds: HandKinds) -> Facts:
    size, count = cards.shape
    natural = ~kinds.is_wild[cards]
    wilds = size - natural.sum(axis=0)
    held = np.array([(natural & (cards >> 2 == rank)).sum(axis=0) for rank in range(13)])
    ranks, most, set_rank = _counts(held)
    suit = np.full(count, MIXED)
    real_royal = np.zeros(count, np.bool_)
    for each in range(4):
        suit[((cards & 3 == each) | ~natural).all(axis=0) & (wilds < size)] = each
        real_royal |= ((cards & 3 == each) & (cards >= 4 * TEN) & (cards < 52)).all(axis=0)
    made = np.zeros(count, np.intp)
    if size >= 2:
        sets = (Category.PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND)
        made[most + wilds == size] = sets[size - 2]
    if size == 4:
        made[(held == 2).sum(axis=0) == 2] = Category.TWO_PAIR
        four_wilds = (wilds == 4) & (cards[0] >> 2 == cards[3] >> 2)
        made[four_wilds], set_rank[four_wilds] = FOUR_WILDS_STANDING, cards[0, four_wilds] >> 2
    sizes, no_kind = np.full(count, size), np.zeros(count, np.intp)
    jokers = (kinds.symbol[cards] == JOKER_RANK).sum(axis=0)
    return Facts(sizes, wilds, ranks, most, set_rank, suit, real_royal, made, no_kind, jokers)


def _whole_facts(kinds: HandKinds) -> Facts:
    count = len(kinds.hands)
    best = np.zeros(count, np.intp)
    four_wilds = [Rule(Category.FOUR_OF_A_KIND, frozenset([rank])) for rank in kinds.wild_ranks]
    for rule in (*map(Rule, Category), Rule(Category.ROYAL_FLUSH, natural=True), *four_wilds):
        best = np.maximum(best, satisfying(rule, kinds) * int(standing(rule, kinds)))
    ranks, most, set_rank = _counts(kinds.naturals)
    return Facts(
        np.full(count, 5),
        *(kinds.wilds, ranks, most, set_rank, kinds.suit, kinds.real_royal, best),
        np.arange(count),
        kinds.held[JOKER_RANK],
    )


def _rank_tables() -> tuple[Array, Array, Array]:
    """For each set of ranks: its top rank, its gaps, and the other ranks of straights it fits."""
    sets = np.arange(1 << 13)

    def span(bits: Array) -> Array:
        return np.asarray(np.frexp(bits)[1] - np.frexp(bits & -bits)[1] + (bits > 0))

    ace_low = (sets << 1 | sets >> ACE) & 0x1FFF
    helpers = np.bitwise_or.reduce([(sets | run == run) * run for run in STRAIGHTS])
    gaps = np.minimum(span(sets), span(ace_low)) - np.bitwise_count(sets)
    return np.frexp(sets)[1] - 1, np.where(helpers > 0, gaps, NO_STRAIGHT), helpers & ~sets


def spans(starts: Array, chosen: Array) -> Array:
    """The places from starts[i] up to starts[i + 1], for each chosen i in turn."""
    lengths = starts[chosen + 1] - starts[chosen]
    shifts = np.repeat(starts[chosen] - (lengths.cumsum() - lengths), lengths)
    return np.asarray(shifts + np.arange(len(shifts)))


class HoldTypes:
    """Each attribute named as in Facts, and the few that follow them, has an entry per type."""

    def __init__(self, deck: Deck, kinds: HandKinds) -> None:
        self.deck, self.kinds = deck, kinds
        self._index = index = subset_index(deck)
        self.cards = index.deals.cards
        self.weights = index.deals.weights
        whole = _whole_facts(kinds)
        parts = [_partial_facts(level.cards, kinds) for level in index.levels[:5]]
        table = np.concatenate([np.array(part, np.int16) for part in (*parts, whole)], axis=1)
        table[Facts._fields.index("suit")] = np.take([*deck.suit_groups, MIXED], Facts(*table).suit)
        different, self._facts_of_set = np.unique(table, axis=1, return_inverse=True)
        self._facts_of_set = self._facts_of_set.ravel().astype(np.int32)
        self._facts = Facts(*different)
        self._deal_kinds = kinds.of(self.cards)
        self._dealt = whole.made.astype(np.int32)[self._deal_kinds]
        self._dealt_rank = whole.set_rank[self._deal_kinds]
        self.deal_wilds = kinds.wilds[self._deal_kinds]

        present = np.zeros(different.shape[1] * _CONTEXTS, np.bool_)
        for keys in self._keys():
            present[keys] = True
        keys = np.flatnonzero(present)
        self.count = len(keys)
        type_of_key = (present.cumsum() - 1).astype(np.min_scalar_type(self.count))
        self.type_of = np.array([type_of_key.take(keys) for keys in self._keys()])
        facts = Facts(*different[:, keys // _CONTEXTS].astype(np.intp))
        self.size, self.wilds, self.ranks, self.most, self.set_rank = facts[:5]
        self.suit, self.made, self.kind = facts.suit, facts.made, facts.kind
        self.jokers = facts.jokers
        self.drops_wilds = keys % _CONTEXTS == _DROPS_WILDS
        self.real_royal = facts.real_royal > 0
        self.dealt, self.is_best = keys % _CONTEXTS >> 1, keys & 1 > 0
        self.top, self.gaps, self.helpers = (table[self.ranks] for table in _rank_tables())
        self.highs = np.bitwise_count(self.ranks & HIGH_RANKS)
        self.suited = (self.suit != MIXED) | (self.ranks == 0)
        self._list_plays()

    def _keys(self) -> Iterator[Array]:
        """For each hold in turn, a number for every deal that stands for the hold's type."""
        facts = self._facts
        for hold in range(HOLDS):
            whole = self._deal_kinds + np.int32(self._index.starts[5])
            sets = self._facts_of_set.take(self._index.subsets[hold] if hold < HOLD_ALL else whole)
            drops = facts.wilds.take(sets) < self.deal_wilds
            keys = sets * np.int32(_CONTEXTS) + drops * np.int32(_DROPS_WILDS)
            made = np.flatnonzero((facts.made > 0).take(sets) & ~drops)
            sets, dealt = sets[made], self._dealt[made]
            # A wild card makes a set with any rank; the hand dealt is the highest of them.
            top_set = (facts.set_rank[sets] == self._dealt_rank[made]) | (
                dealt == FOUR_WILDS_STANDING
            )
            keys[made] += 2 * dealt + ((facts.made[sets] == dealt) & top_set)
            yield keys

    def _list_plays(self) -> None:
        """Every hold that a rule could name, by type."""
        spare = self.size - self.wilds - self.most  # natural cards beside the largest set
        is_phrase = (self.most <= 1) | (self.made > 0) | (spare <= 1)
        nameable = is_phrase & (~self.drops_wilds | self.real_royal)
        places = np.flatnonzero(np.concatenate([nameable.take(row) for row in self.type_of]))
        types = self.type_of.take(places)
        by_type: Array = places.astype(np.int32).take(np.argsort(types, kind="stable"))
        holds = by_type // len(self.weights)
        self.play_deals, self.play_holds = (
            by_type - holds * len(self.weights),
            holds.astype(np.uint8),
        )
        self.starts = np.concatenate([[0], np.bincount(types, minlength=self.count).cumsum()])

    def plays(self, types: Array) -> Array:
        """The plays of the types flagged."""
        return spans(self.starts, np.flatnonzero(types))

    def types_of(self, plays: Array) -> Array:
        return np.asarray(self.type_of[self.play_holds[plays], self.play_deals[plays]])

    def discards(self, plays: Array) -> tuple[Array, Array]:
        """The ranks that each play throws away, as bits: all, and those in the suit held."""
        cards = self.cards[:, self.play_deals[plays]]
        held = self.play_holds[plays] >> np.arange(5, dtype=np.uint8)[:, None] & 1 > 0
        natural = ~self.kinds.is_wild[cards]
        suits = np.bitwise_or.reduce((held & natural) * (np.uint8(1) << (cards & 3)))
        thrown = (natural & ~held) * (np.uint16(1) << (cards >> 2))
        in_suit = np.uint8(1) << (cards & 3) == suits
        return np.bitwise_or.reduce(thrown), np.bitwise_or.reduce(thrown * in_suit)


@lru_cache(maxsize=2)
def hold_types(deck: Deck, kinds: HandKinds) -> HoldTypes:
    return HoldTypes(deck, kinds)
