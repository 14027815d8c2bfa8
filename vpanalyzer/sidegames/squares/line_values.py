"""The states of a line of Poker Squares, and the values by which a play-out places cards.

A line is a finite-state machine, so that placing a card is a look-up. Its *state* is the multiset
of its ranks and its suit so far. States are numbered by the cards in the line, then by the
multiset, then by the suit:

    state = _FIRST_STATE[cards] + multiset_number(ranks) * _SUIT_STATES + suit

The mean points of a line's completions make a poor value, since a player chooses among cards and
cannot chase everything on every line. So the value leans towards the better cards, and rows and
columns may chase different hands.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import ACE, TEN
from vpanalyzer.combinatorics import Array, multiset_number, rank_multisets
from vpanalyzer.machine import machine_for
from vpanalyzer.rules.kinds import MIXED, HandKinds
from vpanalyzer.rules.rule import SUITED, Category, Rule
from vpanalyzer.rules.schedule import PaySchedule

# A line's suit is one of the four, or MIXED, or this while it has only wild cards or none.
_ANY_SUIT = MIXED + 1
_SUIT_STATES = _ANY_SUIT + 1
_LINE_SUITS = np.arange(_SUIT_STATES)[:, None]  # a column, to set against a row of cards

_FIRST_STATE = [0, *accumulate(_SUIT_STATES * rank_multisets(size).shape[1] for size in range(6))]
EMPTY_LINE = _ANY_SUIT
FIRST_FULL_LINE = _FIRST_STATE[5]


def _next_states(kinds: HandKinds, size: int) -> Array:
    """(states of `size` cards, deck) ints: the state after each card is added."""
    deck_size = len(kinds.symbol)
    held = rank_multisets(size)[:, :, None].repeat(deck_size, axis=2)  # (size, multisets, deck)
    added = np.broadcast_to(kinds.symbol, (1, *held.shape[1:]))
    multisets = multiset_number(np.sort(np.concatenate([held, added]), axis=0))

    card_suits = np.arange(deck_size) & 3
    keeps_one_suit = (card_suits == _LINE_SUITS) | (_LINE_SUITS == _ANY_SUIT)
    suits = np.where(kinds.is_wild, _LINE_SUITS, np.where(keeps_one_suit, card_suits, MIXED))

    states = _FIRST_STATE[size + 1] + multisets[:, None] * _SUIT_STATES + suits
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


class Aim(NamedTuple):
    """What a line chases: a weight on the points of each sort of hand, and how hard it chooses."""

    flushes: float  # straight flushes and royals among them
    straights: float
    sets: float  # all other hands, from a pair up
    optimism: float  # the extra weight on a next card that is better than the average one

    def weight(self, rule: Rule) -> float:
        if rule.category in SUITED:
            return self.flushes
        return self.straights if rule.category is Category.STRAIGHT else self.sets


class Style(NamedTuple):
    """A way to play the whole grid."""

    rows: Aim
    columns: Aim  # and diagonals


# The aims for flushes and sets were tuned on 20,000 seeded games under American points.
_FLUSHES = Aim(flushes=0.7, straights=0.12, sets=0.4, optimism=11)
_SETS = Aim(flushes=0.1, straights=0.5, sets=1, optimism=4)
_STRAIGHTS = Aim(flushes=0.3, straights=1, sets=0.2, optimism=5)
_ANYTHING = Aim(flushes=1, straights=1, sets=1, optimism=1)
AIMS = (_FLUSHES, _SETS, _STRAIGHTS, _ANYTHING)
STYLES = (
    Style(rows=_FLUSHES, columns=_SETS),
    Style(rows=_SETS, columns=_FLUSHES),
    Style(rows=_STRAIGHTS, columns=_SETS),
    Style(rows=_SETS, columns=_STRAIGHTS),
    Style(rows=_ANYTHING, columns=_ANYTHING),
)


def _values(states: LineStates, rules: Sequence[Rule], aim: Aim) -> Array:
    """(states,) floats, by backward induction from the full lines.

    A full line is worth its points times the aim's weight. Any other line is worth a weighted mean,
    over the next card, of what it becomes.
    """
    weight_of_row = [*map(aim.weight, rules), 0]  # the last row is the one that pays nothing
    values = np.zeros(FIRST_FULL_LINE + len(states.points))
    values[FIRST_FULL_LINE:] = states.points * np.take(weight_of_row, states.rows)
    for size in reversed(range(5)):
        of_size = slice(_FIRST_STATE[size], _FIRST_STATE[size + 1])
        next_values, chances = values[states.after[of_size]], states.available[of_size]
        is_good = next_values > np.average(next_values, axis=1, weights=chances, keepdims=True)
        leaning = chances * (1 + aim.optimism * is_good)
        values[of_size] = np.average(next_values, axis=1, weights=leaning)
    return values


def card_gains(states: LineStates, rules: Sequence[Rule]) -> Array:
    """(AIMS, unfinished states, deck) float32: what each card adds to the value of a line."""
    gains = []
    for aim in AIMS:
        values = _values(states, rules, aim)
        gains.append(values[states.after] - values[:FIRST_FULL_LINE, None])
    return np.array(gains, np.float32)
