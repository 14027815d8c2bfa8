"""The paytables of a sweep, as a grid with an axis for each pay that varies, and their returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import compress, permutations
from math import prod
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.sweep import SweptOutcome, sweep_totals
from vpanalyzer.errors import VpaError, command, hint, located, quoted, say, term
from vpanalyzer.machine import class_kinds, deck_of
from vpanalyzer.quantities import decimal_text, whole_numbers
from vpanalyzer.readers.sweep_ranges import Steps, Values, parse_steps
from vpanalyzer.results import Progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.pay_changes import (
    bonus_pays,
    feature_following,
    refuse_impossible,
    repriced_rows,
)
from vpanalyzer.rules.paytable import Paytable
from vpanalyzer.rules.row_names import parse_row, parse_row_among
from vpanalyzer.rules.rule import Rule
from vpanalyzer.rules.typed_pays import PayForm, needs_unit

MOST_TABLES = 20_000_000
_MOST_PAYS = 1_000_000
_MOST_ROWS = 24
_VARIED_TWICE = "'{}' is varied twice; give each row one range"


class Axis(NamedTuple):
    """One range of a sweep, and the rows that it moves: usually a single one."""

    name: str
    steps: list[Fraction]  # ascending: pays per coin, or else the sizes of a bonus
    pays: dict[str, list[Fraction]]  # each row's pay per coin at each step
    is_in_money: bool  # as it was typed


@dataclass(frozen=True)
class PayGrid:
    """A table's *place* is its index in the flattened grid."""

    game: Paytable  # with every varied row in it
    usual: dict[str, Fraction]  # the game's pays, before any row was added
    axes: list[Axis]

    @property
    def shape(self) -> list[int]:
        return [len(axis.steps) for axis in self.axes]

    def pays_at(self, place: int) -> dict[str, Fraction]:
        point = zip(self.axes, np.unravel_index(place, self.shape), strict=True)
        return {row: pays[at] for axis, at in point for row, pays in axis.pays.items()}

    def table_at(self, place: int) -> Paytable:
        schedule = self.game.schedule
        for row, pay in self.pays_at(place).items():
            schedule = schedule.with_pay(parse_row(row), pay)
        return self.game.with_schedule(schedule)


def _row_names(key: object) -> list[str]:
    """Tied rows come as a tuple, or joined by equals signs."""
    parts = key if isinstance(key, tuple) else str(key).split("=")
    names = [str(part).strip() for part in parts]
    if len(names) != 1 and not (names and all(names)):
        example = hint('"full house=flush=5..7"', python='("full house", "flush")')
        raise VpaError(say("a row is missing from {}; tie rows like {}", quoted(key), example))
    return names


def make_grid(game: Paytable, vary: Mapping[Any, Values], denom: Fraction | None) -> PayGrid:
    tied = [_row_names(key) for key in vary] if isinstance(vary, Mapping) else []
    if not 1 <= sum(map(len, tied)) <= _MOST_ROWS:
        example = term("vary", "full house=6..10", python='vary={"full house": "6..10"}')
        raise VpaError(say("vary from 1 to {} rows, like {}", _MOST_ROWS, example))
    ranges = []
    for names, typed in zip(tied, vary.values(), strict=True):
        with located(" = ".join(_rule(game, name).name for name in names)):
            ranges.append(parse_steps(typed, game.coins))
    size = prod(each.size for each in ranges)
    if size > MOST_TABLES or max(each.size for each in ranges) > _MOST_PAYS:
        raise VpaError(
            f"this sweep has {size:,} tables. The limits are {MOST_TABLES:,} tables and "
            f"{_MOST_PAYS:,} pays for a row; narrow a range or widen its step"
        )
    axes = [_axis(game, *each, denom) for each in zip(tied, ranges, strict=True)]
    schedule, feature, varied = game.schedule, game.feature_spec, []
    for rule in (parse_row(row) for axis in axes for row in axis.pays):
        if schedule.find(rule) is None:
            feature = feature and feature_following(schedule, feature, rule, [])
            schedule = schedule.with_pay(rule, Fraction(0))
        if (row := schedule.find(rule)) in varied:
            raise VpaError(_VARIED_TWICE.format(rule.name))
        varied.append(row)
    widened = game.with_schedule(schedule)
    return PayGrid(widened.with_feature(feature) if feature else widened, game.pays, axes)


def _rule(game: Paytable, name: str) -> Rule:
    """The row of that name, as the game spells it if it has one."""
    schedule, rule = game.schedule, parse_row_among(name, game.schedule.rules)
    with located(rule.name):
        refuse_impossible(schedule, rule)
    row = schedule.find(rule)
    return row.rule if row else rule


def _axis(game: Paytable, names: list[str], typed: Steps, denom: Fraction | None) -> Axis:
    rules, form = [_rule(game, name) for name in names], typed.form
    name = " = ".join(rule.name for rule in rules)
    with located(name):
        steps = [form.per_coin(amount, game.coins, denom) for amount in typed.amounts]
    pays: dict[str, list[Fraction]] = {}
    for rule in rules:
        with located(rule.name):
            if form == PayForm():
                _refuse_unclear_range(steps, game.pays.get(rule.name, Fraction(0)), game.coins)
            moved = _bonus_steps(game, rule, form, steps) if form.bonus else {rule.name: steps}
        _refuse_meters(game, moved, is_bonus=bool(form.bonus))
        if twice := pays.keys() & moved.keys():
            raise VpaError(_VARIED_TWICE.format(min(twice)))
        pays |= moved
    return Axis(f"{name} {form.bonus}".strip(), steps, pays, form.unit == "money")


