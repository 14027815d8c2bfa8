"""The meter readings at which holds change.

Each hold's EV is a straight line in what the metered row is worth, so a deal's best hold changes
where the upper edge of its 32 lines bends.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from vpanalyzer.charts.language.holds import hold_types_of
from vpanalyzer.combinatorics import Array
from vpanalyzer.machine import Machine
from vpanalyzer.model.meters import MeteredRow
from vpanalyzer.model.money.break_even import RisingMeter
from vpanalyzer.model.solving.hold_changes import cards_of, named_groups
from vpanalyzer.model.solving.solution import Solution

_BLOCK = 4096
_LEAST_STEP = Fraction(1, 10_000)  # between two pays


@dataclass(frozen=True)
class MeterChange:
    """Deals on which a rising meter makes one sort of hold give way to another.

    Attributes:
        meter: The reading, in money, at which the example changes.
        first_meter: The lowest reading at which a deal of this sort changes.
        last_meter: The highest.
        play: The new hold, in a chart's words.
        instead_of: The hold that it replaces.
        gain: What the change adds to the return at the highest of the steps.
        hand: The example.
        hold: Its new hold.
        old_hold: Its old hold.
    """

    meter: float
    first_meter: float
    last_meter: float
    play: str
    instead_of: str
    gain: float
    hand: tuple[str, ...]
    hold: tuple[str, ...]
    old_hold: tuple[str, ...]


def _bends(top: Solution, row: MeteredRow, deals: Array, holds: Array) -> list[Array]:
    """Every change from these holds up to `top`: its deal, old and new hold, place and gain."""
    machine, meters, values = top.machine, top.meters, np.array(top.values_asked.values, float)
    chances = machine.table.hold_outcomes(deals) / np.array(machine.deck.draws)[:, None, None]
    hits, end = chances[..., row.places[0]], values[row.places[0]]
    slopes = hits - row.is_shared * meters.repeats(hits)
    starts = chances @ values - meters.overlap(np.moveaxis(chances, -1, 0)) - slopes * end
    found = []
    live = np.arange(len(deals))
    while len(live):
        steeper = slopes[:, live] - slopes[holds, live]
        behind = starts[holds, live] - starts[:, live]
        meets = np.divide(behind, steeper, out=np.full(behind.shape, np.inf), where=steeper > 1e-15)
        place = meets.min(axis=0)
        new = np.where(meets <= place + 1e-9, steeper, -1).argmax(axis=0)
        gain = steeper[new, np.arange(len(live))] * (end - np.minimum(place, end))
        bends = place < end
        found.append(np.array([deals[live], holds, new, place, gain])[:, bends])
        live, holds = live[bends], new[bends]
    return found


def _lowest_with_same_rows(meter: RisingMeter, low: Fraction, high: Fraction) -> Fraction:
    """Passing another row's pay can move hands between rows; the lines hold only above that."""

    def row_names(machine: Machine) -> list[str]:
        return [machine.rows[row] for row in machine.rows_by_play.ravel().tolist()]

    top = meter.at(high).machine
    for other in sorted({pay for pay in top.pays if low <= pay < high}, reverse=True):
        if row_names(meter.at(max(low, other - _LEAST_STEP)).machine) != row_names(top):
            return other
    return low


def meter_changes(meter: RisingMeter, low: Fraction, high: Fraction) -> tuple[MeterChange, ...]:
    """The changes as the pay rises from `low` to `high`, most valuable first."""
    low, top = _lowest_with_same_rows(meter, low, high), meter.at(high)
    row, types = meter.row_in(top), hold_types_of(top.machine)
    stake = top.stake if top.nets_each_hand else top.stake.before_tax()

    def meter_of(net: float) -> float:
        return float(stake.gross(Fraction(net), low) * stake.line_bet)

    before, after = meter.at(low).play_asked.policy.holds, top.play_asked.policy.holds
    changed = np.flatnonzero(before != after)
    if len(changed) == 0 or stake.net(high) <= stake.net(low):
        return ()
    parts = [
        part
        for deals in np.array_split(changed, -(-len(changed) // _BLOCK))
        for part in _bends(top, row, deals, before[deals])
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
                hand=cards_of(types, types.cards[:, deals[usual]]),
                hold=cards_of(types, types.cards[:, deals[usual]], new[usual]),
                old_hold=cards_of(types, types.cards[:, deals[usual]], old[usual]),
            )
        )
    return tuple(sorted(found, key=lambda change: -change.gain))
