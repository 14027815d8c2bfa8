"""Where two ways of playing one machine differ, and what that costs."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from vpanalyzer.cards import CARD_NAMES
from vpanalyzer.charts.language.holds import HoldTypes
from vpanalyzer.charts.language.naming import describe, narrowed
from vpanalyzer.combinatorics import Array
from vpanalyzer.model.machine import Machine
from vpanalyzer.quantities import whole_numbers


@dataclass(frozen=True)
class HoldChange:
    """Deals on which one sort of hold gives way to another."""

    play: str
    instead_of: str
    gain: float  # to the return
    probability: float  # of such a deal
    hand: tuple[str, ...]  # the one where it matters most
    hold: tuple[str, ...]
    old_hold: tuple[str, ...]


class Shortfall(NamedTuple):
    """For each class of deal, the EV lost by playing one way instead of a better one."""

    per_hand: Array
    overall: Array  # times the deal's chance


def shortfall(
    machine: Machine, values: Sequence[Fraction], best: Array, played: Array
) -> Shortfall:
    """Whole numbers are subtracted first, so a tie loses exactly 0."""
    whole, unit = whole_numbers(values)
    table = machine.table
    lost = table.scaled_totals(best, whole) - table.scaled_totals(played, whole)
    per_hand = (lost / machine.deck.common_draws).astype(float) * float(unit)
    return Shortfall(per_hand, per_hand * table.index.deals.weights / machine.deck.deals)


def cards_of(types: HoldTypes, deal: int, hold: int = 0b11111) -> tuple[str, ...]:
    cards = types.cards[:, deal].tolist()
    return tuple(CARD_NAMES[cards[place]] for place in range(4, -1, -1) if int(hold) >> place & 1)


def named_groups(
    types: HoldTypes, deals: Array, new: Array, old: Array
) -> dict[tuple[str, str], Array]:
    """Places in `deals`, by the names of the new and old holds there."""
    held = np.array([types.type_of[holds, deals] for holds in (new, old)])
    pairs, pair_of = np.unique(held, axis=1, return_inverse=True)
    names = {each: describe(types, each) for each in np.unique(pairs).tolist()}
    labels = [(names[one], names[other]) for one, other in pairs.T.tolist()]
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    label_of = np.array([numbers[label] for label in labels], np.intp)[pair_of.ravel()]
    return {
        (narrowed(types, name, held[0, label_of == number]), old_name): np.flatnonzero(
            label_of == number
        )
        for (name, old_name), number in numbers.items()
    }


def changes(types: HoldTypes, lost: Shortfall, new: Array, old: Array) -> tuple[HoldChange, ...]:
    """The plays that change, most valuable first."""
    found = []
    changed = np.flatnonzero(lost.per_hand > 0)
    for names, group in named_groups(types, changed, new[changed], old[changed]).items():
        deals = changed[group]
        deal = int(deals[lost.overall[deals].argmax()])
        found.append(
            HoldChange(
                *names,
                gain=float(lost.overall[deals].sum()),
                probability=int(types.weights[deals].sum(dtype=np.int64)) / types.deck.deals,
                hand=cards_of(types, deal),
                hold=cards_of(types, deal, new[deal]),
                old_hold=cards_of(types, deal, old[deal]),
            )
        )
    return tuple(sorted(found, key=lambda change: -change.gain))
