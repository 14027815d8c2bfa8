"""`vpa squares score`, `advise` and `simulate`."""

import os
from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.render.pages.sidegames import advisor_page, placement_page, score_page

_grid_argument = click.argument("grid", nargs=-1, required=True, shell_complete=completion.files)
_samples = click.option("--samples", default="1000", metavar="N", help="Play-outs for each cell.")


def _rules(command: options.Command) -> options.Command:
    points = options.input_option(
        "--points",
        "SYSTEM",
        "american (the default), british, or a paytable.",
        completion.points,
        default="american",
    )
    return points(click.option("--diagonals", is_flag=True, help="Score twelve lines.")(command))


@click.group(no_args_is_help=False)
def squares() -> None:
    """Poker Squares. GRID is a file, or 25 cells with . for a free one and / between rows.

    \b
    Examples:
      vpa squares score examples/grid.txt --points british
      vpa squares advise examples/grid.txt --card 7h
      vpa squares simulate --games 100 --seed 1
    """


@squares.command(cls=ResultCommand)
@_grid_argument
@_rules
def score(grid: tuple[str, ...], output: Output, **given: Any) -> None:
    """Score a grid, finished or not.

    \b
    Example:
      vpa squares score examples/grid.txt --diagonals
    """
    result = vpanalyzer.squares_score(options.reads(" ".join(grid)), **given)
    output.emit(result, score_page(result, output.style))


@squares.command(cls=ResultCommand)
@_grid_argument
@click.option("--card", required=True, metavar="CARD", help="The card to place.")
@_rules
@_samples
@options.seed
def advise(grid: tuple[str, ...], output: Output, **given: Any) -> None:
    """Rank every free cell for a card, by playing the game out many times.

    \b
    Example:
      vpa squares advise examples/grid.txt --card 7h
    """
    result = vpanalyzer.squares_advise(options.reads(" ".join(grid)), **given)
    output.emit(result, placement_page(result, output.style))


@squares.command(cls=ResultCommand)
@click.option("--games", default="20", metavar="N", help="Up to 100,000. Default: 20.")
@_rules
@_samples
@options.seed
@click.option("--jobs", default=str(os.cpu_count() or 1), metavar="J", help="Default: every core.")
def simulate(output: Output, **given: Any) -> None:
    """The advisor's mean score over seeded games.

    \b
    Example:
      vpa squares simulate --games 100 --seed 1
    """
    with progress_bar("Playing") as progress:
        result = vpanalyzer.squares_simulate(progress=progress, **given)
    output.emit(result, advisor_page(result))
