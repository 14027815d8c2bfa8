"""A tournament's worth, its plan, and the holds of one hand."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from vpanalyzer.errors import hint
from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import PageStyle, heading
from vpanalyzer.render.pages.strategy import rules_grid

if TYPE_CHECKING:
    from vpanalyzer.api.tournament.results import PlanChart, PlanStep, TournamentResult

_MOST_HOLDS = 10


def value_text(result: "TournamentResult", value: float) -> str:
    if result.field:
        return f"{value:,.3f}"
    return percent_text(value, 4) if value > 1e-5 or not value else f"{100 * value:.3g}%"


def value_facts(result: "TournamentResult") -> Grid:
    base = result.base_value

    def with_gain(value: float) -> str:
        return value_text(result, value) + (f" ({value / base - 1:+,.1%})" if base else "")

    figures = [
        ("By the usual holds", value_text(result, base)),
        ("By the best holds", with_gain(result.value)),
    ]
    if result.plan_value is not None:
        figures.append(("By the plan below", with_gain(result.plan_value)))
    if result.faster_value is not None and result.speed:
        label = f"Usual holds, 10% faster than {decimal_text(result.speed)} an hour"
        figures.append((label, with_gain(result.faster_value)))
    return facts(*figures)


def _scores_text(steps: Sequence["PlanStep"]) -> list[str]:
    """A band's charts, each after the coins needed or the score that it is for."""
    if len(steps) == 1:
        return [f"always {steps[0].chart}"]
    if steps[0].most_needed is None:
        first, *others = steps
        lowest = f"under {money_text(others[0].least_score)}: {first.chart}"
        return [lowest, *(f"from {money_text(step.least_score)}: {step.chart}" for step in others)]
    *others, last = reversed(steps)
    limits = [f"up to {money_text(step.most_needed or 0)}: {step.chart}" for step in others]
    return [*limits, f"more: {last.chart}"]


def plan_grid(result: "TournamentResult") -> Grid:
    rows = []
    for (most, least), steps in groupby(result.plan or (), lambda s: (s.most_hands, s.least_hands)):
        hands = f"{most:,} to {least:,}" if most > least else f"{most:,}"
        rows.append([hands, *_scores_text(list(steps))])
    width = max(map(len, rows))
    header = ["Hands left", "Coins still needed" if result.target else "Your score", *[""] * width]
    return Grid(header[:width], [row + [""] * (width - len(row)) for row in rows], "><")


def chart_title(chart: "PlanChart") -> str:
    cycle = chart.top_award_cycle
    award = f"the top award once in {counted(round(cycle), 'hand')}" if cycle else "no top award"
    return f"Chart {chart.name} returns {percent_text(chart.rtp, 2)}, with {award}."


def holds_grid(result: "TournamentResult", style: PageStyle, most: int | None = None) -> Grid:
    rows = [
        [
            str(hold.rank),
            style.cards(hold.hold),
            value_text(result, hold.value),
            value_text(result, hold.cost) if hold.cost else "best",
            f"{hold.ev:.4f}",
        ]
        for hold in (result.holds or ())[:most]
    ]
    header = ["#", "Hold", "Mean prize" if result.field else "Chance", "Cost", "Usual EV"]
    return Grid(header, rows, "><>")


def prizes_grid(result: "TournamentResult") -> Grid:
    rows = [
        [f"{each.place:,}", money_text(each.prize), money_text(each.score)]
        for each in result.prize_scores or ()
    ]
    return Grid(["Down to place", "Prize", "Usually takes"], rows, ">")


def tournament_page(result: "TournamentResult", style: PageStyle) -> Page:
    from vpanalyzer.api.tournament.results import contest_text

    worth = "What the entry is worth, as a mean prize" if result.field else "The chance of that"
    worth += ", before this deal:" if result.holds else ":"
    page: Page = [heading(result.game, result.name, result.coins, contest_text(result))]
    page += [worth, value_facts(result)]
    if result.prize_scores:
        page.append(prizes_grid(result))
    if result.hand:
        page += [f"Dealt {style.cards(result.hand)}:", holds_grid(result, style, _MOST_HOLDS)]
        rest = hint("; CSV and JSON list them all.", page=".")
        page.append(f"The first {_MOST_HOLDS} of 32 holds" + rest)
    if result.plan:
        page += ["Play by the chart that this table names:", plan_grid(result)]
    for chart in result.charts or ():
        page += [chart_title(chart), rules_grid(chart.lines, style)]
    return page
