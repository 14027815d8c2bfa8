"""`vpa tournament`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import TournamentTerms
from vpanalyzer.render.pages.tournament import tournament_page


@click.command(
    cls=ResultCommand,
    terms=TournamentTerms,
    takes_html=True,
    sections={"The tournament": ["--hands", *options.CONTEST_FLAGS]},
)
@options.game_argument
@click.option("--hands", metavar="N", help="The hands left to play.")
@click.option("--deal", metavar="CARDS", help="Rank the holds of this hand.")
@options.plot("Draw the map of which chart to play by.")
def tournament(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The best holds for a target score or a prize, and a plan to carry.

    A score is the coins won. Bets are not taken off it.

    \b
    Examples:
      vpa tournament job-9-6 --hands 200 --target 1300 -o plan.html
      vpa tournament job-9-6 --hours 20min --speed 900 --field 100 --prizes 1000,500,250,50x7
      vpa tournament job-9-6 --hands 5 --score 900 --target 1000 --deal "Ah Ad Qh 8h 3h"
    """
    if given["deal"] is not None and output.format == "html":
        raise VpaError(say("{deal=} makes no plan to print as a card"))
    (paytable,) = games.load_unpriced(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.tournament(paytable, progress=progress, **given)
    text = None
    if output.format == "html":
        from vpanalyzer.render.plan_card import plan_page

        text = plan_page(paytable, result)
    output.emit(result, tournament_page(result, output.style), text)
