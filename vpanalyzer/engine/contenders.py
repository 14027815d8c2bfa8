"""The few holds that could be best somewhere in a range of values, and deals that are alike.

All that matters about a hold is its *vector*: how many of its draws end in each outcome. The best
holds of 134,459 classes have only about a thousand different vectors, and deals whose contenders
have the same vectors are one *group*. A solver that works on groups is a hundred times smaller.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.solver import PLACE_IN_PREFERENCE, first_best, pack_holds, plays_in

_VECTORS = 512  # counted at a time, since each takes all the holds of its deal


class Contenders(NamedTuple):
    vectors: Array  # (vectors, outcomes): the chance of each outcome
    options: Array  # (groups, most contenders): numbers of vectors; the first fills spare places
    weights: Array  # (groups,): the chance of a deal in each
    group_of_deal: Array
    holds: Array  # (deals, most contenders): the hold that has each of its group's options


def hash_terms(count: int) -> Array:
    """Sums of these wrap around at 64 bits. Two of a million unlike sums agree once in 10^7."""
    return np.random.default_rng(0).integers(2**64, size=count, dtype=np.uint64).view(np.int64)


def outcome_vectors(table: DrawTable, deals: Array, holds: Array) -> tuple[Array, Array]:
    """The different vectors of these holds of these ascending deals, and the number of each one's.

    A vector's hash is just its total under random values, so only one of each is ever counted.
    """
    hashes = np.empty(len(deals), np.int64)
    for block, totals in table.hold_totals(hash_terms(table.outcome_count)):
        inside = slice(*np.searchsorted(deals, (block.start, block.stop)))
        hashes[inside] = totals[holds[inside], deals[inside] - block.start]
    _, first, numbers = np.unique(hashes, return_index=True, return_inverse=True)
    vectors = [
        table.hold_outcomes(deals[some])[holds[some], np.arange(len(some))]
        for some in np.split(first, range(_VECTORS, len(first), _VECTORS))
    ]
    return np.concatenate(vectors), numbers


def close_holds(
    table: DrawTable, low: Array, high: Array, slack: float, less: Iterable[Array | float]
) -> tuple[Array, Array]:
    """Deals and holds, less those that one rival beats by over `slack` under both sets of values.

    A hold's value is linear in the values, so that rival beats it by as much anywhere between.
    `less` comes off the values of each block's holds.
    """
    per_draw = 1 / np.array(table.deck.draws)[:, None]
    found = []
    for (block, at_low), (_, at_high), off in zip(
        table.hold_totals(low), table.hold_totals(high), less, strict=False
    ):
        for totals in (at_low, at_high):
            totals *= per_draw
            totals -= off
        deals = np.arange(at_low.shape[1])
        is_close = np.ones(at_low.shape, np.bool_)
        for rival in (first_best(at_low), first_best(at_high)):
            near_at_low = at_low >= at_low[rival, deals] - slack
            is_close &= near_at_low | (at_high >= at_high[rival, deals] - slack)
        found.append(plays_in(pack_holds(is_close)) + block.start * HOLDS)
    deals, holds = np.divmod(np.concatenate(found), HOLDS)
    return deals, holds


def grouped(table: DrawTable, deals: Array, holds: Array) -> Contenders:
    """`deals` is ascending and has every class, once for each of its contending `holds`."""
    counts, vector = outcome_vectors(table, deals, holds)
    # Of a deal's holds with one vector, only the engine's favourite stays.
    pairs = deals * np.int64(len(counts)) + vector
    order = np.argsort(pairs * HOLDS + PLACE_IN_PREFERENCE[holds])
    order = order[np.diff(pairs[order], prepend=-1) > 0]
    deals, holds, vector = deals[order], holds[order], vector[order]

    firsts = np.flatnonzero(np.diff(deals, prepend=-1))
    places = np.arange(len(deals)) - firsts[deals]
    entries = firsts[:, None].repeat(places.max() + 1, axis=1)
    entries[deals, places] = np.arange(len(deals))
    keys = np.add.reduceat(hash_terms(len(counts))[vector], firsts)
    _, examples, group_of_deal = np.unique(keys, return_index=True, return_inverse=True)
    weights = np.bincount(group_of_deal, table.deals.weights)
    return Contenders(
        vectors=counts / counts.sum(axis=1, keepdims=True),
        options=vector[entries[examples]],
        weights=weights / weights.sum(),
        group_of_deal=group_of_deal,
        holds=holds.astype(np.uint8)[entries],
    )
