"""`vpa progressive`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.model.terms import HourlyTerms
from vpanalyzer.render.pages.progressive import progressive_page


@click.command(cls=ResultCommand, terms=HourlyTerms, leading=("--meter", "--denom"))
@options.game_argument
@click.option("--row", metavar="ROW", help="Default: the highest metered row, or the top award.")
@click.option("--rise", type=options.PERCENT, help="The share of coin-in that feeds the meter.")
@options.plot("Draw the return as the meter climbs.")
def progressive(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """What a progressive is worth today, where it breaks even, and which holds change.

    \b
    Examples:
      vpa progressive job-8-5 --denom 25c
      vpa progressive job-8-5 --denom 25c --meter "royal=2310.50" --cashback 0.25
    """
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.progressive(paytable, progress=progress, **given)
    output.emit(result, progressive_page(result, output.style))