def _refuse_meters(game: Paytable, moved: Mapping[str, list[Fraction]], *, is_bonus: bool) -> None:
    """A swept pay would replace the meter, and a bonus would count it as a fixed pay."""
    rows = set(map(parse_row, moved))
    for row, pays in moved.items() if is_bonus and game.readings else ():
        changed = game.schedule.with_pay(parse_row(row), pays[-1])
        rows.update(repriced_rows(game.schedule, changed).values())
    for rule, _, _ in game.readings:
        if rule in rows:
            raise VpaError(
                say(
                    "{} has a meter; drop {meter=} to vary its pay, or see {} for other readings",
                    rule.name,
                    command("progressive"),
                )
            )


def _refuse_unclear_range(pays: list[Fraction], usual: Fraction, coins: int) -> None:
    if needs_unit(pays[0], usual, coins):
        low = decimal_text(pays[0], grouped=False)
        raise VpaError(
            f"these pays may be for all {coins} coins or for each. Write them like '{low}coins' "
            f"for the whole bet, or like '{low}/coin'"
        )


def _bonus_steps(
    game: Paytable, rule: Rule, form: PayForm, steps: list[Fraction]
) -> dict[str, list[Fraction]]:
    """The rows that a bonus reaches, each with its pay at every step."""
    schedule = game.schedule
    for end in (steps[0], steps[-1]):  # what rows can express at both ends, they can between
        bonus_pays(schedule, rule, partial(form.applied, end))
    usual = bonus_pays(schedule, rule, lambda pay: pay)
    rows = sorted(usual, key=usual.__getitem__, reverse=True)
    return {
        _rule(game, row.name).name: [form.applied(step, usual[row]) for step in steps]
        for row in rows
    }


def in_order(grid: PayGrid) -> Array:
    """Flags for the tables that pay no row less than one that the game pays less."""
    usual = grid.usual
    pays = {row: np.array(float(pay)) for row, pay in usual.items()}
    # Each row's pays lie along its own axis, so that together they broadcast.
    for axis, steps in zip(grid.axes, np.indices(grid.shape, sparse=True), strict=True):
        pays |= {row: np.array(each, float)[steps] for row, each in axis.pays.items()}
    wanted = np.ones(grid.shape, np.bool_)
    for higher, lower in permutations(usual, 2):
        if usual[higher] > usual[lower] and pays[higher].min() < pays[lower].max():
            wanted &= pays[higher] >= pays[lower]
    return wanted


def _outcomes(grid: PayGrid, whole: Mapping[str, Array]) -> tuple[list[SweptOutcome], Array]:
    """A hand is paid by the best row that it satisfies, which may change across the grid.

    So an outcome is a set of rows that could be the best. Returns them, and each kind of hand's.
    `whole` has each row's pays as whole numbers: one for each step, or just one if it is fixed.
    """
    schedule = grid.game.schedule
    matches = {
        row: satisfying(rule, schedule.kinds)
        for row, rule in zip(schedule.pays, schedule.rules, strict=True)
    }
    floor = np.max([matches[row] * pays[0] for row, pays in whole.items()], axis=0)
    # Tied rows pay alike, so they need no outcomes of their own.
    alike: dict[tuple[int, bytes], list[str]] = {}
    for number, axis in enumerate(grid.axes):
        for row in axis.pays:
            alike.setdefault((number, whole[row].tobytes()), []).append(row)
    could_pay = [
        np.any([matches[row] for row in rows], axis=0) & (whole[rows[0]][-1] > floor)
        for rows in alike.values()
    ]
    different, outcome_of_kind = np.unique([floor, *could_pay], axis=1, return_inverse=True)
    outcomes = []
    for least_pay, *flags in different.T:
        along: dict[int, Array] = {}
        for (number, _), rows in compress(alike.items(), flags):
            along[number] = np.maximum(whole[rows[0]], along.get(number, 0))
        outcomes.append(SweptOutcome(least_pay, along))
    return outcomes, outcome_of_kind.ravel()


def solve_grid(
    grid: PayGrid, wanted: Array, progress: Progress, *, variances: bool
) -> tuple[Array, Array | None]:
    """The returns and variances of a plain game on one line, as `GridSolver.solve` gives them."""
    game = grid.game
    tried = {row: [pay] for row, pay in game.pays.items()}
    for axis in grid.axes:
        tried |= axis.pays
    numbers, unit = whole_numbers([pay for pays in tried.values() for pay in pays])
    in_turn = iter(numbers)
    whole = {row: np.fromiter(in_turn, float, len(pays)) for row, pays in tried.items()}
    outcomes, outcome_of_kind = _outcomes(grid, whole)
    deck = deck_of(game.schedule)
    table = DrawTable(
        subset_index(deck), outcome_of_kind[class_kinds(deck, game.schedule.kinds)], len(outcomes)
    )
    returns, squares = sweep_totals(table, outcomes, wanted, progress, squares=variances)
    combinations = deck.deals * deck.common_draws
    returns /= float(combinations / unit)
    if squares is None:
        return returns, None
    squares /= float(combinations / unit**2)
    squares -= returns**2
    return returns, squares.clip(0, out=squares)  # rounding could leave a constant pay below 0
