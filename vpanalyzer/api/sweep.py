"""The exact return of every combination of some rows' pays."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from math import prod
from typing import Any, NamedTuple

import numpy as np

from vpanalyzer.api.rtp import rtp
from vpanalyzer.arguments import checked
from vpanalyzer.combinatorics import Array
from vpanalyzer.engine.draws import DrawTable
from vpanalyzer.engine.index import subset_index
from vpanalyzer.engine.sweep import SweptOutcome, sweep_totals
from vpanalyzer.errors import VpaError, as_typed, located, option, quoted
from vpanalyzer.model.machine import class_kinds, deck_of
from vpanalyzer.quantities import (
    Count,
    counted,
    decimal_text,
    parse_count,
    plain_number,
    whole_numbers,
)
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.sweep_ranges import Target, Values, parse_steps, parse_target
from vpanalyzer.results import Listing, Progress, no_progress
from vpanalyzer.rules.matching import satisfying
from vpanalyzer.rules.paytable import (
    Paytable,
    refuse_feature,
    row_named,
    schedule_of,
    with_schedule,
)
from vpanalyzer.rules.row_names import parse_row

MOST_TABLES = 20_000_000
_MOST_PAYS = 1_000_000
_MOST_ROWS = 24
_USUAL_TOP = 100


@dataclass(frozen=True)
class SweptTable:
    """One paytable of a sweep.

    Attributes:
        pays: The pay per coin of each row that was varied.
        rtp: The return with optimal play, as a share of the bet.
        changes: The number of rows whose pay differs from the game's. None without a target.
        variance: The variance of one hand's pay, in bets squared. None except for the first `top`
            tables of a sweep with a target.
        hit_frequency: The share of hands that pay anything. None where `variance` is.
    """

    pays: dict[str, float]
    rtp: float
    changes: int | None = None
    variance: float | None = None
    hit_frequency: float | None = None


class TableDetails(NamedTuple):
    """What only a full solve of one table gives.

    Attributes:
        variance: The variance of one hand's pay, in bets squared.
        hit_frequency: The share of hands that pay anything.
    """

    variance: float
    hit_frequency: float


@dataclass(frozen=True, eq=False)
class SweptTables(Sequence[SweptTable]):
    """A sequence of `SweptTable`, kept as arrays and made into objects only when asked for.

    Attributes:
        axes: Each varied row's name and the pays tried for it, ascending.
        returns: The return of every combination: an array of floats with an axis for each of
            `axes`. It holds NaN for a table that was skipped.
        places: For each table listed, its index in the flattened `returns`.
        changes: For each table listed, the number of rows whose pay differs from the game's. None
            without a target.
        details: The variance and hit frequency of the first `top` tables. Empty without a target.
    """

    axes: dict[str, list[float]]
    returns: Array
    places: Array
    changes: Array | None = None
    details: tuple[TableDetails, ...] = ()

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]
        point = np.unravel_index(self.places[place], self.returns.shape)
        details = self.details[place] if place < len(self.details) else None
        return SweptTable(
            pays={row: pays[at] for (row, pays), at in zip(self.axes.items(), point, strict=True)},
            rtp=float(self.returns[point]),
            changes=None if self.changes is None else int(self.changes[place]),
            variance=details.variance if details else None,
            hit_frequency=details.hit_frequency if details else None,
        )

    def __iter__(self) -> Iterator[SweptTable]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True, kw_only=True)
class SweepResult(Listing[SweptTable]):
    """What `sweep` returns: a sequence of `SweptTable`, which can be indexed and looped over.

    Attributes:
        items: The tables. Without a target, they are in the order of their pays, and the last row
            varied changes fastest. With one, those with the fewest changes come first.
        notes: What was assumed, skipped or not found, and any warnings about the pays.
        game: The id of the game that was varied.
        name: That game's title.
        coins: The bet analysed.
        skipped: The number of tables left out for putting the rows' pays in another order.
    """

    items: SweptTables
    game: str
    name: str
    coins: int
    skipped: int


def _axes(game: Paytable, vary: Mapping[str, Values]) -> tuple[Paytable, dict[str, list[Fraction]]]:
    """The game with every varied row in it, and each row's pays."""
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= _MOST_ROWS:
        example = as_typed('--vary "full house=6..10"', 'vary={"full house": "6..10"}')
        raise VpaError(f"vary from 1 to {_MOST_ROWS} rows, like {example}")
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


def _pay_grid(pays: Mapping[str, list[Fraction]]) -> dict[str, Array]:
    """Each row's pays as floats along an axis of its own, so that together they broadcast."""
    axes = np.ix_(*(np.array(each, float) for each in pays.values()))
    return dict(zip(pays, axes, strict=True))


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
        SweptOutcome(least_pay, tuple(np.flatnonzero(axis_flags).tolist()))
        for least_pay, *axis_flags in different.T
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


