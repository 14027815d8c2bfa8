"""`vpa simulate`."""

import os
from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError
from vpanalyzer.model.terms import Terms
from vpanalyzer.render.pages.simulate import simulate_page


@click.command(cls=ResultCommand, terms=Terms, leading=("--seed",))
@options.game_argument
@click.option(
    "--hands", metavar="N", help="Hands in all, or in each session, up to 1e12. Default: 1e6."
)
@click.option("--precision", type=PERCENT, help="Run until the 95% interval is within ± this.")
@options.seed
@options.input_option(
    "--versus",
    "S",
    "Play the same cards by this strategy too, or by optimal, and give the difference.",
    completion.strategies,
)
@click.option("--sessions", metavar="N", help="Play this many sessions of --hands each.")
@click.option("--bankroll", metavar="MONEY", help="A session ends when it cannot pay for a hand.")
@click.option("--goal", metavar="MONEY", help="A session ends at this profit.")
@options.plot("Draw the estimate closing in, or the first 100 sessions.")
@click.option("--jobs", metavar="J", help="Processes to use. Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
def simulate(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """Shuffle, deal, hold and draw real cards, and compare with the exact figures.

    \b
    Examples:
      vpa simulate job-9-6 --hands 1e8 --seed 1
      vpa simulate fpdw --precision 0.05
      vpa simulate job-9-6 --strategy simple --versus optimal --hands 1e8 --plot gap.png
      vpa simulate job-9-6 --sessions 10000 --hands 1600 --denom 25c --bankroll 200
    """
    if given["jobs"] is None and given["scheduler"] is None:
        given["jobs"] = os.cpu_count()
    paytable = games.load(game)
    with progress_bar("Dealing") as progress:
        result = vpanalyzer.simulate(paytable, progress=progress, keep_partial=True, **given)
    output.emit(result, simulate_page(result, output.style))
    if result.failure:
        raise VpaError(result.failure)
    if result.partial:
        raise KeyboardInterrupt
