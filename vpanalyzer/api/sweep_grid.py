"""The paytables of a sweep, as a grid with an axis for each pay that varies, and their returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from math import prod
from typing import Any

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.sweep import SweptOutcome, sweep_totals
from vpanalyzer.errors import VpaError, as_typed, located, quoted
from vpanalyzer.model.machine import class_kinds, deck_of
from vpanalyzer.quantities import decimal_text, whole_numbers
from vpanalyzer.readers.sweep_ranges import Values, parse_steps
from vpanalyzer.results import Progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import Paytable, row_named, schedule_of, with_schedule
from vpanalyzer.rules.row_names import parse_row

MOST_TABLES = 20_000_000
_MOST_PAYS = 1_000_000
_MOST_ROWS = 24

Rows = tuple[str, ...]  # that are tied to one pay; usually a single row


@dataclass(frozen=True)
class PayGrid:
    """A table's *place* is its index in the flattened grid."""

    game: Paytable  # with every varied row in it
    usual: dict[str, Fraction]  # the game's pays, before any row was added
    axes: dict[Rows, list[Fraction]]  # the pays are ascending

    @property
    def shape(self) -> list[int]:
        return [len(pays) for pays in self.axes.values()]

    def pays_at(self, place: int) -> dict[str, Fraction]:
        point = zip(self.axes.items(), np.unravel_index(place, self.shape), strict=True)
        return {row: pays[at] for (rows, pays), at in point for row in rows}

    def table_at(self, place: int) -> Paytable:
        schedule = schedule_of(self.game)
        for row, pay in self.pays_at(place).items():
            schedule = schedule.with_pay(parse_row(row), pay)
        return with_schedule(self.game, schedule)


def _row_names(key: object) -> list[str]:
    """Tied rows come as a tuple, or joined by equals signs."""
    parts = key if isinstance(key, tuple) else str(key).split("=")
    names = [str(part).strip() for part in parts]
    if len(names) != 1 and not (names and all(names)):
        example = as_typed('"full house=flush=5..7"', '("full house", "flush")')
        raise VpaError(f"a row is missing from {quoted(key)}; tie rows like {example}")
    return names


def make_grid(game: Paytable, vary: Mapping[Any, Values]) -> PayGrid:
    tied = [_row_names(key) for key in vary] if isinstance(vary, Mapping) else []
    if not 1 <= sum(map(len, tied)) <= _MOST_ROWS:
        example = as_typed('--vary "full house=6..10"', 'vary={"full house": "6..10"}')
        raise VpaError(f"vary from 1 to {_MOST_ROWS} rows, like {example}")
    usual, steps = game.pays, {}
    varied: list[str] = []
    for names, typed in zip(tied, vary.values(), strict=True):
        for name in names:
            rule = parse_row(name)
            if schedule_of(game).find(rule) is None:
                game = with_schedule(game, schedule_of(game).with_pay(rule, Fraction(0)))
            row = row_named(game, name).rule.name
            if row in varied:
                raise VpaError(f"{quoted(name)} is varied twice; give each row one range")
            varied.append(row)
        rows = tuple(varied[-len(names) :])
        with located(axis_name(rows)):
            steps[rows] = parse_steps(typed)
    size = prod(each.size for each in steps.values())
    if size > MOST_TABLES or max(each.size for each in steps.values()) > _MOST_PAYS:
        raise VpaError(
            f"this sweep has {size:,} tables. The limits are {MOST_TABLES:,} tables and "
            f"{_MOST_PAYS:,} pays for a row; narrow a range or widen its step"
        )
    return PayGrid(game, usual, {rows: list(each.pays) for rows, each in steps.items()})


def axis_name(rows: Rows) -> str:
    return " = ".join(rows)


def pay_warnings(grid: PayGrid) -> Iterator[str]:
    game, lowest = grid.game, grid.pays_at(0)
    for (row, usual), rule in zip(game.pays.items(), schedule_of(game).rules, strict=True):
        if row not in lowest:
            continue
        if not satisfying(rule, schedule_of(game).kinds).any():
            yield f"Warning: '{row}' can never be paid: no hand in this deck makes it."
        least = lowest[row]
        if game.coins > 1 and usual >= 100 and least >= usual * game.coins:
            yield (
                f"Warning: {row} {decimal_text(least)} is read as the pay for each coin. "
                f"If it is the pay for all {game.coins}, divide the pays by {game.coins}."
            )


def in_order(grid: PayGrid) -> Array:
    """Flags for the tables that pay no row less than one that the game pays less."""
    usual = grid.usual
    pays = {row: np.array(float(pay)) for row, pay in usual.items()}
    # Each row's pays lie along its own axis, so that together they broadcast.
    spread = np.ix_(*(np.array(each, float) for each in grid.axes.values()))
    for rows, each in zip(grid.axes, spread, strict=True):
        pays.update(dict.fromkeys(rows, each))
    wanted = np.ones(grid.shape, np.bool_)
    for higher, lower in permutations(usual, 2):
        if usual[higher] > usual[lower] and pays[higher].min() < pays[lower].max():
            wanted &= pays[higher] >= pays[lower]
    return wanted


def _outcomes(
    game: Paytable, fixed: Mapping[str, int], axes: Mapping[Rows, Array]
) -> tuple[list[SweptOutcome], Array]:
    """A hand is paid by the best row that it satisfies, which may change across the grid.

    So an outcome is a set of rows that could be the best. Returns them, and each kind of hand's.
    """
    matches = {
        row: satisfying(rule, schedule_of(game).kinds)
        for row, rule in zip(game.pays, schedule_of(game).rules, strict=True)
    }
    least = {**fixed, **{row: pays[0] for rows, pays in axes.items() for row in rows}}
    floor = np.max([matches[row] * float(pay) for row, pay in least.items()], axis=0)
    could_pay = [
        np.any([matches[row] for row in rows], axis=0) & (pays[-1] > floor)
        for rows, pays in axes.items()
    ]
    different, outcome_of_kind = np.unique([floor, *could_pay], axis=1, return_inverse=True)
    outcomes = [
        SweptOutcome(least_pay, tuple(np.flatnonzero(axis_flags).tolist()))
        for least_pay, *axis_flags in different.T
    ]
    return outcomes, outcome_of_kind.ravel()


def solve_grid(
    grid: PayGrid, wanted: Array, progress: Progress, *, variances: bool
) -> tuple[Array, Array | None]:
    """Every table's return, and its variance if asked for. They are NaN where not `wanted`."""
    game, varied = grid.game, grid.pays_at(0)
    fixed = {row: pay for row, pay in game.pays.items() if row not in varied}
    tried = (pay for pays in grid.axes.values() for pay in pays)
    whole, unit = whole_numbers([*fixed.values(), *tried])
    numbers = iter(whole)
    whole_fixed = {row: next(numbers) for row in fixed}
    axes = {rows: np.fromiter(numbers, float, len(pays)) for rows, pays in grid.axes.items()}
    outcomes, outcome_of_kind = _outcomes(game, whole_fixed, axes)
    deck = deck_of(schedule_of(game))
    table = DrawTable(
        subset_index(deck),
        outcome_of_kind[class_kinds(deck, schedule_of(game).kinds)],
        len(outcomes),
    )
    returns, squares = sweep_totals(
        table, outcomes, list(axes.values()), wanted, progress, squares=variances
    )
    combinations = deck.deals * deck.common_draws
    returns /= float(combinations / unit)
    if squares is None:
        return returns, None
    squares /= float(combinations / unit**2)
    squares -= returns**2
    return returns, squares.clip(0, out=squares)  # rounding could leave a constant pay below 0
