"""`vpa compare`."""

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.render.pages.compare import compare_page


@click.command("compare")
@click.argument("names", nargs=-1, metavar="GAME...", shell_complete=completion.games)
@click.option("--all", "every", is_flag=True, help="Add every game in the catalog.")
@options.strategy
@options.game_options
@options.output_options
def command(
    names: tuple[str, ...], every: bool, strategy: str | None, games: GameOptions, output: Output
) -> None:
    """Games side by side, from the highest return down. Quote a name that has spaces.

    \b
    Examples:
      vpa compare job-9-6 "8/5 bonus" nsud
      vpa compare --all
    """
    ids = [game.id for game in vpanalyzer.games()] if every else []
    paytables = games.load_unpriced(*names, *ids)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.compare(paytables, strategy=strategy, progress=progress)
    output.emit(result, compare_page(result))
