"""The rows of a machine that a hand's name stands for, as `quads` may for several."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import PAY, VpaError, quoted, say
from vpanalyzer.machine import Machine
from vpanalyzer.rules.matching import in_table, satisfying_plays
from vpanalyzer.rules.row_names import parse_row
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.schedule import PaySchedule


def _rows_paid_as(machine: Machine, table: PaySchedule, rule: Rule) -> list[int]:
    """The rule's row, and any in which a feature keeps its dealt hands apart."""
    names, dealt = [rule.name], rule._replace(dealt=True).name
    if dealt in machine.rows and dealt not in table.pays:
        names.append(dealt)
    return [machine.rows.index(name) for name in names]


def rows_making_up(machine: Machine, rule: Rule) -> list[int]:
    """The rows of its category that pay that hand. None, if they pay other hands too."""
    own = machine.schedule
    if own.kinds_with(rule) is not own.kinds:
        return []
    hands = satisfying_plays(in_table(rule, own.rules), own.kinds)
    places = _rows_paying(machine, hands, rule)
    return places if all(hands[machine.rows_by_play == place].all() for place in places) else []


@lru_cache(maxsize=1)
def rows_by_hand(machine: Machine) -> Callable[[str], list[int]]:
    """`rows_making_up` by a hand's name. A feature's rule asks it again for every step."""
    return cache(lambda hand: rows_making_up(machine, parse_row(hand)))


def _rows_paying(machine: Machine, hands: Array, alike: Rule) -> list[int]:
    paying, rules = np.unique(machine.rows_by_play[hands]).tolist(), machine.schedule.rules
    return [at for at, rule in enumerate(rules) if at in paying and rule.category is alike.category]


def rows_named(machine: Machine, table: PaySchedule, typed: str) -> list[int]:
    """The table's row of that name, or else those that make up the hand."""
    rule = parse_row(str(typed))
    if row := table.find(rule):
        return sorted(_rows_paid_as(machine, table, row.rule))
    if places := rows_making_up(machine, rule):
        return places
    missing = f"there is no row {quoted(typed)} to count; the rows are {', '.join(table.pays)}. "
    raise VpaError(
        missing + say("To count another hand, give it a row at its usual pay with {}", PAY)
    )


def finer_rows(machine: Machine, rows: Sequence[int]) -> list[str]:
    """Other rows of the same category that take some of these rows' hands, as a kicker's does."""
    own = machine.schedule
    paying: set[int] = set()
    for rule in (own.rules[row] for row in rows):
        paying.update(_rows_paying(machine, satisfying_plays(rule, own.kinds), rule))
    return [machine.rows[row] for row in sorted(paying - set(rows))]
