"""`vpa strategy`."""

from dataclasses import replace
from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import ChartingTerms
from vpanalyzer.render.pages.strategy import annotated_chart, exception_rows, strategy_page


@click.command(cls=ResultCommand, terms=ChartingTerms, takes_html=True)
@options.game_argument
@click.option(
    "--level",
    type=click.Choice(completion.CHART_LEVELS, case_sensitive=False),
    metavar="LEVEL",
    help="simple, basic (the default), or advanced, which also looks at the cards thrown away.",
)
@options.input_option("--check", "CHART", "Price your own chart, line by line.", completion.files)
@options.input_option(
    "--versus", "GAME", "List the plays that change from that game's strategy.", completion.games
)
@click.option("--strategy", metavar="safest", help="Chart the holds with the least risk of ruin.")
@options.output_option("--save", help="Write the chart, to be read back unchanged.")
@options.output_option("--exceptions", help="Write every misplayed deal as CSV, or as .xlsx.")
def strategy(
    game: tuple[str, ...],
    save: str | None,
    exceptions: str | None,
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """A short chart for any paytable, with its exact return.

    \b
    Examples:
      vpa strategy job-9-6 --level simple
      vpa strategy fpdw --level advanced --save fpdw.txt
      vpa strategy ddb-9-6 -o card.html
      vpa strategy job-9-6 --check my-chart.txt --exceptions mistakes.csv
      vpa strategy ddb-9-6 --versus job-9-6 -o changes.html
      vpa strategy job-9-6 --cashback 1 --strategy safest
    """
    if given["versus"] and save:
        raise VpaError(say("{versus=} makes no chart to save; for a card, give -o card.html"))
    mistakes = Output("xlsx" if (exceptions or "").lower().endswith(".xlsx") else "csv", exceptions)
    if exceptions:
        mistakes.check()
    paytable = games.load(game)
    with progress_bar("Writing the chart") as progress:
        result = vpanalyzer.strategy(
            paytable, exceptions=bool(exceptions), progress=progress, **given
        )
    if save:
        Output(file=save).write([result.chart or ""])
    if exceptions:
        mistakes.write_rows(exception_rows(result))
    text = None
    if output.format == "html":
        from vpanalyzer.render.strategy_card import card_page

        text = card_page(paytable, result)
    elif result.chart and not given["check"]:
        text = annotated_chart(result, output.style)
    output.emit(replace(result, exceptions=None), strategy_page(result, output.style), text)
