"""Pick'em: keep two cards, pick one of two more, and draw the last two from the other 48."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import comb

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.classes import SuitClasses
from vpanalyzer.engine.deck import HOLDS, Deck
from vpanalyzer.machine import mean
from vpanalyzer.model.feature import DealForm, Feature, State
from vpanalyzer.model.solving.hand_values import HandValues
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.hands import Hands, Judge, judge_of
from vpanalyzer.montecarlo.lines import Drawing
from vpanalyzer.quantities import whole_numbers

# The two holds of four cards in screen order: the first two, with the third or with the fourth.
_PICKS = (0b0111, 0b1011)
_OFFERS = list(combinations(range(4), 2))  # which two of four cards are the ones on offer


class _Solution(Solution):
    why_no_chart = "a chart holds from five cards, and here one of two is picked"


@dataclass(frozen=True)
class PickEm(Feature, kind="pick-em"):
    deal = DealForm(
        cards=4,
        holds=_PICKS,
        fixed=0b0011,
        is_in_order=False,
        how_to_hold="The first two cards are kept. Pick 3 or 4.",
        how_to_give="give the two that are kept, then the two to pick from",
    )
    solver = _Solution

    def dealing(self, state: State) -> type[SolvedPlay]:
        return _PickPlay


class _PickPlay(SolvedPlay):
    """A pick ends in the hands that hold its three cards, less those with the card passed over."""

    def _counts_without(self, fours: Array | int, passed_over: int) -> Array:
        """(fours, rows): the draws after passing over that card of each class's standard four."""
        table = self.machine.table
        threes = table.index.less_one_card[4][passed_over, fours].astype(np.intp)
        starts, containing = table.index.starts, table.containing
        return np.asarray((containing[:, starts[3] + threes] - containing[:, starts[4] + fours]).T)

    @cached_property
    def _merits(self) -> Array:
        """(4, classes of four): a place in order of value for passing over each card."""
        fours, values = (
            np.arange(self.machine.table.index.levels[4].count),
            whole_numbers(self.values)[0],
        )
        counts = np.concatenate([self._counts_without(fours, card) for card in range(4)])
        rows = np.ascontiguousarray(counts).view(f"V{counts.itemsize * counts.shape[1]}").ravel()
        _, first, which = np.unique(rows, return_index=True, return_inverse=True)
        # Equal values go to the lower variance, as on any machine.
        worths = (counts[first] @ np.array([[v, -v * v] for v in values], object)).tolist()
        merits = np.argsort(sorted(range(len(worths)), key=worths.__getitem__))
        return np.asarray(merits[which].reshape(4, -1).astype(np.int32))

    @cached_property
    def _picked(self) -> tuple[Array, Array]:
        """The draws of the best pick for each class of four and each offer, and their weights."""
        fours = self.machine.table.index.levels[4]
        every = [self._counts_without(np.arange(fours.count), card) for card in range(4)]
        picks = [
            np.where((self._merits[one] > self._merits[other])[:, None], every[one], every[other])
            for one, other in _OFFERS
        ]
        return np.concatenate(picks).astype(np.int64), np.tile(fours.weights, len(_OFFERS))

    @cached_property
    def counts(self) -> list[int]:
        counts, weights = self._picked
        return list((weights @ counts).tolist())

    def mean_of(
        self, figure: Callable[[Fraction], Fraction], values: Sequence[Fraction]
    ) -> Fraction:
        (counts, weights), (whole, unit) = self._picked, whole_numbers(values)
        totals, places = np.unique(counts @ np.array(whole, object), return_inverse=True)
        deals = np.bincount(places, weights).astype(np.int64).tolist()
        return mean(deals, [figure(total * unit / int(counts[0].sum())) for total in totals])

    def hand_values(self, cards: Sequence[int], values: Sequence[int]) -> HandValues:
        four, places = self.machine.table.index.levels[4].locate_one(cards)
        counts: list[list[int]] = [[] for _ in range(HOLDS)]
        totals, squares = [0] * HOLDS, [0] * HOLDS
        for pick, passed_over in zip(_PICKS, (places[3], places[2]), strict=True):
            counts[pick] = self._counts_without(four, passed_over).tolist()
            totals[pick], squares[pick] = (
                sum(count * value**power for count, value in zip(counts[pick], values, strict=True))
                for power in (1, 2)
            )
        order = sorted(_PICKS, key=lambda pick: (-totals[pick], squares[pick]))
        draws, nothing = comb(self.machine.deck.size - 4, 2), len(values) - 1
        return HandValues(counts, totals, squares, order, [draws] * HOLDS, draws, nothing)

    def deal(self, rng: np.random.Generator) -> list[int]:
        return super().deal(rng)[:4]

    @property
    def hands(self) -> Hands:
        return _PickedHands(judge_of(self.machine), self.machine.deck, self._merits.tobytes())


@dataclass(frozen=True)
class _PickedHands:
    judge: Judge
    deck: Deck
    merits: bytes

    def player(self) -> "_PickPlayer":
        return _PickPlayer(self)


class _PickPlayer:
    def __init__(self, hands: _PickedHands) -> None:
        self._judge, self._classes = hands.judge, SuitClasses(hands.deck, 4)
        self._deck_size = hands.deck.size
        self._merits = np.frombuffer(hands.merits, np.int32).reshape(4, -1)

    def play(self, rng: np.random.Generator, count: int, drawing: Drawing) -> Array:
        size = self._deck_size
        *seen, fifth = dealer.top_five(rng, size, count)
        sixth = dealer.replacements(rng, size, list(np.sort([*seen, fifth], axis=0)))[0]
        fours, places = self._classes.locate(np.array(seen))
        takes_third = self._merits[places[3], fours] > self._merits[places[2], fours]
        picked = np.where(takes_third, seen[2], seen[3])
        return self._judge.rows([seen[0], seen[1], picked, fifth, sixth])[None]
