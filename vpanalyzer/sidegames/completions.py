"""What an unfinished hand could become, if its other cards come at random from the deck."""

from collections.abc import Sequence

import numpy as np

from vpanalyzer.machine import Machine


def completions(machine: Machine, cards: Sequence[int]) -> list[int]:
    """For each row, the five-card hands that hold these cards."""
    table = machine.table
    number, _ = table.index.levels[len(cards)].locate_one(cards)
    if len(cards) == 5:
        return list(np.bincount([table.outcomes[number]], minlength=table.outcome_count).tolist())
    return list(table.containing[:, table.index.starts[len(cards)] + number].tolist())
