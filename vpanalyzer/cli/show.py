"""`vpa show`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.help import GroupedCommand
from vpanalyzer.cli.options import GameOptions, game_argument, output_options
from vpanalyzer.cli.printing import Output, print_notes
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.render.pages.listings import show_page


@click.command("show", cls=GroupedCommand)
@game_argument
@click.option("--rows", is_flag=True, help="Explain each row, with an example hand.")
@options.terms(MachineTerms)
@output_options
def command(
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
    if output.format == "table" and not rows:
        print_notes(result.notes)
        output.write([result.text])
        return
    output.emit(result, show_page(result, output.style, rows=rows))
