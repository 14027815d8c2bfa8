"""Which tables of a sweep meet a target, and in what order they are listed."""

from collections.abc import Iterator, Mapping
from math import inf, prod
from typing import NamedTuple

import numpy as np

from vpanalyzer.api.sweep.grid import MOST_TABLES, PayGrid
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError
from vpanalyzer.readers.sweep_ranges import WantedRange


class ChosenTables(NamedTuple):
    """A list of tables, target by target, and within each the least changed first."""

    places: Array
    changes: Array  # the number of rows whose pay differs from the game's
    entries: dict[str, range]  # each target's part of the list


def _changes(grid: PayGrid, places: Array) -> tuple[Array, Array]:
    """For each of these tables: the rows changed, and the changes' relative size."""
    changes, distance = np.zeros(len(places), np.uint8), np.zeros(len(places))
    # An axis at a time, since `np.unravel_index` would hold an index for every axis at once.
    stride = prod(grid.shape)
    for axis in grid.axes:
        stride //= len(axis.steps)
        steps = (places // stride) % len(axis.steps)
        for row, tried in axis.pays.items():
            pays = np.array(tried, float)[steps]
            base = float(grid.usual.get(row, 0))
            changes += pays != base
            distance += abs(pays - base) / max(base, 1)
    return changes, distance


def _on_target(grid: PayGrid, returns: Array, target: WantedRange) -> tuple[Array, Array]:
    """The places and changes of the tables in range, or else of the nearest on each side."""
    flat = returns.ravel()
    places = np.flatnonzero((flat >= target.low) & (flat <= target.high))
    in_range = len(places) > 0 and target.low < target.high
    if not in_range:
        below = np.max(flat, where=flat <= target.low, initial=-1)
        above = np.min(flat, where=flat >= target.high, initial=np.inf)
        places = np.flatnonzero(np.isin(flat, [below, above]))
    changes, distance = _changes(grid, places)
    order = np.lexsort((distance, changes))
    if not in_range:  # of the tables that tie for nearest, the least changed is enough
        _, first_of_each_return = np.unique(flat[places[order]], return_index=True)
        order = order[np.sort(first_of_each_return)]
    return places[order], changes[order]


def _target_notes(found: Array, target: WantedRange, table: str) -> Iterator[str]:
    """What to say if the returns `found` by `_on_target` are only the nearest."""
    if len(found) == 0:
        return
    if found.max() < target.low or found.min() > target.high:
        side = "less" if found.max() < target.low else "more"
        yield f"every {table} returns {side} than the target; this is the nearest."
    elif found.min() < target.low < target.high:
        yield f"no {table} is in that range; these are the nearest on each side."


def choose_tables(
    grid: PayGrid,
    returns: Array,
    targets: Mapping[str, WantedRange],
    variances: Array | None,
    spread: WantedRange | None,
    notes: list[str],
) -> ChosenTables:
    """The variance is a firm limit: even the nearest tables to a target must be within `spread`."""
    table = "table"
    if variances is not None and spread is not None:
        allowed = (variances >= spread.low) & (variances <= spread.high)
        returns, table = np.where(allowed, returns, np.nan), "table of such variance"
        if not allowed.any():
            notes.append(
                "no table's variance is in that range; they run from "
                f"{np.nanmin(variances):,.4f} to {np.nanmax(variances):,.4f}."
            )
    found, entries, start = [], {}, 0
    for name, target in (targets or {"": WantedRange(0, inf)}).items():
        places, changes = _on_target(grid, returns, target)
        found.append((places, changes))
        entries[name] = range(start, start + len(places))
        start += len(places)
        if start > MOST_TABLES:
            raise VpaError(f"these targets list over {MOST_TABLES:,} tables in all; narrow them")
        for note in _target_notes(returns.ravel()[places], target, table):
            notes.append(f"target {name}: {note}" if name else note)
    places, changes = map(np.concatenate, zip(*found, strict=True))
    return ChosenTables(places, changes, entries)
