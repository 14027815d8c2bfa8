"""The optimal return of every table in a grid, without solving any of them in full.

A hold's value is linear in the values of the outcomes. Over a box of values most deals have one
best hold throughout, and add only a fixed vector to the return. The others keep a few *rivals*:
holds that beat the centre's best somewhere in the box. Deals with the same rivals merge. Halving
the box again and again drops more rivals, until each table costs one small matrix product.

The total of the squared values, which gives the variance, comes from the same vectors. It depends
on which of two equal holds is played, so rivals that can only tie are then kept too, and a tie goes
to the lower variance, as in the solver.

Every number is a whole one, held in a float, so the sums are exact below 2^53.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.solver import first_best

_LEAF = 512  # tables solved by one product
_GROUPS = 4096  # solved at once; wide ranges leave over 100,000
_BATCH = 1 << 21  # numbers in the rivals that are held at once


class SweptOutcome(NamedTuple):
    """Worth the highest of a fixed value and its values on some of the grid's axes."""

    fixed: float
    axes: dict[int, Array]  # by axis, its value at each step; they never descend


class SweptTotals(NamedTuple):
    """Sums over all combinations under optimal play, at each point of a grid."""

    values: Array
    squares: Array | None = None


class _Choices(NamedTuple):
    """Vectors have an entry for each varying outcome, then the total of the fixed outcomes.

    Where squares are wanted, the total of the fixed outcomes' squares comes last.
    """

    base: Array  # the total of every deal's present hold
    rivals: Array  # each less the present hold, times its group's weight
    groups: Array  # of each rival, ascending


def _can_win(rivals: Array, low: Array, high: Array, *, keep_ties: bool) -> Array:
    most = np.maximum(rivals * low, rivals * high).sum(axis=-1)
    return np.asarray((most >= 0) & rivals.any(axis=-1) if keep_ties else most > 0)


