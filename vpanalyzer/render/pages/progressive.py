"""A progressive today, at break-even and over a range of meters."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import PageStyle, changes_page, hand_pay_facts, heading

if TYPE_CHECKING:
    from vpanalyzer.api.progressive import MeterStep, ProgressiveResult

_MOST_CHANGES = 10


def _today(result: "ProgressiveResult", today: "MeterStep", style: PageStyle) -> Page:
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
    return [facts(*figures), *changes_page(result.changes or (), style, _MOST_CHANGES)]


def progressive_page(result: "ProgressiveResult", style: PageStyle) -> Page:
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
            f"{style.cards(change.hand)}: {style.cards(change.hold)}",
            f"{change.first_meter:,.0f} to {change.last_meter:,.0f}",
        ]
        for change in shown
    ]
    even = f"{result.row} at {result.break_even_money:,.2f} ({result.break_even_coins:,.2f} coins)"
    hourly = f"An hour ({decimal_text(result.speed)})"
    return [
        f"{heading(result.game, result.name, result.coins)}\n{result.stake}",
        *(_today(result, result.today, style) if result.today else []),
        facts(("Break-even", even), *hand_pay_facts(result.handpay_probability)),
        Grid(["Meter", "Return", hourly, "Cycle", "Variance", "Base strategy costs"], steps, ">"),
        Grid(["From meter", "Hold", "Instead of", "Example", "Deals like it"], changes, "><")
        if changes
        else "No hold changes over these meters.",
    ]
