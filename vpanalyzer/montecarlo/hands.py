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
from vpanalyzer.montecarlo.lines import CardGrid, Drawing
from vpanalyzer.rules.kinds import KindsKey, hand_kinds
from vpanalyzer.rules.matching import PLAYS

_ROYAL = np.arange(TEN, ACE + 1)


class Player(Protocol):
    def play(self, rng: np.random.Generator, count: int, drawing: Drawing) -> Array:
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
        return DrawPlayer(self)


class DrawPlayer:
    def __init__(self, hands: DrawnHands) -> None:
        self._judge, self._deck = hands.judge, hands.deck
        self._policy = Policy(hands.deck, np.frombuffer(hands.holds, np.uint8))

    @cached_property
    def _hold_of_hand(self) -> Array:
        return self._policy.by_hand_number()

    def deal(self, rng: np.random.Generator, count: int) -> list[Array]:
        return dealer.top_five(rng, self._deck.size, count)

    def play(self, rng: np.random.Generator, count: int, drawing: Drawing) -> Array:
        """Cards keep their places on the screen only where those matter."""
        dealt = self.deal(rng, count)
        ascending = sort_five(dealt)
        if self._deck.ordered:
            is_held = self._policy.play(np.array(dealt))[1]
            holds = np.packbits(is_held, axis=0, bitorder="little")[0]
        elif isinstance(drawing, CardGrid):
            holds = _on_screen(self._hold_of_hand.take(hand_number(ascending)), dealt)
        else:
            dealt, holds = ascending, self._hold_of_hand.take(hand_number(ascending))
        drawn = drawing.drawn(rng, self._deck.size, ascending)
        *dealt, holds = dealer.for_each_line([*dealt, holds], drawing.lines)
        return self._judge.rows_after(dealt, holds, drawn).reshape(drawing.lines, count)


def _on_screen(holds: Array, dealt: list[Array]) -> Array:
    """Holds over ascending cards, as holds over the cards as they were dealt."""
    places = ((card > dealt).sum(axis=0, dtype=np.uint8) for card in dealt)
    return np.asarray(sum(((holds >> place) & 1) << column for column, place in enumerate(places)))
