"""The exact return of every combination of some rows' pays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations
from math import prod
from typing import Any

import numpy as np

from vpanalyzer.api.rtp import rtp
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.sweep import SweptOutcome, sweep_totals
from vpanalyzer.errors import VpaError, located, quoted
from vpanalyzer.model.machine import class_kinds, deck_of
from vpanalyzer.quantities import counted, decimal_text, parse_count, plain_number, whole_numbers
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.sweep_ranges import Values, parse_steps, parse_target
from vpanalyzer.results import Listing, Progress, no_progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import Paytable, row_named, schedule_of, with_schedule
from vpanalyzer.rules.row_names import parse_row

MOST_TABLES = 20_000_000
_MOST_PAYS = 1_000_000
_MOST_ROWS = 24


@dataclass(frozen=True)
class SweptTable:
    pays: dict[str, float]  # of the rows varied
    rtp: float
    changes: int | None = None  # rows that differ from the game; with a target
    variance: float | None = None
    hit_frequency: float | None = None


@dataclass(frozen=True, eq=False)
class SweptTables(Sequence[SweptTable]):
    """Tables kept as arrays, and made into objects only when asked for."""

    axes: dict[str, list[float]]
    returns: Array  # an axis for each row varied; NaN for a table that was skipped
    places: Array  # in the flattened grid, of the tables listed
    changes: Array | None = None
    details: list[tuple[float, float]] = field(default_factory=list)  # for the first few

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]
        point = np.unravel_index(self.places[place], self.returns.shape)
        return SweptTable(
            {row: pays[at] for (row, pays), at in zip(self.axes.items(), point, strict=True)},
            float(self.returns[point]),
            None if self.changes is None else int(self.changes[place]),
            *(self.details[place] if place < len(self.details) else ()),
        )

    def __iter__(self) -> Iterator[SweptTable]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True, kw_only=True)
class SweepResult(Listing[SweptTable]):
    items: SweptTables
    game: str
    name: str
    coins: int
    skipped: int


def _axes(game: Paytable, vary: Mapping[str, Values]) -> tuple[Paytable, dict[str, list[Fraction]]]:
    """The game with every varied row in it, and each row's pays."""
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= _MOST_ROWS:
        raise VpaError(f'vary from 1 to {_MOST_ROWS} rows, like --vary "full house=6..10"')
    steps = {}
    for name, typed in vary.items():
        rule = parse_row(str(name))
        if schedule_of(game).find(rule) is None:
            game = with_schedule(game, schedule_of(game).with_pay(rule, Fraction(0)))
        row = row_named(game, name).rule.name
        if row in steps:
            raise VpaError(f"{quoted(name)} is varied twice; give each row one range")
        with located(row):
            steps[row] = parse_steps(typed)
    size = prod(each.size for each in steps.values())
    if size > MOST_TABLES or max(each.size for each in steps.values()) > _MOST_PAYS:
        raise VpaError(
            f"this sweep has {size:,} tables. The limits are {MOST_TABLES:,} tables and "
            f"{_MOST_PAYS:,} pays for a row; narrow a range or widen its step"
        )
    return game, {row: list(each.pays) for row, each in steps.items()}


def _warnings(game: Paytable, pays: Mapping[str, list[Fraction]]) -> Iterator[str]:
    for (row, usual), rule in zip(game.pays.items(), schedule_of(game).rules, strict=True):
        if row not in pays:
            continue
        if not satisfying(rule, schedule_of(game).kinds).any():
            yield f"Warning: '{row}' can never be paid: no hand in this deck makes it."
        least = pays[row][0]
        if game.coins > 1 and usual >= 100 and least >= usual * game.coins:
            yield (
                f"Warning: {row} {decimal_text(least)} is read as the pay for each coin. "
                f"If it is the pay for all {game.coins}, divide the pays by {game.coins}."
            )


def _along(values: Array, axis: int, dimensions: int) -> Array:
    return values.reshape([-1 if at == axis else 1 for at in range(dimensions)])


def _in_order(usual: Mapping[str, Fraction], grid: Mapping[str, Array], shape: list[int]) -> Array:
    """Flags for the tables that pay no row less than one that the game pays less."""
    pays = {row: grid.get(row, np.array(float(pay))) for row, pay in usual.items()}
    wanted = np.ones(shape, np.bool_)
    for higher, lower in permutations(usual, 2):
        if usual[higher] > usual[lower] and pays[higher].min() < pays[lower].max():
            wanted &= pays[higher] >= pays[lower]
    return wanted


def _outcomes(
    game: Paytable, fixed: Mapping[str, int], axes: Mapping[str, Array]
) -> tuple[list[SweptOutcome], Array]:
    """A hand is paid by the best row that it satisfies, which may change across the grid.

    So an outcome is a set of rows that could be the best. Returns them, and each kind of hand's.
    """
    matches = {
        row: satisfying(rule, schedule_of(game).kinds)
        for row, rule in zip(game.pays, schedule_of(game).rules, strict=True)
    }
    least = {**fixed, **{row: pays[0] for row, pays in axes.items()}}
    floor = np.max([matches[row] * float(pay) for row, pay in least.items()], axis=0)
    could_pay = [matches[row] & (pays[-1] > floor) for row, pays in axes.items()]
    different, outcome_of_kind = np.unique([floor, *could_pay], axis=1, return_inverse=True)
    outcomes = [
        SweptOutcome(each[0], tuple(np.flatnonzero(each[1:]).tolist())) for each in different.T
    ]
    return outcomes, outcome_of_kind.ravel()


