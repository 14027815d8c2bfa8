"""A line of a Poker Squares grid as a finite-state machine, so that placing a card is a look-up.

A line's *state* is the multiset of its ranks and its suit so far. States are numbered by the cards
in the line, then by the multiset, then by the suit:

    state = FIRST_STATE[cards] + multiset_number(ranks) * _SUIT_STATES + suit
"""

from itertools import accumulate

import numpy as np

from vpanalyzer.cards import ACE, TEN
from vpanalyzer.combinatorics import Array, multiset_number, rank_multisets
from vpanalyzer.machine import machine_for
from vpanalyzer.rules.kinds import MIXED, HandKinds
from vpanalyzer.rules.schedule import PaySchedule

# A line's suit is one of the four, or MIXED, or this while it has only wild cards or none.
_ANY_SUIT = MIXED + 1
_SUIT_STATES = _ANY_SUIT + 1
_LINE_SUITS = np.arange(_SUIT_STATES)[:, None]  # a column, to set against a row of cards

FIRST_STATE = [0, *accumulate(_SUIT_STATES * rank_multisets(size).shape[1] for size in range(6))]
EMPTY_LINE = _ANY_SUIT
FIRST_FULL_LINE = FIRST_STATE[5]


def _next_states(kinds: HandKinds, size: int) -> Array:
    """(states of `size` cards, deck) ints: the state after each card is added."""
    deck_size = len(kinds.symbol)
    held = rank_multisets(size)[:, :, None].repeat(deck_size, axis=2)  # (size, multisets, deck)
    added = np.broadcast_to(kinds.symbol, (1, *held.shape[1:]))
    multisets = multiset_number(np.sort(np.concatenate([held, added]), axis=0))

    card_suits = np.arange(deck_size) & 3
    keeps_one_suit = (card_suits == _LINE_SUITS) | (_LINE_SUITS == _ANY_SUIT)
    suits = np.where(kinds.is_wild, _LINE_SUITS, np.where(keeps_one_suit, card_suits, MIXED))

    states = FIRST_STATE[size + 1] + multisets[:, None] * _SUIT_STATES + suits
    return np.asarray(states.reshape(-1, deck_size))


def _availability(kinds: HandKinds, size: int) -> Array:
    """(states of `size` cards, deck) floats: the chance that each card is not in the line.

    In a suited line the natural cards are known. Otherwise, any card of a rank is as likely as
    another to be one that the line holds.
    """
    deck_size = len(kinds.symbol)
    # (multisets, 1, deck): the cards in the line that have each card's rank.
    same_rank = (rank_multisets(size)[:, :, None] == kinds.symbol).sum(axis=0)[:, None]
    in_deck = np.bincount(kinds.symbol)[kinds.symbol]
    by_rank = (1 - same_rank / in_deck).clip(0)

    card_suits = np.arange(deck_size) & 3
    is_known = (_LINE_SUITS < MIXED) & ~kinds.is_wild
    is_elsewhere = (card_suits != _LINE_SUITS) | (same_rank == 0)
    chances: Array = np.where(is_known, is_elsewhere, by_rank)
    return chances.reshape(-1, deck_size)


def _full_line_kinds(kinds: HandKinds) -> Array:
    """(full states,) ints: the kind of hand that each full line is."""
    multiset_count = rank_multisets(5).shape[1]
    multisets, suits = np.divmod(np.arange(multiset_count * _SUIT_STATES), _SUIT_STATES)
    suits[suits == _ANY_SUIT] = MIXED
    found: Array = kinds.kind_of_key[suits * multiset_count + multisets]
    # A natural royal is a kind of its own, which ranks and a suit alone do not lead to.
    for suit in range(4):
        royal = 4 * np.arange(TEN, ACE + 1, dtype=np.uint8)[:, None] + np.uint8(suit)
        if not kinds.is_wild[royal].any():
            found[multiset_number(royal >> 2) * _SUIT_STATES + suit] = kinds.of(royal)
    return found


class LineStates:
    """The states of a line under one system of points.

    Attributes:
        deck_size: The cards in the deck.
        after: (unfinished states, deck) int32. The state after each card is added.
        available: (unfinished states, deck) floats. The chance that the line lacks each card.
        rows: (full states,) ints, by state less FIRST_FULL_LINE. The paytable's row that pays.
        points: (full states,) floats, likewise. What that row pays.
    """

    def __init__(self, schedule: PaySchedule) -> None:
        kinds, machine = schedule.kinds, machine_for(schedule)
        self.deck_size = len(kinds.symbol)
        self.after = np.vstack([_next_states(kinds, size) for size in range(5)]).astype(np.int32)
        self.available = np.vstack([_availability(kinds, size) for size in range(5)])
        self.rows = machine.row_of_kind[_full_line_kinds(kinds)]
        self.points = np.array(machine.pays, float)[self.rows]
