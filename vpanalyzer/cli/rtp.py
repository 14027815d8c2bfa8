"""`vpa rtp`."""

from typing import TYPE_CHECKING

import click

import vpanalyzer
from vpanalyzer.cli.options import GameOptions, game_argument, game_options, output_options
from vpanalyzer.cli.printing import Output, heading
from vpanalyzer.output.formats import Grid, Page, facts
from vpanalyzer.quantities import decimal_text, percent_text

if TYPE_CHECKING:
    from vpanalyzer.analysis.returns import RtpResult


def _page(result: "RtpResult") -> Page:
    rows = [
        [
            row.row,
            decimal_text(row.pay),
            f"{row.combinations:,}",
            percent_text(row.probability),
            "never" if row.one_in is None else f"{row.one_in:,.1f}",
            percent_text(row.contribution, 4),
            percent_text(row.share, 1),
        ]
        for row in result.rows
    ]
    total = ["total", "", f"{result.combinations:,}", percent_text(1), ""]
    rows.append([*total, percent_text(result.rtp, 4), ""])
    favours = " (the player has the edge)" if result.house_edge < 0 else ""
    return [
        heading(result.game, result.name, result.coins),
        facts(
            ("Return", f"{percent_text(result.rtp)} = {result.rtp_exact}"),
            ("Play", result.strategy),
            ("House edge", percent_text(result.house_edge) + favours),
            ("Variance", f"{result.variance:,.6f}"),
            ("Standard deviation", f"{result.std_dev:,.6f}"),
            ("Hit frequency", percent_text(result.hit_frequency, 4)),
        ),
        Grid(["Row", "Pay", "Combinations", "Probability", "1 in", "Return", "Share"], rows, "<>"),
    ]


@click.command("rtp")
@game_argument
@click.option("--dealt", is_flag=True, help="Count the rows before the draw.")
@game_options
@output_options
def command(game: tuple[str, ...], dealt: bool, games: GameOptions, output: Output) -> None:
    """The exact return of a machine under optimal play, row by row.

    GAME is a catalog game, a shorthand such as 8/5 JoB, a paytable file, or - to paste one.

    \b
    Examples:
      vpa rtp job-9-6
      vpa rtp 9/6 jacks or better --coins 1
      vpa rtp nsud --pay "royal=1000"
    """
    result = vpanalyzer.rtp(games.load(game), dealt=dealt)
    output.emit(result, _page(result))
