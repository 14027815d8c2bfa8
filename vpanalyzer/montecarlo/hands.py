"""Dealing, holding and drawing single hands with real cards."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from vpanalyzer.combinatorics import Array, hand_blocks, hand_number, sort_five
from vpanalyzer.engine.deck import Deck
from vpanalyzer.engine.policy import Policy
from vpanalyzer.montecarlo import dealer
from vpanalyzer.rules.kinds import hand_kinds


class Player(Protocol):
    def play(self, rng: np.random.Generator, count: int, lines: int) -> Array:
        """The final row of `count` deals, with an array row per line."""


class Hands(Protocol):
    """How hands are dealt and played: small and hashable, to be sent to a worker."""

    def player(self) -> Player:
        """Builds the large tables."""


@dataclass(frozen=True)
class Judge:
    """Names final hands straight from the rules, not from the engine that a simulation checks."""

    deck: Deck
    wild: frozenset[int]
    row_of_kind: bytes

    def rows(self, final: list[Array]) -> Array:
        """For five cards in any order, a row per position."""
        return np.asarray(_row_of_hand(self).take(hand_number(sort_five(final))))

    def rows_after(self, dealt: list[Array], holds: Array, drawn: list[Array]) -> Array:
        """For ascending deals, their holds, and a card that waits behind each position."""
        return self.rows(dealer.after_draw(dealt, holds, drawn))


@lru_cache(maxsize=2)
def _row_of_hand(judge: Judge) -> Array:
    kinds = hand_kinds(judge.wild, judge.deck.jokers)
    rows = np.frombuffer(judge.row_of_kind, np.uint8)
    return np.concatenate([rows.take(kinds.of(cards)) for cards in hand_blocks(judge.deck.size)])


@dataclass(frozen=True)
class DrawnHands:
    """Five-card draw."""

    judge: Judge
    holds: bytes  # a Policy's

    def player(self) -> "DrawPlayer":
        return DrawPlayer(self)


class DrawPlayer:
    def __init__(self, hands: DrawnHands) -> None:
        self._judge, self._size = hands.judge, hands.judge.deck.size
        policy = Policy(hands.judge.deck, np.frombuffer(hands.holds, np.uint8))
        self._hold_of_hand = policy.by_hand_number()

    def deal(self, rng: np.random.Generator, count: int) -> list[Array]:
        return dealer.top_five(rng, self._size, count)

    def play(self, rng: np.random.Generator, count: int, lines: int) -> Array:
        dealt = sort_five(self.deal(rng, count))
        holds = self._hold_of_hand.take(hand_number(dealt))
        if lines > 1:
            dealt, holds = [np.tile(row, lines) for row in dealt], np.tile(holds, lines)
        drawn = dealer.replacements(rng, self._size, dealt)
        return self._judge.rows_after(dealt, holds, drawn).reshape(lines, count)
