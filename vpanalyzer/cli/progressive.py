"""`vpa progressive`."""

from typing import TYPE_CHECKING, Any

import click

import vpanalyzer
from vpanalyzer.cli import options
from vpanalyzer.cli.options import GameOptions
from vpanalyzer.cli.printing import Output, changes_page, hand_pay_facts, heading
from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts

if TYPE_CHECKING:
    from vpanalyzer.api.progressive import MeterStep, ProgressiveResult

_MOST_CHANGES = 10


def _today(result: "ProgressiveResult", today: "MeterStep", output: Output) -> Page:
    figures = [
        ("Today", f"{result.row} at {today.meter:,.2f}"),
        ("Net return", percent_text(today.rtp, 4)),
        ("An hour", f"{today.per_hour:+,.2f} at {decimal_text(result.speed)} hands"),
    ]
    if today.cycle is not None:
        figures += [
            ("Cycle", f"{today.cycle:,.0f} hands ({today.cycle / result.speed:,.1f} hours)"),
            ("Cost to hit it", f"{today.cost_to_hit:,.2f} on average"),
        ]
    figures.append(("Base strategy costs", percent_text(today.base_strategy_cost, 4)))
    return [facts(*figures), *changes_page(result.changes or (), output, _MOST_CHANGES)]


def _page(result: "ProgressiveResult", output: Output) -> Page:
    steps = [
        [
            f"{step.meter:,.2f}",
            percent_text(step.rtp, 4),
            f"{step.per_hour:+,.2f}",
            "never" if step.cycle is None else f"{step.cycle:,.0f}",
            f"{step.variance:,.2f}",
            percent_text(step.base_strategy_cost, 4),
        ]
        for step in result.steps
    ]
    shown = sorted(result.meter_changes[:_MOST_CHANGES], key=lambda change: change.meter)
    changes = [
        [
            f"{change.meter:,.2f}",
            change.play,
            change.instead_of,
            f"{output.cards(change.hand)}: {output.cards(change.hold)}",
            f"{change.first_meter:,.0f} to {change.last_meter:,.0f}",
        ]
        for change in shown
    ]
    even = f"{result.row} at {result.break_even_money:,.2f} ({result.break_even_coins:,.2f} coins)"
    hourly = f"An hour ({decimal_text(result.speed)})"
    return [
        f"{heading(result.game, result.name, result.coins)}\n{result.stake}",
        *(_today(result, result.today, output) if result.today else []),
        facts(("Break-even", even), *hand_pay_facts(result.handpay_probability)),
        Grid(["Meter", "Return", hourly, "Cycle", "Variance", "Base strategy costs"], steps, ">"),
        Grid(["From meter", "Hold", "Instead of", "Example", "Deals like it"], changes, "><")
        if changes
        else "No hold changes over these meters.",
    ]


@click.command("progressive")
@options.game_argument
@click.option("--row", metavar="ROW", help="Default: the highest metered row, or the top award.")
@options.speed
@options.money
@options.game_options
@options.output_options
def command(game: tuple[str, ...], games: GameOptions, output: Output, **given: Any) -> None:
    """What a progressive is worth today, where it breaks even, and which holds change.

    \b
    Examples:
      vpa progressive job-8-5 --denom 25c
      vpa progressive job-8-5 --denom 25c --meter "royal=2310.50" --cashback 0.25
    """
    result = vpanalyzer.progressive(games.load(game), denom=games.denom, **given)
    output.emit(result, _page(result, output))
