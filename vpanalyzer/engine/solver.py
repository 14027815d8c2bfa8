"""The best hold of every deal, for any value per outcome.

Floats find each deal's best holds quickly. Wherever a second hold comes within rounding error of
the first, whole numbers decide, so no choice rests on a float.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.deck import HOLDS
from vpanalyzer.engine.draws import BLOCK, DrawTable
from vpanalyzer.engine.policy import Policy
from vpanalyzer.quantities import whole_numbers

# Holds equal in value and variance go to the first of these: more cards, then higher cards.
PREFERENCE = sorted(range(HOLDS), key=lambda hold: (-hold.bit_count(), -hold))
PLACE_IN_PREFERENCE = np.argsort(PREFERENCE)

# A hold's value is a sum of terms that add up to under 3 times the largest value. It takes at most
# 9 roundings in float32 (2^-24 each), or 150 in float64. These margins cover two such errors.
_MARGINS = {np.float32: 4e-6, np.float64: 1e-12}
_HOLD_BITS = np.uint32(1) << np.arange(HOLDS, dtype=np.uint32)[:, None]
_BYTE_BITS = _HOLD_BITS[:8].astype(np.uint8)


def pack_holds(flags: Array) -> Array:
    """A row of flags per hold, as one 32-bit set of holds per deal."""
    quarters = np.bitwise_or.reduce(flags.view(np.uint8).reshape(4, 8, -1) * _BYTE_BITS, axis=1)
    return np.asarray(np.bitwise_or.reduce(quarters * _HOLD_BITS[::8]))


def unpack_holds(sets: Array) -> Array:
    return np.asarray((sets & _HOLD_BITS) != 0)


def first_best(values: Array) -> Array:
    """`argmax` over a row per hold, in half of numpy's time."""
    sets = pack_holds(values == values.max(axis=0))
    return np.asarray(np.bitwise_count(~sets & (sets - np.uint32(1))))


def plays_in(sets: Array) -> Array:
    """Each hold of each deal's set, as deal × HOLDS + hold, ascending."""
    return np.flatnonzero(np.unpackbits(sets.view(np.uint8), bitorder="little").view(np.bool_))


def _near_best(
    table: DrawTable, values: Sequence[int], allowed: Array | None, deals: Array | None
) -> Array:
    largest = max(map(abs, values)) or 1
    # float32 is faster but leaves more near-ties, which are slow to settle past 64 bits.
    dtype = np.float64 if table.exact(values).dtype == object else np.float32
    per_draw = (1 / np.array(table.deck.draws)[:, None]).astype(dtype)
    near = np.zeros(table.deals.count, np.uint32)
    if allowed is not None and deals is None:  # a chart leaves most deals no choice
        near[:], deals = allowed, np.flatnonzero(np.bitwise_count(allowed) != 1)
    scaled = np.array([value / largest for value in values], dtype)
    for block, evs in table.hold_totals(scaled, deals):
        chosen = block if deals is None else deals[block]
        evs *= per_draw
        if allowed is not None:
            evs = np.where(unpack_holds(allowed[chosen]), evs, -np.inf)
        near[chosen] = pack_holds(evs >= evs.max(axis=0) - _MARGINS[dtype])
    return near


def _highest_by_vector(table: DrawTable, values: Array, deals: Array, candidates: Array) -> Array:
    """Numbers past 64 bits are slow, so each different vector of outcomes is valued only once."""
    is_candidate = unpack_holds(candidates)
    counts = table.hold_outcomes(deals)[is_candidate]
    vectors = counts.view(f"V{counts.itemsize * counts.shape[1]}").ravel()
    _, first, which = np.unique(vectors, return_index=True, return_inverse=True)
    scales = np.array(table.deck.scales)[np.nonzero(is_candidate)[0][first]]
    _, merits = np.unique(counts[first] @ values * scales, return_inverse=True)
    merit = np.full(is_candidate.shape, -1)
    merit[is_candidate] = merits[which]
    return pack_holds(merit == merit.max(axis=0))


def _keep_highest(table: DrawTable, values: Sequence[int], candidates: Array) -> None:
    """Where a deal has several candidates, keep those whose exact mean of `values` is highest."""
    # x & (x - 1) clears the lowest bit, and so leaves something only where there are several.
    tied = np.flatnonzero(candidates & (candidates - np.uint32(1)))
    exact = table.exact(values)
    if exact.dtype == object:
        for start in range(0, len(tied), BLOCK):
            deals = tied[start : start + BLOCK]
            candidates[deals] = _highest_by_vector(table, exact, deals, candidates[deals])
        return
    scales = np.array(table.deck.scales, exact.dtype)[:, None]
    below_all = -max(map(abs, values)) * table.deck.common_draws - 1
    for block, totals in table.hold_totals(exact, tied):
        deals = tied[block]
        totals *= scales
        totals[~unpack_holds(candidates[deals])] = below_all
        candidates[deals] = pack_holds(totals == totals.max(axis=0))


def best_holds(
    table: DrawTable,
    values: Sequence[Fraction],
    allowed: Array | None = None,
    deals: Array | None = None,
) -> Array:
    """For each class, the set of holds with the highest expected value, among those allowed."""
    whole, _ = whole_numbers(values)
    candidates = _near_best(table, whole, allowed, deals)
    _keep_highest(table, whole, candidates)
    return candidates


def solve(
    table: DrawTable,
    values: Sequence[Fraction],
    allowed: Array | None = None,
    deals: Array | None = None,
) -> Policy:
    """Optimal play. Equal values go to the lower variance, then by PREFERENCE.

    If `deals` are given, only their holds mean anything.
    """
    candidates = best_holds(table, values, allowed, deals)
    _keep_highest(table, [-value * value for value in whole_numbers(values)[0]], candidates)
    # Where the set is the one bit 2^h, subtracting 1 leaves h bits.
    holds = np.bitwise_count(candidates - np.uint32(1))
    tied = np.flatnonzero(np.bitwise_count(candidates) > 1)
    holds[tied] = np.take(PREFERENCE, unpack_holds(candidates[tied])[PREFERENCE].argmax(axis=0))
    return Policy(table.deck, holds)


def solve_between(
    table: DrawTable, values: Sequence[Fraction], allowed: Array | None, low: Policy, high: Policy
) -> Policy:
    """For values on the straight line between those for which `low` and `high` are best.

    A hold that is best at both ends is best between them, so only the other deals are solved.
    """
    differing = np.flatnonzero(low.holds != high.holds)
    if len(differing) == 0:
        return low
    holds = low.holds.copy()
    holds[differing] = solve(table, values, allowed, differing).holds[differing]
    return Policy(table.deck, holds)
