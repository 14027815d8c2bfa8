"""How often a row comes in a number of rounds."""

from collections.abc import Sequence

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, as_typed, quoted
from vpanalyzer.machine import Machine
from vpanalyzer.model.solving.solved_hands import SolvedHands
from vpanalyzer.rules.matching import in_table, satisfying_plays
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import PaySchedule


def rows_paid_as(machine: Machine, table: PaySchedule, rule: Rule) -> list[int]:
    """The rule's row, and any in which a feature keeps its dealt hands apart."""
    names, dealt = [rule.name], rule._replace(dealt=True).name
    if dealt in machine.rows and dealt not in table.pays:
        names.append(dealt)
    return [machine.rows.index(name) for name in names]


def rows_named(machine: Machine, table: PaySchedule, typed: str) -> list[int]:
    """The table's row of that name, or else those that make up the hand, as `quads` may."""
    rule, own = parse_row(str(typed)), machine.schedule
    if row := table.find(rule):
        return sorted(rows_paid_as(machine, table, row.rule))
    places: list[int] = []
    if own.kinds_with(rule) is own.kinds:
        hands = satisfying_plays(in_table(rule, own.rules), own.kinds)
        paying = np.unique(machine.rows_by_play[hands]).tolist()
        alike = [at for at, each in enumerate(own.rules) if each.category is rule.category]
        places = [place for place in paying if place in alike]
        if not all(hands[machine.rows_by_play == place].all() for place in places):
            places = []  # those rows pay other hands too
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
    lines = solution.stake.lines
    numbers = {position: number for number, position in enumerate(solution.graph.turns_at)}
    going_on, ending = np.zeros((2, len(numbers), len(numbers)), complex)
    for turn, play in solution.plays.items():
        if lines > 1:  # given the deal, lines are independent
            draws, weights = play.sorts
            one_line = 1 + (z - 1) * draws[:, rows].sum(axis=1)
            ending += float(turn.chance) * (weights @ one_line**lines)
            continue
        for row, (count, step) in enumerate(zip(play.counts, turn.steps, strict=True)):
            chance = float(turn.chance * count / sum(play.counts)) * (z if row in rows else 1)
            matrix = going_on if step.same_round else ending
            matrix[numbers[turn.position], numbers[step.then]] += chance
    return np.linalg.solve(np.eye(len(numbers)) - going_on, ending)
