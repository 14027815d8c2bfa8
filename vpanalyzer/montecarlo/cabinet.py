"""A machine and its player, playing rounds with real cards."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array, hand_blocks, hand_number, sort_five
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.policy import Policy
from vpanalyzer.montecarlo import dealer
from vpanalyzer.rules.kinds import hand_kinds

BLOCK = 1 << 16  # hands at a time, so that their cards stay in cache


class Level(NamedTuple):
    """One hand of a round. Plain games have one level; in Multi-Strike a win leads to the next."""

    holds: bytes  # a Policy's
    multiplier: int = 1
    free_ride: float = 0.0  # the chance of moving up whatever the hand makes


class HandPay(NamedTuple):
    """Per unit of a round's bet."""

    limit: float = np.inf
    tax: float = 0.0
    tip: float = 0.0

    def reached(self, pays: Array) -> Array:
        return pays >= self.limit - 1e-9  # sums of decimal pays are not exact in floats

    def net(self, pays: Array) -> Array:
        if not (self.tax or self.tip):
            return pays
        return np.where(self.reached(pays), (pays * (1 - self.tax) - self.tip).clip(0), pays)


@dataclass(frozen=True)
class Setup:
    """All that a worker needs; small, and hashable so that its tables are built once."""

    deck: Deck
    wild: frozenset[int]
    row_of_kind: bytes
    pays: tuple[float, ...]  # for each row, per unit bet
    levels: tuple[Level, ...]
    lines: int = 1
    hand_pay: HandPay = field(default_factory=HandPay)

    @property
    def slots(self) -> int:
        """The hands in a round, each with a bet of its own."""
        return self.lines * len(self.levels)


class Cabinet:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        deck = setup.deck
        kinds = hand_kinds(setup.wild, deck.jokers)
        rows = np.frombuffer(setup.row_of_kind, np.uint8)
        # Rows come straight from the rules, not from the engine that the simulation checks.
        self._row_of_hand = np.concatenate([rows.take(kinds.of(c)) for c in hand_blocks(deck.size)])
        self._hold_of_hand = [
            Policy(deck, np.frombuffer(level.holds, np.uint8)).by_hand_number()
            for level in setup.levels
        ]
        self.unplayed = len(setup.pays)
        self._pays = np.array([*setup.pays, 0.0])

    def _hands(self, rng: np.random.Generator, count: int, level: int) -> Array:
        size, lines = self.setup.deck.size, self.setup.lines
        dealt = sort_five(dealer.top_five(rng, size, count))
        holds = self._hold_of_hand[level].take(hand_number(dealt))
        if lines > 1:
            dealt, holds = [np.tile(row, lines) for row in dealt], np.tile(holds, lines)
        final = dealer.after_draw(dealt, holds, dealer.replacements(rng, size, dealt))
        rows: Array = self._row_of_hand.take(hand_number(sort_five(final)))
        return rows.reshape(lines, count)

    def play(self, rng: np.random.Generator, rounds: int) -> Array:
        """The paytable row of each hand: an array row per slot, and a column per round."""
        levels = self.setup.levels
        if len(levels) == 1:
            return self._hands(rng, rounds, 0)
        rows = np.full((len(levels), rounds), self.unplayed, np.uint8)
        alive = np.arange(rounds)
        for number, level in enumerate(levels):
            rides = rng.random(len(alive)) < level.free_ride
            # With nothing to gain but the pay, a hand is played as on the top level.
            for group, played_as in ((alive[rides], -1), (alive[~rides], number)):
                rows[number, group] = self._hands(rng, len(group), played_as)
            alive = alive[rides | (self._pays.take(rows[number, alive]) > 0)]
        return rows

    def paid(self, rows: Array) -> Array:
        """What each round pays, per unit of its whole bet, before tax and tips."""
        pays = self._pays.take(rows)
        if len(self.setup.levels) > 1:
            pays *= [[level.multiplier] for level in self.setup.levels]
        total: Array = pays.sum(axis=0)
        return total / self.setup.slots


@lru_cache(maxsize=2)
def cabinet_for(setup: Setup) -> Cabinet:
    return Cabinet(setup)
