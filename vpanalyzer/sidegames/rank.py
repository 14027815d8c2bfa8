"""Ranking poker hands against each other, kickers and all."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from vpanalyzer.cards import JOKER, Hand, card_names, parse_cards
from vpanalyzer.combinatorics import Array, hand_blocks, multiset_number, rank_multisets
from vpanalyzer.errors import VpaError, located
from vpanalyzer.results import Result
from vpanalyzer.rules.kinds import MIXED, hand_kinds
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.rule import Category, Rule

_MOST_PLAYERS = 23


@dataclass(frozen=True)
class RankedHand:
    hand: tuple[str, ...]
    # None before the flop.
    best: tuple[str, ...] | None
    name: str | None
    strength: int | None  # from 1 (7-5-4-3-2) to 7,462 (a royal flush); equal hands are equal
    win: float  # the chance of winning alone
    tie: float
    equity: float  # the mean share of the pot


@dataclass(frozen=True)
class RankResult(Result):
    _listed = "hands"
    board: tuple[str, ...]
    boards: int  # the ways to complete the board; 1 at a showdown
    hands: tuple[RankedHand, ...]
    winners: tuple[int, ...]  # hand numbers from 1; none while cards are to come
    notes: tuple[str, ...]


class _Strengths:
    """Five cards' strength by their ranks, unsuited; and the best flush in any set of one suit."""

    def __init__(self) -> None:
        kinds = hand_kinds(frozenset(), 0)
        category = np.max([satisfying(Rule(each), kinds) * int(each) for each in Category], axis=0)
        # Within a category: the ranks held four times, then three times, and so on.
        groups = [
            ((kinds.naturals == n) << np.arange(13)[:, None]).sum(axis=0) for n in (4, 3, 2, 1)
        ]
        is_wheel = kinds.fits_straight & (groups[3] & 0b1000000000001 == 0b1000000000001)
        keys = [category, *groups[:3], np.where(is_wheel, 0, groups[3])]
        classes, place = np.unique(keys, axis=1, return_inverse=True)
        strength = place.ravel().astype(np.int16) + 1
        self.names = [
            "",
            *(Rule(Category(each)).name if each else "high card" for each in classes[0]),
        ]
        self.unsuited = strength[kinds.kind_of_key.reshape(MIXED + 1, -1)[MIXED]]
        self.flush = np.zeros(1 << 13, np.int16)
        self.flush[groups[3][kinds.suit == 0]] = strength[kinds.suit == 0]
        for rank in range(13):
            halves = self.flush.reshape(-1, 2, 1 << rank)
            np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])

    def of_five(self, cards: Sequence[int]) -> int:
        ranks = sorted(card >> 2 for card in cards)
        if len({card & 3 for card in cards}) == 1:
            return int(self.flush[sum(1 << rank for rank in ranks)])
        return int(self.unsuited[multiset_number(np.array(ranks)[:, None])[0]])

    def with_any_board(self, hole: Sequence[int]) -> Array:
        """The strength, flushes aside, of two cards with each multiset of five board ranks."""
        boards = rank_multisets(5)
        ranks = np.sort([*boards, *(np.full(boards.shape[1], card >> 2) for card in hole)], axis=0)
        fives = (multiset_number(ranks[list(chosen)]) for chosen in combinations(range(7), 5))
        return np.asarray(np.max([self.unsuited[five] for five in fives], axis=0))


_strengths = cache(_Strengths)


def _boards(board: list[int], unseen: Array) -> Iterator[Array]:
    if not board:
        yield from (unseen[block] for block in hand_blocks(len(unseen)))
    else:
        rest = combinations(unseen.tolist(), 5 - len(board))
        yield np.sort([[*board, *cards] for cards in rest], axis=1).T


