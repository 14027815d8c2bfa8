"""`vpa simulate`."""

import os
from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import PERCENT, GameOptions
from vpanalyzer.cli.printing import Output, heading, percentiles_grid, progress_bar, save_plot
from vpanalyzer.errors import VpaError
from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts

if TYPE_CHECKING:
    from vpanalyzer.api.session_summary import SessionSummary
    from vpanalyzer.api.simulate import SimulationResult

_BAR_WIDTH = 40


def _sessions_page(sessions: "SessionSummary", output: Output) -> Page:
    def share(value: float, error: float) -> str:
        return f"{percent_text(value, 2)} ± {percent_text(error, 2)}"

    figures = [("Sessions", f"{sessions.count:,} of up to {counted(sessions.hands, 'hand')}")]
    if sessions.bankroll:
        figures += [
            ("Bankroll", money_text(sessions.bankroll)),
            ("Ruined", share(sessions.ruined, sessions.ruined_error)),
        ]
    if sessions.goal:
        figures += [
            ("Goal", f"{money_text(sessions.goal)} ahead"),
            ("Reached the goal", share(sessions.reached_goal, sessions.reached_goal_error)),
        ]
    figures += [
        ("Ended ahead", share(sessions.ahead, sessions.ahead_error)),
        ("Mean result", f"{sessions.mean:+,.2f} ± {sessions.mean_error:,.2f}"),
        ("Standard deviation", f"{sessions.std_dev:,.2f}"),
        ("Worst and best", f"{sessions.worst:+,.2f} and {sessions.best:+,.2f}"),
        (
            "Longest drought",
            f"{counted(sessions.longest_drought, 'hand')} with no pay; "
            f"{sessions.longest_top_drought:,} with no top award",
        ),
    ]
    tallest = max(bar.count for bar in sessions.histogram)
    mark = "█" if output.has_symbols else "#"
    bars = [
        [
            f"{bar.low:+,.2f}",
            f"{bar.high:+,.2f}",
            f"{bar.count:,}",
            mark * -(-_BAR_WIDTH * bar.count // tallest),
        ]
        for bar in sessions.histogram
    ]
    return [
        facts(*figures),
        percentiles_grid(sessions.percentiles),
        Grid(["From", "To", "Sessions", ""], bars, ">>><"),
    ]


def _page(result: "SimulationResult", output: Output) -> Page:
    low, high = (percent_text(end, 4) for end in result.interval)
    figures = [
        ("Hands", f"{result.hands:,}" + (" (partial: interrupted)" if result.partial else "")),
        ("Seed", str(result.seed)),
        ("Play", result.strategy),
        ("Return", f"{percent_text(result.rtp, 4)} ± {percent_text(result.std_error, 4)}"),
        ("95% interval", f"{low} to {high}"),
        ("Exact return", percent_text(result.expected_rtp, 4)),
    ]
    if result.hand_pays is not None:
        figures.append(("Hand pays", f"{result.hand_pays:,}"))
    if result.p_value is not None:
        figures.append(("Fit to exact counts", f"p = {result.p_value:.3g}"))
    rows = [
        [row.row, decimal_text(row.pay), f"{row.count:,}", f"{row.expected:,.1f}"]
        for row in result.rows
    ]
    return [
        f"{heading(result.game, result.name, result.coins)}\n{result.stake}",
        *(_sessions_page(result.sessions, output) if result.sessions else []),
        facts(*figures),
        Grid(["Row", "Pay", "Observed", "Expected"], rows, "<>"),
        "Each ± is one standard error.",
    ]


@click.command("simulate")
@options.game_argument
@click.option("--hands", metavar="N", help="Deals in all, or in each session. Default: 1e6.")
@click.option("--precision", type=PERCENT, help="Run until the 95% interval is within ± this.")
@options.seed
@options.strategy
@options.lines
@options.multi_strike
@click.option("--sessions", metavar="N", help="Play this many sessions of --hands each.")
@click.option("--bankroll", metavar="MONEY", help="A session ends when it cannot pay for a hand.")
@click.option("--goal", metavar="MONEY", help="A session ends at this profit.")
@options.money
@options.plot("Draw the bankroll of the first 100 sessions.")
@click.option("--jobs", metavar="J", help="Processes to use. Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@options.game_options
@options.output_options
def command(
    game: tuple[str, ...], plot: str | None, games: GameOptions, output: Output, **given: Any
) -> None:
    """Shuffle, deal, hold and draw real cards, and compare with the exact figures.

    \b
    Examples:
      vpa simulate job-9-6 --hands 1e8 --seed 1
      vpa simulate fpdw --precision 0.05
      vpa simulate job-9-6 --sessions 10000 --hands 1600 --denom 25c --bankroll 200
    """
    if plot and given["sessions"] is None:
        raise VpaError("--plot draws sessions; add --sessions N")
    if given["jobs"] is None:
        given["jobs"] = os.cpu_count()
    paytable = games.load(game)
    output.check(plot)
    with progress_bar("Dealing") as progress:
        result = vpanalyzer.simulate(
            paytable, denom=games.denom, progress=progress, keep_partial=True, **given
        )
    output.emit(result, _page(result, output))
    save_plot(plot, "session_paths", result)
    if result.partial:
        raise KeyboardInterrupt
