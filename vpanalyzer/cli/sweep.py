"""`vpa sweep`."""

from typing import Any

import click

import vpanalyzer
from vpanalyzer.cli import completion, options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, print_notes, progress_bar
from vpanalyzer.cli.result_command import ResultCommand
from vpanalyzer.errors import VpaError, say, term
from vpanalyzer.model.terms import BetTerms
from vpanalyzer.readers.typed_options import assignments, typed_percent
from vpanalyzer.render.pages.sweep import sweep_page

_TOP_ON_SCREEN = 20


def _in_percent(target: str) -> str:
    ends = [end.strip() for end in target.split("..")]
    sign = "%" if ends[-1].endswith("%") else ""
    return "..".join(typed_percent(end.rstrip("%") + sign, term("target")) for end in ends)


@click.command(cls=ResultCommand, terms=BetTerms)
@options.game_argument
@click.option(
    "--vary",
    metavar="ROW=PAYS",
    multiple=True,
    required=True,
    help="Pays to try, written as for --pay: 6..10, 100,160,200, 4000..6000:500coins or 1x..3x. "
    "ROW=ROW=PAYS ties rows. Repeatable.",
)
@click.option(
    "--target",
    "targets",
    metavar="LO..HI",
    multiple=True,
    help="Keep these returns, in percent; or one number. Repeatable.",
)
@click.option("--variance", metavar="LO..HI", help="Keep these variances. An end may be left out.")
@click.option(
    "--top", metavar="N", help="Tables to solve in full for each target. Default: 20, or 100."
)
@click.option(
    "--save",
    metavar="DIR",
    shell_complete=completion.files,
    help="Write those tables here as paytable files. No file is replaced.",
)
@click.option("--any-order", is_flag=True, help="Keep tables that put the rows in another order.")
@options.plot("Draw a heat map of two varied rows.")
def sweep(
    game: tuple[str, ...],
    vary: tuple[str, ...],
    targets: tuple[str, ...],
    games: GameOptions,
    output: Output,
    **given: Any,
) -> None:
    """The exact optimal return of every combination of pays, for up to 20 million tables.

    \b
    Examples:
      vpa sweep job-9-6 --vary "full house=6..10" --vary "royal=250..2000:50" -o tables.csv
      vpa sweep ddb-9-6 --vary "flush=5..7" --vary "four aces=100,160,200" --target 98.5..99
      vpa sweep job-9-6 --vary "fh=flush=5..9" --target 95 --target 99 --save new
    """
    if output.plot and len(vary) != 2:
        raise VpaError(say("{plot=} draws a heat map of two rows; give {vary=} exactly twice"))
    chooses = bool(targets) or given["variance"] is not None
    as_page = chooses and output.format in ("table", "markdown")
    if len(targets) == 1:
        given["target"] = _in_percent(targets[0])
    elif targets:
        given["targets"] = list(map(_in_percent, targets))
    if as_page and given["top"] is None:
        given["top"] = _TOP_ON_SCREEN
    [paytable] = games.load_unpriced(game)
    ranges = assignments(vary, "vary", "full house=6..10")
    with progress_bar("Sweeping") as progress:
        result = vpanalyzer.sweep(paytable, vary=ranges, progress=progress, **given)
    if as_page:
        output.emit(result, sweep_page(result))
    else:
        from vpanalyzer.render.streamed_tables import sweep_table

        stream = sweep_table(result, output.format)
        # Only plain text has a title to name the game.
        print_notes([*result.notes, *[f"swept {stream.title}."] * (output.format != "table")])
        output.write_stream(stream)
        output.draw(result)
