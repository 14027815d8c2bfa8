"""The exact return of every combination of some rows' pays."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np

from vpanalyzer.api.game_results import game_fields
from vpanalyzer.api.scenarios import featured, takes_terms
from vpanalyzer.api.sweep.files import checked_folder, save_table
from vpanalyzer.api.sweep.grid import PayGrid, in_order, make_grid
from vpanalyzer.api.sweep.solving import GridSolver
from vpanalyzer.api.sweep.targets import choose_tables
from vpanalyzer.combinatorics import Array
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.features import at_base_bet
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.plots import Plotted
from vpanalyzer.plots.marks import HeatMap, Panel, Plot
from vpanalyzer.quantities import (
    Count,
    Number,
    counted,
    money_text,
    parse_count,
    parse_money,
    plain_number,
    plus_minus,
)
from vpanalyzer.readers.loading import Game, load
from vpanalyzer.readers.sweep_ranges import (
    Values,
    WantedRange,
    parse_target,
    parse_targets,
    parse_variance,
)
from vpanalyzer.results import Listing, Progress, no_progress
from vpanalyzer.rules.paytable import Paytable

_MOST_SAVED_UNCHOSEN = 1000
_USUAL_TOP = 100
_CHOOSERS = say("{target=} or {variance=}")


@dataclass(frozen=True)
class SweptTable:
    """One paytable of a sweep.

    Attributes:
        pays: The pay per coin of each row that was varied.
        rtp: The return with optimal play, as a share of the whole bet.
        changes: The number of rows whose pay differs from the game's. None without a target or a
            range of variance.
        variance: The variance of one hand's pay, in bets squared. With a range of variance every
            table has it; otherwise only the first `top` tables of each target.
        hit_frequency: The share of hands that pay anything. Only the first `top` tables of each
            target have it.
        target: Which of `targets` it is listed for, such as "98%..99%".
        file: The paytable file in which it was saved, if any.
        variance_error: Where `variance` is not exact, as in Spin Poker, the truth is within this.
    """

    pays: dict[str, float]
    rtp: float
    changes: int | None = None
    variance: float | None = None
    hit_frequency: float | None = None
    target: str | None = None
    file: str | None = None
    variance_error: float | None = None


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
        axes: Each varied row's name and the pays tried for it, ascending. Tied rows share
            an axis, with a name like "full house = flush". A bonus has its sizes instead, under a
            name like "four of a kind times" or "flush plus".
        returns: The return of every combination: an array of floats with an axis for each of
            `axes`. It holds NaN for a table that was skipped.
        places: For each table listed, its index in the flattened `returns`.
        changes: For each table listed, the number of rows whose pay differs from the game's. None
            without a target or a range of variance.
        details: The variance and hit frequency of the first `top` tables of each target.
        solved: For each of `details`, its table's index in this sequence.
        variances: With a range of variance, the variance of every combination, like `returns`.
        tied: The rows of each axis that is not named after its only row.
        targets: Each of several targets, and the indices of its tables in this sequence.
        files: The file of each table that was saved, by its index in this sequence. None if saving
            was not asked for.
        pays: Each varied row's pay per coin at every step of its axis.
        variance_errors: The error of each variance that is not exact, by its table's place.
    """

    axes: dict[str, list[float]]
    returns: Array
    places: Array
    changes: Array | None = None
    details: tuple[TableDetails, ...] = ()
    solved: tuple[int, ...] = ()
    variances: Array | None = None
    tied: dict[str, tuple[str, ...]] = field(default_factory=dict)
    targets: dict[str, range] = field(default_factory=dict)
    files: dict[int, str] | None = None
    pays: dict[str, list[float]] = field(default_factory=dict)
    variance_errors: dict[int, float] = field(default_factory=dict)

    @cached_property
    def _details_at(self) -> dict[int, TableDetails]:
        return dict(zip(self.solved, self.details, strict=True))

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return [self[each] for each in range(len(self))[place]]
        place = range(len(self))[place]
        point = np.unravel_index(self.places[place], self.returns.shape)
        details = self._details_at.get(place)
        variance = details.variance if details else None
        axes = zip(self.axes, point, strict=True)
        return SweptTable(
            pays={
                row: self.pays[row][at] for axis, at in axes for row in self.tied.get(axis, [axis])
            },
            rtp=float(self.returns[point]),
            changes=None if self.changes is None else int(self.changes[place]),
            variance=variance if self.variances is None else float(self.variances[point]),
            hit_frequency=details.hit_frequency if details else None,
            target=next((name for name, own in self.targets.items() if place in own), None),
            file=self.files.get(place) if self.files else None,
            variance_error=self.variance_errors.get(int(self.places[place])),
        )