def _returns(
    game: Paytable, pays: Mapping[str, list[Fraction]], wanted: Array, progress: Progress
) -> Array:
    fixed = {row: pay for row, pay in game.pays.items() if row not in pays}
    whole, unit = whole_numbers([*fixed.values(), *(pay for row in pays.values() for pay in row)])
    numbers = iter(whole)
    whole_fixed = {row: next(numbers) for row in fixed}
    axes = {row: np.fromiter(numbers, float, len(each)) for row, each in pays.items()}
    outcomes, outcome_of_kind = _outcomes(game, whole_fixed, axes)
    deck = deck_of(schedule_of(game))
    table = DrawTable(
        subset_index(deck),
        outcome_of_kind[class_kinds(deck, schedule_of(game).kinds)],
        len(outcomes),
    )
    totals = sweep_totals(table, outcomes, list(axes.values()), wanted, progress)
    totals /= float(deck.deals * deck.common_draws / unit)
    return totals


def _on_target(
    returns: Array,
    low: float,
    high: float,
    grid: Mapping[str, Array],
    usual: Mapping[str, Fraction],
) -> tuple[Array, Array, bool]:
    """The tables in range, else the nearest on each side; their changes; and which of the two."""
    flat = returns.ravel()
    places = np.flatnonzero((flat >= low) & (flat <= high))
    in_range = len(places) > 0 and low < high
    if not in_range:
        nearest = [
            np.max(flat, where=flat <= low, initial=-1),
            np.min(flat, where=flat >= high, initial=np.inf),
        ]
        places = np.flatnonzero(np.isin(flat, nearest))
    changes, distance = np.zeros(len(places), np.uint8), np.zeros(len(places))
    stride = returns.size
    for row, values in grid.items():
        stride //= values.size
        pays, base = values.ravel()[places // stride % values.size], float(usual.get(row, 0))
        changes += pays != base
        distance += abs(pays - base) / max(base, 1)
    order = np.lexsort((distance, changes))
    if not in_range:
        order = order[np.sort(np.unique(flat[places[order]], return_index=True)[1])]
    return places[order], changes[order], in_range


def sweep(
    game: Game,
    *,
    vary: Mapping[str, Values],
    target: Values | None = None,
    any_order: bool = False,
    top: int = 100,
    coins: int | None = None,
    progress: Progress = no_progress,
) -> SweepResult:
    """The optimal return of every combination of the pays in `vary`.

    With a `target`, only the tables that meet it, and the first `top` have their variance too.

    >>> [round(table.rtp, 4) for table in sweep("job-9-6", vary={"full house": "8..9"})]
    [0.9839, 0.9954]
    """
    paytable = load(game, coins=coins)
    bounds = None if target is None else parse_target(target)
    top = parse_count(top, "top", 0, 100_000)
    widened, pays = _axes(paytable, vary)
    shape = [len(each) for each in pays.values()]
    grid = {
        row: _along(np.array(each, float), at, len(pays))
        for at, (row, each) in enumerate(pays.items())
    }
    wanted = np.ones(shape, np.bool_) if any_order else _in_order(paytable.pays, grid, shape)
    skipped = int(wanted.size - wanted.sum())
    rule = f"a row less than one that {paytable.id} pays less; --any-order keeps such tables"
    if skipped == wanted.size:
        raise VpaError(f"every one of these tables pays {rule}")
    notes = (*paytable.notes, *_warnings(widened, pays))
    if skipped:
        notes += (f"skipped {counted(skipped, 'table')} for paying {rule}.",)
    returns = _returns(widened, pays, wanted, progress)

    axes = {row: list(map(plain_number, each)) for row, each in pays.items()}
    tables = SweptTables(axes, returns, np.flatnonzero(wanted))
    if bounds is not None:
        places, changes, in_range = _on_target(returns, *bounds, grid, paytable.pays)
        tables = SweptTables(axes, returns, places, changes)
        if np.nanmax(returns) < bounds[0] or np.nanmin(returns) > bounds[1]:
            side = "less" if np.nanmax(returns) < bounds[0] else "more"
            notes += (f"every table returns {side} than the target; this is the nearest.",)
        elif not in_range and bounds[0] < bounds[1]:
            notes += ("no table is in that range; these are the nearest on each side.",)
        for place in places[:top]:
            changed = schedule_of(widened)
            for (row, each), at in zip(pays.items(), np.unravel_index(place, shape), strict=True):
                changed = changed.with_pay(parse_row(row), each[at])
            solved = rtp(with_schedule(widened, changed))
            tables.details.append((solved.variance, solved.hit_frequency))
    return SweepResult(
        items=tables,
        notes=notes,
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        skipped=skipped,
    )
