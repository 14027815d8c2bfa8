"""The commands about money: `compare`, `risk`, `progressive`, `rebate`, `log` and `simulate`."""

import os
from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import CLEAR_PERCENT, PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import HourlyTerms, ListTerms, Terms
from vpanalyzer.readers.catalog import CatalogId
from vpanalyzer.render.pages.compare import compare_page
from vpanalyzer.render.pages.log import log_page
from vpanalyzer.render.pages.progressive import progressive_page
from vpanalyzer.render.pages.rebate import rebate_page
from vpanalyzer.render.pages.risk import risk_page
from vpanalyzer.render.pages.simulate import simulate_page


def _for_empty_cells(games: GameOptions) -> dict[str, Any]:
    if games.wild or games.jokers is not None:
        raise VpaError(
            say("{wild=} and {jokers=} cannot fill a cell; name a paytable file as the game")
        )
    return {"coins": games.coins, "pay": games.pay, "meter": games.meter}


@click.command(cls=ResultCommand, terms=ListTerms, leading=("--denom",))
@click.argument("names", nargs=-1, metavar="GAME...", shell_complete=completion.games)
@options.whole_catalog
@options.input_option(
    "--file", "MACHINES", "Add the machines of a CSV file or workbook.", completion.files
)
@click.option("--hands", metavar="N", help="Price a trip of this many hands on each.")
@click.option("--hours", metavar="H", help="Price a trip of this many hours on each.")
@click.option("--coin-in", metavar="MONEY", help="Price a trip that bets this much in all on each.")
@options.bankroll
@options.ruin
@options.seed
def compare(
    names: tuple[str, ...], every: bool, games: GameOptions, output: Output, **given: Any
) -> None:
    """Games side by side, by return, by money an hour, or by a trip's mean result.

    Quote a name that has spaces.

    \b
    Examples:
      vpa compare job-9-6 "8/5 bonus" nsud
      vpa compare --all
      vpa compare --file machines.csv --hours 4 --bankroll 1000
      vpa compare --file machines.csv --coin-in 500
    """
    ids = [CatalogId(game.id) for game in vpanalyzer.games()] if every else []
    paytables = [games.load(name) for name in (*names, *ids)]
    if given["file"] is not None:
        given |= _for_empty_cells(games)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.compare(paytables, progress=progress, **given)
    output.emit(result, compare_page(result))


@click.command(cls=ResultCommand, terms=HourlyTerms, leading=("--denom",))
@options.game_argument
@options.bankroll
@options.ruin
@click.option(
    "--hands",
    metavar="N",
    help="A trip of this many hands. Default: forever, or until a meter is hit.",
)
@click.option("--hours", metavar="H", help="A trip of this many hours.")
@click.option("--coin-in", metavar="MONEY", help="A trip that bets this much in all.")
@click.option("--result", metavar="MONEY", help="The chance of this result or worse, like -3200.")
@click.option("--count", metavar="ROW", help="The chance of each number of hits of this row.")
@click.option(
    "--goal", metavar="MONEY", help="End play at this profit. --strategy goal plays for it."
)
@options.seed
@options.plot("Draw the risk, and a trip's results.")
def risk(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The risk of ruin for a bankroll, or the bankroll for a risk: forever, or on a trip.

    \b
    Examples:
      vpa risk fpdw --denom 25c --bankroll 3000
      vpa risk job-9-6 --cashback 1 --ruin 5%
      vpa risk job-9-6 --denom 25c --bankroll 200 --hours 4 --goal 100
      vpa risk job-8-5 --denom 25c --meter royal=2310.50 --ruin 5%
      vpa risk ddb-9-6 --coin-in 50000 --result -3200 --count royal
    """
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.risk(paytable, progress=progress, **given)
    output.emit(result, risk_page(result))


@click.command(cls=ResultCommand, terms=HourlyTerms, leading=("--meter", "--denom"))
@options.game_argument
@click.option("--row", metavar="ROW", help="Default: the highest metered row, or the top award.")
@click.option("--rise", type=options.PERCENT, help="The share of coin-in that feeds the meter.")
@options.plot("Draw the return as the meter climbs.")
def progressive(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """What a progressive is worth today, where it breaks even, and which holds change.

    \b
    Examples:
      vpa progressive job-8-5 --denom 25c
      vpa progressive job-8-5 --denom 25c --meter "royal=2310.50" --cashback 0.25
    """
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.progressive(paytable, progress=progress, **given)
    output.emit(result, progressive_page(result, output.style))


@click.command(cls=ResultCommand, terms=Terms, leading=("--denom",))
@options.game_argument
@click.option("--rate", type=CLEAR_PERCENT, required=True, help="The share of a loss given back.")
@click.option("--bankroll", metavar="MONEY", required=True, help="The most that you can lose.")
@click.option("--cap", metavar="MONEY", help="The most that is given back.")
@click.option("--hands", metavar="N", help="The most hands that you can play.")
@options.plot("Draw the value against the quitting point.")
def rebate(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """What a rebate on your loss is worth, and when to quit.

    \b
    Examples:
      vpa rebate ddb-9-6 --rate 20 --bankroll 1000
      vpa rebate job-9-6 --denom 5 --rate 10 --cap 500 --bankroll 10000 --hands 2400
    """
    given["curve"] = output.plot is not None
    paytable = games.load(game)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.rebate(paytable, progress=progress, **given)
    output.emit(result, rebate_page(result))


@click.command(cls=ResultCommand, terms=ListTerms)
@click.argument("file", callback=options.input_file, shell_complete=completion.files)
@click.option("--income-tax", type=CLEAR_PERCENT, help="The rate on a year's winning sessions.")
@click.option("--deduct", type=CLEAR_PERCENT, help="The share of losing sessions that comes off.")
@options.input_option("--game", "GAME", "The game of rows that name none.", completion.games)
@click.option("--by", metavar="HEADING", multiple=True, help="Group by this column too.")
@click.option("--date-order", metavar="ORDER", help="mdy, dmy or ymd, for a date like 3/4/26.")
@click.option("--year", metavar="YEAR", help="The year of rows that have none.")
@options.seed
@options.plot("Draw the results against the expected line and its band.")
def log(games: GameOptions, output: Output, **given: Any) -> None:
    """Your real sessions against what they should have cost, with their income tax.

    FILE is a CSV file or workbook with a session on each row. Its columns are date, game, denom,
    coin-in or hands or hours, and result: the cash out less the buy-in. A row with no result is a
    plan. The options for the machine fill empty cells.

    \b
    Examples:
      vpa log sessions.csv --plot luck.png
      vpa log sessions.xlsx --income-tax 24 --deduct 90
    """
    with progress_bar("Solving") as progress:
        result = vpanalyzer.log(progress=progress, **given, **_for_empty_cells(games))
    output.emit(result, log_page(result))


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
