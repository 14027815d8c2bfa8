"""How a player of Auction Poker bids, in many positions at once.

A card is worth what it adds to the hand's affinity, which is the mean bonus of the hands that hold
its cards, plus its share of the penalty that the player fears. The player picks the card that is
worth most, supposes it won, and picks again, until the hand is full or no card is worth anything.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.machine import Machine
from vpanalyzer.rules.rule import Category
from vpanalyzer.sidegames.auction.personalities import RANDOM, Personality
from vpanalyzer.sidegames.auction.rules import BID_STEP, HAND_SIZE, NO_CARD, PENALTY


class Affinities:
    """The mean pay of the hands that hold some cards, as `affinity` gives it, for many sets."""

    def __init__(self, machine: Machine, ignored: Collection[Category] = ()) -> None:
        """Rows of the `ignored` categories count as paying nothing."""
        pays = np.array(machine.pays, float)
        for row, rule in enumerate(machine.schedule.rules):
            if rule.category in ignored:
                pays[row] = 0
        table = machine.table
        self._index = table.index
        unfinished = pays @ table.containing / table.containing.sum(axis=0)
        # The classes of five cards are numbered after those of fewer.
        self._by_class = np.concatenate([unfinished, pays[table.outcomes]])

    def __call__(self, cards: Array) -> Array:
        """`cards` has a column for each set, of up to five cards. Five give their own pay."""
        size = len(cards)
        numbers, _ = self._index.levels[size].locate_sorted(np.sort(cards, axis=0).astype(np.uint8))
        return np.asarray(self._by_class[self._index.starts[size] + numbers])


class Positions(NamedTuple):
    """All that a bidder may see. Each array has a row for each position."""

    hands: Array  # five places, filled from the left, with NO_CARD in the rest
    chips: Array
    offered: Array
    rivals: int
    remaining: int  # cards in the deck, after those on offer

    @property
    def room(self) -> Array:
        return np.asarray((self.hands == NO_CARD).sum(axis=1))

    @property
    def can_finish(self) -> Array:
        cards_left = self.offered.shape[1] + self.remaining
        return np.asarray((self.room <= cards_left) & (self.room * BID_STEP <= self.chips))


class BidPlan(NamedTuple):
    """A bidder's thoughts. Each array is shaped like `Positions.offered`."""

    bids: Array  # 0 is a pass
    gains: Array  # in affinity, when the card was last weighed
    weighed_with: Array  # the size that the hand was then supposed to have


class Bidder:
    def __init__(self, personality: Personality, machine: Machine) -> None:
        self.personality = personality
        self.affinity = Affinities(machine, personality.ignores)

    def bids(self, seen: Positions, rng: np.random.Generator) -> Array:
        if self.personality == RANDOM:
            return _random_bids(seen, rng)
        whims = rng.normal(0, self.personality.unpredictability, seen.offered.shape)
        return self.plan(seen, whims).bids

    def plan(self, seen: Positions, whims: Array) -> BidPlan:
        """`whims` are chips added to the worth of each card on offer."""
        shape = seen.offered.shape
        plan = BidPlan(np.zeros(shape, int), np.zeros(shape), np.zeros(shape, int))
        hands, chips, sizes = seen.hands.copy(), seen.chips.copy(), HAND_SIZE - seen.room
        fear, can_finish = self._fear(seen), seen.can_finish
        # In a sealed first-price auction of n bidders with uniform values, each bids (n - 1) / n.
        shading = seen.rivals / (seen.rivals + 1)
        for size in range(HAND_SIZE):
            # Those who bid at this size come round again at the next.
            is_open = (sizes == size)[:, None] & (plan.bids == 0)
            who, place = np.nonzero(is_open)
            held = hands[who, :size].T
            with_card = np.vstack([held, seen.offered[who, place]])
            plan.gains[is_open] = self.affinity(with_card) - self.affinity(held)
            plan.weighed_with[is_open] = size

            worth = plan.gains + fear[:, None] + whims
            must_buy = seen.remaining < HAND_SIZE - size  # later lots cannot fill the hand
            is_wanted = is_open & ((worth > 0) | must_buy) & can_finish[:, None]
            who = np.flatnonzero(is_wanted.any(axis=1))
            appeal = worth[who] + (self._company(seen.offered[who]) if size == 0 else 0)
            place = np.where(is_wanted[who], appeal, -np.inf).argmax(axis=1)

            kept_back = BID_STEP * (HAND_SIZE - size - 1)  # the least bid for each card to come
            limit = np.minimum(self.personality.highest_bid, chips[who] - kept_back)
            value = np.maximum(worth[who, place], fear[who] if must_buy else 0)
            steps = np.round(value * shading / BID_STEP)
            plan.bids[who, place] = (BID_STEP * steps).clip(BID_STEP, limit)
            chips[who] -= plan.bids[who, place]
            hands[who, size] = seen.offered[who, place]
            sizes[who] += 1
        return plan

    def _fear(self, seen: Positions) -> Array:
        """What any card is worth for filling a place. At the end, its share of the penalty."""
        room = np.maximum(seen.room, 1)
        fair_share = seen.remaining / (seen.rivals + 1)
        urgency = room / (room + fair_share)
        return np.asarray(PENALTY * urgency**self.personality.patience / room)

    def _company(self, offered: Array) -> Array:
        """Each card's mean affinity with the others on offer. Alone, cards are much alike."""
        count, width = offered.shape
        one, other = np.nonzero(~np.eye(width, dtype=bool))
        pairs = self.affinity(np.stack([offered[:, one].ravel(), offered[:, other].ravel()]))
        return np.asarray(pairs.reshape(count, width, width - 1).sum(axis=2) / max(width - 1, 1))


def _random_bids(seen: Positions, rng: np.random.Generator) -> Array:
    """Any bids on as many cards as the hand has room for. Five cannot use up its chips."""
    shape = seen.offered.shape
    is_picked = rng.random(shape).argsort(axis=1) < seen.room[:, None]
    steps = rng.integers(1, RANDOM.highest_bid // BID_STEP, shape, endpoint=True)
    return np.asarray(BID_STEP * steps * is_picked)
