"""The hands that an evaluator is asked about, and the orders of their cards."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import ORDERS

_MOST_RARE_HANDS = 4000  # in every order, these add under a fifth to the questions


class Questions(NamedTuple):
    """Every hand once, and then each rare hand in every order."""

    cards: Array  # (questions, 5), in the order sent
    hand: Array  # (questions,): the number of the hand, which is the place of its first question
    row: Array  # (questions,): the row that should pay
    rare: Array  # (rare hands,): their numbers

    def by_order(self, got: Array) -> Array:
        """The (rare hands, 120) answers to the rare hands, from those to all the questions."""
        return got[len(got) - ORDERS * len(self.rare) :].reshape(-1, ORDERS)

    def first_of_each_hand(self, chosen: Array) -> Array:
        """The places of the chosen questions, less those that ask an earlier one's hand again."""
        places = np.flatnonzero(chosen)
        return np.asarray(places[np.unique(self.hand[places], return_index=True)[1]])


def questions_about(hands: Array, rows: Array, seed: int) -> Questions:
    """Each of the (hands, 5) cards is shuffled, to catch code that relies on their order.

    That tries every order of a common row many times over, but only four of a royal flush.
    """
    orders = np.array(list(permutations(range(5))), np.uint8)
    picks = np.random.default_rng(seed).integers(ORDERS, size=len(hands), dtype=np.uint8)
    shuffled = np.take_along_axis(hands, orders[picks], axis=1)
    sizes = np.bincount(rows)
    # Rows of one size are all in or all out.
    is_rare = (sizes <= sizes[:, None]) @ sizes <= _MOST_RARE_HANDS
    rare = np.flatnonzero(is_rare[rows]).astype(np.int32)
    numbers = np.concatenate([np.arange(len(hands), dtype=np.int32), rare.repeat(ORDERS)])
    cards = np.concatenate([shuffled, hands[rare][:, orders].reshape(-1, 5)])
    return Questions(cards, numbers, rows[numbers], rare)
