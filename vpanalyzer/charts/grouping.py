"""Items that belong to owners, such as the plays of each type of hold, kept in flat arrays.

With the items sorted by owner, those of owner i lie from `starts[i]` up to `starts[i + 1]`, as the
entries of a row do in a compressed sparse row (CSR) matrix.
"""

import numpy as np

from vpanalyzer.combinatorics import Array


def stable_order(keys: Array) -> Array:
    """`np.argsort` for whole numbers from 0 up, by 16 bits at a time, from the lowest.

    numpy sorts those by counting, which in a browser is ten times as fast as comparing.
    """
    order = keys.astype(np.uint16).argsort(kind="stable")
    for shift in range(16, int(keys.max(initial=0)).bit_length(), 16):
        order = order[(keys >> shift).astype(np.uint16)[order].argsort(kind="stable")]
    return order


def numbered(keys: Array) -> tuple[Array, Array]:
    """The different keys, ascending, and the place of each key among them."""
    order = stable_order(keys)
    ordered = keys.take(order)
    is_first = np.diff(ordered, prepend=-1) > 0
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = is_first.cumsum() - 1
    return ordered[is_first], numbers


def starts_of(owners: Array, owner_count: int) -> Array:
    """From each item's owner, the `starts` of the items once sorted: (owner_count + 1,) ints."""
    return np.concatenate([[0], np.bincount(owners, minlength=owner_count).cumsum()])


def items_of(starts: Array, owners: Array) -> Array:
    """The places of all the items of these owners, one owner after another.

    This is a range for each owner, joined, without a loop: count 0, 1, 2 ... through the answer,
    and shift each owner's stretch from where it ends in the answer to where it ends in truth.
    """
    ends = starts[1:].take(owners)
    lengths = ends - starts.take(owners)
    places: Array = (ends - lengths.cumsum()).repeat(lengths)
    places += np.arange(len(places))
    return places


def highest_of_each(owners: Array, values: Array, owner_count: int) -> Array:
    """Flags for the values that are their owner's highest. The items may be in any order."""
    highest = np.full(owner_count, values.min(initial=0), values.dtype)
    np.maximum.at(highest, owners, values)
    return np.asarray(values == highest[owners])


def worst_losses(owners: Array, losses: Array, owner_count: int) -> tuple[Array, Array]:
    """The owners that have any item, ascending, and the largest loss of each. No loss is < 0."""
    worst = np.full(owner_count, -1.0)
    np.maximum.at(worst, owners, losses)
    present = np.flatnonzero(worst >= 0)
    return present, worst[present]
