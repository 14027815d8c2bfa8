"""`vpa rebate`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.help import GroupedCommand
from vpanalyzer.cli.options import CLEAR_PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, progress_bar, save_plot
from vpanalyzer.model.terms import Terms
from vpanalyzer.render.pages.rebate import rebate_page


@click.command("rebate", cls=GroupedCommand, leading=("--denom",))
@options.game_argument
@click.option("--rate", type=CLEAR_PERCENT, required=True, help="The share of a loss given back.")
@click.option("--bankroll", metavar="MONEY", required=True, help="The most that you can lose.")
@click.option("--cap", metavar="MONEY", help="The most that is given back.")
@click.option("--hands", metavar="N", help="The most hands that you can play.")
@options.plot("Draw the value against the quitting point.")
@options.terms(Terms)
@options.output_options
def command(
    game: tuple[str, ...], plot: str | None, games: GameOptions, output: Output, **given: Any
) -> None:
    """What a rebate on your loss is worth, and when to quit.

    \b
    Examples:
      vpa rebate ddb-9-6 --rate 20 --bankroll 1000
      vpa rebate job-9-6 --denom 5 --rate 10 --cap 500 --bankroll 10000 --hands 2400
    """
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.rebate(paytable, curve=plot is not None, progress=progress, **given)
    output.emit(result, rebate_page(result))
    save_plot(result, plot)