def _changes(
    places: Array, grid: Mapping[str, Array], usual: Mapping[str, Fraction]
) -> tuple[Array, Array]:
    """For the tables at these flat indices: the rows changed, and the changes' relative size."""
    changes, distance = np.zeros(len(places), np.uint8), np.zeros(len(places))
    # A row at a time, since `np.unravel_index` would hold an index for every row at once.
    stride = prod(values.size for values in grid.values())
    for row, values in grid.items():
        stride //= values.size
        pays, base = values.ravel()[(places // stride) % values.size], float(usual.get(row, 0))
        changes += pays != base
        distance += abs(pays - base) / max(base, 1)
    return changes, distance


def _on_target(
    returns: Array, target: Target, grid: Mapping[str, Array], usual: Mapping[str, Fraction]
) -> tuple[Array, Array]:
    """The places and changes of the tables in range, or else of the nearest on each side."""
    flat = returns.ravel()
    places = np.flatnonzero((flat >= target.low) & (flat <= target.high))
    in_range = len(places) > 0 and target.low < target.high
    if not in_range:
        below = np.max(flat, where=flat <= target.low, initial=-1)
        above = np.min(flat, where=flat >= target.high, initial=np.inf)
        places = np.flatnonzero(np.isin(flat, [below, above]))
    changes, distance = _changes(places, grid, usual)
    order = np.lexsort((distance, changes))
    if not in_range:  # of the tables that tie for nearest, the least changed is enough
        _, first_of_each_return = np.unique(flat[places[order]], return_index=True)
        order = order[np.sort(first_of_each_return)]
    return places[order], changes[order]


def _target_notes(found: Array, target: Target) -> Iterator[str]:
    """What to say if the returns `found` by `_on_target` are only the nearest."""
    if found.max() < target.low or found.min() > target.high:
        side = "less" if found.max() < target.low else "more"
        yield f"every table returns {side} than the target; this is the nearest."
    elif found.min() < target.low < target.high:
        yield "no table is in that range; these are the nearest on each side."


def _details(game: Paytable, pays: Mapping[str, list[Fraction]], place: int) -> TableDetails:
    """Solve in full the table at this flat index."""
    schedule = schedule_of(game)
    point = np.unravel_index(place, [len(each) for each in pays.values()])
    for (row, each), at in zip(pays.items(), point, strict=True):
        schedule = schedule.with_pay(parse_row(row), each[at])
    solved = rtp(with_schedule(game, schedule))
    return TableDetails(solved.variance, solved.hit_frequency)


def _order_rule(game: Paytable) -> str:
    any_order = as_typed("--any-order", "any_order=True")
    return f"a row less than one that {game.id} pays less; {any_order} keeps such tables"


@checked
def sweep(
    game: Game,
    *,
    vary: Mapping[str, Values],
    target: Values | None = None,
    any_order: bool = False,
    top: Count = _USUAL_TOP,
    coins: Count | None = None,
    progress: Progress = no_progress,
) -> SweepResult:
    """The exact return, with optimal play, of every combination of some rows' pays.

    Args:
        game: The game to start from: a name, a paytable file, a dict of pays or a `Paytable`.
        vary: Up to 24 rows' names, each with the pays per coin to try: a number, a list, a `range`,
            or text such as "6..10", "250..2000:50" (in steps of 50) or "100,160,200". A row that
            the game lacks is added. There may be up to 20 million combinations.
        target: The returns wanted, such as (0.985, 0.99) or "98.5%..99%". Only the tables in that
            range are listed. If there are none, or the target is a single return, the nearest
            table on each side is listed.
        any_order: Whether to keep the tables that put the rows' pays in another order than the game
            does, such as one that pays a flush more than a full house.
        top: With a `target`, how many of the first tables also get their variance and hit
            frequency. Each takes a full solve.
        coins: The bet. None keeps the game's own, which is normally its largest.
        progress: A function that is called with the share of the work done, from 0 to 1.

    Returns:
        A sequence of tables, each with its `pays` and `rtp`.

    >>> [round(table.rtp, 4) for table in sweep("job-9-6", vary={"full house": "8..9"})]
    [0.9839, 0.9954]
    """
    paytable = load(game, coins=coins)
    bounds = None if target is None else parse_target(target)
    top = parse_count(top, "top", 0, 100_000)
    widened, pays = _axes(paytable, vary)
    refuse_feature(widened, "a sweep is only for plain games, paid by the five final cards alone")
    shape = [len(each) for each in pays.values()]
    grid = _pay_grid(pays)
    wanted = np.ones(shape, np.bool_) if any_order else _in_order(paytable.pays, grid, shape)
    skipped = int(wanted.size - wanted.sum())
    if skipped == wanted.size:
        raise VpaError(f"every one of these tables pays {_order_rule(paytable)}")
    notes = [*paytable.notes, *_warnings(widened, pays)]
    if skipped:
        notes.append(f"skipped {counted(skipped, 'table')} for paying {_order_rule(paytable)}.")
    returns = _returns(widened, pays, wanted, progress)

    axes = {row: list(map(plain_number, each)) for row, each in pays.items()}
    if bounds is None:
        tables = SweptTables(axes, returns, np.flatnonzero(wanted))
        if top != _USUAL_TOP:
            notes.append(f"{option('top')} has no effect without {option('target')}.")
    else:
        places, changes = _on_target(returns, bounds, grid, paytable.pays)
        details = tuple(_details(widened, pays, place) for place in places[:top])
        tables = SweptTables(axes, returns, places, changes, details)
        notes += _target_notes(returns.ravel()[places], bounds)
    return SweepResult(
        items=tables,
        notes=tuple(notes),
        game=paytable.id,
        name=paytable.name,
        coins=paytable.coins,
        skipped=skipped,
    )
