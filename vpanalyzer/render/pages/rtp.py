"""A machine's return, row by row."""

from typing import TYPE_CHECKING

from vpanalyzer.quantities import decimal_text, percent_text
from vpanalyzer.render.formats import Grid, Page, facts
from vpanalyzer.render.pages.parts import hand_pay_facts, heading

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


def rtp_page(result: "RtpResult") -> Page:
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
