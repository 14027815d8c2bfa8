"""A progressive today, at break-even and over a range of meters."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import approximately, decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import (
    PageStyle,
    changes_page,
    hand_pay_facts,
    heading,
    play_text,
)

if TYPE_CHECKING:
    from vpanalyzer.api.progressive import MeterStep, ProgressiveResult
    from vpanalyzer.model.money.meter_changes import MeterChange

_MOST_CHANGES = 10
_LARGE_METER = 100  # its cents hardly matter


def _cost_of_play(step: "MeterStep") -> tuple[str, str]:
    if step.strategy_cost is None:
        return "Base strategy costs", percent_text(step.base_strategy_cost, 4)
    return "Strategy costs", percent_text(step.strategy_cost, 4)


def _hourly(step: "MeterStep") -> str:
    # The hour's result is the edge times the money bet, and its error is in proportion.
    bet_an_hour = abs(step.per_hour / (step.rtp - 1)) if step.rtp != 1 else 0
    return approximately(step.per_hour, bet_an_hour * (step.rtp_error or 0), "+,.2f")


def _today(result: "ProgressiveResult", today: "MeterStep", style: PageStyle) -> Page:
    figures = [
        ("Today", f"{result.row} at {today.meter:,.2f}"),
        ("Return", approximately(today.rtp, today.rtp_error, ",.4%")),
        ("An hour", f"{_hourly(today)} at {decimal_text(result.speed)} hands"),
    ]
    if today.cycle is not None:
        hours = today.cycle / result.speed
        figures.append(("Cycle", f"{today.cycle:,.0f} hands ({hours:,.1f} hours)"))
    if today.cost_to_hit is not None:
        figures.append(("Mean loss to hit it", f"{today.cost_to_hit:,.2f}"))
    changes = [] if result.changes is None else changes_page(result.changes, style, _MOST_CHANGES)
    return [facts(*figures, _cost_of_play(today)), *changes]


def _steps_grid(result: "ProgressiveResult") -> Grid:
    rows = [
        [
            f"{step.meter:,.2f}",
            approximately(step.rtp, step.rtp_error, ",.4%"),
            _hourly(step),
            "never" if step.cycle is None else f"{step.cycle:,.0f}",
            approximately(step.variance, step.variance_error, ",.2f"),
            _cost_of_play(step)[1],
        ]
        for step in result.steps
    ]
    hourly, cost = f"An hour ({decimal_text(result.speed)})", _cost_of_play(result.steps[0])[0]
    return Grid(["Meter", "Return", hourly, "Cycle", "Variance", cost], rows, ">")


def _changes_grid(changes: "tuple[MeterChange, ...]", style: PageStyle) -> Grid | str:
    places = 2 if any(change.meter < _LARGE_METER for change in changes) else 0
    rows = [
        [
            f"{change.meter:,.2f}",
            change.play,
            change.instead_of,
            f"{style.cards(change.hand)}: {style.cards(change.hold)}",
            f"{change.first_meter:,.{places}f} to {change.last_meter:,.{places}f}",
        ]
        for change in sorted(changes[:_MOST_CHANGES], key=lambda change: change.meter)
    ]
    header = ["From meter", "Hold", "Instead of", "Example", "Deals like it"]
    return Grid(header, rows, "><") if rows else "No hold changes over these meters."


def progressive_page(result: "ProgressiveResult", style: PageStyle) -> Page:
    money = f"{result.break_even_money:,.2f}"
    if result.break_even_error is not None:
        money += f" ± {result.break_even_error:,.2f}"
    figures = [("Break-even", f"{result.row} at {money} ({result.break_even_coins:,.2f} coins)")]
    if result.meter_changes is None:
        figures.append(("Play", play_text(result.strategy, result.feature)))
    return [
        heading(result.game, result.name, result.coins, result.stake, result.feature),
        facts(*figures, *hand_pay_facts(result.handpay_probability, result.handpay_error)),
        *(_today(result, result.today, style) if result.today else []),
        _steps_grid(result),
        "" if result.meter_changes is None else _changes_grid(result.meter_changes, style),
    ]
