"""The part of `risk`'s result that says how often a row comes on a trip."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vpanalyzer.bankroll.fourier import hit_chances
from vpanalyzer.model.named_rows import finer_rows, rows_named
from vpanalyzer.model.scenario import Scenario


@dataclass(frozen=True)
class HitCount:
    """One number of times that a row may come on a trip.

    Attributes:
        hits: The number, over all the lines.
        probability: The chance of exactly that many, to within 1e-9.
    """

    hits: int
    probability: float


class HitCounts(NamedTuple):
    counted: str  # the rows, in words
    counts: tuple[HitCount, ...]
    notes: tuple[str, ...]


def hit_counts(scenario: Scenario, typed: str, hands: int) -> HitCounts:
    solution, table = scenario.solve(), scenario.paytable.schedule
    rows, lines = rows_named(solution.machine, table, typed), scenario.stake.lines

    def generating(z: complex) -> complex:
        return complex(np.linalg.matrix_power(solution.round_transform(rows, z), hands)[0].sum())

    mean = float(sum(solution.row_hits[row] for row in rows)) * lines * hands
    # What one round leaves for the next may bring a second hit with it.
    together = lines * solution.graph.most_hands * (1 + solution.graph.carries_over)
    chances = hit_chances(generating, mean, together)
    names = [solution.machine.rows[row] for row in rows]
    counted = " or ".join(name for name in names if name in table.pays)
    notes = tuple(
        f"the count leaves out {name}, which has a row of its own."
        for name in finer_rows(solution.machine, rows)
    )
    return HitCounts(counted, tuple(map(HitCount, chances, chances.values())), notes)
