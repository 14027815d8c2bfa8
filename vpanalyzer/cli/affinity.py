"""`vpa affinity`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import BetTerms
from vpanalyzer.readers.catalog import DEFAULT_GAME
from vpanalyzer.render.pages.sidegames import affinity_page


@click.command(cls=ResultCommand, terms=BetTerms)
@click.argument("game", nargs=-1, shell_complete=completion.games)
@click.option("--have", metavar="CARDS", help="Up to four cards already in the hand.")
@click.option("--offered", metavar="CARDS", help="Rank these cards, alone and together.")
@options.plot("Draw the table as a heat map.")
def affinity(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The mean pay of the five-card hands that hold each two cards. GAME defaults to job-9-6.

    \b
    Examples:
      vpa affinity --pay "royal=0" --plot affinity.png
      vpa affinity --have "Js Ts" --offered "Qs Jd 4s"
    """
    if output.plot and given["offered"]:
        raise VpaError(say("{plot=} draws the 13 by 13 table; drop {offered=}"))
    [paytable] = games.load_unpriced(game or DEFAULT_GAME)
    result = vpanalyzer.affinity(paytable, **given)
    output.emit(result, affinity_page(result, output.style))
