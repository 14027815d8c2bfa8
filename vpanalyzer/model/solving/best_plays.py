"""The best hold of many hands at once: a stream of them, or every class of deal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import Pack
from vpanalyzer.combinatorics import Array, held_flags, masks_of
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.errors import VpaError
from vpanalyzer.model.solving.solution import Solution
from vpanalyzer.model.stake import Stake

BLOCK = 1 << 14
# (5, masks): the positions that a mask keeps, and then the others.
_HELD_FIRST = np.argsort(~held_flags(np.arange(HOLDS)), axis=0, kind="stable")


class CodedValues(NamedTuple):
    """A figure of each of many hands. Few are different, so each is worked on only once."""

    values: list[float]
    money: list[float] | None  # the same in money, if wanted
    places: Array  # each hand's place in those

    def by_hand(self) -> Iterator[tuple[float, float | None]]:
        for place in self.places.tolist():
            yield self.values[place], self.money[place] if self.money else None


def coded_values(figures: Array, stake: Stake | None) -> CodedValues:
    different, places = np.unique(figures, return_inverse=True)
    values = different.tolist()
    return CodedValues(values, list(map(stake.on_all_lines, values)) if stake else None, places)


class PlayBlock(NamedTuple):
    """Hands and their holds, a row per position, kept as arrays for speed."""

    pack: Pack
    cards: Array
    held: Array
    evs: CodedValues
    weights: Array
    ranks: Array | None = None  # where a hand comes once for each of its holds; 1 is best
    best_held: Array | None = None  # where the holds are being graded
    costs: CodedValues | None = None  # likewise

    def texts(self, template: str = "{} ") -> list[list[str]]:
        """The hands, holds and any best holds: each card through `template`, less the last tail."""
        tail = len(template) - len(template.rstrip(", "))
        words = np.array([template.format(name) for name in self.pack.every_name] + [""])
        width = len(words[0])

        def joined(cards: Array, count: Array | int) -> list[str]:
            letters = np.ascontiguousarray(words[cards.T]).view(np.uint32)
            last = np.maximum(count * width - tail, 0) + np.arange(tail)[:, None]
            letters[np.arange(len(letters)), last] = 0
            return list(letters.view(f"U{5 * width}").ravel().tolist())

        def only(held: Array) -> list[str]:
            # Held cards move to the front; the rest become padding, which numpy's strings drop.
            kept = np.where(held, self.cards, self.pack.size)
            kept = np.take_along_axis(kept, _HELD_FIRST.take(masks_of(held), axis=1), axis=0)
            return joined(kept, held.sum(axis=0))

        holds = [held for held in (self.held, self.best_held) if held is not None]
        return [joined(self.cards, 5), *map(only, holds)]

    def names(self) -> list[Iterator[tuple[str, ...]]]:
        """The same as tuples of cards."""
        return [map(tuple, map(str.split, texts)) for texts in self.texts()]


def play_blocks(
    solution: Solution, blocks: Iterable[Array], *, in_money: bool = False
) -> Iterator[PlayBlock]:
    table, policy = solution.machine.table, solution.play_asked.policy
    exact, places = solution.class_values(solution.state_asked)
    values = list(map(float, exact))
    money = list(map(solution.stake.on_all_lines, exact)) if in_money else None
    for cards in blocks:
        classes, held = policy.play(cards)
        evs = CodedValues(values, money, places.take(classes))
        yield PlayBlock(solution.machine.pack, cards, held, evs, table.deals.weights.take(classes))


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
