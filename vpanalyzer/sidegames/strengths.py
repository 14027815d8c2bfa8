"""The strength of a poker hand, kickers and all: from 1 (7-5-4-3-2) to 7,462 (a royal flush).

Trying the 21 ways to pick five cards of seven on each of 1.7 million boards would be slow. But the
best hand is either a flush, which depends only on the ranks held in one suit, or is not, and then
depends only on the multiset of ranks. Each of the two is a small table.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from vpanalyzer.cards import ACE, JOKER, RANKS, SUITS
from vpanalyzer.combinatorics import Array, hand_blocks, multiset_number, rank_multisets
from vpanalyzer.rules.kinds import MIXED, HandKinds, KindsKey, hand_kinds
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.rule import Category, Rule

_ACE_AND_DEUCE = (1 << ACE) | 1
_BITS_PER_SUIT = 16


def _ranks_held(kinds: HandKinds, times: int) -> Array:
    """(kinds,) ints: as bits, the ranks that each kind of hand has exactly that many times."""
    return np.asarray(((kinds.naturals == times) << np.arange(len(RANKS))[:, None]).sum(axis=0))


def _order_kinds(kinds: HandKinds) -> tuple[Array, Array]:
    """Each kind's strength, (kinds,) int16; and the category of each strength from 1 up.

    Hands compare by category, then by the ranks held four times, three times, twice and once. Sets
    of ranks compare as their bits do: the highest rank that differs decides.
    """
    category = np.max([satisfying(Rule(each), kinds) * int(each) for each in Category], axis=0)
    quads, trips, pairs, singles = (_ranks_held(kinds, times) for times in (4, 3, 2, 1))
    is_wheel = kinds.fits_straight & ((singles & _ACE_AND_DEUCE) == _ACE_AND_DEUCE)
    singles[is_wheel] = 0  # A-2-3-4-5 is the lowest straight
    keys = [category, quads, trips, pairs, singles]
    (categories, *_), place = np.unique(keys, axis=1, return_inverse=True)
    return place.ravel().astype(np.int16) + 1, categories


def _best_flushes(kinds: HandKinds, strength_of_kind: Array) -> Array:
    """(8192,) int16: the best flush in each set of ranks of one suit, or 0 if it has under five."""
    best = np.zeros(1 << len(RANKS), np.int16)
    in_clubs = kinds.suit == SUITS.index("c")
    best[_ranks_held(kinds, 1)[in_clubs]] = strength_of_kind[in_clubs]
    # The maximum over subsets, a rank at a time: a set is as good as itself less that rank.
    for rank in range(len(RANKS)):
        by_bit = best.reshape(-1, 2, 1 << rank)
        without_rank, with_rank = by_bit[:, 0], by_bit[:, 1]
        np.maximum(with_rank, without_rank, out=with_rank)
    return best


def _boards(board: list[int], unseen: Array) -> Iterator[Array]:
    """Every way to complete the board, in blocks of (5, boards) ints, ascending down a column."""
    if not board:
        yield from (unseen[block] for block in hand_blocks(len(unseen)))
    else:
        rest = combinations(unseen.tolist(), 5 - len(board))
        yield np.sort([[*board, *cards] for cards in rest], axis=1).T


class Strengths:
    """The tables. Get them from `strengths`, which builds them once."""

    def __init__(self) -> None:
        kinds = hand_kinds(KindsKey(frozenset(), 0))
        strength_of_kind, self._categories = _order_kinds(kinds)
        # By the number of a multiset of five ranks.
        self._unsuited = strength_of_kind[kinds.kind_of_key.reshape(MIXED + 1, -1)[MIXED]]
        self._flushes = _best_flushes(kinds, strength_of_kind)

    def name(self, strength: int) -> str:
        category = self._categories[strength - 1]
        return Rule(Category(category)).name if category else "high card"

    def of_five(self, cards: Sequence[int]) -> int:
        ranks = sorted(card >> 2 for card in cards)
        if len({card & 3 for card in cards}) == 1:
            return int(self._flushes[sum(1 << rank for rank in ranks)])
        return int(self._unsuited[multiset_number(np.array(ranks)[:, None])[0]])

    def _unsuited_by_board(self, hole: Sequence[int]) -> Array:
        """The strength, flushes aside, of two cards with each multiset of five board ranks."""
        boards = rank_multisets(5)
        ranks = np.sort([*boards, *(np.full(boards.shape[1], card >> 2) for card in hole)], axis=0)
        fives = (multiset_number(ranks[list(chosen)]) for chosen in combinations(range(7), 5))
        return np.asarray(np.max([self._unsuited[five] for five in fives], axis=0))

    def _best_flush(self, card_sets: Array) -> Array:
        """For sets of cards as int64 bits, which hold each suit's ranks in a uint16 of its own."""
        ranks_by_suit = card_sets.view(np.uint16).reshape(-1, len(SUITS)).T
        return np.asarray(np.max([self._flushes[ranks] for ranks in ranks_by_suit], axis=0))

    def on_every_board(self, holes: list[list[int]], board: list[int]) -> Iterator[Array]:
        """Blocks of (hands, boards) int16: each two-card hand's strength on each full board."""
        unsuited = [self._unsuited_by_board(hole) for hole in holes]
        deck = np.arange(JOKER, dtype=np.int64)
        card_bits = 1 << (_BITS_PER_SUIT * (deck & 3) + (deck >> 2))
        for boards in _boards(board, np.setdiff1d(deck, [*board, *np.ravel(holes)])):
            multisets, board_bits = multiset_number(boards >> 2), card_bits[boards].sum(axis=0)
            block = []
            for hole, by_multiset in zip(holes, unsuited, strict=True):
                flushes = self._best_flush(board_bits | card_bits[hole].sum())
                block.append(np.maximum(by_multiset[multisets], flushes))
            yield np.array(block)


@cache
def strengths() -> Strengths:
    return Strengths()
