"""`vpa risk`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.model.terms import HourlyTerms
from vpanalyzer.render.pages.risk import risk_page


@click.command(cls=ResultCommand, terms=HourlyTerms, leading=("--denom",))
@options.game_argument
@options.bankroll
@options.ruin
@click.option("--hands", metavar="N", help="A trip of this many hands. Default: forever.")
@click.option("--hours", metavar="H", help="A trip of this many hours.")
@click.option("--coin-in", metavar="MONEY", help="A trip that bets this much in all.")
@click.option("--result", metavar="MONEY", help="The chance of this result or worse, like -3200.")
@click.option("--count", metavar="ROW", help="The chance of each number of hits of this row.")
@click.option("--goal", metavar="MONEY", help="End the trip at this profit.")
@options.seed
@options.plot("Draw the risk, and a trip's results.")
def risk(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The risk of ruin for a bankroll, or the bankroll for a risk: forever, or on a trip.

    \b
    Examples:
      vpa risk fpdw --denom 25c --bankroll 3000
      vpa risk job-9-6 --cashback 1 --ruin 5%
      vpa risk job-9-6 --denom 25c --bankroll 200 --hours 4 --goal 100
      vpa risk ddb-9-6 --coin-in 50000 --result -3200 --count royal
    """
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.risk(paytable, progress=progress, **given)
    output.emit(result, risk_page(result))
