"""`vpa compare`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.readers.catalog import CatalogId
from vpanalyzer.render.pages.compare import compare_page


@click.command("compare")
@click.argument("names", nargs=-1, metavar="GAME...", shell_complete=completion.games)
@click.option("--all", "every", is_flag=True, help="Add every game in the catalog.")
@options.strategy
@options.lines
@options.feature
@options.money
@options.game_options
@options.output_options
def command(
    names: tuple[str, ...], every: bool, games: GameOptions, output: Output, **given: Any
) -> None:
    """Games side by side, from the highest return down. Quote a name that has spaces.

    \b
    Examples:
      vpa compare job-9-6 "8/5 bonus" nsud
      vpa compare --all
    """
    ids = [CatalogId(game.id) for game in vpanalyzer.games()] if every else []
    paytables = [games.load(name) for name in (*names, *ids)]
    with progress_bar("Solving") as progress:
        result = vpanalyzer.compare(paytables, denom=games.denom, progress=progress, **given)
    output.emit(result, compare_page(result))
