"""`vpa compare`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import ListTerms
from vpanalyzer.readers.catalog import CatalogId
from vpanalyzer.render.pages.compare import compare_page


@click.command(cls=ResultCommand, terms=ListTerms, leading=("--denom",))
@click.argument("names", nargs=-1, metavar="GAME...", shell_complete=completion.games)
@options.whole_catalog
@options.input_option(
    "--file", "MACHINES", "Add the machines of a CSV file or workbook.", completion.files
)
@click.option("--hours", metavar="H", help="Price a trip of this many hours on each.")
@options.bankroll
@options.ruin
@options.seed
def compare(
    names: tuple[str, ...], every: bool, games: GameOptions, output: Output, **given: Any
) -> None:
    """Games side by side, by return, or with any money option by money an hour.

    Quote a name that has spaces.

    \b
    Examples:
      vpa compare job-9-6 "8/5 bonus" nsud
      vpa compare --all
      vpa compare --file machines.csv --hours 4 --bankroll 1000
    """
    ids = [CatalogId(game.id) for game in vpanalyzer.games()] if every else []
    paytables = [games.load(name) for name in (*names, *ids)]
    if given["file"] is not None:
        if games.wild or games.jokers is not None:
            raise VpaError(
                say("{wild=} and {jokers=} cannot fill a cell; name a paytable file as the game")
            )
        given |= {"coins": games.coins, "pay": games.pay, "meter": games.meter}
    with progress_bar("Solving") as progress:
        result = vpanalyzer.compare(paytables, progress=progress, **given)
    output.emit(result, compare_page(result))
