"""`vpa squares score`, `advise` and `simulate`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.quantities import decimal_text
from vpanalyzer.render.formats import Grid, Page, facts

_grid_argument = click.argument("grid", nargs=-1, required=True)
_samples = click.option("--samples", default="1000", metavar="N", help="Play-outs for each cell.")


def _rules(command: options.Command) -> options.Command:
    points = click.option(
        "--points",
        default="american",
        metavar="SYSTEM",
        help="american (the default), british, or a paytable.",
        callback=lambda context, option, value: options.reads(value),
    )
    return points(click.option("--diagonals", is_flag=True, help="Score twelve lines.")(command))


def _picture(grid: Sequence[str | None], output: Output, marks: Mapping[int, str]) -> Grid:
    cells = [
        marks.get(at) or (output.cards([card]) if card else ".") for at, card in enumerate(grid)
    ]
    return Grid(
        ["", *"12345"], [[str(row + 1), *cells[5 * row : 5 * row + 5]] for row in range(5)], ">"
    )


@click.group("squares", no_args_is_help=False)
def command() -> None:
    """Poker Squares. GRID is a file, or 25 cells with . for a free one and / between rows.

    \b
    Examples:
      vpa squares score examples/grid.txt --points british
      vpa squares advise examples/grid.txt --card 7h
      vpa squares simulate --games 100 --seed 1
    """


@command.command()
@_grid_argument
@_rules
@options.output_options
def score(grid: tuple[str, ...], output: Output, **given: Any) -> None:
    """Score a grid, finished or not.

    \b
    Example:
      vpa squares score examples/grid.txt --diagonals
    """
    result = vpanalyzer.squares_score(options.reads(" ".join(grid)), **given)
    width = 4 if result.finished else 5
    rows = [
        [
            line.line,
            output.cards(line.cards),
            line.row,
            decimal_text(line.points),
            f"{line.expected:.2f}",
        ][:width]
        for line in result.lines
    ]
    so_far = "" if result.finished else " so far"
    total = f"Score{so_far}: {decimal_text(result.score)} ({result.points})"
    header = ["Line", "Cards", "Makes", "Points", "If filled at random"][:width]
    page: Page = [Grid(header, rows, "<<<>"), total]
    if not result.finished:
        page.append("Each line is filled as if alone: the cards in other lines may come again.")
    output.emit(result, page)


@command.command()
@_grid_argument
@click.option("--card", required=True, metavar="CARD", help="The card to place.")
@_rules
@_samples
@options.seed
@options.output_options
def advise(grid: tuple[str, ...], output: Output, **given: Any) -> None:
    """Rank every free cell for a card, by playing the game out many times.

    \b
    Example:
      vpa squares advise examples/grid.txt --card 7h
    """
    result = vpanalyzer.squares_advise(options.reads(" ".join(grid)), **given)
    best, card = result.cells[0], output.cards([result.card])
    rows = [
        [
            str(cell.row),
            str(cell.column),
            f"{cell.score:.2f} ± {cell.std_error:.2f}",
            "best" if cell is best else f"{cell.behind:.2f} ± {cell.behind_error:.2f}",
        ]
        for cell in result.cells
    ]
    page: Page = [
        f"Put {card} in row {best.row}, column {best.column}.",
        _picture(result.grid, output, {5 * best.row + best.column - 6: f"[{card}]"}),
        Grid(["Row", "Column", "Final score", "Behind"], rows, ">"),
        f"{result.points}; {result.samples:,} play-outs each, seed {result.seed}.\n"
        "Each ± is one standard error.",
    ]
    output.emit(result, page)


@command.command()
@click.option("--games", default="20", metavar="N", help="Default: 20.")
@_rules
@_samples
@options.seed
@click.option("--jobs", default=str(os.cpu_count() or 1), metavar="J", help="Default: every core.")
@options.output_options
def simulate(output: Output, **given: Any) -> None:
    """The advisor's mean score over seeded games.

    \b
    Example:
      vpa squares simulate --games 100 --seed 1
    """
    output.check()
    with progress_bar("Playing") as progress:
        result = vpanalyzer.squares_simulate(progress=progress, **given)
    figures = facts(
        ("Mean score", f"{result.mean:.2f} ± {result.std_error:.2f} (one standard error)"),
        ("Range", f"{decimal_text(min(result.scores))} to {decimal_text(max(result.scores))}"),
        ("Games", f"{result.games:,}, {result.points}"),
        ("Play-outs", f"{result.samples:,} for each cell"),
        ("Seed", str(result.seed)),
    )
    output.emit(result, [figures])
