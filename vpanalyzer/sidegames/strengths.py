"""The strength of a poker hand, kickers and all: from 1 (7-5-4-3-2) to 7,462 (a royal flush).

With wild cards, five of a kind goes on from there, to 7,475 for five aces.

Trying the 21 ways to pick five cards of seven on each of 1.7 million boards would be slow. But the
best hand is either a flush, which depends only on the ranks held in one suit, or is not, and then
depends only on the multiset of ranks. Each of the two is a small table.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

import numpy as np

from vpanalyzer.cards import ACE, JOKER, JOKER_RANK, RANKS, SUITS, Pack
from vpanalyzer.combinatorics import Array, hand_blocks, multiset_number, rank_multisets, sort_five
from vpanalyzer.rules.kinds import MIXED, HandKinds, KindsKey, hand_kinds
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.rule import Category, Rule

_ACE_AND_DEUCE = (1 << ACE) | 1
_BITS_PER_SUIT = 16
_WILD = JOKER_RANK
_MOST_CARDS = 7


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


def _with_wild_ranks(unsuited: Array, best_natural: int) -> Array:
    """Fills in five of a kind, and then the multisets with one wild card, with two, and so on."""
    multisets, unsuited = rank_multisets(5), unsuited.copy()
    is_five = (multisets[0] == multisets[4]) & (multisets[0] != _WILD)
    unsuited[is_five] = best_natural + 1 + multisets[0, is_five].astype(np.int16)
    wilds = (multisets == _WILD).sum(axis=0)
    for count in range(1, 6):
        others = multisets[:4, wilds == count]  # a wild card comes last
        tried = (sort_five([*others, np.full(others.shape[1], rank)]) for rank in range(_WILD))
        unsuited[wilds == count] = np.max(
            [unsuited[multiset_number(each)] for each in tried], axis=0
        )
    return unsuited


def _with_wild_suits(flushes: Array) -> Array:
    """(8, 8192) int16, by the number of wild cards: each adds the best rank that the suit lacks."""
    by_wilds, sets = [flushes], np.arange(len(flushes))
    for _ in range(_MOST_CARDS):
        by_wilds.append(np.max([by_wilds[-1][sets | (1 << rank)] for rank in range(_WILD)], axis=0))
    return np.array(by_wilds)


def _boards(board: list[int], unseen: Array) -> Iterator[Array]:
    """Every way to complete the board, in blocks of (5, boards) cards."""
    if not board:
        yield from (unseen[block] for block in hand_blocks(len(unseen)))
    else:
        rest = combinations(unseen.tolist(), 5 - len(board))
        yield np.array([[*board, *cards] for cards in rest]).T


class Strengths:
    """The tables. Get them from `strengths`, which builds them once.

    Callers give every wild card as JOKER.
    """

    def __init__(self) -> None:
        kinds = hand_kinds(KindsKey(frozenset(), Pack()))
        strength_of_kind, categories = _order_kinds(kinds)
        self._categories = [*categories, *[Category.FIVE_OF_A_KIND] * len(RANKS)]
        # By the number of a multiset of five ranks.
        unsuited = strength_of_kind[kinds.kind_of_key.reshape(MIXED + 1, -1)[MIXED]]
        self._unsuited = _with_wild_ranks(unsuited, len(categories))
        self._flushes = _with_wild_suits(_best_flushes(kinds, strength_of_kind))

    def name(self, strength: int) -> str:
        category = self._categories[strength - 1]
        return Rule(Category(category)).name if category else "high card"

    def _of_ranks(self, ranks: Sequence[int], *, is_suited: bool) -> int:
        strength = self._unsuited[multiset_number(np.sort(ranks)[:, None])[0]]
        flush = self._flushes[ranks.count(_WILD), sum(1 << rank for rank in {*ranks} - {_WILD})]
        return int(max(strength, flush) if is_suited else strength)

    def of_five(self, cards: Sequence[int]) -> int:
        return self._of_ranks([card >> 2 for card in cards], is_suited=_is_suited(cards))

    def ranks_played(self, cards: Sequence[int]) -> list[int]:
        """Each card's rank, with a wild card as the one that it stands for."""
        ranks, strength = [card >> 2 for card in cards], self.of_five(cards)
        while _WILD in ranks:
            at = ranks.index(_WILD)
            tried = ([*ranks[:at], rank, *ranks[at + 1 :]] for rank in range(_WILD))
            ranks = next(
                each
                for each in tried
                if self._of_ranks(each, is_suited=_is_suited(cards)) == strength
            )
        return ranks

    def _unsuited_by_board(self, hole: Sequence[int]) -> Array:
        """The strength, flushes aside, of two cards with each multiset of five board ranks."""
        boards = rank_multisets(5)
        ranks = np.sort([*boards, *(np.full(boards.shape[1], card >> 2) for card in hole)], axis=0)
        fives = (multiset_number(ranks[list(chosen)]) for chosen in combinations(range(7), 5))
        return np.asarray(np.max([self._unsuited[five] for five in fives], axis=0))

    def _best_flush(self, card_sets: Array, wilds: Array) -> Array:
        """For sets of cards as int64 bits, which hold each suit's ranks in a uint16 of its own."""
        ranks_by_suit = card_sets.view(np.uint16).reshape(-1, len(SUITS)).T
        starts = wilds * self._flushes.shape[1]
        return np.asarray(
            np.max([self._flushes.take(starts + each) for each in ranks_by_suit], axis=0)
        )

    def on_every_board(
        self, holes: list[list[int]], board: list[int], unseen: list[int]
    ) -> Iterator[Array]:
        """Blocks of (hands, boards) int16: each two-card hand's strength on each full board."""
        unsuited = [self._unsuited_by_board(hole) for hole in holes]
        deck = np.arange(JOKER, dtype=np.int64)
        card_bits = np.append(1 << (_BITS_PER_SUIT * (deck & 3) + (deck >> 2)), 0)
        for boards in _boards(board, np.array(unseen, np.uint8)):
            multisets = multiset_number(sort_five(boards >> 2))
            board_bits, wilds = card_bits[boards].sum(axis=0), (boards == JOKER).sum(axis=0)
            block = []
            for hole, by_multiset in zip(holes, unsuited, strict=True):
                cards = board_bits | card_bits[hole].sum()
                flushes = self._best_flush(cards, wilds + hole.count(JOKER))
                block.append(np.maximum(by_multiset[multisets], flushes))
            yield np.array(block)


def _is_suited(cards: Sequence[int]) -> bool:
    return len({card & 3 for card in cards if card != JOKER}) <= 1


@cache
def strengths() -> Strengths:
    return Strengths()
