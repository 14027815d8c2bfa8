"""What a chart can say about some held cards, without looking at the rest of the deal."""

from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, JOKER, JOKER_RANK, RANKS, SUITS, TEN
from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.kinds import MIXED, HandKinds
from vpanalyzer.rules.matching import satisfying, standing
from vpanalyzer.rules.rule import FOUR_WILDS_STANDING, Category, Rule

_SET_OF_SIZE = {2: Category.PAIR, 3: Category.THREE_OF_A_KIND, 4: Category.FOUR_OF_A_KIND}


class CardFacts(NamedTuple):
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


# In what follows, `naturals` is (13, sets) ints: the natural cards held of each rank.


def _rank_bits(naturals: Array) -> Array:
    return np.asarray(((naturals > 0) << np.arange(len(RANKS))[:, None]).sum(axis=0))


def _commonest_rank(naturals: Array) -> Array:
    """Read from the ace down, so that the highest rank wins a tie."""
    return np.asarray(ACE - naturals[::-1].argmax(axis=0))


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


def partial_hand_facts(cards: Array, kinds: HandKinds) -> CardFacts:
    """For sets of up to four cards. `cards` is (size, sets) uint8, ascending down each column."""
    size, count = cards.shape
    ranks, suits, is_wild = cards >> 2, cards & 3, kinds.is_wild[cards]
    wilds = is_wild.sum(axis=0)
    naturals = np.array([(~is_wild & (ranks == rank)).sum(axis=0) for rank in range(len(RANKS))])
    most, set_rank = naturals.max(axis=0), _commonest_rank(naturals)

    made = np.zeros(count, np.intp)
    if size in _SET_OF_SIZE:
        made[most + wilds == size] = _SET_OF_SIZE[size]
    if size == 4:
        pairs = (naturals == 2).sum(axis=0)
        made[pairs == 2] = Category.TWO_PAIR
        lowest_rank, highest_rank = ranks[0], ranks[-1]
        four_wilds = (wilds == 4) & (lowest_rank == highest_rank)
        made[four_wilds] = FOUR_WILDS_STANDING
        set_rank[four_wilds] = lowest_rank[four_wilds]

    return CardFacts(
        size=np.full(count, size),
        wilds=wilds,
        ranks=_rank_bits(naturals),
        most=most,
        set_rank=set_rank,
        suit=_common_suit(suits, is_wild),
        real_royal=_are_real_royal(cards),
        made=made,
        kind=np.zeros(count, np.intp),
        jokers=(kinds.symbol[cards] == JOKER_RANK).sum(axis=0),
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


def whole_hand_facts(kinds: HandKinds) -> CardFacts:
    """For five cards: an entry for each kind of hand."""
    count = len(kinds.hands)
    return CardFacts(
        size=np.full(count, 5),
        wilds=kinds.wilds,
        ranks=_rank_bits(kinds.naturals),
        most=kinds.naturals.max(axis=0),
        set_rank=_commonest_rank(kinds.naturals),
        suit=kinds.suit,
        real_royal=kinds.real_royal,
        made=_best_standings(kinds),
        kind=np.arange(count),
        jokers=kinds.held[JOKER_RANK],
    )
