"""`vpa games`."""

import click

import vpanalyzer
from vpanalyzer.cli.printing import Output
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.render.pages.listings import games_page


@click.command(cls=ResultCommand)
@click.argument("word", nargs=-1)
def games(word: tuple[str, ...], output: Output) -> None:
    """List the catalog, or the games in it that match WORD.

    \b
    Examples:
      vpa games
      vpa games deuces
    """
    result = vpanalyzer.games(" ".join(word))
    output.emit(result, games_page(result))
