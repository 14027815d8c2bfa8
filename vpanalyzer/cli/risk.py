"""`vpa risk`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import CLEAR_PERCENT, GameOptions
from vpanalyzer.cli.printing import (
    Output,
    hand_pay_facts,
    heading,
    percentiles_grid,
    progress_bar,
    save_plot,
)
from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text
from vpanalyzer.render.formats import Page, facts

if TYPE_CHECKING:
    from vpanalyzer.api.risk import RiskResult


def _method(result: "RiskResult") -> str:
    error = f"{100 * result.error:.2g}%"
    if result.method == "simulation":
        return f"simulation, seed {result.seed}; standard error up to {error}"
    return f"{result.method}; chances are within {error}" if result.error else result.method


def _page(result: "RiskResult") -> Page:
    trip = result.hands is not None
    length = "forever"
    if result.hands:
        length = f"{counted(result.hands, 'hand')} ({result.hands / result.speed:,.1f} hours)"
    bankroll = "no limit" if trip else "none is enough"
    if result.bankroll:
        bankroll = (
            f"{result.bankroll:,.2f} ({counted(round(result.bankroll / result.bet, 2), 'bet')})"
        )
    certain = not trip and result.edge <= 0 and result.risk_of_ruin == 1
    answer = [
        ("Playing", length),
        ("Bankroll", bankroll),
        (
            "Risk of ruin",
            "100%: ruin is certain" if certain else percent_text(result.risk_of_ruin, 4),
        ),
    ]
    if result.goal and result.chance_goal is not None:
        answer.append((f"Win {money_text(result.goal)} first", percent_text(result.chance_goal, 4)))
    if result.chance_ahead is not None:
        answer += [
            ("End ahead", percent_text(result.chance_ahead, 4)),
            ("Mean result", f"{result.mean_result:+,.2f}"),
        ]
    answer += [
        ("Method", _method(result)),
        ("Play", result.strategy),
        ("Edge", f"{100 * result.edge:+.4f}%"),
        ("An hour", f"{result.per_hour:+,.2f} at {decimal_text(result.speed)} hands"),
        *hand_pay_facts(result.handpay_probability),
    ]
    if result.hands_to_one_std_dev and result.kelly_bankroll:
        hands = result.hands_to_one_std_dev
        answer += [
            ("Long run", f"{hands:,.0f} hands until the expected win is one standard deviation"),
            ("Kelly bankroll", f"{result.kelly_bankroll:,.2f}"),
        ]
    return [
        f"{heading(result.game, result.name, result.coins)}\n{result.stake}",
        facts(*answer),
        percentiles_grid(result.percentiles) if result.percentiles else "",
        f"Percentiles are ± {result.percentile_error:,.2f}." if result.percentile_error else "",
    ]


@click.command("risk")
@options.game_argument
@click.option("--bankroll", metavar="MONEY", help="Find the risk of losing this much.")
@click.option("--ruin", type=CLEAR_PERCENT, help="Find the bankroll for this risk.")
@click.option("--hands", metavar="N", help="A trip of this many deals. Default: forever.")
@click.option("--hours", metavar="H", help="A trip of this many hours.")
@click.option("--goal", metavar="MONEY", help="End the trip at this profit.")
@options.speed
@options.lines
@options.strategy
@options.money
@options.seed
@options.plot("Draw the risk, and a trip's results.")
@options.game_options
@options.output_options
def command(
    game: tuple[str, ...], plot: str | None, games: GameOptions, output: Output, **given: Any
) -> None:
    """The risk of ruin for a bankroll, or the bankroll for a risk: forever, or on a trip.

    \b
    Examples:
      vpa risk fpdw --denom 25c --bankroll 3000
      vpa risk job-9-6 --cashback 1 --ruin 5%
      vpa risk job-9-6 --denom 25c --bankroll 200 --hours 4 --goal 100
    """
    paytable = games.load(game)
    output.check(plot)
    with progress_bar("Solving") as progress:
        result = vpanalyzer.risk(paytable, denom=games.denom, progress=progress, **given)
    output.emit(result, _page(result))
    save_plot(plot, "risk", result)
