"""The meter readings at which holds change.

Each hold's EV is a straight line in what the metered row is worth, so a deal's best hold changes
where the upper edge of its 32 lines bends.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.solver import solve
from vpanalyzer.model.hold_changes import cards_of, named_groups
from vpanalyzer.model.machine import Machine

_BLOCK = 4096


@dataclass(frozen=True)
class MeterChange:
    meter: float  # at which the example changes
    first_meter: float  # other deals of this sort change between these two
    last_meter: float
    play: str
    instead_of: str
    gain: float  # to the return, at the highest step
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    old_hold: tuple[str, ...]


def _bends(
    machine: Machine, values: Sequence[Fraction], row: int, top: float, deals: Array, holds: Array
) -> list[Array]:
    """Every change from these holds up: its deal, old and new hold, place and gain at `top`."""
    chances = machine.table.hold_outcomes(deals) / np.array(machine.deck.draws)[:, None, None]
    slopes = chances[..., row]
    starts = chances @ np.array(
        [0 if at == row else value for at, value in enumerate(values)], float
    )
    found = []
    live = np.arange(len(deals))
    while len(live):
        steeper = slopes[:, live] - slopes[holds, live]
        behind = starts[holds, live] - starts[:, live]
        meets = np.divide(behind, steeper, out=np.full(behind.shape, np.inf), where=steeper > 1e-15)
        place = meets.min(axis=0)
        new = np.where(meets <= place + 1e-9, steeper, -1).argmax(axis=0)
        gain = steeper[new, np.arange(len(live))] * (top - np.minimum(place, top))
        bends = place < top
        found.append(np.array([deals[live], holds, new, place, gain])[:, bends])
        live, holds = live[bends], new[bends]
    return found


def meter_changes(
    machine: Machine,
    types: HoldTypes,
    low: Sequence[Fraction],
    high: Sequence[Fraction],
    row: int,
    meter_of: Callable[[float], float],
) -> tuple[MeterChange, ...]:
    """The changes between two sets of values that differ only in `row`, most valuable first."""
    before, after = (solve(machine.table, values).holds for values in (low, high))
    changed = np.flatnonzero(before != after)
    if len(changed) == 0:
        return ()
    parts = [
        part
        for deals in np.array_split(changed, -(-len(changed) // _BLOCK))
        for part in _bends(machine, low, row, float(high[row]), deals, before[deals])
    ]
    bends = np.concatenate(parts, axis=1)
    (deals, old, new), (places, gains) = bends[:3].astype(np.intp), bends[3:]
    gains = gains * types.weights[deals] / types.deck.deals
    found = []
    for names, group in named_groups(types, deals, new, old).items():
        group = group[np.argsort(places[group], kind="stable")]
        usual = group[np.searchsorted(gains[group].cumsum(), gains[group].sum() / 2)]
        found.append(
            MeterChange(
                meter=meter_of(float(places[usual])),
                first_meter=meter_of(float(places[group[0]])),
                last_meter=meter_of(float(places[group[-1]])),
                play=names[0],
                instead_of=names[1],
                gain=float(gains[group].sum()),
                hand=cards_of(types, deals[usual]),
                hold=cards_of(types, deals[usual], new[usual]),
                old_hold=cards_of(types, deals[usual], old[usual]),
            )
        )
    return tuple(sorted(found, key=lambda change: -change.gain))
