"""The best hold of many hands at once: a stream of them, or every class of deal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import CARD_NAMES
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.machine import Machine

BLOCK = 1 << 14


class PlayBlock(NamedTuple):
    """Hands and their best holds, a row per position, kept as arrays for speed."""

    cards: Array
    held: Array
    evs: list[float]  # the different values
    ev_places: Array  # each hand's place in `evs`
    weights: Array

    def texts(self, template: str = "{} ") -> tuple[list[str], list[str]]:
        """The hands and the holds as text: each card through `template`, less the last tail."""
        tail = len(template) - len(template.rstrip(", "))
        words = np.array([template.format(name) for name in CARD_NAMES] + [""])
        # Held cards move to the front; the rest become padding, which numpy's strings drop.
        kept = np.where(self.held, self.cards, len(CARD_NAMES))
        kept = np.take_along_axis(kept, np.argsort(~self.held, axis=0, kind="stable"), axis=0)
        width = len(words[0])

        def joined(cards: Array, count: Array | int) -> list[str]:
            letters = np.ascontiguousarray(words[cards.T]).view(np.uint32)
            last = np.maximum(count * width - tail, 0) + np.arange(tail)[:, None]
            letters[np.arange(len(letters)), last] = 0
            return list(letters.view(f"U{5 * width}").ravel().tolist())

        return joined(self.cards, 5), joined(kept, self.held.sum(axis=0))

    def plays(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], float]]:
        for hand, hold, place in zip(*self.texts(), self.ev_places.tolist(), strict=True):
            yield tuple(hand.split()), tuple(hold.split()), self.evs[place]


def play_blocks(machine: Machine, blocks: Iterable[Array]) -> Iterator[PlayBlock]:
    totals = machine.table.scaled_totals(machine.optimal.holds, machine.whole_pays)
    different, places = np.unique(totals, return_inverse=True)
    evs = machine.evs(different)
    for cards in blocks:
        classes, held = machine.optimal.play(cards)
        weights = machine.table.index.deals.weights.take(classes)
        yield PlayBlock(cards, held, evs, places.take(classes), weights)


def deal_blocks(machine: Machine) -> Iterator[PlayBlock]:
    """Every class of deal, high card first."""
    cards = machine.table.index.deals.cards[::-1]
    cards = cards[:, np.lexsort([*cards[::-1], *(cards[::-1] >> 2)])[::-1]]
    starts = range(0, cards.shape[1], BLOCK)
    return play_blocks(machine, (cards[:, start : start + BLOCK] for start in starts))
