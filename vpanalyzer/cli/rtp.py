"""`vpa rtp`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.model.terms import ReturnTerms
from vpanalyzer.render.pages.rtp import rtp_page


@click.command(cls=ResultCommand, terms=ReturnTerms, leading=("--coins", "--pay", "--lines"))
@options.game_argument
@click.option("--dealt", is_flag=True, help="Count the rows before the draw.")
@click.option("--samples", metavar="N", help="Also play N real hands, and show their return.")
@options.seed
def rtp(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The exact return of a machine under optimal play, row by row.

    GAME is a catalog game, a shorthand such as 8/5 JoB, a paytable file, or - to paste one.

    \b
    Examples:
      vpa rtp job-9-6
      vpa rtp 9/6 jacks or better --coins 1
      vpa rtp nsud --pay "royal=1000"
      vpa rtp job-9-6 --lines 10
      vpa rtp job-9-6 --samples 1e7
      vpa rtp ultimate x 9/6 ddb
    """
    paytable = games.load(game)
    with progress_bar("Playing" if given["samples"] else "Writing the chart") as progress:
        result = vpanalyzer.rtp(paytable, progress=progress, **given)
    output.emit(result, rtp_page(result))