@dataclass(frozen=True, kw_only=True)
class SweepResult(Listing[SweptTable], Plotted):
    """What `sweep` returns: a sequence of `SweptTable`, which can be indexed and looped over.

    Attributes:
        items: The tables. Without a target, they are in the order of their pays, and the last row
            varied changes fastest. With one, or with a range of variance, those with the fewest
            changes come first. Several targets follow one another in the order given.
        notes: What was assumed, skipped or not found.
        game: The id of the game that was varied.
        name: That game's title.
        coins: The bet analysed.
        skipped: The number of tables left out for putting the rows' pays in another order.
        feature: The feature's name, or None for the plain game.
    """

    items: SweptTables
    game: str
    name: str
    coins: int
    skipped: int
    feature: str | None = None

    def _plot(self) -> Plot:
        if len(self.items.axes) != 2:
            raise VpaError(say("a sweep's plot is a heat map, so {vary=} must name two rows"))
        down, across = self.items.axes
        rows, columns = (
            [f"{round(pay, 4):,}" for pay in pays] for pays in self.items.axes.values()
        )
        heat = HeatMap(
            100 * self.items.returns, rows, columns, "Return, %", upwards=True, contour=100
        )
        return Plot("", [Panel(f"{self.name}: optimal return", across, down, [heat])], (9, 5.5))


def _listed(grid: PayGrid, returns: Array, places: Array) -> SweptTables:
    axes = {axis.name: list(map(plain_number, axis.steps)) for axis in grid.axes}
    tied = {axis.name: tuple(axis.pays) for axis in grid.axes if list(axis.pays) != [axis.name]}
    pays = {
        row: axes[axis.name] if tried is axis.steps else list(map(plain_number, tried))
        for axis in grid.axes
        for row, tried in axis.pays.items()
    }
    return SweptTables(axes, returns, places, tied=tied, pays=pays)


def _with_fixed_feature(game: Paytable, terms: MachineTerms) -> Paytable:
    """A preset would be looked up again for each table, and is known for few of them."""
    if not (terms.get("feature") or game.feature):
        return game
    game = featured(game, terms)
    spec = game.feature_spec
    return game.with_feature(replace(spec, is_preset=False)) if spec and spec.settings else game


def _played_grid(
    game: Paytable, vary: Mapping[Any, Values], coin: Fraction | None, terms: MachineTerms
) -> PayGrid:
    """A preset is sought with any new rows, which it may cover; and else for the game itself."""
    grid = make_grid(game, vary, coin)
    try:
        played = _with_fixed_feature(grid.game, terms)
    except VpaError:
        return make_grid(_with_fixed_feature(game, terms), vary, coin)
    return replace(grid, game=played)


def _targets(target: Values | None, targets: Iterable[Values] | None) -> dict[str, WantedRange]:
    """Each target by its name. One that stands alone needs no name."""
    if targets is None:
        return {} if target is None else {"": parse_target(target)}
    if target is not None:
        raise VpaError(say("give {target=} or {targets=}, not both"))
    return parse_targets(targets)


def _wanted(grid: PayGrid, any_order: bool) -> tuple[Array, int]:
    """Flags for the tables to solve, and the number of the others."""
    wanted = np.ones(grid.shape, np.bool_) if any_order else in_order(grid)
    if not wanted.any():
        raise VpaError(say("every one of these tables pays {}", _order_rule(grid.game)))
    return wanted, int(wanted.size - wanted.sum())


def _check_saved_count(tables: int, top: int, has_top: bool, chooses: bool) -> None:
    if chooses and top == 0:
        raise VpaError(say("{save=} has nothing to write when {top=} is 0"))
    if not chooses and has_top:
        raise VpaError(say("{top=} needs {} to choose the tables to save", _CHOOSERS))
    if not chooses and tables > _MOST_SAVED_UNCHOSEN:
        limit = f"{tables:,} files, and the limit is {_MOST_SAVED_UNCHOSEN:,}"
        raise VpaError(
            say("{save=} would write {}; choose among the tables with {}", limit, _CHOOSERS)
        )


def _saved(grid: PayGrid, tables: SweptTables, folder: Path, notes: list[str]) -> SweptTables:
    """Save the tables that were solved in full, or all of them if none was."""
    entries = tables.solved or range(len(tables))
    places = tables.places[list(entries)].tolist()
    paths = {place: save_table(grid, place, folder, notes) for place in dict.fromkeys(places)}
    note = f"saved {counted(len(paths), 'table')} in {folder}."
    if len(entries) < len(tables):
        note += say(" A larger {top=} saves more.")
    if (spec := grid.game.feature_spec) and spec.designed:
        note += say(" No file can hold {}, so give it as {feature=} with each.", spec.kind)
    files = {entry: paths[place] for entry, place in zip(entries, places, strict=True)}
    notes.append(note if paths else "nothing was saved.")
    return replace(tables, files=files)


