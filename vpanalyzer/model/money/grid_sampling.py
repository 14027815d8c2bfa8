"""A sample of paying grids in which rare hands are common: importance sampling.

Dealing forwards would take 40,000 rounds to see each royal. So a round is built backwards: one
line's final hand, then which of its cards were held, then the discards. It is kept if the strategy
does hold that on the deal which they make, and its other cells are then drawn as usual. Its weight
is its true chance over the chance of building it from any of its lines (the balance heuristic).
"""

from __future__ import annotations  # so that naming np.random does not load it

from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array, sort_five
from vpanalyzer.engine.deck import HOLD_ALL
from vpanalyzer.model.solving.play import SolvedPlay
from vpanalyzer.montecarlo import dealer
from vpanalyzer.montecarlo.lines import CardGrid

_BLOCK = 1 << 16
_EVEN_SHARE = 0.15  # of the tries, divided evenly so that the rarest rows get enough
_BITS = np.arange(5, dtype=np.uint8)[:, None]


class SampledGrids(NamedTuple):
    """Rounds that draw a card and pay. The weights stand in for their chances."""

    rows: Array  # (lines, rounds)
    holds: Array  # as bits over the columns
    weights: Array


def sample_grids(
    play: SolvedPlay, may_pay: Array, grid: CardGrid, tries: int, rng: np.random.Generator
) -> SampledGrids:
    """`may_pay` flags the rows that ever pay, which a feature may add to the paytable's."""
    table = play.machine.table
    classes = table.index.deals
    hands = np.bincount(table.outcomes, classes.weights, table.outcome_count)
    pays = np.array(play.machine.pays, float)
    pays[may_pay & (pays == 0)] = 1
    # The tries that a row needs go as its part of the return, over the root of the share kept.
    need = pays * np.sqrt(hands * np.array(play.counts, float))
    if not need.any():
        return SampledGrids(np.zeros((grid.lines, 0), int), np.zeros(0, int), np.zeros(0))
    shares = (1 - _EVEN_SHARE) * need / need.sum() + _EVEN_SHARE * (need > 0) / (need > 0).sum()
    hand_chances = shares / hands.clip(1)
    tried = rng.multinomial(tries, hand_chances[table.outcomes] * classes.weights)
    finals = classes.cards.repeat(tried, axis=1)
    blocks = [
        _built_back(play, grid, finals[:, start : start + _BLOCK], rng)
        for start in range(0, tries, _BLOCK)
    ]
    rows, holds, deal_chances = (np.concatenate(part, -1) for part in zip(*blocks, strict=True))
    built_chances = hand_chances.take(rows).mean(axis=0) / HOLD_ALL
    return SampledGrids(rows, holds, deal_chances / built_chances / tries)


def _built_back(
    play: SolvedPlay, grid: CardGrid, finals: Array, rng: np.random.Generator
) -> tuple[Array, Array, Array]:
    """For the rounds that are kept: each line's row, the hold, and the chance of the deal."""
    table, size = play.machine.table, play.machine.deck.size
    classes = table.index.deals
    holds: Array = rng.integers(HOLD_ALL, size=len(finals[0]), dtype=np.uint8)
    discards = np.array(dealer.replacements(rng, size, list(finals)))
    deals, places = classes.locate(np.array(dealer.after_draw(list(finals), holds, list(discards))))
    is_held = ((play.policy.holds.take(deals) >> places) & 1).astype(np.bool_)
    kept = np.flatnonzero((_as_bits(is_held) == holds) & (play.weights.take(deals) > 0))

    # The finals were in ascending order, and are now spread over the columns at random.
    order = rng.permuted(_BITS.repeat(len(kept), axis=1), axis=0)
    finals, places, is_held = (each[order, kept] for each in (finals, places, is_held))
    deals, holds = deals[kept], _as_bits(is_held)
    taken = np.sort(np.vstack([finals, discards[:, kept]]), axis=0)
    paths, height = grid.paths, len(grid.rows)
    rest = np.reshape(dealer.replacements(rng, size, list(taken), height - 1), (height - 1, 5, -1))
    cells = np.array([finals, *(dealer.after_draw(list(finals), holds, list(row)) for row in rest)])

    # Each column is turned so that the finals fall on a line picked at random.
    turns = paths[rng.integers(grid.lines, size=len(kept))].T
    screen = [np.choose((row - turns) % height, cells) for row in range(height)]
    hands = (sort_five([screen[row][column] for column, row in enumerate(path)]) for path in paths)
    rows = [table.outcomes.take(classes.locate_sorted(np.array(hand))[0]) for hand in hands]
    chances = 5 * play.last_card_chances[places[-1], deals] / classes.weights.take(deals)
    return np.array(rows), holds, chances


def _as_bits(is_held: Array) -> Array:
    return np.asarray(np.bitwise_or.reduce(is_held.view(np.uint8) << _BITS))
