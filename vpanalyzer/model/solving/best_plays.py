"""The best hold of many hands at once: a stream of them, or every class of deal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import Pack
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.model.solving.solution import Solution

BLOCK = 1 << 14


class PlayBlock(NamedTuple):
    """Hands and their best holds, a row per position, kept as arrays for speed."""

    pack: Pack
    cards: Array
    held: Array
    evs: list[float]  # the different values
    money: list[float] | None  # the same in money, if wanted
    ev_places: Array  # each hand's place in those
    weights: Array
    ranks: Array | None = None  # where a hand comes once for each of its holds; 1 is best

    def texts(self, template: str = "{} ") -> tuple[list[str], list[str]]:
        """The hands and the holds as text: each card through `template`, less the last tail."""
        tail = len(template) - len(template.rstrip(", "))
        words = np.array([template.format(name) for name in self.pack.every_name] + [""])
        # Held cards move to the front; the rest become padding, which numpy's strings drop.
        kept = np.where(self.held, self.cards, self.pack.size)
        kept = np.take_along_axis(kept, np.argsort(~self.held, axis=0, kind="stable"), axis=0)
        width = len(words[0])

        def joined(cards: Array, count: Array | int) -> list[str]:
            letters = np.ascontiguousarray(words[cards.T]).view(np.uint32)
            last = np.maximum(count * width - tail, 0) + np.arange(tail)[:, None]
            letters[np.arange(len(letters)), last] = 0
            return list(letters.view(f"U{5 * width}").ravel().tolist())

        return joined(self.cards, 5), joined(kept, self.held.sum(axis=0))

    def plays(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], int]]:
        """Each hand, its hold, and the place of its value."""
        for hand, hold, place in zip(*self.texts(), self.ev_places.tolist(), strict=True):
            yield tuple(hand.split()), tuple(hold.split()), place


def play_blocks(
    solution: Solution, blocks: Iterable[Array], *, in_money: bool = False
) -> Iterator[PlayBlock]:
    table, policy = solution.machine.table, solution.play_asked.policy
    exact, places = solution.class_values(solution.state_asked)
    evs = list(map(float, exact))
    money = list(map(solution.stake.on_all_lines, exact)) if in_money else None
    for cards in blocks:
        classes, held = policy.play(cards)
        weights = table.deals.weights.take(classes)
        yield PlayBlock(
            solution.machine.pack, cards, held, evs, money, places.take(classes), weights
        )


def require_one_strategy(solution: Solution) -> None:
    if not solution.has_one_strategy:
        game = (
            "a game that pays by order" if solution.machine.is_ordered else solution.feature.title
        )
        raise VpaError(
            f"deals cannot be listed for {game}: five cards alone do not decide the best hold"
        )


def deal_blocks(solution: Solution) -> Iterator[PlayBlock]:
    """Every class of deal, high card first."""
    require_one_strategy(solution)
    cards = solution.machine.table.deals.cards[::-1]
    cards = cards[:, np.lexsort([*cards[::-1], *(cards[::-1] >> 2)])[::-1]]
    starts = range(0, cards.shape[1], BLOCK)
    return play_blocks(solution, (cards[:, start : start + BLOCK] for start in starts))
