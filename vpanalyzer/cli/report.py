"""`vpa report`."""

import re
import shlex
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import PERCENT, GameOptions, writes
from vpanalyzer.cli.printing import Output, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say
from vpanalyzer.model.terms import MachineTerms
from vpanalyzer.readers.catalog import CatalogId
from vpanalyzer.render.pages.listings import report_page


@click.command(cls=ResultCommand, terms=MachineTerms)
@click.argument("names", nargs=-1, metavar="GAME...", shell_complete=completion.games)
@options.whole_catalog
@click.option(
    "--dir",
    default="reports",
    metavar="FOLDER",
    help="Default: reports.",
    shell_complete=completion.folders,
)
@click.option("--deals", is_flag=True, help="Add the best hold, EV and weight of every deal class.")
@click.option("--html", is_flag=True, help="Add a PAR sheet for each game, and an index.")
@click.option("--xlsx", is_flag=True, help="Add the PAR sheet's tables as a workbook.")
@click.option("--confidence", type=PERCENT, default="90", help="Of the return bands. Default: 90.")
@click.option("--games", "lengths", metavar="N,N", multiple=True, help="Games in each return band.")
def report(
    names: tuple[str, ...],
    every: bool,
    lengths: tuple[str, ...],
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """Write summary.csv, and a folder for each game with its rtp.csv.

    The summary keeps the games of earlier reports in the folder.

    \b
    Examples:
      vpa report job-9-6 fpdw "8/5 JoB" --dir reports --deals
      vpa report ddb-9-6 --html --xlsx --confidence 95 --games 1e4,1e6
      vpa report job-9-6 --lines 10 --html
      vpa report --all
    """
    from vpanalyzer.render.report_folder import SUMMARY

    if not names and not every:
        raise VpaError(say("name at least one GAME, or give {all=}"))
    writes(str(Path(given["dir"], SUMMARY)))
    context = click.get_current_context()
    has_confidence = context.get_parameter_source("confidence") is not ParameterSource.DEFAULT
    if (lengths or has_confidence) and not (given["html"] or given["xlsx"]):
        raise VpaError(
            say("{confidence=} and {games=} set a PAR sheet's bands; add {html=} or {xlsx=}")
        )
    # A comma before exactly three digits marks thousands; any other separates two counts.
    counts: list[Any] = [n for text in lengths for n in re.split(r",(?!\d{3}(?!\w))", text)]
    ids = [CatalogId(game.id) for game in vpanalyzer.games()] if every else []
    paytables = games.load_unpriced(*names, *ids)
    typed = shlex.join(["vpa", *context.meta["arguments"]])
    with progress_bar("Writing") as progress:
        result = vpanalyzer.report(
            paytables, band_games=counts, command=typed, progress=progress, **given
        )
    output.emit(result, report_page(result))
