"""The heuristic by which a play-out places cards: a value for every state of a line.

The mean points of a line's completions make a poor value, since a player chooses among cards and
cannot chase everything on every line. So the value leans towards the better cards, and rows and
columns may chase different hands.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.rules.rule import SUITED, Category, Rule
from vpanalyzer.sidegames.squares.line_states import FIRST_FULL_LINE, FIRST_STATE, LineStates


class Aim(NamedTuple):
    """What a line chases: a weight on the points of each sort of hand, and how hard it chooses."""

    flushes: float  # straight flushes and royals among them
    straights: float
    sets: float  # all other hands, from a pair up
    optimism: float  # the extra weight on a next card that is better than the average one

    def weight(self, rule: Rule) -> float:
        if rule.category in SUITED:
            return self.flushes
        return self.straights if rule.category is Category.STRAIGHT else self.sets


class Style(NamedTuple):
    """A way to play the whole grid."""

    rows: Aim
    columns: Aim  # and diagonals


# The aims for flushes and sets were tuned on 20,000 seeded games under American points.
_FLUSHES = Aim(flushes=0.7, straights=0.12, sets=0.4, optimism=11)
_SETS = Aim(flushes=0.1, straights=0.5, sets=1, optimism=4)
_STRAIGHTS = Aim(flushes=0.3, straights=1, sets=0.2, optimism=5)
_ANYTHING = Aim(flushes=1, straights=1, sets=1, optimism=1)
AIMS = (_FLUSHES, _SETS, _STRAIGHTS, _ANYTHING)
STYLES = (
    Style(rows=_FLUSHES, columns=_SETS),
    Style(rows=_SETS, columns=_FLUSHES),
    Style(rows=_STRAIGHTS, columns=_SETS),
    Style(rows=_SETS, columns=_STRAIGHTS),
    Style(rows=_ANYTHING, columns=_ANYTHING),
)


def _values(states: LineStates, rules: Sequence[Rule], aim: Aim) -> Array:
    """(states,) floats, by backward induction from the full lines.

    A full line is worth its points times the aim's weight. Any other line is worth a weighted mean,
    over the next card, of what it becomes.
    """
    weight_of_row = [*map(aim.weight, rules), 0]  # the last row is the one that pays nothing
    values = np.zeros(FIRST_FULL_LINE + len(states.points))
    values[FIRST_FULL_LINE:] = states.points * np.take(weight_of_row, states.rows)
    for size in reversed(range(5)):
        of_size = slice(FIRST_STATE[size], FIRST_STATE[size + 1])
        next_values, chances = values[states.after[of_size]], states.available[of_size]
        is_good = next_values > np.average(next_values, axis=1, weights=chances, keepdims=True)
        leaning = chances * (1 + aim.optimism * is_good)
        values[of_size] = np.average(next_values, axis=1, weights=leaning)
    return values


def card_gains(states: LineStates, rules: Sequence[Rule]) -> Array:
    """(AIMS, unfinished states, deck) float32: what each card adds to the value of a line."""
    gains = []
    for aim in AIMS:
        values = _values(states, rules, aim)
        gains.append(values[states.after] - values[:FIRST_FULL_LINE, None])
    return np.array(gains, np.float32)
