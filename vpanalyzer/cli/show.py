"""`vpa show`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli.options import GameOptions, game_argument
from vpanalyzer.cli.printing import Output
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.render.pages.listings import show_page


@click.command(cls=ResultCommand, terms=MachineTerms)
@game_argument
@click.option("--rows", is_flag=True, help="Explain each row, with an example hand.")
def show(
    game: tuple[str, ...], rows: bool, games: GameOptions, output: Output, **given: Any
) -> None:
    """Print a game as a paytable file to edit, with any changes made.

    \b
    Examples:
      vpa show ddb 9/6 -o mine.toml
      vpa show fpdw --rows
    """
    [paytable] = games.load_unpriced(game)
    result = vpanalyzer.show(paytable, rows=rows, **given)
    output.emit(result, show_page(result, output.style, rows=rows), None if rows else result.text)
