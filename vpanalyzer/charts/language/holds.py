"""Every hold of every deal, sorted into the types that a chart can tell apart.

There are 32 holds for each of 134,459 classes of deal or more, too many to test against every
phrase. But a phrase sees only the `CardFacts` of the cards held and a little of the hand dealt.
Holds that agree in those are one *type*, so a phrase is a test on some thousands of types. Each
type then lists its *plays*: the deals that offer it, each with the hold's bits.
"""

from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, FIFTH_SUIT, JOKER, JOKER_RANK, RANKS, SUITS, TEN
from vpanalyzer.charts.grouping import items_of, stable_order, starts_of
from vpanalyzer.charts.language.rank_sets import HIGH_RANKS, NO_STRAIGHT, lie_within, straight_draws
from vpanalyzer.combinatorics import Array, column_numbers
from vpanalyzer.engine.deck import HOLD_ALL, HOLDS, Deck
from vpanalyzer.engine.index import subset_index
from vpanalyzer.machine import Machine
from vpanalyzer.rules.kinds import MIXED, HandKinds
from vpanalyzer.rules.matching import satisfying, standing
from vpanalyzer.rules.rule import (
    FOUR_WILDS_STANDING,
    NATURAL_ROYAL_STANDING,
    SET_OF_SIZE,
    Category,
    Rule,
)

# In place of the standing of the hand dealt, for any hold that throws a wild card away.
_DROPS_WILDS = NATURAL_ROYAL_STANDING + 1
_DEALT_VALUES = _DROPS_WILDS + 1
_IS_BEST_VALUES = 2
_MOST_BATCHES = 8  # of plays; each costs a pass over every hold of every deal
# A type's key is facts * _FACTS_STRIDE + dealt * _DEALT_STRIDE + is_best.
_DEALT_STRIDE = _IS_BEST_VALUES
_FACTS_STRIDE = _DEALT_VALUES * _DEALT_STRIDE


class _CardFacts(NamedTuple):
    """Each array is (sets,) ints, with an entry for each set of held cards.

    A *natural* card is one that is not wild. A *standing* says how high a poker hand is: it is a
    `Category`, or one of the standings that `rules.rule` sets between them.
    """

    size: Array  # cards held
    wilds: Array  # wild cards held
    ranks: Array  # of the natural cards, as bits
    most: Array  # natural cards of the commonest rank
    set_rank: Array  # that rank, the highest if several; or the rank of four wild cards
    suit: Array  # of the natural cards, or MIXED
    real_royal: Array  # whether all are real cards of one royal flush
    made: Array  # the standing of the hand that they make with no card to spare, or 0
    kind: Array  # for five cards, their kind among the HandKinds; otherwise 0
    jokers: Array  # wild cards that are not of a wild rank
    fifth_ace: Array  # whether it is among them


def _rank_facts(naturals: Array) -> tuple[Array, Array, Array]:
    """`ranks`, `most` and `set_rank`, from (13, sets) ints: the natural cards of each rank."""
    ranks = ((naturals > 0) << np.arange(len(RANKS))[:, None]).sum(axis=0)
    # Read from the ace down, so that the highest rank wins a tie.
    return ranks, naturals.max(axis=0), ACE - naturals[::-1].argmax(axis=0)


def _common_suit(suits: Array, is_wild: Array) -> Array:
    """The suit of all the natural cards; MIXED if they differ, or if there are none."""
    common = np.full(suits.shape[1], MIXED)
    has_natural = ~is_wild.all(axis=0)
    for suit in range(len(SUITS)):
        common[((suits == suit) | is_wild).all(axis=0) & has_natural] = suit
    return common


def _are_real_royal(cards: Array) -> Array:
    is_royal_card = ((cards >> 2) >= TEN) & (cards < JOKER)
    in_suit = [(is_royal_card & ((cards & 3) == suit)).all(axis=0) for suit in range(len(SUITS))]
    return np.asarray(np.any(in_suit, axis=0))


