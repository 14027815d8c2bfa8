"""`vpa rebate`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import CLEAR_PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.model.terms import Terms
from vpanalyzer.render.pages.rebate import rebate_page


@click.command(cls=ResultCommand, terms=Terms, leading=("--denom",))
@options.game_argument
@click.option("--rate", type=CLEAR_PERCENT, required=True, help="The share of a loss given back.")
@click.option("--bankroll", metavar="MONEY", required=True, help="The most that you can lose.")
@click.option("--cap", metavar="MONEY", help="The most that is given back.")
@click.option("--hands", metavar="N", help="The most hands that you can play.")
@options.plot("Draw the value against the quitting point.")
def rebate(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """What a rebate on your loss is worth, and when to quit.

    \b
    Examples:
      vpa rebate ddb-9-6 --rate 20 --bankroll 1000
      vpa rebate job-9-6 --denom 5 --rate 10 --cap 500 --bankroll 10000 --hands 2400
    """
    given["curve"] = output.plot is not None
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.rebate(paytable, progress=progress, **given)
    output.emit(result, rebate_page(result))
