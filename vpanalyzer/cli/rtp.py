"""`vpa rtp`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, hand_pay_facts, heading, progress_bar
from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts

if TYPE_CHECKING:
    from vpanalyzer.api.rtp import RtpResult, StrikeLevel

_LONGEST_FRACTION = 60


def _rows_grid(result: "RtpResult") -> Grid:
    header = ["Row", "Pay", "Combinations", "Probability", "1 in", "Return", "Share"]
    rows = [
        [
            row.row,
            decimal_text(row.pay),
            f"{row.combinations or 0:,}",
            percent_text(row.probability),
            "never" if row.one_in is None else f"{row.one_in:,.1f}",
            percent_text(row.contribution, 4),
            percent_text(row.share, 1),
        ]
        for row in result.rows
    ]
    total = ["total", "", f"{result.combinations:,}", percent_text(1), ""]
    rows.append([*total, percent_text(sum(row.contribution for row in result.rows), 4), ""])
    if result.levels:
        header, *rows = ([*line[:2], *line[3:]] for line in (header, *rows))
    return Grid(header, rows, "<>")


def _levels_grid(levels: "tuple[StrikeLevel, ...]") -> Grid:
    rows = [
        [
            str(level.level),
            f"{level.multiplier}×",
            percent_text(level.free_ride, 2),
            percent_text(level.chance_reached, 4),
            f"{level.value:.6f}",
            percent_text(level.contribution, 4),
        ]
        for level in levels
    ]
    return Grid(["Level", "Pays", "Free Ride", "Reached", "Value", "Return"], rows, "<>")


def _page(result: "RtpResult") -> Page:
    favours = " (the player has the edge)" if result.house_edge < 0 else ""
    exact = f" = {result.rtp_exact}" if len(str(result.rtp_exact)) <= _LONGEST_FRACTION else ""
    if result.rtp_error is not None:
        exact = f" ± {100 * result.rtp_error:.1g}%"
    figures = [
        ("Return", percent_text(result.rtp) + exact),
        ("Play", result.strategy + (", Multi-Strike" if result.levels else "")),
        ("House edge", percent_text(result.house_edge) + favours),
        ("Variance", f"{result.variance:,.6f}"),
        ("Standard deviation", f"{result.std_dev:,.6f}"),
        (
            "Hit frequency",
            percent_text(result.hit_frequency, 4) + (" a line" if result.lines else ""),
        ),
    ]
    if result.lines:
        figures[3:5] = [
            ("Lines", str(result.lines)),
            ("Variance", f"{result.variance:,.6f} per unit of the whole bet"),
            *(
                (f"  from the {part}", f"{value:,.6f}")
                for part, value in (("deal", result.deal_variance), ("draw", result.draw_variance))
                if value is not None
            ),
            (
                "Standard deviation",
                f"{result.std_dev:,.6f} ({result.std_dev_per_line:.2f} per line)",
            ),
        ]
    if result.gross_rtp is not None:
        figures.insert(1, ("Machine pays", percent_text(result.gross_rtp)))
    return [
        "\n".join(filter(None, [heading(result.game, result.name, result.coins), result.stake])),
        facts(*figures, *hand_pay_facts(result.handpay_probability)),
        _levels_grid(result.levels) if result.levels else "",
        _rows_grid(result),
    ]


@click.command("rtp")
@options.game_argument
@click.option("--dealt", is_flag=True, help="Count the rows before the draw.")
@options.strategy
@options.lines
@options.multi_strike
@options.money
@options.game_options
@options.output_options
def command(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """The exact return of a machine under optimal play, row by row.

    GAME is a catalog game, a shorthand such as 8/5 JoB, a paytable file, or - to paste one.

    \b
    Examples:
      vpa rtp job-9-6
      vpa rtp 9/6 jacks or better --coins 1
      vpa rtp nsud --pay "royal=1000"
      vpa rtp job-9-6 --lines 10
      vpa rtp fpdw --multi-strike --free-ride 8.25,7.8,7.8
    """
    paytable = games.load(game)
    with progress_bar("Writing the chart") as progress:
        result = vpanalyzer.rtp(paytable, denom=games.denom, progress=progress, **given)
    output.emit(result, _page(result))