def _partial_hand_facts(cards: Array, kinds: HandKinds) -> _CardFacts:
    """For sets of up to four cards. `cards` is (size, sets) uint8, ascending down each column."""
    size, count = cards.shape
    ranks, suits, is_wild = kinds.card_ranks[cards], kinds.card_suits[cards], kinds.is_wild[cards]
    wilds = is_wild.sum(axis=0)
    naturals = np.array([(~is_wild & (ranks == rank)).sum(axis=0) for rank in range(len(RANKS))])
    rank_bits, most, set_rank = _rank_facts(naturals)

    made = np.zeros(count, np.intp)
    if size in SET_OF_SIZE:
        made[most + wilds == size] = SET_OF_SIZE[size]
    if size == 4:
        pairs = (naturals == 2).sum(axis=0)
        made[pairs == 2] = Category.TWO_PAIR
        lowest_rank, highest_rank = ranks[0], ranks[-1]
        four_wilds = (wilds == 4) & (lowest_rank == highest_rank)
        made[four_wilds] = FOUR_WILDS_STANDING
        set_rank[four_wilds] = lowest_rank[four_wilds]

    return _CardFacts(
        size=np.full(count, size),
        wilds=wilds,
        ranks=rank_bits,
        most=most,
        set_rank=set_rank,
        suit=_common_suit(suits, is_wild),
        real_royal=_are_real_royal(cards),
        made=made,
        kind=np.zeros(count, np.intp),
        jokers=(kinds.symbol[cards] == JOKER_RANK).sum(axis=0),
        fifth_ace=(suits == FIFTH_SUIT).any(axis=0),
    )


def _best_standings(kinds: HandKinds) -> Array:
    """For each kind of hand, the standing of the best poker hand that it makes, paid or not."""
    poker_hands = [
        *map(Rule, Category),
        Rule(Category.ROYAL_FLUSH, natural=True),
        *(Rule(Category.FOUR_OF_A_KIND, frozenset([rank])) for rank in kinds.wild_ranks),
    ]
    best = np.zeros(len(kinds.hands), np.intp)
    for rule in poker_hands:
        best = np.maximum(best, satisfying(rule, kinds) * int(standing(rule, kinds)))
    return best


def _whole_hand_facts(kinds: HandKinds) -> _CardFacts:
    """For five cards: an entry for each kind of hand."""
    count = len(kinds.hands)
    ranks, most, set_rank = _rank_facts(kinds.naturals)
    return _CardFacts(
        size=np.full(count, 5),
        wilds=kinds.wilds,
        ranks=ranks,
        most=most,
        set_rank=set_rank,
        suit=kinds.suit,
        real_royal=kinds.real_royal,
        made=_best_standings(kinds),
        kind=np.arange(count),
        jokers=kinds.held[JOKER_RANK],
        fifth_ace=np.zeros(count, np.intp),
    )


def _distinct_facts(parts: list[_CardFacts], deck: Deck) -> tuple[_CardFacts, Array]:
    """The different facts among all the parts' sets, and each set's number among them (int32)."""
    facts = _CardFacts(*np.concatenate([np.array(part, np.int16) for part in parts], axis=1))
    # Suits that the game treats alike go by the name of the first of them.
    facts = facts._replace(suit=np.take([*deck.suit_groups, MIXED], facts.suit))
    table = np.array(facts, np.int16)
    keys = column_numbers(table, (table.max(axis=1) + 1).tolist())
    _, examples, number_of_set = np.unique(keys, return_index=True, return_inverse=True)
    return _CardFacts(*table[:, examples]), number_of_set.astype(np.int32)


class _TypeKeys:
    """Gives a hold a *key*, which is equal for holds of one type and for no others.

    The key is a flat index into an array of `shape`, whose axes are the number of the hold's
    facts, `dealt` and `is_best`. HoldTypes says what the last two mean.
    """

    def __init__(self, deck: Deck, kinds: HandKinds) -> None:
        self._index = subset_index(deck)
        whole = _whole_hand_facts(kinds)
        partial = [_partial_hand_facts(level.cards, kinds) for level in self._index.levels[:5]]
        # Sets of up to four cards are numbered as in the index, and the kinds of hand follow them.
        # A kind does not tell whether a hand has the fifth ace, so they then come again, with it.
        again = [whole._replace(fifth_ace=whole.fifth_ace + 1)] * kinds.pack.fifth_ace
        self.facts, self._facts_of_set = _distinct_facts([*partial, whole, *again], deck)
        self.shape = (len(self.facts.size), _DEALT_VALUES, _IS_BEST_VALUES)

        # Each of these is (deals,) ints.
        deal_kinds = kinds.of(self._index.deals.cards)
        self._whole_sets = deal_kinds + np.int32(self._index.starts[5])
        if again:
            self._whole_sets[self._index.deals.cards[-1] == JOKER] += len(kinds.hands)
        self._dealt = whole.made.astype(np.int32)[deal_kinds]
        self._dealt_rank = whole.set_rank[deal_kinds]
        self.deal_wilds = kinds.wilds[deal_kinds]

    def of(self, hold: int) -> Array:
        """The key of this hold on every deal: (deals,) int32."""
        facts = self.facts
        sets = self._whole_sets if hold == HOLD_ALL else self._index.subsets[hold]
        held = self._facts_of_set.take(sets)
        drops_wilds = facts.wilds.take(held) < self.deal_wilds
        keys = held * np.int32(_FACTS_STRIDE) + drops_wilds * np.int32(_DROPS_WILDS * _DEALT_STRIDE)
        # Phrases ask about the hand dealt only of made hands, as in "pair from two pair".
        deals = np.flatnonzero((facts.made > 0).take(held) & ~drops_wilds)
        keys[deals] += self._dealt[deals] * _DEALT_STRIDE + self._is_best(held[deals], deals)
        return np.asarray(keys)

    def _is_best(self, held: Array, deals: Array) -> Array:
        """Whether each made hand held is the very hand that was dealt."""
        dealt = self._dealt[deals]
        # A wild card makes a set with any rank; the hand dealt is the highest of them.
        is_top_set = self.facts.set_rank[held] == self._dealt_rank[deals]
        is_top_set |= dealt == FOUR_WILDS_STANDING
        return np.asarray((self.facts.made[held] == dealt) & is_top_set)


