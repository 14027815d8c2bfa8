"""`vpa sweep`."""

from itertools import chain
from typing import TYPE_CHECKING

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import CLEAR_PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, heading, print_notes, progress_bar, save_plot
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import counted, decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page

if TYPE_CHECKING:
    from vpanalyzer.api.sweep import SweepResult


def _target_page(result: "SweepResult", title: str) -> Page:
    shown = result[: len(result.items.details)]
    rows = [
        [
            *map(decimal_text, table.pays.values()),
            percent_text(table.rtp),
            str(table.changes),
            f"{table.variance:,.2f}",
            percent_text(table.hit_frequency or 0, 2),
        ]
        for table in shown
    ]
    more = f"{len(shown)} of {counted(len(result), 'table')} in range; CSV lists them all."
    grid = Grid([*result.items.axes, "Return", "Changes", "Variance", "Hits"], rows, ">")
    return [title, grid, more if len(shown) < len(result) else ""]


@click.command("sweep")
@options.game_argument
@click.option(
    "--vary",
    metavar="ROW=PAYS",
    multiple=True,
    required=True,
    help="Pays per coin to try: 6..10, 250..2000:50 or 100,160,200. Repeatable.",
)
@click.option("--target", metavar="LO..HI", help="Keep these returns, in percent; or one number.")
@click.option("--top", metavar="N", help="Tables on target to solve in full. Default: 20, or 100.")
@click.option("--any-order", is_flag=True, help="Keep tables that put the rows in another order.")
@options.plot("Draw a heat map of two varied rows.")
@options.game_options
@options.output_options
def command(
    game: tuple[str, ...],
    vary: tuple[str, ...],
    target: str | None,
    top: int | None,
    any_order: bool,
    plot: str | None,
    games: GameOptions,
    output: Output,
) -> None:
    """The exact optimal return of every combination of pays, for up to 20 million tables.

    \b
    Examples:
      vpa sweep job-9-6 --vary "full house=6..10" --vary "royal=250..2000:50" -o tables.csv
      vpa sweep ddb-9-6 --vary "flush=5..7" --vary "four aces=100,160,200" --target 98.5..99
    """
    from vpanalyzer.render.sweep_text import sweep_text

    if plot and len(vary) != 2:
        raise VpaError("--plot draws a heat map of two rows; give --vary exactly twice")
    if target is not None:
        ends = [end.strip() for end in target.split("..")]
        sign = "%" if ends[-1].endswith("%") else ""
        target = "..".join(CLEAR_PERCENT.one(end.rstrip("%") + sign, "--target") for end in ends)
    for_person = output.format in ("table", "markdown")
    paytable = games.load(game)
    output.check(plot)
    with progress_bar("Sweeping") as progress:
        result = vpanalyzer.sweep(
            paytable,
            vary=options.assignments(vary, "--vary", "full house=6..10"),
            target=target,
            any_order=any_order,
            top=top or (20 if for_person else 100),
            progress=progress,
        )
    title = heading(result.game, result.name, result.coins)
    if for_person and target is not None:
        output.emit(result, _target_page(result, title))
    else:
        print_notes([*result.notes, *([] if output.format == "table" else [f"swept {title}."])])
        lead = [f"{title}\n\n"] if output.format == "table" else []
        output.write(chain(lead, sweep_text(result.items, output.format)))
    save_plot(plot, "heat_map", result)