def _final_strengths(hands: list[list[int]], board: list[int]) -> Iterator[Array]:
    """For blocks of complete boards, each hand's strength on each."""
    tables = _strengths()
    unsuited = [tables.with_any_board(hand) for hand in hands]
    # A 16-bit field for each suit holds its ranks.
    bits = np.array([1 << 16 * (card & 3) + (card >> 2) for card in range(JOKER)])
    for boards in _boards(board, np.setdiff1d(np.arange(JOKER), [*board, *np.ravel(hands)])):
        ranks, by_suit = multiset_number(boards >> 2), bits[boards].sum(axis=0)
        block = []
        for hand, table in zip(hands, unsuited, strict=True):
            suits = (by_suit + bits[hand].sum()).view(np.uint16).reshape(-1, 4).T
            block.append(
                np.maximum(table[ranks], np.max([tables.flush[suit] for suit in suits], axis=0))
            )
        yield np.array(block)


def _parse(hands: Hand | Iterable[Hand], board: Hand | None) -> tuple[list[list[int]], list[int]]:
    typed = [hands] if isinstance(hands, str) else list(hands)
    held = []
    for number, hand in enumerate(typed, 1):
        with located(f"hand {number}"):
            held.append(parse_cards(hand))
    if all(len(hand) == 1 for hand in held):  # one hand, typed as loose cards
        held = [parse_cards(card_names(card for (card,) in held))]
    with located("the board"):
        says_none = isinstance(board, str) and board.strip().lower() == "none"
        shared = [] if board is None or says_none else parse_cards(board)
        if len(shared) > 5:
            raise VpaError(f"it has at most 5 cards, not {len(shared)}")
    if len(held) > _MOST_PLAYERS:
        raise VpaError(f"at most {_MOST_PLAYERS} hands can be ranked at once")
    return held, shared


def rank(hands: Hand | Iterable[Hand], *, board: Hand | None = None) -> RankResult:
    """Each hand's best five cards and the winner; with Hold'em cards to come, each one's chances.

    >>> rank(["As 2d 3c 4h 5s", "2s 3d 4c 5h 6s"]).winners
    (2,)
    """
    held, shared = _parse(hands, board)
    to_come = len(shared) < 5 and len(held) > 1 and all(len(hand) == 2 for hand in held)
    for number, hand in enumerate(held, 1):
        if not to_come and not 5 <= len(hand) + len(shared) <= 7:
            raise VpaError(
                f"hand {number} has {len(hand) + len(shared)} cards, counting any board. A hand "
                "has 5 to 7; for chances in Hold'em, give two or more hands of 2"
            )
    every = [card for cards in (shared, *held) for card in cards]
    notes: tuple[str, ...] = ()
    if shared or to_come:
        parse_cards(card_names(every))
    elif len(set(every)) < len(every):
        notes = ("some hands share a card, so they cannot come from one deal.",)
    if shared and not to_come and any(len(hand) == 4 for hand in held):
        notes += ("any five cards may play here; Omaha's rule of exactly two is not applied.",)

    tables = _strengths()
    fives = [max(combinations(hand + shared, 5), key=tables.of_five, default=None) for hand in held]
    now = [tables.of_five(five) if five else 0 for five in fives]
    totals, boards = np.zeros((3, len(held))), 0
    for block in _final_strengths(held, shared) if to_come else [np.array(now)[:, None]]:
        leads = block == block.max(axis=0)
        sharers = leads.sum(axis=0)
        totals += [
            (leads * share).sum(axis=1) for share in (sharers == 1, sharers > 1, 1 / sharers)
        ]
        boards += block.shape[1]
    ranked = tuple(
        RankedHand(
            card_names(hand),
            card_names(_in_order(five)) if five else None,
            tables.names[strength] if strength else None,
            strength or None,
            *chances,
        )
        for hand, five, strength, chances in zip(
            held, fives, now, (totals / boards).T.tolist(), strict=True
        )
    )
    winners = () if to_come else tuple(n for n, hand in enumerate(ranked, 1) if hand.equity)
    return RankResult(card_names(shared), boards, ranked, winners, notes)


def _in_order(five: Sequence[int]) -> list[int]:
    """Sets before kickers and high before low, with the ace last in the lowest straight."""
    ranks = [card >> 2 for card in five]
    cards = sorted(five, key=lambda card: (ranks.count(card >> 2), card), reverse=True)
    return [*cards[1:], cards[0]] if sorted(ranks) == [0, 1, 2, 3, 12] else cards
