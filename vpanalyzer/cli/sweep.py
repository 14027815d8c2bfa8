"""`vpa sweep`."""

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import CLEAR_PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, print_notes, progress_bar
from vpanalyzer.errors import VpaError
from vpanalyzer.render.pages.sweep import stream_notes, sweep_page, sweep_stream


@click.command("sweep")
@options.game_argument
@click.option(
    "--vary",
    metavar="ROW=PAYS",
    multiple=True,
    required=True,
    help="Pays per coin to try: 6..10, 250..2000:50 or 100,160,200. Repeatable.",
)
@click.option("--target", metavar="LO..HI", help="Keep these returns, in percent; or one number.")
@click.option("--top", metavar="N", help="Tables on target to solve in full. Default: 20, or 100.")
@click.option("--any-order", is_flag=True, help="Keep tables that put the rows in another order.")
@options.plot("Draw a heat map of two varied rows.")
@options.game_options
@options.output_options
def command(
    game: tuple[str, ...],
    vary: tuple[str, ...],
    target: str | None,
    top: int | None,
    any_order: bool,
    plot: str | None,
    games: GameOptions,
    output: Output,
) -> None:
    """The exact optimal return of every combination of pays, for up to 20 million tables.

    \b
    Examples:
      vpa sweep job-9-6 --vary "full house=6..10" --vary "royal=250..2000:50" -o tables.csv
      vpa sweep ddb-9-6 --vary "flush=5..7" --vary "four aces=100,160,200" --target 98.5..99
    """
    if plot and len(vary) != 2:
        raise VpaError("--plot draws a heat map of two rows; give --vary exactly twice")
    if target is not None:
        ends = [end.strip() for end in target.split("..")]
        sign = "%" if ends[-1].endswith("%") else ""
        target = "..".join(CLEAR_PERCENT.one(end.rstrip("%") + sign, "--target") for end in ends)
    for_person = output.format in ("table", "markdown")
    [paytable] = games.load_unpriced(game)
    with progress_bar("Sweeping") as progress:
        result = vpanalyzer.sweep(
            paytable,
            vary=options.assignments(vary, "--vary", "full house=6..10"),
            target=target,
            any_order=any_order,
            top=top or (20 if for_person and target else 100),
            progress=progress,
        )
    if for_person and target is not None:
        output.emit(result, sweep_page(result))
    elif output.format == "xlsx":
        from vpanalyzer.render.sweep_text import sweep_rows

        print_notes(stream_notes(result, output.format))
        output.write_workbook(sweep_rows(result.items))
    else:
        print_notes(stream_notes(result, output.format))
        output.write(sweep_stream(result, output.format))
    if plot is not None:
        from vpanalyzer.render import plots

        plots.save(plots.heat_map(result), plot)
