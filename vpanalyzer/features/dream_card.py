"""Dream Card: for double the bet, some deals are four random cards and the best fifth."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from vpanalyzer.combinatorics import Array, hand_blocks
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import HOLD_ALL
from vpanalyzer.model.feature import DealForm, Feature, Position, State
from vpanalyzer.model.feature_terms import FeatureTerms
from vpanalyzer.model.look import Look
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.montecarlo.hands import DrawnHands, DrawPlayer, Hands, judge_of

_USUAL, _DREAM = "a usual deal", "a Dream Card"


class _Solution(Solution):
    holds_as_plain = True

    def ev_notes(self) -> tuple[str, ...]:
        return ("a Dream Card changes which hands are dealt, but not how they are played.",)


class _Look(Look):
    def last_card_label(self, state: State) -> str:
        return "Dream Card" if state == _DREAM else ""


@dataclass(frozen=True)
class DreamCard(Feature, kind="dream-card"):
    settings = ("chance",)
    deal = DealForm(is_in_order=False)
    solver = _Solution

    chance: Fraction

    @classmethod
    def make(cls, terms: FeatureTerms) -> Self:
        return cls(terms.chance("chance", "50.5%"))

    def reveal(self, position: Position) -> Sequence[tuple[State, Fraction]]:
        return [(_USUAL, 1 - self.chance), (_DREAM, self.chance)]

    def dealing(self, state: State) -> type[SolvedPlay]:
        return _DreamPlay if state == _DREAM else SolvedPlay

    def look(self) -> Look:
        return _Look()

    def state_text(self, state: State) -> str:
        return "with a Dream Card" if state == _DREAM else ""


class _DreamPlay(SolvedPlay):
    """The same holds, with the classes of deal weighted by the four cards that lead to them."""

    @cached_property
    def _merit(self) -> Array:
        """Each class's place in the machine's order of preference: by its best hold's value."""
        machine = self.machine
        totals = machine.table.scaled_totals(machine.optimal.holds, machine.whole_pays)
        return np.argsort(np.argsort(totals, kind="stable")).astype(np.int32)

    @cached_property
    def _weights_by_dream_card(self) -> Array:
        """(5, classes): the sets of four cards that lead to the class by that card of it."""
        index = self.machine.table.index
        fours = index.levels[4]
        best = np.full(fours.count, -1, np.int32)  # merit × 5 + the card's place
        for place in range(5):
            others = index.subsets[HOLD_ALL ^ (1 << place)] - index.starts[4]
            np.maximum.at(best, others, 5 * self._merit + place)
        weights = np.zeros((5, index.deals.count), np.int64)
        np.add.at(weights, (best % 5, np.argsort(self._merit)[best // 5]), fours.weights)
        return weights

    @cached_property
    def weights(self) -> Array:
        return np.asarray(self._weights_by_dream_card.sum(axis=0))

    @cached_property
    def last_card_chances(self) -> Array:
        return np.asarray(self._weights_by_dream_card / self.weights.sum())

    @cached_property
    def counts(self) -> list[int]:
        return self.machine.table.counts(self.policy.holds, self.weights)

    def deal(self, rng: np.random.Generator) -> list[int]:
        four = super().deal(rng)[:4]
        offers = [[*four, card] for card in range(self.machine.deck.size) if card not in four]
        classes, _ = self.machine.table.index.deals.locate(np.array(offers, np.uint8).T)
        return offers[int(self._merit[classes].argmax())]

    @property
    def hands(self) -> Hands:
        return _DreamHands(
            judge_of(self.machine),
            self.policy.deck,
            self.policy.holds.tobytes(),
            self._merit.tobytes(),
        )


@dataclass(frozen=True)
class _DreamHands(DrawnHands):
    merit: bytes

    def player(self) -> "_DreamPlayer":
        return _DreamPlayer(self)


class _DreamPlayer(DrawPlayer):
    def __init__(self, hands: _DreamHands) -> None:
        """Every real hand offers each of its cards as the fifth to the other four."""
        super().__init__(hands)
        size = hands.deck.size
        classes, merit = SuitClasses(hands.deck, 5), np.frombuffer(hands.merit, np.int32)
        offers = np.zeros(size**4, np.int32)  # merit × 64 + card
        for cards in hand_blocks(size):
            merits = 64 * merit.take(classes.locate_sorted(cards)[0])
            for fifth in range(5):
                fours = np.ravel_multi_index(tuple(np.delete(cards, fifth, axis=0)), (size,) * 4)
                np.maximum.at(offers, fours, merits + cards[fifth])
        self._fifth = (offers % 64).astype(np.uint8).reshape((size,) * 4)

    def deal(self, rng: np.random.Generator, count: int) -> list[Array]:
        four = super().deal(rng, count)[:4]
        return [*four, self._fifth[tuple(np.sort(four, axis=0))]]
