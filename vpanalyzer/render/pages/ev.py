"""The holds of one hand."""

from typing import TYPE_CHECKING

from vpanalyzer.errors import as_typed
from vpanalyzer.quantities import counted, decimal_text
from vpanalyzer.render.formats import Grid, Page
from vpanalyzer.render.pages.parts import PageStyle, heading

if TYPE_CHECKING:
    from vpanalyzer.api.ev import EvResult, Hold

_TOP_HOLDS = 5


def _holds_grid(result: "EvResult", shown: list["Hold"], style: PageStyle) -> Grid:
    ranks = [hold.rank for hold in result.holds]
    header = ["#", "Hold", "EV", "Coins", "Cost"]
    rows = [
        [
            f"{hold.rank}{'=' if ranks.count(hold.rank) > 1 else ''}",
            style.cards(hold.hold) + (" (yours)" if hold is result.chosen else ""),
            f"{float(hold.ev_exact):.6f}",
            f"{float(hold.ev_exact * result.coins):,.4f}",
            _cost(hold, tied=ranks.count(1) > 1),
        ]
        for hold in shown
    ]
    if result.seed is not None:
        header += ["Sampled EV", "Std error"]
        for row, hold in zip(rows, shown, strict=True):
            row += [f"{hold.ev:.6f}", f"{hold.std_error:.6f}"]
    elif result.strike_level is None:
        header.append("Exact EV")
        for row, hold in zip(rows, shown, strict=True):
            row.append(str(hold.ev_exact))
    return Grid(header, rows, "<<>")


def _cost(hold: "Hold", *, tied: bool) -> str:
    if hold.rank == 1:
        return "tie" if tied else "best"
    return f"{hold.cost:.6f}" if hold.cost >= 1e-6 else f"{hold.cost:.1e}"


def _draws_grid(shown: list["Hold"], style: PageStyle, *, hold_per_line: bool) -> Grid:
    rows = [row for row in shown[0].outcomes if any(hold.outcomes[row] for hold in shown)]
    cells = [
        ["Draws that end in", *rows, "all draws"],
        *(
            [
                style.cards(hold.hold),
                *(f"{hold.outcomes[row]:,}" for row in rows),
                f"{hold.draws:,}",
            ]
            for hold in shown
        ),
    ]
    lines = cells if hold_per_line else [list(line) for line in zip(*cells, strict=True)]
    return Grid(lines[0], lines[1:], "<>")


def ev_page(result: "EvResult", style: PageStyle, *, every: bool = False) -> Page:
    """The best few holds and the player's own, or all 32 if `every`."""
    shown = [
        hold
        for place, hold in enumerate(result.holds)
        if every or place < _TOP_HOLDS or hold.rank == 1 or hold is result.chosen
    ]
    dealt = result.dealt_row
    if result.dealt_pay:
        dealt += f", which pays {decimal_text(result.dealt_pay)} a coin"
    if result.seed is not None:
        dealt += f"\nSampled {result.best.draws:,} draws to each hold, seed {result.seed}"
    page: Page = [
        f"{heading(result.game, result.name, result.coins)}\n"
        f"Dealt {style.cards(result.hand)}: {dealt}",
        _holds_grid(result, shown, style),
        _draws_grid(shown, style, hold_per_line=len(shown) > _TOP_HOLDS + 1),
    ]
    if result.chosen:
        yours = f"Your hold, {style.cards(result.chosen.hold)},"
        page.append(
            f"{yours} is a best play."
            if result.chosen.rank == 1
            else f"{yours} costs {_cost(result.chosen, tied=False)} of the bet "
            f"({counted(result.chosen.cost * result.coins, 'coin')}) "
            f"against {style.cards(result.best.hold)}."
        )
    if len(shown) < len(result.holds):
        page.append(f"{len(shown)} of 32 holds; {as_typed('--all', 'every=True')} shows every one.")
    return page