def _number_types(keys: _TypeKeys) -> tuple[Array, Array]:
    """The keys that occur, ascending, and the place among them of each hold of each deal.

    This is `np.unique` without its sort of millions of keys: tick off those that occur, and count
    the ticks.
    """
    occurs = np.zeros(np.prod(keys.shape), np.bool_)
    by_hold = [keys.of(hold) for hold in range(HOLDS)]
    for each in by_hold:
        occurs[each] = True
    key_of_type = np.flatnonzero(occurs)
    type_of_key = (occurs.cumsum() - 1).astype(np.min_scalar_type(len(key_of_type)))
    return key_of_type, np.array([type_of_key.take(each) for each in by_hold])


class HoldTypes:
    """The types of hold in one deck. A "deal" is a class of deals that differ only in suits.

    Every field of `CardFacts` is an attribute too, with an entry for each type.

    Attributes:
        count: The number of types.
        cards: (5, deals) uint8. Each deal's cards, ascending.
        weights: (deals,) ints. How many real deals each stands for.
        deal_wilds: (deals,) uint8. The wild cards dealt.
        deal_made: (deals,) ints. The standing of the hand dealt.
        type_of: (32, deals) unsigned ints. The type of each hold of each deal.
        drops_wilds: (types,) bools. Whether the hold throws a wild card away.
        dealt: (types,) ints. The standing of the hand dealt, if the hold is a made hand, or else
            0. For a hold that drops wild cards, it is the standing of no hand.
        is_best: (types,) bools. Whether the hold is the best made hand dealt.
        top, gaps, helpers: (types,) ints. The `StraightDraws` of the natural ranks held.
        high_ranks: As bits; usually those from jack to ace.
        highs: (types,) uint8. How many of those ranks are held.
        suited: (types,) bools. Whether no two natural cards differ in suit.
        play_deals: (plays,) int32. Each play's deal.
        play_holds: (plays,) uint8. Each play's hold; bit i keeps card i.
    """

    def __init__(self, deck: Deck, kinds: HandKinds) -> None:
        self.deck, self.kinds = deck, kinds
        deals = subset_index(deck).deals
        self.cards, self.weights = deals.cards, deals.weights

        keys = _TypeKeys(deck, kinds)
        self.deal_wilds = keys.deal_wilds
        key_of_type, self.type_of = _number_types(keys)
        self.count = len(key_of_type)
        facts_of_type, self.dealt, is_best = np.unravel_index(key_of_type, keys.shape)
        self.is_best = is_best == 1
        self.drops_wilds = self.dealt == _DROPS_WILDS

        facts = _CardFacts(*(column[facts_of_type].astype(np.intp) for column in keys.facts))
        self.size, self.wilds, self.jokers = facts.size, facts.wilds, facts.jokers
        self.ranks, self.most, self.set_rank = facts.ranks, facts.most, facts.set_rank
        self.suit, self.made, self.kind = facts.suit, facts.made, facts.kind
        self.deal_made = self.made[self.type_of[HOLD_ALL]]
        self.real_royal, self.fifth_ace = facts.real_royal == 1, facts.fifth_ace == 1
        self.suited = (self.suit != MIXED) | (self.size - self.wilds <= 1)
        self.high_ranks = HIGH_RANKS
        self.highs = np.bitwise_count(self.ranks & HIGH_RANKS)

        draws = straight_draws()
        self.top = draws.top[self.ranks]
        self.gaps = draws.gaps[self.ranks]
        self.helpers = draws.helpers[self.ranks]

        self.play_deals, self.play_holds = np.zeros(0, np.int32), np.zeros(0, np.uint8)
        self._starts: list[Array] = []  # for each batch of plays, where each type's begin
        self._unlisted = self._nameable()
        self._list_plays(self._unlisted & self._is_usual())

    def with_high_ranks(self, ranks: int) -> "HoldTypes":
        """The same types, for a chart that counts other cards as high."""
        other = copy(self)
        other.high_ranks, other.highs = ranks, np.bitwise_count(self.ranks & ranks)
        other._starts, other._unlisted = self._starts.copy(), self._unlisted.copy()
        return other

    def _nameable(self) -> Array:
        """Flags for the types that some rule could name. The others need no list of plays."""
        kickers = self.size - self.wilds - self.most
        has_phrase = (self.most <= 1) | (self.made > 0) | (kickers <= 2)
        return np.asarray(has_phrase & (~self.drops_wilds | self.real_royal))

    def _is_usual(self) -> Array:
        """Flags for the types that charts do name. Most plays are of others, like unsuited 972."""
        is_draw = self.suited | ((self.gaps != NO_STRAIGHT) & (self.size >= 4))
        is_loose = (self.most <= 1) & (is_draw | lie_within(self.ranks, HIGH_RANKS))
        return np.asarray(is_loose | (self.made > 0) | (self.size == self.wilds))

    def _list_plays(self, wanted: Array) -> None:
        """Add the plays of these types, after any that are listed already."""
        deal_count = len(self.weights)
        # A place in the flattened `type_of` is hold * deal_count + deal.
        places = np.flatnonzero(np.concatenate([wanted.take(row) for row in self.type_of]))
        types = self.type_of.take(places)
        by_type: Array = places.astype(np.int32).take(stable_order(types))
        holds = by_type // deal_count
        deals = by_type - holds * deal_count
        self._starts.append(len(self.play_deals) + starts_of(types, self.count))
        self.play_deals = np.concatenate([self.play_deals, deals])
        self.play_holds = np.concatenate([self.play_holds, holds.astype(np.uint8)])
        self._unlisted &= ~wanted

    def plays(self, types: Array) -> Array:
        """The numbers of the plays of the types flagged in `types`, which is (types,) bools."""
        if (missing := types & self._unlisted).any():
            is_last_batch = len(self._starts) == _MOST_BATCHES
            self._list_plays(self._unlisted.copy() if is_last_batch else missing)
        return np.concatenate([items_of(starts, np.flatnonzero(types)) for starts in self._starts])

    def types_of(self, plays: Array) -> Array:
        """In the type that numpy indexes with, so that it need not convert them each time."""
        places = self.play_holds.take(plays) * np.intp(len(self.weights))
        return np.asarray(self.type_of.take(places + self.play_deals.take(plays)), np.intp)

    def discards(self, plays: Array) -> tuple[Array, Array]:
        """The natural ranks that each play discards, as bits: all, and those in the suit held."""
        # Until they are reduced, the arrays are (5, plays).
        cards = self.cards[:, self.play_deals[plays]]
        positions = np.arange(5, dtype=np.uint8)[:, None]
        is_held = ((self.play_holds[plays] >> positions) & 1) == 1
        is_natural = ~self.kinds.is_wild[cards]
        suit_bits = np.uint8(1) << self.kinds.card_suits[cards]
        rank_bits = np.uint16(1) << self.kinds.card_ranks[cards]

        suits_held = np.bitwise_or.reduce((is_held & is_natural) * suit_bits)
        thrown = (is_natural & ~is_held) * rank_bits
        # A hold of several suits has several bits, and so equals no one card's.
        in_suit = suit_bits == suits_held
        return np.bitwise_or.reduce(thrown), np.bitwise_or.reduce(thrown * in_suit)


@lru_cache(maxsize=2)
def hold_types(deck: Deck, kinds: HandKinds) -> HoldTypes:
    return HoldTypes(deck, kinds)


def hold_types_of(machine: Machine) -> HoldTypes:
    """What a chart can say about each hold of each deal."""
    return hold_types(machine.deck, machine.schedule.kinds)
