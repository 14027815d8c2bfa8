"""Dealing, holding and drawing single hands with real cards."""

from __future__ import annotations  # so that naming np.random does not load it

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np

from vpanalyzer.cards import ACE, TEN
from vpanalyzer.combinatorics import Array, hand_blocks, hand_number, sort_five
from vpanalyzer.engine.deck import HOLD_ALL, Deck
from vpanalyzer.engine.policy import Policy
from vpanalyzer.machine import Machine
from vpanalyzer.montecarlo import dealer
from vpanalyzer.rules.kinds import KindsKey, hand_kinds
from vpanalyzer.rules.matching import PLAYS

_ROYAL = np.arange(TEN, ACE + 1)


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

    kinds: KindsKey
    rows_by_play: bytes  # a Machine's

    @cached_property
    def _rows(self) -> Array:
        return np.frombuffer(self.rows_by_play, np.uint8).reshape(*PLAYS, -1)

    @cached_property
    def _depends_on_play(self) -> bool:
        return bool((self._rows != self._rows[0, 0]).any())

    def rows(self, final: list[Array]) -> Array:
        """For five cards, a row per position, as if they were drawn and in no order."""
        return np.asarray(_row_of_hand(self).take(hand_number(sort_five(final))))

    def rows_as_played(self, final: Array, holds: Array) -> Array:
        """For five cards in screen order. This is slower, and needs no large table."""
        forward, backward = (
            (final >> 2 == ranks[:, None]).all(axis=0) for ranks in (_ROYAL, _ROYAL[::-1])
        )
        kinds = hand_kinds(self.kinds).of(np.array(sort_five(final)))
        was_dealt = (holds == HOLD_ALL).astype(np.intp)
        return np.asarray(self._rows[was_dealt, forward + 2 * backward, kinds])

    def rows_after(self, dealt: list[Array], holds: Array, drawn: list[Array]) -> Array:
        """For deals, their holds, and a card that waits behind each position."""
        final = dealer.after_draw(dealt, holds, drawn)
        rows = self.rows(final)
        if self._depends_on_play:
            may_differ = (holds == HOLD_ALL) | (np.min(final, axis=0) >> 2 == TEN)
            rows[may_differ] = self.rows_as_played(
                np.array(final)[:, may_differ], holds[may_differ]
            )
        return rows


def judge_of(machine: Machine) -> Judge:
    return Judge(machine.schedule.kinds_key, machine.rows_by_play.tobytes())


@lru_cache(maxsize=8)  # 3 MB each
def _row_of_hand(judge: Judge) -> Array:
    kinds = hand_kinds(judge.kinds)
    rows = np.frombuffer(judge.rows_by_play, np.uint8, len(kinds.hands))
    return np.concatenate([rows.take(kinds.of(cards)) for cards in hand_blocks(len(kinds.is_wild))])


@dataclass(frozen=True)
class DrawnHands:
    """Five-card draw."""

    judge: Judge
    deck: Deck
    holds: bytes  # a Policy's

    def player(self) -> Player:
        return OrderedPlayer(self) if self.deck.ordered else DrawPlayer(self)


class DrawPlayer:
    def __init__(self, hands: DrawnHands) -> None:
        self._judge, self._size = hands.judge, hands.deck.size
        policy = Policy(hands.deck, np.frombuffer(hands.holds, np.uint8))
        self._hold_of_hand = policy.by_hand_number()

    def deal(self, rng: np.random.Generator, count: int) -> list[Array]:
        return dealer.top_five(rng, self._size, count)

    def holds(self, ascending: list[Array]) -> Array:
        return np.asarray(self._hold_of_hand.take(hand_number(ascending)))

    def play(self, rng: np.random.Generator, count: int, lines: int) -> Array:
        dealt = sort_five(self.deal(rng, count))
        holds = self.holds(dealt)
        if lines > 1:
            dealt, holds = [np.tile(row, lines) for row in dealt], np.tile(holds, lines)
        drawn = dealer.replacements(rng, self._size, dealt)
        return self._judge.rows_after(dealt, holds, drawn).reshape(lines, count)


class OrderedPlayer:
    """Keeps each card in its place on the screen."""

    def __init__(self, hands: DrawnHands) -> None:
        self._judge, self._size = hands.judge, hands.deck.size
        self._policy = Policy(hands.deck, np.frombuffer(hands.holds, np.uint8))

    def play(self, rng: np.random.Generator, count: int, lines: int) -> Array:
        dealt = np.array(dealer.top_five(rng, self._size, count))
        holds = np.packbits(self._policy.play(dealt)[1], axis=0, bitorder="little")[0]
        dealt, holds = np.tile(dealt, lines), np.tile(holds, lines)
        drawn = dealer.replacements(rng, self._size, sort_five(dealt))
        return self._judge.rows_after(list(dealt), holds, drawn).reshape(lines, count)
