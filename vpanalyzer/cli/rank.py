"""`vpa rank`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.printing import Output
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.render.pages.sidegames import rank_page


@click.command(cls=ResultCommand)
@click.argument("hands", nargs=-1, required=True, metavar="HAND...")
@click.option("--board", metavar="CARDS", help="Up to five cards that all hands share.")
@options.wild
@options.jokers
def rank(hands: tuple[str, ...], output: Output, **given: Any) -> None:
    """The best five of each hand, and the winner; in Hold'em, each hand's chances.

    \b
    Examples:
      vpa rank "As Ks Qs Js 9s" "7c 7d 7h 2s 2d"
      vpa rank AsKs QdQh --board "Qs 7s 2c"
      vpa rank "As Ad 2c Jk 9h" KsQsJsTs9s --wild 2 --jokers 1
    """
    result = vpanalyzer.rank(hands, **given)
    output.emit(result, rank_page(result, output.style))
