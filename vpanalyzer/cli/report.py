"""`vpa report`."""

import click

import vpanalyzer
from vpanalyzer.cli.options import GameOptions, game_options, output_options
from vpanalyzer.cli.printing import Output
from vpanalyzer.output.formats import Grid


@click.command("report")
@click.argument("names", nargs=-1, required=True, metavar="GAME...")
@click.option("--dir", "folder", default="reports", metavar="FOLDER", show_default=True)
@click.option("--deals", is_flag=True, help="Add the best hold, EV and weight of every deal class.")
@game_options
@output_options
def command(
    names: tuple[str, ...], folder: str, deals: bool, games: GameOptions, output: Output
) -> None:
    """Write summary.csv, and a folder for each game with its rtp.csv.

    \b
    Example:
      vpa report job-9-6 fpdw "8/5 JoB" --dir reports --deals
    """
    result = vpanalyzer.report([games.load(name) for name in names], dir=folder, deals=deals)
    output.emit(result, [Grid(["Wrote"], [[file.path] for file in result], "<")])
