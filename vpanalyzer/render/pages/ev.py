"""The holds of one hand, and the grade of a file of holds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vpanalyzer.errors import say, term
from vpanalyzer.quantities import counted, decimal_text, money_text, percent_text
from vpanalyzer.render.formats import Grid, Page, by_columns, facts
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.api.ev import EvResult, Hold
    from vpanalyzer.api.grading import Grade

_TOP_HOLDS = 5
_TOP_MISTAKES = 10
_LONGEST_FRACTION = 30
_CENTS_FROM = 10  # smaller amounts need more decimals to tell the holds apart


def _solved(hold: "Hold") -> float:
    return hold.ev if hold.ev_exact is None else float(hold.ev_exact)


def hold_columns(
    result: "EvResult", shown: Sequence["Hold"], style: PageStyle
) -> dict[str, list[str]]:
    ranks = [hold.rank for hold in result.holds]
    mark = " (the strategy's)" if result.strategy else " (yours)"
    columns = {
        "#": [f"{hold.rank}{'=' if ranks.count(hold.rank) > 1 else ''}" for hold in shown],
        "Hold": [style.cards(hold.hold) + mark * (hold is result.chosen) for hold in shown],
        "EV": [f"{_solved(hold):.6f}" for hold in shown],
        "Coins": [f"{_solved(hold) * result.coins:,.4f}" for hold in shown],
        "Cost": [_cost(hold, tied=ranks.count(1) > 1) for hold in shown],
    }
    if result.best.ev_now is not None:
        columns["Paid now"] = [f"{hold.ev_now:.6f}" for hold in shown]
    if result.stake:
        del columns["Coins"]
        money = ",.2f" if (result.best.ev_money or 0) >= _CENTS_FROM else ",.4f"
        columns["Money"] = [f"{hold.ev_money:{money}}" for hold in shown]
        columns["Cost in money"] = [f"{h.cost_money:{money}}" if h.rank > 1 else "" for h in shown]
    if result.best.handpay_probability is not None:
        chances = (hold.handpay_probability for hold in shown)
        columns["Hand pay"] = [_odds(each or 0) for each in chances]
    if result.seed is not None:
        columns["Sampled EV"] = [f"{hold.ev:.6f}" for hold in shown]
        columns["Std error"] = [f"{hold.std_error:.6f}" for hold in shown]
    elif (
        result.best.ev_exact is not None
        and max(len(str(hold.ev_exact)) for hold in shown) <= _LONGEST_FRACTION
    ):
        columns["Exact EV"] = [str(hold.ev_exact) for hold in shown]
    return columns


def _odds(chance: float) -> str:
    if chance in (0, 1):
        return "always" if chance else "never"
    return f"1 in {1 / chance:,.0f}"


def _cost(hold: "Hold", *, tied: bool) -> str:
    if hold.rank == 1:
        return "tie" if tied else "best"
    return cost_text(hold.cost)


def cost_text(cost: float) -> str:
    return f"{cost:.6f}" if cost >= 1e-6 else f"{cost:.1e}"


def _draws_grid(shown: list["Hold"], style: PageStyle, *, hold_per_line: bool) -> Grid:
    rows = [row for row in shown[0].outcomes if any(hold.outcomes[row] for hold in shown)]
    corner = "Draws that end in" if shown[0].std_error is None else "Sampled draws"
    cells = [[corner, *rows, "all draws"]]
    for hold in shown:
        counts = [*(hold.outcomes[row] for row in rows), hold.draws]
        cells.append([style.cards(hold.hold), *(f"{count:,}" for count in counts)])
    lines = cells if hold_per_line else [list(line) for line in zip(*cells, strict=True)]
    return Grid(lines[0], lines[1:])


def _verdict(result: "EvResult", chosen: "Hold", style: PageStyle) -> str:
    whose = f"The hold of {result.strategy}" if result.strategy else "Your hold"
    if result.strategy and result.strategy.startswith("optimal"):
        whose = f"The hold that is {result.strategy}"
    subject = f"{whose}, {style.cards(chosen.hold)},"
    if chosen.rank == 1:
        return f"{subject} is a best play."
    amount = counted(chosen.cost * result.coins, "coin")
    amount += " a line" * (result.feature_figures.lines > 1)
    if chosen.cost_money is not None:
        amount = f"{money_text(chosen.cost_money)} in money"
    return (
        f"{subject} costs {_cost(chosen, tied=False)} a coin ({amount}) "
        f"against {style.cards(result.best.hold)}."
    )


def dealt_text(result: "EvResult", style: PageStyle) -> str:
    dealt = result.dealt_row
    if result.dealt_pay:
        dealt += f", which pays {decimal_text(result.dealt_pay)} a coin"
    if result.dealt_remark:
        dealt += f" ({result.dealt_remark})"
    if result.seed is not None:
        dealt += f"\nSampled {result.best.draws:,} draws to each hold, seed {result.seed}"
    if len(result.hand) < 5:
        dealt = f"keep {style.cards(result.hand[:2])}, and pick one of the others"
    assumed = " (suits assumed)" if result.suits_assumed else ""
    return f"Dealt {style.cards(result.hand)}{assumed}: {dealt}"


def ev_page(result: "EvResult", style: PageStyle, *, every: bool = False) -> Page:
    """The best few holds and the player's own, or all 32 if `every`."""
    shown = [
        hold
        for place, hold in enumerate(result.holds)
        if every or place < _TOP_HOLDS or hold.rank == 1 or hold is result.chosen
    ]
    columns = hold_columns(result, shown, style)
    page: Page = [
        f"{heading(result.game, result.name, result.coins, result.stake, result.feature)}\n"
        + dealt_text(result, style),
        by_columns(columns, "<<>"),
        _draws_grid(shown, style, hold_per_line=len(shown) > _TOP_HOLDS + 1),
    ]
    if result.sampled:
        page.append("Only Sampled EV and the counts of draws are sampled. The rest is exact.")
    if result.chosen:
        page.append(_verdict(result, result.chosen, style))
    if len(shown) < len(result.holds):
        page.append(
            say("{} of 32 holds; {} shows every one.", len(shown), term("all", python="every=True"))
        )
    return page


def grade_page(grade: "Grade", style: PageStyle) -> Page:
    right = f"{grade.hands - grade.mistakes:,} of {counted(grade.hands, 'hold')}"
    lost = f"{percent_text(grade.rtp_lost, 4)} of the bet, on these hands"
    if grade.cost_money is not None:
        lost += f": {money_text(grade.cost_money)} in all"
    accuracy = f"{right} ({percent_text(grade.accuracy, 2)})"
    page: Page = [facts(("Played best", accuracy), ("Return given up", lost))]
    if kinds := grade.kinds[:_TOP_MISTAKES]:
        columns = {
            "Held": [kind.held for kind in kinds],
            "Instead of": [kind.instead_of for kind in kinds],
            "Times": [f"{kind.mistakes:,}" for kind in kinds],
            "Given up": [percent_text(kind.rtp_lost, 4) for kind in kinds],
            "Costliest hand": [style.cards(kind.hand) for kind in kinds],
        }
        page.append(by_columns(columns, "<<>><"))
    if len(kinds) < len(grade.kinds):
        page.append(f"The {len(kinds)} costliest of {len(grade.kinds):,} kinds of mistake.")
    return page
