"""How often a row comes in a number of rounds."""

from collections.abc import Sequence

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, as_typed, quoted
from vpanalyzer.model.machine import Machine
from vpanalyzer.model.solved_hands import SolvedHands
from vpanalyzer.rules.matching import in_table, satisfying_plays
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.schedule import PaySchedule


def rows_named(machine: Machine, table: PaySchedule, typed: str) -> list[int]:
    """The table's row of that name, or else those that make up the hand, as `quads` may."""
    rule, own = parse_row(str(typed)), machine.schedule
    if row := table.find(rule):
        # A feature may keep the dealt hands in a row of their own.
        dealt = row.rule._replace(dealt=True).name
        names = {row.rule.name} | ({dealt} - set(table.pays))
        return [place for place, name in enumerate(machine.rows) if name in names]
    places: list[int] = []
    if own.kinds_with(rule) is own.kinds:
        hands = satisfying_plays(in_table(rule, own.rules), own.kinds)
        paying = np.unique(machine.rows_by_play[hands]).tolist()
        alike = [at for at, each in enumerate(own.rules) if each.category is rule.category]
        places = [place for place in paying if place in alike]
        places *= all(hands[machine.rows_by_play == place].all() for place in places)
    if not places:
        adding = as_typed("--pay", "with_pays()")
        raise VpaError(
            f"there is no row {quoted(typed)} to count; the rows are {', '.join(table.pays)}. "
            f"To count another hand, give it a row at its usual pay with {adding}"
        )
    return places


def finer_rows(machine: Machine, rows: Sequence[int]) -> list[str]:
    """Other rows of the same category that take some of these rows' hands, as a kicker's does."""
    own = machine.schedule
    paying: set[int] = set()
    for rule in (own.rules[row] for row in rows):
        taking = np.unique(machine.rows_by_play[satisfying_plays(rule, own.kinds)]).tolist()
        paying |= {
            at
            for at, each in enumerate(own.rules)
            if at in taking and each.category is rule.category
        }
    return [machine.rows[row] for row in sorted(paying - set(rows))]


def round_transform(solution: SolvedHands, rows: Sequence[int], z: complex) -> Array:
    """Entry i, j is E[z ^ hits] over the rounds that start at position i and end at j."""
    lines, numbers = (
        solution.stake.lines,
        {each: at for at, each in enumerate(solution.graph.turns_at)},
    )
    going_on, ending = np.zeros((2, len(numbers), len(numbers)), complex)
    for turn, play in solution.plays.items():
        if lines > 1:  # given the deal, lines are independent
            draws, weights = play.sorts
            ending += float(turn.chance) * (
                weights @ (1 + (z - 1) * draws[:, rows].sum(axis=1)) ** lines
            )
            continue
        for row, (count, step) in enumerate(zip(play.counts, turn.steps, strict=True)):
            chance = float(turn.chance * count / sum(play.counts)) * (z if row in rows else 1)
            (going_on if step.same_round else ending)[
                numbers[turn.position], numbers[step.then]
            ] += chance
    return np.linalg.solve(np.eye(len(numbers)) - going_on, ending)