def _order_rule(game: Paytable) -> str:
    any_order = term("any_order", True)
    return say("a row less than one that {} pays less; {} keeps such tables", game.id, any_order)


@takes_terms
def sweep(
    game: Game,
    *,
    vary: Mapping[Any, Values],
    target: Values | None = None,
    targets: Iterable[Values] | None = None,
    variance: Values | None = None,
    any_order: bool = False,
    top: Count | None = None,
    save: str | os.PathLike[str] | None = None,
    denom: Number | None = None,
    progress: Progress = no_progress,
    **terms: Unpack[MachineTerms],
) -> SweepResult:
    """The exact return, with optimal play, of every combination of some rows' pays.

    A feature keeps its settings in every table. Where the tables must then be solved one by one,
    there may be up to 1,000.

    Args:
        vary: Up to 24 rows' names, each with the pays per coin to try: a number, a list, a `range`,
            or text such as "6..10", "250..2000:50" (in steps of 50) or "100,160,200". They may be
            in any form that `Paytable.with_pays` takes: "4000..6000:500coins", "+0..+100:25" or
            "1x,2x". A row that the game lacks is added. A tuple of names ties those rows to one
            pay. There may be up to 20 million combinations.
        target: The returns wanted, such as (0.985, 0.99) or "98.5%..99%". Only the tables in that
            range are listed. If there are none, or the target is a single return, the nearest
            table on each side is listed.
        targets: Up to 100 targets in place of one, for a family of tables: ["95%", "97%..98%"].
        variance: Only the tables whose variance is in this range are listed: (15, 25) or "15..25".
            An end may be left out, as in "..25".
        any_order: Whether to keep the tables that put the rows' pays in another order than the game
            does, such as one that pays a flush more than a full house.
        top: How many of the first tables of each target, or in the range of variance, also get
            their variance and hit frequency. Each takes a full solve. By default, 100.
        save: A folder in which to write those `top` tables as paytable files. With no target or
            range of variance it gets every table, up to 1,000. No file is ever replaced.
        denom: The value of a coin, for pays in money such as "+$0..+$100:25".

    Returns:
        A sequence of tables, each with its `pays` and `rtp`.

    >>> [round(table.rtp, 4) for table in sweep("job-9-6", vary={"full house": "8..9"})]
    [0.9839, 0.9954]
    """
    paytable = at_base_bet(load(game, coins=terms.get("coins")), terms.get("feature"))
    aims = _targets(target, targets)
    spread = None if variance is None else parse_variance(variance)
    chooses = bool(aims or spread)
    has_top = top is not None
    top = parse_count(top, "top", 0, 100_000) if has_top else _USUAL_TOP
    coin = None if denom is None else parse_money(denom, "the denomination")
    grid = _played_grid(paytable, vary, coin, terms)
    solver = GridSolver(grid, terms)
    wanted, skipped = _wanted(grid, any_order)
    folder = None if save is None else checked_folder(save, grid)
    if folder:
        _check_saved_count(wanted.size - skipped, top, has_top, chooses)
    notes = list(solver.notes(variances=chooses))
    if coin and any(axis.is_in_money for axis in grid.axes):
        worth = money_text(coin * paytable.coins)
        notes.append(f"the pays are shown per coin, and 1 a coin is {worth} in money.")
    elif coin and not (paytable.meters or paytable.money_pays):
        notes.append(say("no pay is in money, so {denom=} was not used."))
    if skipped:
        notes.append(
            say("skipped {} for paying {}.", counted(skipped, "table"), _order_rule(paytable))
        )
    if has_top and not chooses:
        notes.append(say("{top=} has no effect without {}.", _CHOOSERS))
    returns, variances = solver.solve(wanted, progress, variances=spread is not None)

    tables = _listed(grid, returns, np.flatnonzero(wanted))
    if chooses:
        chosen = choose_tables(grid, returns, aims, variances, spread, notes)
        solved = tuple(entry for entries in chosen.entries.values() for entry in entries[:top])
        full = [solver.figures(int(chosen.places[at])) for at in solved]
        errors = {place: each.variance.error for place, each in solver.solved.items()}
        tables = replace(
            tables,
            places=chosen.places,
            changes=chosen.changes,
            details=tuple(TableDetails(each.variance.value, each.hit_frequency) for each in full),
            variance_errors={place: error for place, error in errors.items() if error},
            solved=solved,
            variances=variances,
            targets={} if targets is None else chosen.entries,
        )
    if error := max((each.rtp.error for each in solver.solved.values()), default=0):
        notes.append(
            f"the returns are found in floating point, to within{plus_minus(error, percent=True)}."
        )
    if folder:
        tables = _saved(grid, tables, folder, notes)
    return SweepResult(
        items=tables,
        notes=tuple(notes),
        **game_fields(grid.game),
        skipped=skipped,
        feature=solver.scenario.feature.name,
    )