def _merged(rivals: Array, groups: Array, weights: Array) -> tuple[Array, Array, Array]:
    """Join the groups that have the same rivals. `weights` has an entry for each rival."""
    # Rows are compared as bytes, so adding 0.0 first turns any -0.0 into 0.0.
    rows = np.ascontiguousarray(rivals + 0.0).view(f"V{8 * rivals.shape[1]}").ravel()
    _, example, numbers = np.unique(rows, return_index=True, return_inverse=True)
    pairs, first = np.unique(groups * np.int64(len(example)) + numbers, return_index=True)
    owners, numbers = np.divmod(pairs, len(example))
    starts = np.flatnonzero(np.diff(owners, prepend=-1)).tolist()
    totals: dict[bytes, float] = {}
    for start, end, weight in zip(
        starts, [*starts[1:], len(pairs)], weights[first[starts]], strict=True
    ):
        key = numbers[start:end].tobytes()
        totals[key] = totals.get(key, 0) + weight
    sizes = [len(key) // numbers.itemsize for key in totals]
    kept = np.frombuffer(b"".join(totals), numbers.dtype)
    return (
        rivals[example[kept]],
        np.arange(len(sizes)).repeat(sizes),
        np.repeat(list(totals.values()), sizes),
    )


def _joined(base: Array, found: Sequence[tuple[Array, Array, Array]]) -> _Choices:
    if not found:
        return _Choices(base, np.zeros((0, len(base))), np.zeros(0, np.intp))
    rivals, groups, shares = _merged(*map(np.concatenate, zip(*found, strict=True)))
    return _Choices(base, rivals * shares[:, None], groups)


def _first_choices(
    table: DrawTable, outcomes: Sequence[SweptOutcome], low: Array, high: Array, *, squares: bool
) -> Iterator[tuple[_Choices, float]]:
    """The deals in batches, each with the share of all deals taken so far.

    One batch is usual, but wide ranges on many rows make nearly every hold a rival.
    """
    varies = np.array([bool(outcome.axes) for outcome in outcomes])
    fixed = np.array([outcome.fixed for outcome in outcomes]) * ~varies
    parts = [*np.eye(len(outcomes))[varies], fixed, *([fixed**2] if squares else [])]
    scales = np.array(table.deck.scales, float)[:, None]
    base = np.zeros(len(parts))
    found: list[tuple[Array, Array, Array]] = []
    for blocks in zip(*(table.hold_totals(part) for part in parts), strict=True):
        block = blocks[0][0]
        if sum(rivals.size for rivals, _, _ in found) > _BATCH:
            yield _joined(base, found), block.start / len(table.deals.weights)
            base, found = np.zeros(len(parts)), []
        weights = table.deals.weights[block].astype(float)
        by_part = np.array([totals * scales for _, totals in blocks])
        leaders = first_best(np.tensordot(low + high, by_part, 1))
        best = np.take_along_axis(by_part, leaders[None, None], axis=1)
        base += best[:, 0] @ weights
        by_part -= best
        # Only a view: numpy is slow on arrays that lie in memory with a short axis last.
        holds = np.moveaxis(by_part, 0, -1)
        hold, deal = np.nonzero(_can_win(holds, low, high, keep_ties=squares))
        if len(deal):
            rivals, groups, shares = _merged(holds[hold, deal], deal, weights[deal])
            found.append((rivals, groups + block.start, shares))
    yield _joined(base, found), 1.0


def _narrowed(choices: _Choices, low: Array, high: Array, *, keep_ties: bool) -> _Choices:
    """The same choices in a smaller box, each group starting from its best at the centre."""
    base, rivals, groups = choices
    if len(groups) == 0:
        return choices
    gains = rivals @ (low + high)
    order = np.lexsort((-gains, groups))
    leaders = order[np.flatnonzero(np.diff(groups, prepend=-1))]
    leaders = leaders[gains[leaders] > 0]
    shift = np.zeros((groups[-1] + 1, len(base)))
    shift[groups[leaders]] = rivals[leaders]
    moved = rivals - shift[groups]
    moved[leaders] = -rivals[leaders]  # the hold that led until now becomes a rival
    kept = _can_win(moved, low, high, keep_ties=keep_ties)
    return _Choices(
        base + shift.sum(axis=0), moved[kept], np.unique(groups[kept], return_inverse=True)[1]
    )


def _rivals_in_turn(choices: _Choices) -> Iterator[list[Array]]:
    """For each block of groups: every group's first rival, then every second rival, and so on."""
    all_sizes = np.bincount(choices.groups)
    all_starts = all_sizes.cumsum() - all_sizes
    # With the largest groups first, each group's nth rival falls in one leading slice.
    order = np.argsort(-all_sizes, kind="stable")
    for first in range(0, len(order), _GROUPS):
        block = order[first : first + _GROUPS]
        sizes, starts = all_sizes[block], all_starts[block]
        yield [choices.rivals[starts[sizes > nth] + nth] for nth in range(sizes[0])]


def _totals(choices: _Choices, values: Array) -> Array:
    """`values` has a column for each table."""
    total: Array = choices.base @ values
    for turns in _rivals_in_turn(choices):
        best = np.zeros((len(turns[0]), values.shape[1]))
        for rivals in turns:
            np.maximum(best[: len(rivals)], rivals @ values, out=best[: len(rivals)])
        total += best.sum(axis=0)
    return total


def _totals_with_squares(choices: _Choices, values: Array) -> Array:
    """Two rows: the totals of the values, and of their squares."""
    squares = values**2
    squares[-2], squares[-1] = 0, 1  # the fixed outcomes' squares have an entry of their own
    totals = np.array([choices.base @ values, choices.base @ squares])
    for turns in _rivals_in_turn(choices):
        best = np.zeros((2, len(turns[0]), values.shape[1]))
        for rivals in turns:
            best_gain, best_square = best[:, : len(rivals)]
            gain, square = rivals @ values, rivals @ squares
            wins = (gain > best_gain) | ((gain == best_gain) & (square < best_square))
            np.copyto(best_square, square, where=wins)
            np.maximum(best_gain, gain, out=best_gain)
        totals += best.sum(axis=1)
    return totals


def sweep_totals(
    table: DrawTable,
    outcomes: Sequence[SweptOutcome],
    wanted: Array,
    progress: Callable[[float], None],
    *,
    squares: bool = False,
) -> SweptTotals:
    """The optimal total over all combinations at each `wanted` point of a grid, or else NaN."""
    varying = [outcome for outcome in outcomes if outcome.axes]

    def values_at(points: Sequence[Array]) -> Array:
        """`points` has, for each axis, the step of every point."""
        rows = [
            np.max([values[points[axis]] for axis, values in o.axes.items()], axis=0).clip(o.fixed)
            for o in varying
        ]
        constants = [1, 0] if squares else [1]
        return np.array([*rows, *(np.full(len(points[0]), float(each)) for each in constants)])

    def corners(box: tuple[slice, ...]) -> Array:
        return values_at([np.array([part.start, part.stop - 1]) for part in box]).T

    def leaves(
        choices: _Choices, box: tuple[slice, ...]
    ) -> Iterator[tuple[_Choices, tuple[slice, ...]]]:
        if not wanted[box].any():
            return
        low, high = corners(box)
        choices = _narrowed(choices, low, high, keep_ties=squares)
        if wanted[box].size <= _LEAF:
            yield choices, box
            return
        # Halve the axis that moves the rivals most.
        pull = (np.abs(choices.rivals).sum(axis=0) * (high - low))[: len(varying)]
        pulls = [
            sum(p for p, o in zip(pull, varying, strict=True) if axis in o.axes)
            for axis in range(wanted.ndim)
        ]
        axis = max(range(wanted.ndim), key=lambda at: (wanted[box].shape[at] > 1, pulls[at]))
        start, stop = box[axis].start, box[axis].stop
        for half in (slice(start, (start + stop) // 2), slice((start + stop) // 2, stop)):
            yield from leaves(choices, (*box[:axis], half, *box[axis + 1 :]))

    whole = tuple(slice(0, steps) for steps in wanted.shape)
    totals = np.array([np.where(wanted, 0.0, np.nan)] * (2 if squares else 1))
    totals_of = _totals_with_squares if squares else _totals
    before, count = 0.0, int(wanted.sum())
    low, high = corners(whole)
    for batch, after in _first_choices(table, outcomes, low, high, squares=squares):
        done = 0
        for choices, box in leaves(batch, whole):
            places = np.nonzero(wanted[box])
            points = [part.start + at for part, at in zip(box, places, strict=True)]
            totals[:, *points] += totals_of(choices, values_at(points))
            done += len(places[0])
            progress(before + (after - before) * done / count)
        before = after
    return SweptTotals(*totals)
